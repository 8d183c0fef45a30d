"""An encoder-decoder that turns lines, which stand for graphs of either formalism, into texts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from sem2text.baselines.pretrained.hub import Pieces, encoder_inputs, most_positions, within_budget
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.generation import Alternative, Generation

# A batch of unfinished texts that a network extends by one piece at a time.


class Prefixes:
    """There is one empty prefix for each source at first, or one in all for a causal model.

    The network's cache follows the prefixes as they branch and end, so nothing is computed twice.
    """

    @torch.no_grad()
    def __init__(self, network: Any, sources: Sequence[Sequence[int]] | None = None) -> None:
        self._network = network
        self._cache: Any = None
        self._encoded: tuple[Tensor, Tensor] | None = None  # [rows, pieces, width], and its mask
        if sources is not None:
            inputs = encoder_inputs(network, sources)
            self._encoded = network.get_encoder()(**inputs)[0], inputs["attention_mask"]

    @torch.no_grad()
    def extend(self, parents: Sequence[int], pieces: Sequence[int]) -> Tensor:
        """Make row i the old row `parents[i]` and `pieces[i]`.

        Returns the log-probabilities of the next piece, [rows, vocabulary].
        """
        rows, ids = torch.tensor([parents, pieces], device=self._network.device)
        if self._cache is not None:
            self._cache.reorder_cache(rows)
        inputs: dict[str, Any] = {"input_ids": ids[:, None]}
        if self._encoded is not None:
            states, mask = self._encoded = self._encoded[0][rows], self._encoded[1][rows]
            inputs = {
                "decoder_input_ids": ids[:, None],
                "encoder_outputs": (states,),
                "attention_mask": mask,
            }
        output = self._network(**inputs, cache=self._cache, use_cache=True)
        self._cache = output.cache
        return torch.log_softmax(output.logits[:, 0], -1)


def log_probabilities(
    prefixes: Prefixes, start: int, texts: Sequence[tuple[int, Sequence[int]]]
) -> list[float]:
    """For each text, given as its source's row and its pieces. Shared beginnings run once."""
    totals = [0.0] * len(texts)
    # For each unfinished text, the row of its prefix and the piece that comes next.
    moves = {i: (source, start) for i, (source, pieces) in enumerate(texts) if pieces}
    depth = 0
    while moves:
        rows = {move: row for row, move in enumerate(dict.fromkeys(moves.values()))}
        scores = prefixes.extend(*zip(*rows, strict=True))
        moves = {i: (rows[move], texts[i][1][depth]) for i, move in moves.items()}
        places, pieces = map(list, zip(*moves.values(), strict=True))
        for i, score in zip(moves, scores[places, pieces].tolist(), strict=True):
            totals[i] += score
        depth += 1
        moves = {i: move for i, move in moves.items() if depth < len(texts[i][1])}
    return totals


# Beam search. Unlike the library's, it drops finished items and obeys no settings of a network.


class Hypothesis(NamedTuple):
    score: float  # the log-probability
    pieces: tuple[int, ...]
    row: int  # of its prefix, without the last piece


def search(
    network: Any, sources: Sequence[Sequence[int]], limits: Sequence[int], beam: int
) -> list[list[Hypothesis]]:
    """For each source, `beam` hypotheses. One that reached its limit lacks the end mark."""
    start, end = network.config.decoder_start_token_id, network.config.eos_token_id
    prefixes = Prefixes(network, sources)
    finished: list[list[Hypothesis]] = [[] for _ in sources]
    live = [(item, Hypothesis(0.0, (), item)) for item in range(len(sources))]
    while live:
        best = prefixes.extend(
            [h.row for _, h in live], [h.pieces[-1] if h.pieces else start for _, h in live]
        )
        scores, pieces = (part.tolist() for part in best.topk(min(beam, best.shape[1])))
        longer: dict[int, list[Hypothesis]] = {}
        for row, (item, parent) in enumerate(live):
            longer.setdefault(item, []).extend(
                Hypothesis(parent.score + score, (*parent.pieces, piece), row)
                for score, piece in zip(scores[row], pieces[row], strict=True)
            )
        live = []
        for item, hypotheses in longer.items():
            # Each finished hypothesis narrows the beam by one.
            for h in sorted(hypotheses, reverse=True)[: beam - len(finished[item])]:
                if h.pieces[-1] == end or len(h.pieces) >= limits[item]:
                    finished[item].append(h)
                else:
                    live.append((item, h))
    return finished


