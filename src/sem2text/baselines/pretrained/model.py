"""A fine-tuned generator: graphs in, texts out."""

from collections.abc import Sequence
from dataclasses import replace

from sem2text.baselines.pretrained.documents import generate_in_pieces
from sem2text.baselines.pretrained.drs_line import drs_line
from sem2text.baselines.pretrained.mrs_line import mrs_line
from sem2text.baselines.pretrained.settings import Search
from sem2text.baselines.pretrained.writer import Writer
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.generation import Generation
from sem2text.mrs.graph import Graph
from sem2text.realizer.drs.alignment import copied_words


class Generator:
    def __init__(self, writer: Writer, formalism: str) -> None:
        self.writer, self.formalism, self.order = writer, formalism, writer.settings.order

    def generate_graphs(
        self, graphs: Sequence[Graph], beam: int = Search.beam, nbest: int = 1
    ) -> list[Generation]:
        self.check_reads("mrs")
        return self.writer.write(list(map(mrs_line, graphs)), Search(beam=beam), nbest)

    def generate_drss(
        self, drss: Sequence[DRS], beam: int = Search.beam, nbest: int = 1
    ) -> list[Generation]:
        return self.search_drss(drss, Search(beam=beam), nbest)

    def search_drss(self, drss: Sequence[DRS], search: Search, nbest: int = 1) -> list[Generation]:
        """The network does not say where a word came from, so only copied words are aligned."""
        self.check_reads("drs")

        def generate(pieces: list[DRS]) -> list[Generation]:
            results = self.writer.write([drs_line(p, self.order) for p in pieces], search, nbest)
            return [
                replace(result, alignment=tuple(copied_words(piece, result.text)))
                for piece, result in zip(pieces, results, strict=True)
            ]

        return generate_in_pieces(drss, search.max_conditions, generate, nbest)

    def check_reads(self, formalism: str) -> None:
        if formalism != self.formalism:
            raise InputError(
                f"this model was trained on {self.formalism.upper()}, "
                f"and cannot read {formalism.upper()}"
            )
