"""Noun phrases, amounts and dates, each written into a draft with its conditions."""

import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from sem2text.data.logic.draft import Draft
from sem2text.data.logic.frames import (
    ME,
    PERSON,
    PRONOUNS,
    THING,
    YOU,
    Noun,
    Stock,
    plural,
    words_of,
)
from sem2text.drs.structure import constant
from sem2text.lang.english import MONTHS, Agreement, readings

_T = TypeVar("_T")

TIME, _QUANTITY = "time.n.08", "quantity.n.01"

_COUNTRIES = """
    Argentina Argentine, Australia Australian, Austria Austrian, Belgium Belgian, Brazil Brazilian,
    Bulgaria Bulgarian, Canada Canadian, Chile Chilean, China Chinese, Croatia Croatian,
    Cuba Cuban, Egypt Egyptian, England English, France French, Germany German, Hungary Hungarian,
    Iceland Icelandic, India Indian, Indonesia Indonesian, Iran Iranian, Iraq Iraqi, Ireland Irish,
    Israel Israeli, Italy Italian, Japan Japanese, Kenya Kenyan, Korea Korean, Lebanon Lebanese,
    Mexico Mexican, Morocco Moroccan, Nigeria Nigerian, Pakistan Pakistani, Romania Romanian,
    Russia Russian, Scotland Scottish, Spain Spanish, Switzerland Swiss, Ukraine Ukrainian,
    Vietnam Vietnamese
"""
_NATIONS = [entry.split() for entry in _COUNTRIES.split(",")]
_BOUNDS = {"LES": "less than", "MOR": "more than", "APX": "about", "BOT": "at least"}
_BOUNDS |= {"TOP": "at most"}
# Each is a preposition, the parts in the order of the text, and the ways to write them.
_DATES = [
    ("on", "DMY", ["{D} {M} {Y}"]),
    ("on", "MDY", ["{M} {D}, {Y}", "{M} {D}, {Y}", "{M} {th}, {Y}"]),
    ("on", "MD", ["{M} {D}", "{M} {th}"]),
    ("on", "DM", ["{D} {M}", "the {th} of {M}"]),
    ("in", "MY", ["{M} {Y}"]),
    ("in", "Y", ["{Y}"]),
    ("in", "M", ["{M}"]),
    ("at", "C", ["{C}"]),
]
_DATE_WEIGHTS = [4, 4, 2, 2, 1, 1, 1, 5]
_PARTS = {"D": "DayOfMonth", "M": "MonthOfYear", "Y": "YearOfCentury", "C": "ClockTime"}


class NoFitError(Exception):
    """The words that were drawn do not go together, so the sentence is given up."""


class Phrase(NamedTuple):
    variable: str
    scope: str  # the box for the rest of the clause
    agreement: Agreement = "third singular"


