"""Changing a number, to another of the corpus or to one that no corpus is likely to have."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from sem2text.drs.structure import DRS, Condition, constant, constant_text, is_constant
from sem2text.scoring.pairs.number_words import says_month, says_number, says_time, says_year
from sem2text.scoring.pairs.pair import Pair, Side, conditions_of, replaced

NUMBER, UNSEEN_NUMBERS = "number", "unseen numbers"

_AMOUNT, _YEAR, _MONTH, _CLOCK = "amount", "YearOfCentury", "MonthOfYear", "ClockTime"
_SPELLINGS = {  # by sort: the role's name, or `_AMOUNT` for any other
    _AMOUNT: r"\d+(\.\d+)?",
    _YEAR: r"\d{3,4}",
    _MONTH: r"0?[1-9]|1[012]",
    _CLOCK: r"\d\d?:\d\d",
    "DayOfMonth": r"\d\d?",
    "Order": r"\d+",
}


class Slot(NamedTuple):
    condition: Condition
    sort: str
    value: str


def number_slots(drs: DRS) -> list[Slot]:
    """Without `MOR 200`, which is `hundreds`, and the size of a group whose members are listed."""
    conditions = conditions_of(drs)
    listed = {c.arguments[0] for c in conditions if c.name == "Sub"}
    slots = (
        Slot(c, c.name if c.name in _SPELLINGS else _AMOUNT, constant_text(c.arguments[1]))
        for c in conditions
        if len(c.arguments) == 2 and is_constant(c.arguments[1])
        if c.name not in ("Name", "MOR") and c.arguments[0] not in listed
    )
    return [slot for slot in slots if re.fullmatch(_SPELLINGS[slot.sort], slot.value)]


def numbers_by_sort(drss: Iterable[DRS]) -> dict[str, list[str]]:
    """Without the amount 1, which `a` says too: almost any text would pass."""
    values: dict[str, set[str]] = {sort: set() for sort in _SPELLINGS}
    for drs in drss:
        for slot in number_slots(drs):
            values[slot.sort].add(slot.value)
    values[_AMOUNT].discard("1")
    return {sort: sorted(members) for sort, members in values.items()}


def number_pairs(
    drs: DRS, rng: random.Random, known: Mapping[str, Sequence[str]]
) -> Iterator[Pair]:
    """Each number becomes another of its sort. Amounts and years also become unseen ones."""
    slots = number_slots(drs)
    present = {part for slot in slots for part in _parts(slot.value)}
    for slot in slots:
        before = Side(drs, slot.value, partial(_is_said, slot))
        is_shared = any(_parts(slot.value) & _parts(s.value) for s in slots if s != slot)
        others = [value for value in known[slot.sort] if not _parts(value) & present]
        news = [(NUMBER, rng.choice(others))] if others else []
        news += [(UNSEEN_NUMBERS, value) for value in _unseen(slot.sort, rng)]
        for kind, new in news:
            yield Pair(kind, before, _changed(drs, slot, new, is_shared))


def _unseen(sort: str, rng: random.Random) -> list[str]:
    def uneven(low: int, high: int) -> int:
        return 10 * rng.randrange(low // 10, high // 10) + rng.randint(1, 9)

    if sort == _YEAR:
        return [str(uneven(1000, 1600)), str(uneven(2040, 2400))]
    if sort == _AMOUNT:
        large = uneven(10**4, 10 ** rng.randint(5, 9))
        return [str(uneven(130, 1000)), str(large), f"{rng.randrange(100)}.{uneven(0, 100)}"]
    return []


def _changed(drs: DRS, slot: Slot, new: str, is_shared: bool) -> Side:
    condition = slot.condition._replace(arguments=(slot.condition.arguments[0], constant(new)))

    def accepts(text: str) -> bool:
        is_gone = is_shared or not _says(text, slot.sort, slot.value)
        return is_gone and _says(text, slot.sort, new)

    wanted = f"{slot.sort} {new} for {slot.value}"
    return Side(replaced(drs, {slot.condition: condition}), wanted, accepts)


def _is_said(slot: Slot, text: str) -> bool:
    is_article = (slot.sort, slot.value) == (_AMOUNT, "1") and re.search(r"(?i)\b(an?|per)\b", text)
    return bool(is_article) or _says(text, slot.sort, slot.value)


def _says(text: str, sort: str, value: str) -> bool:
    if sort == _CLOCK:
        return says_time(text, *map(int, value.split(":")))
    if sort == _MONTH:
        return says_month(text, int(value))
    if sort == _YEAR:
        return says_year(text, int(value))
    return says_number(text, Decimal(value), may_be_ordinal=sort != _AMOUNT)


def _parts(value: str) -> set[Decimal]:
    """The numbers that a text may say for it: `15:00` can be three."""
    if ":" not in value:
        return {Decimal(value)}
    hour = int(value.partition(":")[0])
    return {Decimal(hour), Decimal(hour % 12 or 12)}
