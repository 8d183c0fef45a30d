"""A fine-tuned generator: graphs in, texts out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.pretrained.hub import Pieces, load_saved, most_positions, within_budget
from sem2text.baselines.pretrained.lines import drs_line, mrs_line
from sem2text.baselines.pretrained.search import Hypothesis, beam_search, score_groups
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.drs.segments import split_drs
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.generation import Generation, Generator, SearchSettings, scored_texts
from sem2text.model_folder import opening, read_description
from sem2text.realizer.drs.alignment import copied_words
from sem2text.realizer.drs.pieces import generate_in_pieces

NETWORK_FOLDER = "network"  # within a model folder, in the library's format
CUT_SHORT = "the text was stopped at the length limit, and may be incomplete"

_BATCH_PIECES = 6000  # of the sources, counted once for each hypothesis
# This bound only stops a decoder that loops.
_SPARE_PIECES, _PIECES_PER_SOURCE_PIECE = 30, 3


class PretrainedGenerator(Generator):
    """An encoder-decoder that reads a graph of either formalism as a line of words."""

    def __init__(self, network: Any, tokenizer: Any, settings: Model) -> None:
        self.network, self.pieces, self.settings = network, Pieces(tokenizer), settings
        self.limit = most_positions(network, settings.max_pieces)

    def generate(
        self, graphs: Sequence[Any], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        settings, order = Search(**search), self.settings.order
        if not (graphs and isinstance(graphs[0], DRS)):
            return self.from_lines([mrs_line(g, order) for g in graphs], settings, nbest)

        def from_drss(pieces: list[DRS]) -> list[Generation]:
            results = self.from_lines([drs_line(p, order) for p in pieces], settings, nbest)
            # The network does not say where a word came from, so only copied words are aligned.
            return [
                replace(result, alignment=tuple(copied_words(piece, result.text)))
                for piece, result in zip(pieces, results, strict=True)
            ]

        split = partial(split_drs, max_conditions=settings.max_conditions)
        return generate_in_pieces(graphs, split, from_drss, nbest)

    def from_lines(
        self, lines: Sequence[str], settings: Search, nbest: int = 1
    ) -> list[Generation]:
        sources, beam = list(map(self.pieces.encode, lines)), max(settings.beam, nbest)
        results = {
            i: Generation(
                error=f"the input has {len(source)} pieces, and this model reads at most "
                f"{self.limit}: divide it into shorter ones"
            )
            for i, source in enumerate(sources)
            if len(source) > self.limit
        }
        sizes = {i: len(source) * beam for i, source in enumerate(sources) if i not in results}
        for batch in within_budget(sizes, _BATCH_PIECES):
            limits = [
                min(_SPARE_PIECES + _PIECES_PER_SOURCE_PIECE * len(sources[i]), self.limit)
                for i in batch
            ]
            found = beam_search(self.network, [sources[i] for i in batch], limits, beam)
            for i, hypotheses in zip(batch, found, strict=True):
                results[i] = self._describe(lines[i], hypotheses, settings, nbest)
        return [results[i] for i in range(len(lines))]

    def score(
        self, lines: Sequence[str], texts: Sequence[Sequence[str]]
    ) -> list[list[float] | None]:
        """The log-likelihoods of each line's texts, or None if the line or a text is too long."""
        sources = list(map(self.pieces.encode, lines))
        groups = [list(map(self.pieces.encode, group)) for group in texts]
        start = self.network.config.decoder_start_token_id
        return score_groups(self.network, start, groups, self.limit, sources)

    def _describe(
        self, line: str, found: list[Hypothesis], settings: Search, nbest: int
    ) -> Generation:
        ended = [h for h in found if h.pieces[-1] == self.network.config.eos_token_id]
        penalty = settings.length_penalty
        ranked = sorted((h.score / len(h.pieces) ** penalty, h.pieces) for h in ended or found)
        texts = ((self.pieces.decode(pieces, line), score) for score, pieces in reversed(ranked))
        alternatives = scored_texts(texts, nbest)
        warnings = [] if ended else [CUT_SHORT]
        if lost := self.pieces.unwritable(line):
            warnings.append(f"this model cannot read or write the characters {lost}")
        return Generation(*alternatives[0], warnings=tuple(warnings), nbest=alternatives)


def load(folder: Path, device: str | torch.device = "cpu") -> PretrainedGenerator:
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "pretrained":
            raise ModelError(f"{folder}: not a pretrained generator: {description['generator']}")
        settings = Model(**description["model"])
        network, tokenizer = load_saved(folder / NETWORK_FOLDER, "encoder-decoder")
    return PretrainedGenerator(network.to(device), tokenizer, settings)
