"""An encoder-decoder that turns lines, which stand for graphs of either formalism, into texts."""

from collections.abc import Sequence
from typing import Any

from sem2text.baselines.pretrained.hub import most_positions
from sem2text.baselines.pretrained.pieces import Pieces, like_sized
from sem2text.baselines.pretrained.prefixes import Prefixes, log_probabilities
from sem2text.baselines.pretrained.search import Hypothesis, search
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.generation import Alternative, Generation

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
        for batch in like_sized([len(sources[i]) * beam for i in fitting], _BATCH_PIECES):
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
        for batch in like_sized([widths[i] * len(targets[i]) for i in fitting], 2 * _BATCH_PIECES):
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
