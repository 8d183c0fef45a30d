"""A training document as sentences, each with its piece of the DRS."""

import re
from bisect import bisect_right
from collections import Counter

from sem2text.drs.segments import WHOLE_CONDITIONS, split_drs
from sem2text.drs.structure import DRS, Box

_SENTENCE_GAP = re.compile(
    r"\s*\n\s*|(?<=[a-z0-9]{3}[.!?])\s+(?=[\"A-Z])|(?<=[.!?]\")\s+(?=[\"A-Z])"
)


def sentences_of(drs: DRS, text: str) -> list[tuple[DRS, str]]:
    """The pieces whose spans show that they have a sentence to themselves."""
    pieces = split_drs(drs, WHOLE_CONDITIONS)
    gaps = [gap.span() for gap in _SENTENCE_GAP.finditer(text)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    homes = [_home(piece, starts) for piece in pieces]
    tenants = Counter(homes)
    return [
        (_shifted(piece, starts[home], ends[home]), text[starts[home] : ends[home]])
        for piece, home in zip(pieces, homes, strict=True)
        if home is not None and tenants[home] == 1
    ]


def _home(piece: DRS, starts: list[int]) -> int | None:
    """The sentence with most of the piece's spans. Referents carried in have theirs elsewhere."""
    votes = Counter(
        bisect_right(starts, start) - 1
        for box in piece.boxes.values()
        for condition in box.conditions
        for start, _ in condition.spans
    )
    return next((home for home, count in votes.items() if 2 * count > votes.total()), None)


def _shifted(piece: DRS, start: int, end: int) -> DRS:
    def shifted(box: Box) -> Box:
        conditions = (
            c._replace(spans=tuple((a - start, b - start) for a, b in c.spans if start <= a < end))
            for c in box.conditions
        )
        return box._replace(conditions=tuple(conditions))

    return piece._replace(boxes={label: shifted(box) for label, box in piece.boxes.items()})