# An encoder-decoder that turns lines, which stand for graphs of either formalism, into texts.

NETWORK_FOLDER = "network"  # within a model folder, in the library's format
CUT_SHORT = "the text was stopped at the length limit, and may be incomplete"

_BATCH_PIECES = 6000  # of the sources, counted once for each text that is written or scored
# This bound only stops a decoder that loops.
_SPARE_PIECES, _PIECES_PER_SOURCE_PIECE = 30, 3


class Writer:
    def __init__(self, network: Any, tokenizer: Any, settings: Model) -> None:
        self.network, self.pieces, self.settings = network, Pieces(tokenizer), settings
        self.limit = most_positions(network, settings.max_pieces)

    def write(self, lines: Sequence[str], settings: Search, nbest: int = 1) -> list[Generation]:
        sources = list(map(self.pieces.encode, lines))
        results = {
            i: Generation(
                error=f"the input has {len(source)} pieces, and this model reads at most "
                f"{self.limit}: divide it into shorter ones"
            )
            for i, source in enumerate(sources)
            if len(source) > self.limit
        }
        fitting = [i for i in range(len(lines)) if i not in results]
        beam = max(settings.beam, nbest)
        for batch in within_budget([len(sources[i]) * beam for i in fitting], _BATCH_PIECES):
            items = [fitting[k] for k in batch]
            limits = [
                min(_SPARE_PIECES + _PIECES_PER_SOURCE_PIECE * len(sources[i]), self.limit)
                for i in items
            ]
            found = search(self.network, [sources[i] for i in items], limits, beam)
            for i, hypotheses in zip(items, found, strict=True):
                results[i] = self._describe(lines[i], hypotheses, settings, nbest)
        return [results[i] for i in range(len(lines))]

    def score(
        self, lines: Sequence[str], texts: Sequence[Sequence[str]]
    ) -> list[list[float] | None]:
        """The log-likelihoods of each line's texts, or None if the line or a text is too long."""
        sources = list(map(self.pieces.encode, lines))
        targets = [list(map(self.pieces.encode, group)) for group in texts]
        widths = [max(map(len, [s, *group])) for s, group in zip(sources, targets, strict=True)]
        fitting = [i for i, width in enumerate(widths) if width <= self.limit]
        results: list[list[float] | None] = [None] * len(lines)
        for batch in within_budget(
            [widths[i] * len(targets[i]) for i in fitting], 2 * _BATCH_PIECES
        ):
            items = [fitting[k] for k in batch]
            scores = iter(
                log_probabilities(
                    Prefixes(self.network, [sources[i] for i in items]),
                    self.network.config.decoder_start_token_id,
                    [(row, target) for row, i in enumerate(items) for target in targets[i]],
                )
            )
            for i in items:
                results[i] = [next(scores) for _ in targets[i]]
        return results

    def _describe(
        self, line: str, found: list[Hypothesis], settings: Search, nbest: int
    ) -> Generation:
        whole = [h for h in found if h.pieces[-1] == self.network.config.eos_token_id]
        ranked = sorted(
            (
                (h.score / len(h.pieces) ** settings.length_penalty, h.pieces)
                for h in whole or found
            ),
            reverse=True,
        )
        scores: dict[str, float] = {}
        for score, pieces in ranked:
            scores.setdefault(self.pieces.decode(pieces, line), round(score, 3))
        alternatives = tuple(Alternative(*scored) for scored in scores.items())[:nbest]
        warnings = [] if whole else [CUT_SHORT]
        if lost := self.pieces.unwritable(line):
            warnings.append(f"this model cannot read or write the characters {lost}")
        return Generation(*alternatives[0], warnings=tuple(warnings), nbest=alternatives)
