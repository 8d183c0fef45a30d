"""A fine-tuned generator: graphs in, texts out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.pretrained.hub import load_saved
from sem2text.baselines.pretrained.lines import drs_line, mrs_line
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.baselines.pretrained.writer import NETWORK_FOLDER, Writer
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.segments import split_drs
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.generation import Generation, Generator, SearchSettings, joined
from sem2text.model_folder import opening, read_description
from sem2text.realizer.drs.alignment import copied_words


class PretrainedGenerator(Generator):
    def __init__(self, writer: Writer) -> None:
        self.writer, self.order = writer, writer.settings.order

    def generate(
        self, graphs: Sequence[Any], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        settings = Search(**search)
        if not (graphs and isinstance(graphs[0], DRS)):
            return self.writer.write([mrs_line(g, self.order) for g in graphs], settings, nbest)

        def write(pieces: list[DRS]) -> list[Generation]:
            results = self.writer.write([drs_line(p, self.order) for p in pieces], settings, nbest)
            # The network does not say where a word came from, so only copied words are aligned.
            return [
                replace(result, alignment=tuple(copied_words(piece, result.text)))
                for piece, result in zip(pieces, results, strict=True)
            ]

        return generate_in_pieces(graphs, settings.max_conditions, write, nbest)


def load(folder: Path, device: str | torch.device = "cpu") -> PretrainedGenerator:
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "pretrained":
            raise ModelError(f"{folder}: not a pretrained generator: {description['generator']}")
        settings = Model(**description["model"])
        network, tokenizer = load_saved(folder / NETWORK_FOLDER, "encoder-decoder")
    return PretrainedGenerator(Writer(network.to(device), tokenizer, settings))


def generate_in_pieces(
    drss: Sequence[DRS],
    max_conditions: int,
    generate: Callable[[list[DRS]], list[Generation]],
    nbest: int,
) -> list[Generation]:
    """Cut long DRSs into pieces, and join their texts. A piece's error fails its DRS.

    `generate` gets all pieces at once, in the PMB's terms.
    """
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
