"""The numbers, months and clock times that an English text says, in digits or in words."""

import re
from decimal import Decimal
from typing import NamedTuple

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
_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(st|nd|rd|th)?")
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th)\b)?|[ap]\.m\b|[^\W\d]+|[^\s-]")


class Number(NamedTuple):
    value: Decimal
    is_ordinal: bool = False
    is_grouped: bool = False  # as in 1,995, which is no year


def read_numbers(text: str) -> list[Number | str]:
    """The text's tokens, with each longest run that is a number read as one."""
    text = re.sub(r"\bhalf an?\b", "0.5", text.lower().replace(" and a half", " point five"))
    tokens = [_SYNONYMS.get(token, token) for token in _TOKEN.findall(text)]
    read: list[Number | str] = []
    place = 0
    while place < len(tokens):
        number, end = _number_at(tokens, place)
        read.append(number or tokens[place])
        place = max(end, place + 1)
    return read


def says_number(text: str, value: Decimal, *, may_be_ordinal: bool = False) -> bool:
    numbers = (token for token in read_numbers(text) if isinstance(token, Number))
    return any(n.value == value and (may_be_ordinal or not n.is_ordinal) for n in numbers)


def says_year(text: str, year: int) -> bool:
    """As `1995`, `two thousand and four` or `nineteen ninety-five`."""
    century, rest = divmod(year, 100)
    halves = f"{century} {'oh ' * (rest < 10)}{rest}"
    return Number(Decimal(year)) in read_numbers(text) or f" {halves} " in _in_digits(text)


def says_month(text: str, month: int) -> bool:
    name = _MONTHS.split()[month - 1]
    return bool(re.search(rf"\b({name}|{name[:3]})\b", text))


def says_time(text: str, hour: int, minute: int) -> bool:
    """On either clock. `a.m.` and `p.m.` may be left out, but not mistaken."""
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
    return bool(re.search(rf" (?:{'|'.join(readings)}) (?!{wrong_half} )", _in_digits(text)))


def _in_digits(text: str) -> str:
    tokens = (t if isinstance(t, str) else str(t.value) for t in read_numbers(text))
    return f" {' '.join(tokens)} "


def _number_at(tokens: list[str], start: int) -> tuple[Number | None, int]:
    """The number that starts here, if one does, and where it ends."""
    if digits := _DIGITS.fullmatch(tokens[start]):
        value = Decimal(digits[1].replace(",", "") + (digits[2] or ""))
        if digits[3]:
            return Number(value, True) if digits[3] == _suffix(int(value)) else None, start + 1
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
        while last < len(tokens) and _VALUES.get(tokens[last], 10) < 10:
            last += 1
    decimals = "".join(str(_VALUES[word]) for word in tokens[end + 1 : last])
    return Number(Decimal(f"{whole}.{decimals}")), last if decimals else end


def _suffix(value: int) -> str:
    return (
        "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    )
