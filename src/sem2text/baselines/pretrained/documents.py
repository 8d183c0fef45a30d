"""Long DRSs, generated piece by piece."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.segments import split_drs
from sem2text.drs.structure import DRS
from sem2text.generation import Generation, joined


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
