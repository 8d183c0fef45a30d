"""Generates a long DRS piece by piece, with any generator."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.structure import DRS
from sem2text.generation import Generation, joined


def generate_in_pieces(
    drss: Sequence[DRS],
    split: Callable[[DRS], list[DRS]],
    generate: Callable[[list[DRS]], list[Generation]],
    nbest: int,
    max_size: float = math.inf,
) -> list[Generation]:
    """Split DRSs into pieces, and join their texts. A piece's error fails its DRS.

    `generate` gets all pieces at once, in the PMB's terms. A DRS is refused if one of its pieces
    still has more than `max_size` conditions and boxes.
    """
    converted = list(map(in_pmb_terms, drss))
    documents = [split(drs) for drs, _ in converted]
    errors = [_refusal(pieces, max_size) for pieces in documents]
    accepted = (pieces for pieces, error in zip(documents, errors, strict=True) if not error)
    results = iter(generate([piece for pieces in accepted for piece in pieces]))
    return [
        Generation(error=error) if error else _whole(list(islice(results, len(pieces))), ids, nbest)
        for pieces, error, (_, ids) in zip(documents, errors, converted, strict=True)
    ]


def _refusal(pieces: list[DRS], max_size: float) -> str | None:
    size = max(sum(len(box.conditions) + 1 for box in piece.boxes.values()) for piece in pieces)
    if size <= max_size:
        return None
    return (
        f"one segment has {size} conditions and boxes, and the limit is {max_size}: "
        "divide it into discourse segments"
    )


def _whole(pieces: list[Generation], ids: Mapping[str, str], nbest: int) -> Generation:
    """The pieces as one text, with the ids that its nodes have in the input."""
    if failed := [piece for piece in pieces if piece.error]:
        return failed[0]
    whole = joined(pieces, nbest)
    if len(pieces) == 1 and not (ids or whole.warnings):
        return whole
    return replace(
        whole,
        alignment=tuple(s._replace(node=ids.get(s.node, s.node)) for s in whole.alignment),
        missing=tuple(ids.get(node, node) for node in whole.missing),
        repeated=tuple(ids.get(node, node) for node in whole.repeated),
        warnings=tuple(dict.fromkeys(warning for piece in pieces for warning in piece.warnings)),
    )
