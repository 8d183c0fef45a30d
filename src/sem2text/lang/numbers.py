"""The ways in which English reads a number, a month, a decade or a clock time."""

import re
from collections.abc import Callable
from functools import lru_cache

_UNITS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_WHOLE = re.compile("[0-9]{1,15}")
_CLOCK = re.compile("([01]?[0-9]|2[0-4]):([0-5][0-9])")
_DECADE = re.compile("[0-9]{3}[Xx]")


@lru_cache(maxsize=4096)
def readings(constant: str) -> dict[str, str]:
    """By name, the plainest first. A constant that is none of these things has none."""
    if _WHOLE.fullmatch(constant):
        return _of_number(int(constant))
    if clock := _CLOCK.fullmatch(constant):
        return _of_clock(int(clock[1]), int(clock[2]))
    if _DECADE.fullmatch(constant):
        return {"decade": f"{constant[:3]}0s", "short decade": f"{constant[2]}0s"}
    return {}


def in_words(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    for name, scale in _SCALES.items():
        if number >= scale:
            head, rest = divmod(number, scale)
            return f"{in_words(head)} {name}" + (f" {in_words(rest)}" if rest else "")
    return _TENS[number // 10 - 2] + (f"-{_UNITS[number % 10]}" if number % 10 else "")


def _of_number(number: int) -> dict[str, str]:
    words = in_words(number)
    ordinal = _on_last_word(words, _ordinal)
    found = {
        "digits": str(number),
        "grouped": f"{number:,}",
        "words": words,
        "ordinal": ordinal,
        "ordinal digits": f"{number}{ordinal[-2:]}",
    }
    if words.startswith("one "):
        found["words with a"] = "a" + words.removeprefix("one")
    for name, scale in _SCALES.items():
        if scale >= _SCALES["million"] and number >= scale and not number % (scale // 100):
            found.setdefault("scaled", f"{number / scale:g} {name}")
    if 1 <= number <= len(_MONTHS):
        found["month"] = _MONTHS[number - 1]
    return found


def _of_clock(hours: int, minutes: int) -> dict[str, str]:
    hour = hours % 12 or 12
    half = "a.m." if hours % 24 < 12 else "p.m."
    full = f"{hour}:{minutes:02}"
    short = full if minutes else str(hour)
    words = in_words(hour)
    if minutes:
        words += f" {'oh ' * (minutes < 10)}{in_words(minutes)}"
    found = {
        "clock": full,
        "short clock": short,
        "clock words": words,
        "short clock and half": f"{short} {half}",
        "clock and half": f"{full} {half}",
    }
    if not minutes:
        return found | {"o'clock": f"{words} o'clock", "digits o'clock": f"{hour} o'clock"}
    is_past = minutes <= 30
    distance = minutes if is_past else 60 - minutes
    amount = {15: "a quarter", 30: "half"}.get(distance) or in_words(distance)
    anchor = f"past {in_words(hour)}" if is_past else f"to {in_words(hour % 12 + 1)}"
    return found | {"past or to": f"{amount} {anchor}"}


def _ordinal(word: str) -> str:
    return _ORDINALS.get(word) or re.sub("y$", "ie", word) + "th"


def _on_last_word(words: str, change: Callable[[str], str]) -> str:
    return re.sub("[a-z]+$", lambda last: change(last[0]), words)
