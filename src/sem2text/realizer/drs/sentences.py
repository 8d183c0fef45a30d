"""Pairs the pieces of a DRS with the sentences of its text, for training."""

import re
from bisect import bisect_right
from collections import Counter

from sem2text.drs.segments import WHOLE_CONDITIONS, split_drs
from sem2text.drs.structure import DRS, Condition

_SENTENCE_GAP = re.compile(
    r"\s*\n\s*|(?<=[a-z0-9]{3}[.!?])\s+(?=[\"A-Z])|(?<=[.!?]\")\s+(?=[\"A-Z])"
)


def sentences_of(drs: DRS, text: str) -> list[tuple[DRS, str]]:
    """Pair a document's pieces with its sentences, where the spans show a one-to-one match."""
    pieces = split_drs(drs, WHOLE_CONDITIONS)
    gaps = [gap.span() for gap in _SENTENCE_GAP.finditer(text)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    numbers = [_sentence_number(piece, starts) for piece in pieces]
    counts = Counter(numbers)
    return [
        (_shifted(piece, starts[n], ends[n]), text[starts[n] : ends[n]])
        for piece, n in zip(pieces, numbers, strict=True)
        if n is not None and counts[n] == 1
    ]


def _sentence_number(piece: DRS, starts: list[int]) -> int | None:
    """The sentence with most of the piece's spans. Referents carried in have theirs elsewhere."""
    votes = Counter(
        bisect_right(starts, start) - 1
        for condition in piece.conditions()
        for start, _ in condition.spans
    )
    return next((n for n, count in votes.items() if 2 * count > votes.total()), None)


def _shifted(piece: DRS, start: int, end: int) -> DRS:
    def shifted(condition: Condition) -> Condition:
        spans = ((a - start, b - start) for a, b in condition.spans if start <= a < end)
        return condition._replace(spans=tuple(spans))

    return piece.map_conditions(shifted)
