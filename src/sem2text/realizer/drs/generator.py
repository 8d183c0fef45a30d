"""A trained realizer for DRSs, which generates a long one piece by piece."""

from collections.abc import Sequence
from pathlib import Path

import torch

from sem2text.drs.segments import WHOLE_CONDITIONS
from sem2text.drs.structure import DRS
from sem2text.generation import Generation, Generator, SearchSettings, with_alternatives
from sem2text.realizer.drs.alignment import translated
from sem2text.realizer.drs.pieces import generate_in_pieces
from sem2text.realizer.drs.source import to_source
from sem2text.realizer.network import Network
from sem2text.realizer.settings import DrsPreparation, Search
from sem2text.realizer.speaker import Request, Speaker, load_parts
from sem2text.realizer.vocabulary import Vocabulary

MAX_SEGMENT_SIZE = 600  # the cost of one segment grows with the cube of its size


class DrsRealizer(Generator):
    tracks_nodes = True

    def __init__(
        self, network: Network, vocabulary: Vocabulary, preparation: DrsPreparation
    ) -> None:
        self._speaker = Speaker(network, vocabulary, is_english=preparation.is_english)
        self.preparation = preparation

    def generate(
        self, graphs: Sequence[DRS], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        def realize(pieces: list[DRS]) -> list[Generation]:
            lists = self.candidates(pieces, search, nbest if nbest == 1 else 2 * nbest)
            return [
                with_alternatives(own[0], (each.nbest[0] for each in own), nbest) for own in lists
            ]

        return generate_in_pieces(graphs, WHOLE_CONDITIONS, realize, nbest, MAX_SEGMENT_SIZE)

    def candidates(
        self, pieces: Sequence[DRS], search: SearchSettings, count: int
    ) -> list[list[Generation]]:
        """The best texts within the margin, for DRSs that are uncut and in the PMB's terms."""
        sources = [to_source(piece, self.preparation) for piece in pieces]
        if stems := self._speaker.vocabulary.stems:
            sources = [translated(source, stems) for source in sources]
        return self._speaker.realize(list(map(Request, sources)), Search(**search), count)


def load(folder: Path, device: str | torch.device = "cpu") -> DrsRealizer:
    return DrsRealizer(*load_parts(folder, device, DrsPreparation))
