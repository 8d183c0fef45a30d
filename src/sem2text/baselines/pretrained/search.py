"""Beam search and scoring with a pretrained network, one piece at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from sem2text.baselines.pretrained.hub import encoder_inputs, within_budget

_BATCH_PIECES = 12000  # scored at once; their cache takes up to a gigabyte in a model like GPT-2


class _Prefixes:
    """A batch of unfinished texts that a network extends by one piece at a time.

    There is one empty prefix for each source at first, or one in all for a causal model. The
    network's cache follows the prefixes as they branch and end, so nothing is computed twice.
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


def score_groups(
    network: Any,
    start: int,
    groups: Sequence[Sequence[Sequence[int]]],
    limit: int,
    sources: Sequence[Sequence[int]] | None = None,
) -> list[list[float] | None]:
    """The log-probability of each group's texts, given its source if the network has an encoder.

    A group gets None if its source or one of its texts has more than `limit` pieces.
    """
    widths = [
        max(map(len, [*group, sources[i] if sources else ()])) for i, group in enumerate(groups)
    ]
    sizes = {i: width * len(groups[i]) for i, width in enumerate(widths) if width <= limit}
    results: list[list[float] | None] = [None] * len(groups)
    for batch in within_budget(sizes, _BATCH_PIECES):
        prefixes = _Prefixes(network, [sources[i] for i in batch] if sources else None)
        texts = [(row if sources else 0, text) for row, i in enumerate(batch) for text in groups[i]]
        scores = iter(_log_probabilities(prefixes, start, texts))
        for i in batch:
            results[i] = [next(scores) for _ in groups[i]]
    return results


def _log_probabilities(
    prefixes: _Prefixes, start: int, texts: Sequence[tuple[int, Sequence[int]]]
) -> list[float]:
    """Score each text, given as its source's row and its pieces. Shared beginnings run once."""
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


class Hypothesis(NamedTuple):
    score: float  # the log-probability
    pieces: tuple[int, ...]
    row: int  # of its prefix, without the last piece


def beam_search(
    network: Any, sources: Sequence[Sequence[int]], limits: Sequence[int], beam: int
) -> list[list[Hypothesis]]:
    """Find `beam` hypotheses for each source. One that reached its limit lacks the end mark.

    Unlike the library's search, this drops finished items and obeys no settings of a network.
    """
    start, end = network.config.decoder_start_token_id, network.config.eos_token_id
    prefixes = _Prefixes(network, sources)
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
