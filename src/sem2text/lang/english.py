"""Facts of English: endings, number words, months, and `a` or `an`.

Stored baseline models spell by `inflect`, so its short table must stay; realizers use `lexicon`.
The judges in `scoring.pairs` keep their own, so that a slip here cannot pass their tests.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal

Agreement = Literal["first singular", "third singular", "plural"]

MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip

ENDINGS = ("s", "ed", "en", "ing", "er", "est")  # `en` is the past participle
# Each is a lemma, its past, and its participle where that differs.
_VERBS = """
    arise arose arisen, awake awoke awoken, bear bore born, beat beat beaten, become became become,
    begin began begun, bend bent, bet bet, bind bound, bite bit bitten, bleed bled, blow blew blown,
    break broke broken, breed bred, bring brought, build built, burst burst, buy bought, cast cast,
    catch caught, choose chose chosen, cling clung, come came come, cost cost, creep crept, cut cut,
    deal dealt, dig dug, do did done, draw drew drawn, drink drank drunk, drive drove driven,
    eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled,
    fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven,
    freeze froze frozen, get got gotten, give gave given, go went gone, grind ground,
    grow grew grown, hang hung, have had, hear heard, hide hid hidden, hit hit, hold held,
    hurt hurt, keep kept, kneel knelt, know knew known, lay laid, lead led, leave left, lend lent,
    let let, light lit, lose lost, make made, mean meant, meet met, mistake mistook mistaken,
    misunderstand misunderstood, overcome overcame overcome, oversleep overslept, pay paid, put put,
    quit quit, read read, ride rode ridden, ring rang rung, rise rose risen, run ran run, say said,
    see saw seen, seek sought, sell sold, send sent, set set, shake shook shaken, shed shed,
    shine shone, shoot shot, show showed shown, shrink shrank shrunk, shut shut, sing sang sung,
    sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, spend spent, spin spun,
    spit spat, split split, spread spread, stand stood, steal stole stolen, stick stuck,
    sting stung, strike struck, swear swore sworn, sweep swept, swim swam swum, swing swung,
    take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    understand understood, upset upset, wake woke woken, wear wore worn, weep wept, win won,
    withdraw withdrew withdrawn, write wrote written
"""
_WITH_S = """
    child children, do does, foot feet, go goes, goose geese, have has, hero heroes, knife knives,
    leaf leaves, life lives, man men, mouse mice, person people, potato potatoes, shelf shelves,
    thief thieves, tomato tomatoes, tooth teeth, wife wives, wolf wolves, woman women
"""
IRREGULAR = {
    (forms[0], ending): forms[place]
    for table, ending, place in [(_VERBS, "ed", 1), (_VERBS, "en", -1), (_WITH_S, "s", 1)]
    for forms in map(str.split, table.split(","))
}
_BE = {"first singular": ("am", "was"), "third singular": ("is", "was"), "plural": ("are", "were")}
# The forms of one word, where `inflect` cannot reach them all from a lemma.
_PARADIGMS = """
    be am is are was were been being 'm 's 're, have has had having 've 's 'd,
    do does did done doing, go goes went gone going, good better best, bad worse worst,
    this these, that those, i me, we us, he him, she her, they them, who whom
"""
PARADIGMS = [frozenset(forms.split()) for forms in _PARADIGMS.split(",")]

_DOUBLES = re.compile(r"[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]")  # one short syllable
_NUMBER_STEMS = (*UNITS, *TENS, *SCALES, *_ORDINALS.values(), *(f"{ten[:-1]}ie" for ten in TENS))
_NUMBER_WORD = re.compile(
    f"({'|'.join(_NUMBER_STEMS)}|dozen)(s|th|ths)?"
    "|a|and|oh|half|halves|quarters?|couple|once|twice|scores|noon|midnight"
)
_WHOLE = re.compile("[0-9]{1,15}")
_CLOCK = re.compile("([01]?[0-9]|2[0-4]):([0-5][0-9])")
_DECADE = re.compile("[0-9]{3}[Xx]")
_ARTICLE = re.compile(r"(?<![\w-])(an?) \W*(\w[\w.]*)")
_NEXT_WORD = re.compile(r"[^\w)\].,;:]*(\w[\w.]*)")  # the `a` of `(a) eggs` is no article
# A silent `h`, or a vowel that is read as a consonant. A corpus need not show each of them.
_ODD_OPENING = re.compile(
    r"heir|hono|honest|hour|eu|ewe|onc?e\b|uni[^dmn]|u[bkrst][aeiou]", re.IGNORECASE
)
_LONGEST_PREFIX = 5
_VOWEL_SOUNDS = dict.fromkeys([*"aeiou8", *(f"^{letter}" for letter in "aefhilmnorsx")], True)


def inflect(phrase: str, ending: str) -> str:
    """Add one of `ENDINGS`: `s` to the last word of a phrase, and the others to the first."""
    words = phrase.split()
    place = -1 if ending == "s" else 0
    words[place] = IRREGULAR.get((words[place], ending)) or regular_form(words[place], ending)
    return " ".join(words)


def third_person(verb: str) -> str:
    """A verb's `s` form. `inflect` would give the verb `man` the plural of the noun."""
    if verb == "have":
        return IRREGULAR[verb, "s"]
    return f"{verb}es" if verb.endswith(("go", "do")) else regular_form(verb, "s")


