"""A fine-tuned generator: graphs in, texts out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.pretrained.hub import load_saved
from sem2text.baselines.pretrained.lines import drs_line, formalism_of, line_of, mrs_line
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.baselines.pretrained.writer import NETWORK_FOLDER, Writer
from sem2text.devices import choose_device
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.segments import split_drs
from sem2text.drs.structure import DRS
from sem2text.errors import InputError, ModelError
from sem2text.generation import Generation, joined
from sem2text.io import StrPath
from sem2text.model_folder import opening, read_description
from sem2text.mrs.graph import Graph
from sem2text.realizer.drs.alignment import copied_words
from sem2text.training import drs_tables, output_tables

# Long DRSs, generated piece by piece.


def generate_in_pieces(
    drss: Sequence[DRS],
    max_conditions: int,
    generate: Callable[[list[DRS]], list[Generation]],
    nbest: int,
) -> list[Generation]:
    """`generate` gets all pieces at once, in the PMB's terms. A piece's error fails its DRS."""
    converted = list(map(in_pmb_terms, drss))
    documents = [split_drs(drs, max_conditions) for drs, _ in converted]
    results = iter(generate([piece for pieces in documents for piece in pieces]))
    return [
        _whole(list(islice(results, len(pieces))), ids, nbest)
        for pieces, (_, ids) in zip(documents, converted, strict=True)
    ]


def _whole(pieces: list[Generation], ids: Mapping[str, str], nbest: int) -> Generation:
    if failed := [piece for piece in pieces if piece.error]:
        return failed[0]
    whole = joined(pieces, nbest)
    return replace(
        whole,
        alignment=tuple(s._replace(node=ids.get(s.node, s.node)) for s in whole.alignment),
        missing=tuple(ids.get(node, node) for node in whole.missing),
        repeated=tuple(ids.get(node, node) for node in whole.repeated),
        warnings=tuple(dict.fromkeys(warning for piece in pieces for warning in piece.warnings)),
    )


# A fine-tuned generator: graphs in, texts out.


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


# Loading a fine-tuned generator's model folder.


def load_generator(folder: StrPath, device: str | torch.device = "cpu") -> Generator:
    folder = Path(folder)
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "pretrained":
            raise ModelError(f"{folder}: not a pretrained generator: {description['generator']}")
        settings, formalism = Model(**description["model"]), description["input"]
        network, tokenizer = load_saved(folder / NETWORK_FOLDER, "encoder-decoder")
    return Generator(Writer(network.to(device), tokenizer, settings), formalism)


# A fine-tuned generator's outputs for a whole split.


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every example, in the table of the examples' formalism."""
    torch.set_num_threads(threads)
    generator, settings = load_generator(model, choose_device(device)), Search(**search)
    generator.check_reads(formalism_of(examples))

    def from_mrs(rows: list[output_tables.Example]) -> list[Generation]:
        lines = [
            line_of(row, generator.order)
            if view == "stored"
            else mrs_line(output_tables.graph_in_view(row, view))
            for row in rows
        ]
        return generator.writer.write(lines, settings)

    if generator.formalism == "mrs":
        output_tables.write_outputs(examples, output, from_mrs, tracks_nodes=False)
    else:
        drs_tables.write_outputs(
            examples,
            output,
            view,
            lambda drss: generator.search_drss(drss, settings),
            tracks_nodes=False,
        )