class Phrases:
    def __init__(self, stock: Stock, rng: random.Random) -> None:
        self.stock, self.rng, self.draft = stock, rng, Draft(stock.articles)
        self.mentioned: set[str] = set()

    def pick(self, options: Sequence[_T]) -> _T:
        if not options:
            raise NoFitError
        return self.rng.choice(options)

    def one_of(self, words: str) -> str:
        return self.pick(words.split("|"))

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def mention(self, noun: Noun) -> Noun:
        """Keep two referents from having one name or noun, and `I` from seeing `me`."""
        if noun.word in self.mentioned and not self.draft.is_silent:
            raise NoFitError
        self.mentioned.add(noun.word)
        return noun

    def noun(self, box: str, noun: Noun, variable: str = "", *, is_subject: bool = True) -> Phrase:
        """Write a noun, name or pronoun with the determiner that it has."""
        draft = self.draft
        draft.say(noun.determiner)
        adjective = noun.adjective and draft.referent(box, noun.adjective, words_of(noun.adjective))
        word = plural(noun.word) if noun.is_plural else noun.word
        word = word if is_subject else PRONOUNS.get(noun, word)
        variable = draft.referent(box, noun.concept, variable=variable)
        role = [draft.referent(box, noun.role)] if noun.role else []
        draft.say(word, variable, *role)
        if role:
            draft.relate(variable, "Role", role[0])
        if adjective:
            draft.relate(adjective, "AttributeOf", variable)
        if noun.value:
            draft.relate(variable, noun.value[0], constant(noun.value[1]))
        if noun.is_plural or noun == YOU:
            return Phrase(variable, box, "plural")
        return Phrase(variable, box, "first singular" if noun == ME else "third singular")

    def phrase(self, box: str, noun: Noun, kind: str, *, is_subject: bool) -> Phrase:
        """Write a phrase of some kind in the place where a frame has this noun."""
        if not kind:
            return self.noun(box, self.mention(noun), is_subject=is_subject)
        if kind in ("or", "neither"):
            return self._disjunction(box, noun, kind, is_subject=is_subject)
        if kind in ("every", "not every", "no", "any"):
            return self._quantified(box, noun, kind)
        noun = self.countable(noun)
        if kind == "number":
            return self.counted(box, noun)
        if kind == "other":
            return self._other(box, noun)
        country, adjective = self.pick(_NATIONS)
        self.draft.say(self.one_of("the|the|a") if is_subject else "a")
        source = self.draft.referent(box, "country.n.02", adjective)
        self.draft.relate(source, "Name", constant(self.pick([country, country.lower()])))
        phrase = self.noun(box, noun._replace(adjective=""))
        self.draft.relate(phrase.variable, "Source", source)
        return phrase

    def countable(self, noun: Noun) -> Noun:
        """The noun in the singular and without a determiner, or for a person any such noun."""
        if not self.stock.is_countable(noun):
            noun = self.pick(self.stock.people if noun.is_person else [])._replace(adjective="")
        return self.mention(noun)._replace(determiner="", is_plural=False)

    def _quantified(self, box: str, noun: Noun, kind: str) -> Phrase:
        """Write a quantifier. `any` stands under a negation that the verb says."""
        draft = self.draft
        boxes = [box]
        for _ in range({"any": 0, "no": 1, "every": 2, "not every": 3}[kind]):
            boxes.append(draft.box(boxes[-1]))
        home = boxes[-2] if kind.endswith("every") else boxes[-1]
        if kind == "not every":
            draft.say("not", boxes.pop(1))
        word = kind.split()[-1]
        is_vague = noun.is_person and not noun.is_common and self.chance(0.3)
        if is_vague or (noun.is_pronoun and not noun.is_person):
            word += self.one_of("one|body") if noun.is_person else "thing"
            variable = draft.referent(home, PERSON if noun.is_person else THING)
            draft.say(word.replace("noone", "no one"), variable, *boxes[1:])
            return Phrase(variable, boxes[-1])
        if not noun.is_bare or word == "every":
            is_plural = noun.is_plural and word != "every"
            if word == "every" and self.chance(0.15):
                word, is_plural = "all", True
            word = "a" if word == "any" and not is_plural else word
            noun = self.countable(noun)._replace(is_plural=is_plural)
        draft.say("" if word == "any" and self.chance(0.7) else word, *boxes[1:])
        return self.noun(home, noun)._replace(scope=boxes[-1])

    def _disjunction(self, box: str, noun: Noun, kind: str, *, is_subject: bool) -> Phrase:
        draft = self.draft
        first = self.pick(self.stock.names if noun.is_person else []) if noun.is_pronoun else noun
        size = 3 if kind == "or" and self.chance(0.2) else 2
        nouns = [first, *(self.pick(self.stock.like(first)) for _ in range(size - 1))]
        if kind == "neither":
            box = draft.box(box)
            draft.say(kind, box)
        is_place = first.value and not first.is_person and self.chance(0.4)
        variable = draft.referent(box, first.concept if is_place else THING)
        outer, boxes = self.alternatives(box, size)
        if kind == "or" and is_subject and size == 2 and self.chance(0.4):
            draft.say("either")
        for k, (inner, other) in enumerate(zip(boxes, nouns, strict=True)):
            self.join(k, outer, boxes, "nor" if kind == "neither" else "or")
            alike = other._replace(determiner=first.determiner, is_plural=first.is_plural)
            phrase = self.noun(inner, self.mention(alike), is_subject=is_subject)
            draft.relate(phrase.variable, "EQU", variable)
        return Phrase(variable, box)

    def alternatives(
        self, box: str, size: int, *, is_named: bool = False
    ) -> tuple[list[str], list[str]]:
        """The boxes of a disjunction: any around the alternatives, and one for each of those."""
        if not is_named:
            outer = self.draft.box(box)
            return [outer], [self.draft.box(outer) for _ in range(size)]
        boxes, is_chain = [box], self.chance(0.5)  # release 4 can only link to the latest box
        for _ in range(size):
            boxes.append(self.draft.box(boxes[-1] if is_chain else box, "ALTERNATION"))
        return [], boxes[1:]

    def join(self, k: int, outer: list[str], boxes: list[str], word: str) -> None:
        """Say what stands before alternative `k`."""
        if k and len(boxes) > 2:
            self.draft.say(",")
        if k == len(boxes) - 1:
            self.draft.say(word, *outer, *boxes)

    def _other(self, box: str, noun: Noun) -> Phrase:
        words = self.one_of("another|another|the other|other")
        rest = self.draft.referent(box, noun.concept, words)
        phrase = self.noun(box, noun._replace(is_plural=words == "other"))
        self.draft.relate(phrase.variable, "NEQ", rest)
        return phrase

    def counted(self, box: str, noun: Noun, *, is_unit: bool = False) -> Phrase:
        """Write a number with its noun, in one of the ways that the PMB's releases have."""
        draft = self.draft
        value, words = self._number(is_unit=is_unit)
        bound = self.one_of("LES|LES|MOR|APX|BOT|TOP") if self.chance(0.55) else ""
        amount = constant(value)
        if bound or self.chance(0.7):
            amount = exact = draft.referent(box, _QUANTITY)
            said = "fewer than" if bound == "LES" and not is_unit else _BOUNDS.get(bound, "")
            draft.say(said, amount)
            if bound and self.chance(0.5):
                exact = draft.referent(box, _QUANTITY)
                draft.relate(amount, bound, exact)
            draft.relate(exact, (exact == amount and bound) or "EQU", constant(value))
            draft.say(words, exact)
            words = ""
        is_measure = is_unit and self.chance(0.4)
        variable = draft.referent(box, "measure.n.02") if is_measure else draft.variable(THING)
        draft.say(words, variable)
        phrase = self.noun(box, noun._replace(is_plural=True), "" if is_measure else variable)
        if is_measure:
            draft.relate(variable, "Unit", phrase.variable)
        draft.relate(variable, "Quantity", amount)
        return phrase._replace(variable=variable)

    def _number(self, *, is_unit: bool) -> tuple[str, str]:
        """A number above one, and how it is written."""
        draw = self.rng.randint
        if is_unit and self.chance(0.55):
            fraction = self.pick([5, 5, 5, draw(1, 9), draw(1, 9), 25, 75, draw(1, 9) * 10 + 1])
            return (decimal := f"{self.pick([draw(0, 9), draw(1, 99)])}.{fraction}"), decimal
        small = [draw(2, 12), draw(2, 20), draw(2, 9) * 10, draw(13, 99), draw(101, 999)]
        large = [draw(1001, 99999), draw(2, 999) * 1000, draw(11, 999) * 10 ** draw(5, 8)]
        number = self.pick(small if is_unit and self.chance(0.8) else small * 2 + large)
        ways = readings(str(number))
        if number < 100 and self.chance(0.85 if number <= 12 else 0.5):
            return str(number), ways["words"]
        return str(number), ways.get("scaled", ways["grouped"])

    def date(self, box: str, event: str, time: str, *, is_past: bool) -> None:
        """Write a date or a clock time: on the tense's own referent, on another, or on a chain."""
        draft, draw = self.draft, self.rng.randint
        preposition, parts, patterns = self.rng.choices(_DATES, _DATE_WEIGHTS)[0]
        month, hour = draw(1, 12), self.pick([draw(1, 11), draw(1, 23)])
        day = draw(1, 28 if month == 2 else 30 if month in (4, 6, 9, 11) else 31)
        year = self.pick([draw(1500, 2020), draw(1900, 2020)]) if is_past else draw(2025, 2099)
        clock = f"{hour:02}:{self.pick([draw(1, 59), draw(1, 11) * 5]):02}"
        values = {"D": day, "M": month, "Y": year, "C": clock}
        said = values | {"M": MONTHS[month - 1], "th": readings(str(day))["ordinal digits"]}
        said["C"] = readings(clock)["clock and half" if hour > 12 else "clock"]
        encoding = self.one_of("tense|own|chain|chain")
        holders = [time] if encoding == "tense" else []
        for part in parts:
            if encoding == "chain" or not holders:
                holders.append(draft.referent(box, TIME))
                link = (holders[-2], "EQU") if holders[1:] else (event, "Time")
                draft.relate(*link, holders[-1])
            draft.relate(holders[-1], _PARTS[part], constant(str(values[part])))
        draft.say(preposition)
        draft.say(self.pick(patterns).format(**said), *holders)