def finite_form(verb: str, agreement: Agreement, *, is_past: bool) -> str:
    if verb == "be":
        return _BE[agreement][is_past]
    if is_past:
        return inflect(verb, "ed")
    return third_person(verb) if agreement == "third singular" else verb


def regular_form(word: str, ending: str) -> str:
    """Add one of `ENDINGS` by the rules of spelling alone."""
    ending = "ed" if ending == "en" else ending
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else f"i{ending}")
    if ending == "s":
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if ending == "ing" and word.endswith("ie"):
        return f"{word[:-2]}ying"
    if word.endswith("e") and not (ending == "ing" and (word.endswith("ee") or len(word) < 3)):
        return word[:-1] + ending
    return word + word[-1] * bool(_DOUBLES.fullmatch(word)) + ending


@lru_cache(maxsize=4096)
def readings(constant: str) -> dict[str, str]:
    """The ways to read a number, a decade or a clock time, by name and the plainest first.

    Each keeps the value, except that a time may leave the half of the day to its context.
    """
    if _WHOLE.fullmatch(constant):
        return _of_number(int(constant))
    if clock := _CLOCK.fullmatch(constant):
        return _of_clock(int(clock[1]), int(clock[2]))
    if _DECADE.fullmatch(constant):
        short = {"short decade": f"{constant[2]}0s"} if "192" <= constant[:3] <= "199" else {}
        return {"decade": f"{constant[:3]}0s"} | short
    return {}


def is_number_phrase(phrase: str) -> bool:
    """Whether it has only words for numbers, as `half a dozen` and `twenty-first` do."""
    return all(map(_NUMBER_WORD.fullmatch, re.split("[ -]", phrase)))


def ordinal_of(cardinal: str) -> str:
    """The ordinal of one word."""
    return _ORDINALS.get(cardinal) or re.sub("y$", "ie", cardinal) + "th"


def _in_words(number: int) -> str:
    if number < len(UNITS):
        return UNITS[number]
    for name, scale in SCALES.items():
        if number >= scale:
            head, rest = divmod(number, scale)
            return f"{_in_words(head)} {name}" + (f" {_in_words(rest)}" if rest else "")
    return TENS[number // 10 - 2] + (f"-{UNITS[number % 10]}" if number % 10 else "")


def _of_number(number: int) -> dict[str, str]:
    words = _in_words(number)
    ordinal = re.sub("[a-z]+$", lambda last: ordinal_of(last[0]), words)
    found = {
        "digits": str(number),
        "grouped": f"{number:,}",
        "words": words,
        "ordinal": ordinal,
        "ordinal digits": f"{number}{ordinal[-2:]}",
    }
    if words.startswith("one "):
        found["words with a"] = "a" + words.removeprefix("one")
    for name, scale in SCALES.items():
        # `g` rounds to six digits, which are four before the point and two after it.
        is_exact = scale <= number < 10_000 * scale and not number % (scale // 100)
        if scale >= SCALES["million"] and is_exact:
            found.setdefault("scaled", f"{number / scale:g} {name}")
    if 1 <= number <= len(MONTHS):
        found["month"] = MONTHS[number - 1]
    return found


def _of_clock(hours: int, minutes: int) -> dict[str, str]:
    hour = hours % 12 or 12
    half = "a.m." if hours % 24 < 12 else "p.m."
    full = f"{hour}:{minutes:02}"
    short = full if minutes else str(hour)
    words = _in_words(hour)
    if minutes:
        words += f" {'oh ' * (minutes < 10)}{_in_words(minutes)}"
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
    amount = {15: "a quarter", 30: "half"}.get(distance) or _in_words(distance)
    anchor = f"past {_in_words(hour)}" if is_past else f"to {_in_words(hour % 12 + 1)}"
    return found | {"past or to": f"{amount} {anchor}"}


def learn_articles(texts: Iterable[str]) -> dict[str, bool]:
    """Word beginnings, each with whether it takes `an`, where a shorter one would mislead."""
    votes: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for text in texts:
        for article, word in _ARTICLE.findall(text):
            for prefix in _prefixes(word):
                votes[prefix][article == "an"] += 1
    table = dict(_VOWEL_SOUNDS)
    for prefix in sorted(votes, key=lambda prefix: (len(prefix), prefix)):
        expected = _lookup(table, [prefix[:n] for n in range(1, len(prefix) + 1)])
        if votes[prefix][not expected] > 2 * votes[prefix][expected] + 1:
            table[prefix] = not expected
    return table


def takes_an(table: Mapping[str, bool], following: str) -> bool:
    """Whether `a` becomes `an` before this text, by a table from `learn_articles`."""
    word = _NEXT_WORD.match(following)
    if word and table and not word[1].isupper() and (odd := _ODD_OPENING.match(word[1])):
        return odd[0].lower().startswith("h")
    return word is not None and _lookup(table, _prefixes(word[1]))


def _lookup(table: Mapping[str, bool], prefixes: list[str]) -> bool:
    return next((table[prefix] for prefix in reversed(prefixes) if prefix in table), False)


def _prefixes(word: str) -> list[str]:
    if word[0].isdigit():
        # Eleven and eighteen start with a vowel, but 110 and 180 do not.
        return ["8" if re.match(r"1[18](?!\d)", word) else word[0]]
    # Initials are read letter by letter, so they have prefixes of their own.
    key = ("^" if word.isupper() else "") + word.lower()
    return [key[:n] for n in range(1, min(len(key), _LONGEST_PREFIX) + 1)]
