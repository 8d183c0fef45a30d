"""Reads English numbers, dates and times back, to tell whether some words say a constant.

Each reader takes the words of a whole phrase and gives all that it can mean, which is nothing for
a phrase of another kind. `a fifth` is 1/5, `fifth` is that or 5, and `ten` is 10:00 or 22:00.
"""

import re
from collections.abc import Callable, Hashable
from collections.abc import Set as AbstractSet
from fractions import Fraction

from sem2text.lang.english import (
    MONTHS,
    SCALES,
    TENS,
    UNITS,
    WEEKDAYS,
    is_number_phrase,
    ordinal_of,
)

_Words = tuple[str, ...]
_Reader = Callable[[_Words], AbstractSet[Hashable]]

_LONGEST = 300  # characters; a longer constant can only be copied
_MOST_WORDS_AFTER = 12
_TOKEN = re.compile(r"[0-9]+(?:[.,:][0-9]+)*|\.[0-9]+|[ap]\.m\b\.?|o'clock|[^\W\d_]+|[^\s'-]")
_DIGITS = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.[0-9]+)?|\.[0-9]+")
_NUMBER = re.compile(rf"[-+]?(?:[0-9]+/0*[1-9][0-9]*|(?:{_DIGITS.pattern})(?:e[-+]?[0-9]{{1,2}})?)")
_CLOCK = re.compile("([01]?[0-9]|2[0-4])(?:[:.]([0-5][0-9]))?")

