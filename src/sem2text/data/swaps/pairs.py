"""A DRS with its text, and the changes that keep the two in step."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    Spans,
    condition_id,
    constant_text,
    is_variable,
)
from sem2text.lang.english import SCALES, TENS, UNITS
from sem2text.lang.tokens import Word, word_set
from sem2text.parquet import Row
from sem2text.realizer.drs.alignment import copied_words

_WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|(?<=\w)'\w*|[^\W_]+(?:-[^\W_]+)*")

PREPOSITIONS = word_set(
    "about across after against along around as at away back before behind between by down "
    "during for from in into like near of off on onto out over since than through to toward "
    "towards under until up with without"
)

_DEFINITE = word_set("the my your his her its our their 's")
_NUMBER_WORDS = {*UNITS, *TENS, *SCALES} - {"zero", "one", "trillion"}
_DATES = ("YearOfCentury", "MonthOfYear", "DayOfWeek")
_MODIFYING = ("AttributeOf", "ColourOf")
# Their form does not show their number, which the verb agrees with.
UNMARKED_PLURALS = ("police", "people", "cattle", "sheep", "fish", "deer", "staff", "crew")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Change(NamedTuple):
    old: Condition
    new: Condition
    edits: tuple[Edit, ...]


class Pair:
    def __init__(self, row: Row) -> None:
        self.profile: str = row["profile"]
        self.text: str = row["text"]
        self.drs = DRS.from_json(row["drs"])
        self.conditions = self.drs.conditions()
        self.concepts = {
            c.arguments[0]: constant_text(c.arguments[1])
            for c in self.conditions
            if c.name == CONCEPT
        }
        # Each referent's own roles, and those in which it is the value.
        self.roles: dict[str, list[Condition]] = defaultdict(list)
        self.uses: dict[str, list[Condition]] = defaultdict(list)
        for condition in self.conditions:
            if condition.name != CONCEPT and len(condition.arguments) == 2:
                self.roles[condition.arguments[0]].append(condition)
                if is_variable(condition.arguments[1]):
                    self.uses[condition.arguments[1]].append(condition)
        by_id = {condition_id(condition): condition for condition in self.conditions}
        self.copies = {
            by_id[span.node]: (span.start, span.end)
            for span in copied_words(self.drs, self.text)
            if span.node in by_id
        }
        self.words = [Word(m[0].lower(), *m.span()) for m in _WORD.finditer(self.text)]

    def part_of_speech(self, condition: Condition) -> str:
        """The letter in a concept's sense, such as `n`. Other conditions have none."""
        concept = self.concepts[condition.arguments[0]] if condition.name == CONCEPT else ""
        parts = concept.rsplit(".", 2)
        return parts[1] if len(parts) == 3 else ""

    def before(self, start: int) -> list[Word]:
        """The words before a character, the nearest first."""
        return [word for word in reversed(self.words) if word.end <= start]

    def uncopied_words(self) -> list[Word]:
        spans = self.copies.values()
        return [w for w in self.words if not any(start <= w.start < end for start, end in spans)]

    def changed(self, changes: Sequence[Change]) -> tuple[DRS, str]:
        """The pair after changes whose edits do not overlap. Spans move with the text."""
        edits = sorted(edit for change in changes for edit in change.edits)
        text = self.text
        for start, end, new in reversed(edits):
            is_first = start == self.words[0].start < end and text[start].isupper()
            text = text[:start] + (new[:1].upper() + new[1:] if is_first else new) + text[end:]
        replacements = {change.old: change.new for change in changes}
        drs = self.drs.map_conditions(
            lambda c: replacements.get(c, c)._replace(spans=_moved(c.spans, edits, text))
        )
        referents = tuple(
            r._replace(spans=_moved(r.spans, edits, text)) for r in self.drs.referents
        )
        return drs._replace(referents=referents), text


def lemma_of(concept: str) -> str:
    return concept.rsplit(".", 2)[0]


def _moved(spans: Spans, edits: Sequence[Edit], text: str) -> Spans:
    """The spans after the edits. One that reaches into an edit takes in all of its new text."""
    moved = []
    for span in spans:
        start, end = span
        for edit in reversed(edits):
            growth = len(edit.text) - (edit.end - edit.start)
            start = start + growth if start >= edit.end else min(start, edit.start)
            end = max(end, edit.end) + growth if end > edit.start else end
        if words := text[start:end].lstrip():
            moved.append((end - len(words), end))
    return tuple(moved)


class Slot(NamedTuple):
    """The last argument of `condition` is said by `word`. Slots of one `kind` can trade the two."""

    kind: Hashable
    condition: Condition
    start: int
    word: str
    contexts: frozenset[tuple[str, str]] = frozenset()  # a concept's roles, each with its other end

    @property
    def end(self) -> int:
        return self.start + len(self.word)

    @property
    def value(self) -> str:
        return self.condition.arguments[-1]


