"""Any DRS as PMB clauses, which read back with the conditions in the same order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from sem2text.drs.arranging import renumber
from sem2text.drs.reading.building import is_since_pmb_3, sort_segments
from sem2text.drs.reading.clauses import KEEP_ORDER, SENSE, parse
from sem2text.drs.reading.lines import Line
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, constant_text, split_sense
from sem2text.errors import InputError

_BARE_LEMMA = re.compile(r'[^\s%"]+')


def to_clauses(drs: DRS) -> str:
    """Write a clause a line, with no final line break, in the plainest dialect that loses nothing.

    That is PMB 2's if it will do, and next the one with PRESUPPOSITION clauses. Where a condition
    stands in a box that neither implies, as in the GMB, a comment names the box.
    """
    is_recent = any(map(is_since_pmb_3, drs.conditions()))
    for marked in [True] if is_recent else [False, True]:
        lines = list(_clauses(drs, marked=marked, placed=False))
        with suppress(InputError):  # without its marks, a DRS can read as one past the limits
            if renumber(parse([Line(*line) for line in enumerate(lines, 1)], [])) == renumber(drs):
                return "\n".join(lines)
    return "\n".join(_clauses(drs, marked=True, placed=True))


def _clauses(drs: DRS, *, marked: bool, placed: bool) -> Iterator[str]:
    undeclared = defaultdict(list)
    for variable, pointer in dict.fromkeys((r.variable, r.pointer) for r in drs.referents):
        undeclared[variable].append(pointer)
    known = set(drs.boxes)

    def presuppose(pointer: str, user: str) -> Iterator[str]:
        if marked and pointer not in known:
            known.add(pointer)
            yield f"{pointer} PRESUPPOSITION {user}"

    for label, box in drs.walk():
        yield from _segment_clauses(label, box)
        for condition in box.conditions:
            for variable in condition.variables:
                yield from (f"{pointer} REF {variable}" for pointer in undeclared.pop(variable, ()))
            yield from presuppose(condition.pointer, label)
            is_away = condition.pointer != label and (placed or condition.pointer in drs.boxes)
            yield _clause(condition) + (f" % {{in {label}}}" if is_away else "")
    for variable, pointers in undeclared.items():
        yield from (f"{pointer} REF {variable}" for pointer in pointers)
    for referent in drs.referents:
        yield from presuppose(referent.pointer, drs.top)


def _segment_clauses(label: str, box: Box) -> Iterator[str]:
    pairs = [c.arguments for c in box.conditions if len(c.arguments) == 2]
    comment = "" if sort_segments(box.segments, pairs) == box.segments else f" % {KEEP_ORDER}"
    return (f"{label} DRS {segment}{comment}" for segment in box.segments)


def _clause(condition: Condition) -> str:
    if condition.name == CONCEPT:
        variable, concept = condition.arguments
        lemma, *sense = split_sense(constant_text(concept))
        is_bare = _BARE_LEMMA.fullmatch(lemma) and lemma.isprintable()
        if sense and is_bare and SENSE.fullmatch(f'"{sense[0]}"'):
            return f'{condition.pointer} {lemma} "{sense[0]}" {variable}'
    return " ".join((condition.pointer, condition.name, *condition.arguments, *condition.boxes))