_SMALL = {word: n for n, word in enumerate(UNITS)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
_DIGIT_WORDS = {word: str(n) for n, word in enumerate(UNITS[:10])} | {"oh": "0"}
_MULTIPLES = {**SCALES, "bn": SCALES["billion"], "dozen": 12}
_CARDINAL_OF = {ordinal_of(word): word for word in (*_SMALL, *SCALES)}
_AMOUNTS = {
    **dict.fromkeys(("no", "none", "nil", "nought", "nothing"), 0),
    **dict.fromkeys(("a", "an", "once", "single", "a single"), 1),
    **dict.fromkeys(("twice", "both", "double", "couple", "a couple", "pair", "a pair"), 2),
    **dict.fromkeys(("thrice", "triple"), 3),
}
_DENOMINATORS = {"half": 2, "halve": 2, "quarter": 4} | {
    ordinal_of(word): n for word, n in (_SMALL | SCALES).items() if n > 2
}
_DECADES = {f"{word[:-1]}ies": n for n, word in enumerate(TENS, 2)}
_NO_NUMBERS = frozenset({"a", "and", "oh", "ones", "seconds", "scores"})

_HOUR, _HALF_DAY, _DAY = 60, 12 * 60, 24 * 60
_NAMED_TIMES = {"noon": _HALF_DAY, "midday": _HALF_DAY, "midnight": 0}
_HALVES = {  # by their first minute
    **dict.fromkeys(("am", "in the morning", "midnight"), 0),
    **dict.fromkeys(("pm", "in the afternoon", "in the evening", "noon"), _HALF_DAY),
}
_DIRECTIONS = {"past": 1, "after": 1, "to": -1, "before": -1, "till": -1}
_PARTS_OF_HOUR = {("half",): 30, ("quarter",): 15, ("a", "quarter"): 15}


def says_value(role: str, value: str, words: str, after: str = "") -> bool:
    """Whether the words, with those that follow them, say this constant of a DRS in this role.

    The longest phrase decides, so `two hundred` before `thousand` is not 200. A constant that is
    no number, date or time, such as `+` or a name, has no value to lose.
    """
    value = value.strip("'\"").lower()
    if not (re.search("[0-9]", value) or (role == "DayOfWeek" and _weekdays((value,)))):
        return True
    if max(len(value), len(words)) > _LONGEST:
        return value == words.lower()
    if rest_of_number := re.match(r"(?:[.,:][0-9]{1,20}){1,20}", after):
        words, after = words + rest_of_number[0], after[rest_of_number.end() :]
    own = _split(re.sub(r"^\s*[-−](?=[.0-9])", "minus ", re.sub("[$€£%+]", "", words)))
    own = own[own[:1] == ("the",) :]
    following = _split(after[:_LONGEST])[:_MOST_WORDS_AFTER]
    read, meant = _reader(role, value)
    is_copy = words.lower() == value
    if read is _months:  # digits are a month only in a date of digits
        is_copy = _cardinal(own) == meant and bool(re.match("[-/][0-9]", after))
    unfinished = {"past"} if read is _times else SCALES  # no phrase ends before these
    for count in reversed(range(len(following) + 1)):
        if count < len(following) and following[count] in unfinished:
            continue
        found = read(own + following[:count])
        if meant in found or (is_copy and not count):
            return True
        if found and count and not _may_end(own, following[0], read):
            return False
    return False


def is_number_word(word: str) -> bool:
    """Whether it has a digit or only says a number, as `twenty-first`, `dozen` and `twice` do."""
    word = word.lower()
    return bool(re.search("[0-9]", word)) or (word not in _NO_NUMBERS and is_number_phrase(word))


def _split(text: str) -> _Words:
    tokens = _TOKEN.findall(text.lower().replace("’", "'"))
    return tuple(token[0] + "m" if token[1:3] == ".m" else token for token in tokens)


def _reader(role: str, value: str) -> tuple[_Reader, Hashable]:
    """How to read words in this role, and what they must mean."""
    if role == "DayOfWeek":
        return _weekdays, min(_weekdays((value,)), default=value)
    if re.fullmatch("[0-9]{3}[x0]" if role == "Decade" else "[0-9]{3}x", value):
        return _decades, int(value[:3])
    if (clock := _CLOCK.fullmatch(value)) and (role == "ClockTime" or ":" in value):
        return _times, (int(clock[1]) * _HOUR + int(clock[2] or 0)) % _DAY
    if _NUMBER.fullmatch(value):
        dates: dict[str, _Reader] = {
            "YearOfCentury": _years, "MonthOfYear": _months, "DayOfMonth": _days
        }  # fmt: skip
        return dates.get(role, _numbers), Fraction(value.replace(",", ""))
    if score := re.fullmatch("([0-9]+)[-:]([0-9]+)", value):
        return _scores, (int(score[1]), int(score[2]))
    return lambda words: {words} & {_split(value)}, _split(value)


def _may_end(own: _Words, next_word: str, read: _Reader) -> bool:
    """Whether words that could go on the phrase may as well be no part of it."""
    if read is _times:  # `from nine to five`
        return next_word in ("to", "till") and _cardinal(own) not in (5, 10)
    return next_word in ("dozen", "quarter", "quarters")  # a DRS may have these as nouns


def _numbers(words: _Words) -> set[Fraction]:
    if words[:1] in (("minus",), ("negative",)):
        return {-number for number in _numbers(words[1:])}
    if words[-3:] == ("and", "a", "half") and words[4:] and not is_number_word(words[-4]):
        words = words[:-4] + words[-3:]  # `an hour and a half`
    found = (_AMOUNTS.get(" ".join(words)), _cardinal(words), _ordinal(words), _fraction(words))
    return {Fraction(number) for number in found if number is not None}


def _cardinal(words: _Words) -> Fraction | None:
    if "point" in words:
        head, tail = _around(words, "point")
        whole = _cardinal(head) if head else 0
        if whole is not None and tail and all(word in _DIGIT_WORDS for word in tail):
            return whole + Fraction("0." + "".join(_DIGIT_WORDS[word] for word in tail))
    if name := max(_MULTIPLES.keys() & words, key=lambda n: (_MULTIPLES[n], n), default=None):
        return _multiple(*_around(words, name), _MULTIPLES[name])
    match words:
        case (word,) if _DIGITS.fullmatch(word):
            return Fraction(word.replace(",", ""))
        case (word,) if word in _SMALL:
            return Fraction(_SMALL[word])
        case (ten, unit) if ten in TENS and unit in UNITS[1:10]:
            return Fraction(_SMALL[ten] + _SMALL[unit])
    return None


def _multiple(head: _Words, tail: _Words, scale: int) -> Fraction | None:
    """The value of the words before and after a word such as `thousand`."""
    times = Fraction(1) if head in ((), ("a",)) else _cardinal(head) or _fraction(head)
    if not times or not tail:
        return times * scale if times else None
    if tail == ("and", "a", "half"):
        return (times + Fraction(1, 2)) * scale
    rest = _cardinal(tail[tail[0] == "and" :])
    is_in_words = all(map(str.isalpha, head + tail))
    return times * scale + rest if rest and rest < scale and is_in_words else None


def _ordinal(words: _Words) -> Fraction | None:
    if len(words) == 2 and words[0].replace(",", "").isdecimal():
        return _cardinal(words[:1]) if words[1] in ("st", "nd", "rd", "th") else None
    if words and words[-1] in _CARDINAL_OF:
        return _cardinal((*words[:-1], _CARDINAL_OF[words[-1]]))
    return None


def _fraction(words: _Words) -> Fraction | None:
    """The value of `two thirds`, `half a`, `3/4`, `2 1/2` or `two and a half`."""
    match words:
        case (*part, "of", "a" | "an") | (*part, "a" | "an"):
            return _fraction(tuple(part))
        case (top, "/", bottom):
            numerator, denominator = _cardinal((top,)), _cardinal((bottom,))
            return numerator / denominator if numerator is not None and denominator else None
        case (*whole, "and", _, _) | (*whole, _, "/", _) if whole:
            number = 1 if whole in (["a"], ["an"]) else _cardinal(tuple(whole))
            rest = _fraction(words[len(whole) + ("/" not in words) :])
            return number + rest if number and rest else None
        case (name,) | ("a" | "an" | "one", name) if name in _DENOMINATORS:
            return Fraction(1, _DENOMINATORS[name])
        case (*count, name) if name.endswith("s") and name[:-1] in _DENOMINATORS:
            parts = _cardinal(tuple(count))
            return parts / _DENOMINATORS[name[:-1]] if parts else None
    return None


def _around(words: _Words, word: str) -> tuple[_Words, _Words]:
    place = words.index(word)
    return words[:place], words[place + 1 :]


def _scores(words: _Words) -> set[tuple[Fraction, Fraction]]:
    if words[-1:] == ("all",):
        return {(each, each) for each in _numbers(words[:-1])}
    return {
        (first, second)
        for i in range(1, len(words))
        for first in _numbers(words[:i])
        for second in _numbers(words[i + (words[i] in ("to", ":", "–")) :])
    }


def _days(words: _Words) -> set[Fraction]:
    return {day for day in (_cardinal(words), _ordinal(words)) if day is not None}


def _months(words: _Words) -> set[int]:
    return {number for number, name in enumerate(MONTHS, 1) if _abbreviates(words, name)}


def _weekdays(words: _Words) -> set[str]:
    return {name for name in WEEKDAYS if _abbreviates(words, f"{name}s")}


def _abbreviates(words: _Words, name: str) -> bool:
    is_one_word = bool(words) and words[1:] in ((), (".",))
    return is_one_word and len(words[0]) >= 3 and name.lower().startswith(words[0])


def _years(words: _Words) -> AbstractSet[Hashable]:
    """As a number, or as `nineteen oh five`. The `1960s` are a phrase too, but are no year."""
    if decades := _decades(words):
        return {f"{decade}x" for decade in decades}
    whole = {100 * century + rest for century, rest in _pairs(words) if century >= 10}
    return whole | {year for year in [_cardinal(words)] if year is not None}


def _pairs(words: _Words) -> list[tuple[Fraction, Fraction]]:
    """Two numbers in words, of which the second has two digits: `ten fifty` or `ten oh five`."""
    found = []
    for i in range(1, len(words) if all(map(str.isalpha, words)) else 0):
        has_zero = words[i] == "oh"
        first, second = _cardinal(words[:i]), _cardinal(words[i + has_zero :])
        if first is not None and second and second < 100 and has_zero == (second < 10):
            found.append((first, second))
    return found


def _decades(words: _Words) -> set[int]:
    """Each as the first three digits of its years. The `sixties` are those of the 1900s."""
    match words:
        case (year, "s") if re.fullmatch("[0-9]{3}0|[2-9]0", year):
            return {int(f"19{year}"[-4:-1])}
        case (*century, name) if name in _DECADES:
            hundreds = _cardinal(tuple(century)) if century else 19
            return {int(hundreds) * 10 + _DECADES[name]} if hundreds else set()
    return set()


def _times(words: _Words) -> set[int]:
    """Each as the minutes since midnight."""
    if direction := next((word for word in words if word in _DIRECTIONS), None):
        amount, anchor = _around(words, direction)
        amount = amount[:-1] if amount[-1:] in (("minute",), ("minutes",)) else amount
        minutes = _PARTS_OF_HOUR.get(amount) or _cardinal(amount)
        if not minutes or minutes >= _HOUR or minutes % 1:
            return set()
        shift = _DIRECTIONS[direction] * int(minutes)
        hours = (time for time in _times(anchor) if not time % _HOUR)
        return {(time + shift) % _DAY for time in hours}
    for size in (1, 3):
        if (start := _HALVES.get(" ".join(words[-size:]))) is not None and words[size:]:
            return {time for time in _times(words[:-size]) if 0 <= time - start < _HALF_DAY}
    return _plain_times(words[:-1] if words[-1:] == ("o'clock",) else words)


def _plain_times(words: _Words) -> set[int]:
    if len(words) == 1 and words[0] in _NAMED_TIMES:
        return {_NAMED_TIMES[words[0]]}
    if len(words) == 1 and (clock := _CLOCK.fullmatch(words[0])):
        found = [(int(clock[1]), int(clock[2] or 0))]
    else:
        pairs = [*_pairs(words), (_cardinal(words) or Fraction(0), Fraction(0))]
        found = [(int(h), int(m)) for h, m in pairs if h in range(1, 25) and m in range(_HOUR)]
    return {
        (hour * _HOUR + minute + later) % _DAY
        for hour, minute in found
        for later in ((0, _HALF_DAY) if 0 < hour <= 12 and words[0][0] != "0" else (0,))
    }