def find_slots(pair: Pair) -> Iterator[Slot]:
    """The names, numbers and nouns that others may replace."""
    for condition, (start, end) in pair.copies.items():
        word = pair.text[start:end]
        is_whole = not re.search(r"[\w$-]$|\d[.,]$", pair.text[:start]) and not re.match(
            r"[\w%-]|[.,]\d|'(?!s\b)", pair.text[end:]
        )
        if not is_whole or pair.text.lower().count(word.lower()) > 1:
            continue
        if condition.name == CONCEPT:
            yield from _noun(pair, condition, start, word)
        elif condition.name == "Name":
            yield from _name(pair, condition, start, word)
        elif condition.name in ("Quantity", *_DATES):
            yield from _number(pair, condition, start, word)


def _name(pair: Pair, condition: Condition, start: int, word: str) -> Iterator[Slot]:
    referent, name = condition.arguments[0], constant_text(condition.arguments[1])
    if name.lower().replace("~", " ") != word.lower() or not word[0].isupper() or {*".'"} & {*word}:
        return  # "French" for france, or a name whose stop or 's might come out twice
    if any(use.name == "Source" and use.arguments[0][0] == "x" for use in pair.uses[referent]):
        return  # a nationality
    has_article = [w.text for w in pair.before(start)[:1]] == ["the"]
    is_plural = has_article and word.endswith("s")  # "the Andes"
    has_title = any(role.name == "Title" for role in pair.roles[referent])
    # The clause format writes names in lower case, and SBN does not.
    kind = "name", pair.concepts.get(referent), has_article, is_plural, has_title, name.islower()
    yield Slot(kind, condition, start, word)


def _number(pair: Pair, condition: Condition, start: int, word: str) -> Iterator[Slot]:
    value = constant_text(condition.arguments[1])
    neighbours = {
        w.text for w in pair.words if w.end == start - 1 or w.start == start + len(word) + 1
    }
    if neighbours & {"a", "an", "one", "half", *_NUMBER_WORDS}:
        return
    if condition.name == "Quantity":
        in_words = {*re.split("[ -]", word.lower())} <= _NUMBER_WORDS
        is_plural = value.isdecimal() and len(value) < 16 and int(value) > 1
        if is_plural and (in_words or word.replace(",", "") == value):
            yield Slot(("number", in_words, len(value)), condition, start, word.lower())
    elif not any(role.name == "DayOfMonth" for role in pair.roles[condition.arguments[0]]):
        is_full = word.istitle() and not pair.text.startswith(". ", start + len(word))
        if word == value or is_full:
            yield Slot((condition.name, word.isdecimal(), value[0] == "0"), condition, start, word)


def _noun(pair: Pair, condition: Condition, start: int, word: str) -> Iterator[Slot]:
    variable = condition.arguments[0]
    lemma = re.sub("[_~]", " ", lemma_of(pair.concepts[variable]))
    is_plural = word.lower() in (f"{lemma}s", f"{lemma}es", f"{lemma[:-1]}ies")
    is_singular = word.lower() == lemma and not lemma.endswith(("s", *UNMARKED_PLURALS))
    if pair.part_of_speech(condition) != "n" or not (is_plural or is_singular):
        return
    if not (word.islower() or (start == 0 and word.istitle())):
        return
    uses = _uses(pair, variable)
    if is_role := [use.name for use in uses] == ["Role"]:
        uses = _uses(pair, uses[0].arguments[0])
    # A second use may be a pronoun or a relative clause, which agrees with the noun.
    if len(uses) != 1 or not uses[0].arguments[0].startswith(("e", "s")):
        return
    use = uses[0]
    roles = frozenset(role.name for role in pair.roles[variable])
    kind = "noun", use.name, is_role, roles, is_plural, _opening(pair, start)
    governor = pair.concepts.get(use.arguments[0], "")
    contexts = frozenset() if lemma_of(governor) in ("be", "have") else {(use.name, governor)}
    yield Slot(kind, condition, start, word.lower(), frozenset(contexts))


def _uses(pair: Pair, variable: str) -> list[Condition]:
    """The roles that a referent fills. An adjective counts only if it is the predicate."""
    return [
        use
        for use in pair.uses[variable]
        if use.name not in _MODIFYING or any(r.name == "Time" for r in pair.roles[use.arguments[0]])
    ]


def _opening(pair: Pair, start: int) -> tuple[str, str]:
    """A noun's determiner and preposition. The first shows whether it can be counted."""
    adjectives = {at for c, (at, _) in pair.copies.items() if pair.part_of_speech(c) in ("a", "r")}
    words = [word.text for word in pair.before(start) if word.start not in adjectives] + ["", ""]
    first, second = words[:2]
    if first in PREPOSITIONS:
        return "", first
    is_determiner = first in _DEFINITE or re.fullmatch(
        "an?|this|that|these|those|some|any|no|every|each|which|what|much|many|another|one", first
    )
    if not is_determiner:
        return "", ""
    determiner = "the" if first in _DEFINITE else "a" if first == "an" else first
    return determiner, second if second in PREPOSITIONS else ""
