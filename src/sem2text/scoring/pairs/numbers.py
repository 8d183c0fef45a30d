"""Changing a number, and finding the numbers that a text says."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from sem2text.drs.structure import DRS, Condition, constant, constant_text, is_constant
from sem2text.scoring.pairs import Pair, Side, conditions_of, replaced

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_VALUES = {word: value for value, word in enumerate(_CARDINALS.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_ODD_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_ODD_ORDINALS |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
_ORDINALS = {
    _ODD_ORDINALS.get(word, re.sub("y$", "ie", word) + "th"): word for word in _VALUES | _SCALES
}
_SYNONYMS = {"once": "one", "twice": "two", "both": "two", "thrice": "three"}
_MONTHS = "January February March April May June July August September October November December"
MONTHS = _MONTHS.split()
_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(st|nd|rd|th)?")
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th)\b)?|[ap]\.m\b|[^\W\d]+|[^\s-]")
_PARTS = {"a half": "five", "a quarter": "two five", "three quarters?": "seven five"}
_FRACTIONS = {
    r"(?<=[a-z])-(?=[a-z])": " ",
    r"\ban? (\w+) and a half": r"1.5 \1",
    r"\b(\w+) (\w+s) and a half": r"\1 and a half \2",
    **{f" and {part}": f" point {digits}" for part, digits in _PARTS.items()},
    **{f"{part} of an? ": f"zero point {digits} " for part, digits in _PARTS.items()},
    r"\bhalf an?\b|\ba half\b(?! past)": "0.5",
}
# The digits that a word gives after `point`. That of `seventy` is 7, as in `point seventy-five`.
_DECIMALS = {word: str(value).strip("0") or "0" for word, value in (_VALUES | {"oh": 0}).items()}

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


class Number(NamedTuple):
    value: Decimal
    is_ordinal: bool = False
    is_grouped: bool = False  # as in 1,995, which is no year


def _read_numbers(text: str) -> list[Number | str]:
    """The text's tokens, with each longest run that is a number read as one."""
    text = text.lower()
    for pattern, replacement in _FRACTIONS.items():
        text = re.sub(pattern, replacement, text)
    tokens = [_SYNONYMS.get(token, token) for token in _TOKEN.findall(text)]
    read: list[Number | str] = []
    place = 0
    while place < len(tokens):
        number, end = _number_at(tokens, place)
        read.append(number or tokens[place])
        place = max(end, place + 1)
    return read


def says_number(text: str, value: Decimal, *, may_be_ordinal: bool = False) -> bool:
    numbers = (token for token in _read_numbers(text) if isinstance(token, Number))
    return any(n.value == value and (may_be_ordinal or not n.is_ordinal) for n in numbers)


def says_year(text: str, year: int) -> bool:
    """Whether it has the year, as `1995`, `two thousand and four` or `nineteen ninety-five`."""
    century, rest = divmod(year, 100)
    halves = f"{century} {'oh ' * (rest < 10)}{rest}"
    return Number(Decimal(year)) in _read_numbers(text) or f" {halves} " in in_digits(text)


def says_month(text: str, month: int) -> bool:
    name = MONTHS[month - 1]
    return bool(re.search(rf"\b({name}|{name[:3]})\b", text))


def says_time(text: str, hour: int, minute: int) -> bool:
    """Whether it has the time, on either clock. `a.m.` or `p.m.` may be absent, but not wrong."""
    return bool(re.search(time_pattern(hour, minute), in_digits(text)))


def time_pattern(hour: int, minute: int) -> str:
    """The ways to say the time, in a text that is `in_digits`."""
    hours = f"(?:{hour}|{hour % 12 or 12})"
    minutes = {15: "(?:15|quarter)", 30: "(?:30|half)"}.get(minute, str(minute))
    remaining = "(?:15|quarter)" if minute == 45 else str(60 - minute)
    readings = [f"0?{hours}[:.]{minute:02}"]
    if minute:
        readings += [f"{hours} (?:oh )?{minute}", f"{minutes} (?:minutes )?(?:past|after) {hours}"]
        readings += [f"{remaining} (?:minutes )?(?:to|before|till) {hour % 12 + 1}"]
    else:
        readings += [rf"(?<!past )(?<!quarter to ){hours}(?! \d)"]
        readings += {0: ["midnight"], 12: ["noon", "midday"], 24: ["midnight"]}.get(hour, [])
    wrong_half = r"p\.?m" if hour % 24 < 12 else r"a\.?m"
    return rf" (?:{'|'.join(readings)}) (?!{wrong_half} )"


def in_digits(text: str) -> str:
    """The text's tokens in lower case, each between spaces, with its numbers as digits."""
    tokens = (t if isinstance(t, str) else str(t.value) for t in _read_numbers(text))
    return f" {' '.join(tokens)} "


def _number_at(tokens: list[str], start: int) -> tuple[Number | None, int]:
    """The number that starts here, if one does, and where it ends."""
    if digits := _DIGITS.fullmatch(tokens[start]):
        value = Decimal(digits[1].replace(",", "") + (digits[2] or ""))
        if digits[3]:
            return Number(value, True) if digits[3] == _suffix(int(value)) else None, start + 1
        if digits[0].isdecimal() and tokens[start + 1 : start + 2] == ["point"]:
            return _with_decimals(digits[0], tokens, start + 1)
        scale = _SCALES.get("".join(tokens[start + 1 : start + 2]))
        return Number(value * (scale or 1), False, "," in digits[1]), start + 1 + bool(scale)
    total, group, room, end = 0, 0, 100, start  # a value below `room` may still be added
    for place in range(start, len(tokens)):
        word = _ORDINALS.get(tokens[place], tokens[place])
        if word in _VALUES and _VALUES[word] < room:
            group, room = group + _VALUES[word], 10 if _VALUES[word] >= 20 else 0
        elif word in _SCALES and (group or place == start):
            group, room = (group or 1) * _SCALES[word], 100
            total, group = (total + group, 0) if _SCALES[word] > 100 else (total, group)
        elif word == "and" and place == end > start and room == 100:
            continue
        else:
            break
        end = place + 1
        if tokens[place] in _ORDINALS:
            return Number(Decimal(total + group), True), end
    if end == start:
        return None, start
    return _with_decimals(str(total + group), tokens, end)


def _with_decimals(whole: str, tokens: list[str], end: int) -> tuple[Number, int]:
    last = end + 1
    if tokens[end:last] == ["point"]:
        while last < len(tokens) and tokens[last] in _DECIMALS:
            last += 1
    decimals = "".join(_DECIMALS[word] for word in tokens[end + 1 : last])
    return Number(Decimal(f"{whole}.{decimals}")), last if decimals else end


def _suffix(value: int) -> str:
    return (
        "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    )


class Slot(NamedTuple):
    condition: Condition
    sort: str
    value: str


def _number_slots(drs: DRS) -> list[Slot]:
    """The numbers to change: not `MOR 200` (`hundreds`), or the size of a listed group."""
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
    """A corpus's numbers, less the amount 1: `a` says that too, so almost any text would pass."""
    values: dict[str, set[str]] = {sort: set() for sort in _SPELLINGS}
    for drs in drss:
        for slot in _number_slots(drs):
            values[slot.sort].add(slot.value)
    values[_AMOUNT].discard("1")
    return {sort: sorted(members) for sort, members in values.items()}


def number_pairs(
    drs: DRS, rng: random.Random, known: Mapping[str, Sequence[str]]
) -> Iterator[Pair]:
    """Change each number to another of its sort, and amounts and years also to unseen ones."""
    slots = _number_slots(drs)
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
