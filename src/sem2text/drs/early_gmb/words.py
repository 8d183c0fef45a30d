"""The names, nouns, pronouns, numbers and roles of GMB 1.0.0."""

import re
from collections.abc import Iterator

from sem2text.drs.draft import Draft
from sem2text.drs.early_gmb.terms import COMPOUND, YES, kind_of
from sem2text.drs.mentions import FEMALE, MALE, NEUTER, PLURAL, TITLE
from sem2text.drs.structure import (
    CONCEPT,
    ENTITY,
    Condition,
    constant,
    constant_text,
    gives_constant,
    relates_variables,
    split_sense,
)
from sem2text.lang.english import MONTHS, WEEKDAYS

_THING, _IT = constant("thing.n.12"), constant("neuter.a.00")
_MARKS = {_THING: PLURAL, _IT: NEUTER}  # a thing is mostly "they", "some" or "those"
_CONCEPTS = {
    constant("male.a.00"): MALE,
    constant("female.a.00"): FEMALE,
    constant("current.a.01"): constant("this.a.01"),
    constant("now.a.00"): constant("now.r.01"),
    constant("event.n.01"): ENTITY,
}
_TITLE, _PERSON = "Named_TTL", "Named_PER"
_TITLES = {"mister": "mr"}
_ROLES = {
    "Actor1": "Agent", "Actor2": "Co-Agent", "Patient1": "Patient", "Patient2": "Co-Patient",
    "Theme1": "Theme", "Theme2": "Co-Theme", "Oblique": "Location", "Loc_rel": "Location",
    "Temp_rel": "Time",
}  # fmt: skip
_DAYS = frozenset(map(str.lower, WEEKDAYS))
_CALENDAR = _DAYS | frozenset(map(str.lower, MONTHS))


def _is_name(c: Condition) -> bool:
    return c.name.startswith("Named_") and gives_constant(c)


def _is_noun(c: Condition) -> bool:
    return kind_of(c) == "n" and c.arguments[1] != _THING


def _word(c: Condition) -> str:
    """The lemma of a concept, or a name."""
    is_word = _is_name(c) or (c.name == CONCEPT and gives_constant(c))
    return split_sense(constant_text(c.arguments[1]))[0] if is_word else ""


def _is_date(c: Condition) -> bool:
    return _word(c) in (_DAYS if c.name == CONCEPT else _CALENDAR) and c.name != _PERSON


def _separate_names(draft: Draft) -> None:
    """Boxer gives "U.S. officials" one referent. The name gets its own, as in a compound."""
    nouns = {c.arguments[0] for _, c in draft if _is_noun(c) and not _is_date(c)}
    bearers: dict[tuple[str, ...], str] = {}

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not (_is_name(c) and c.arguments[0] in nouns) or c.name in (_TITLE, _PERSON):
            yield c
            return
        if c.arguments not in bearers:
            bearers[c.arguments] = draft.new_variable("x")
        draft.declare(bearer := bearers[c.arguments], c.pointer)
        yield c._replace(arguments=(bearer, c.arguments[1]))
        yield Condition(c.pointer, "Nn", (bearer, c.arguments[0]))

    draft.rewrite(rule)


def rewrite_words(draft: Draft) -> None:
    _separate_names(draft)
    described = {c.arguments[0] for _, c in draft if _is_name(c) or _is_noun(c)}
    concepts = draft.concepts()
    many = {v for v, own in concepts.items() if own == {constant("quantity.n.01")}}
    many &= {c.arguments[0] for _, c in draft if c.name == "Nn" and c.arguments}
    days = {c.arguments[0] for _, c in draft if _is_date(c)}

    def relation(c: Condition) -> Condition:
        first, second = c.arguments
        if c.name == "Nn":
            name, value = ("Quantity", YES) if first in many else (COMPOUND, first)
            return c._replace(name=name, arguments=(second, value))
        if c.name == "Of" and draft.is_presupposed(c):
            return c._replace(name="User")
        if c.name == "Rel" and first[0] == "e" and second in days:
            return c._replace(name="Time")
        return c._replace(name=_ROLES.get(c.name, c.name))

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not gives_constant(c):
            yield relation(c) if relates_variables(c) else c
            return
        (variable, term), word = c.arguments, _word(c)
        if _is_date(c):
            yield c._replace(name="Named_TIM", arguments=(variable, constant(word)))
        elif c.name == _TITLE:
            draft.declare(title := draft.new_variable("x"), c.pointer)
            yield Condition(c.pointer, TITLE, (variable, title))
            noun = constant(f"{_TITLES.get(word, word)}.n.01")
            yield c._replace(name=CONCEPT, arguments=(title, noun))
        elif _is_name(c):
            yield c._replace(arguments=(variable, term.replace("_", "~")))
        elif c.name == "Card":
            yield c._replace(arguments=(variable, re.sub(r'(?<=\d)\.0"$', '"', term)))
        elif c.name != CONCEPT:
            yield c
        elif term in _MARKS:
            if variable not in described:
                yield c._replace(arguments=(variable, ENTITY))
            yield Condition(c.pointer, _MARKS[term], (variable, YES))
        elif term != constant("topic.a.01") and variable not in many:
            plain = re.sub(r'\.(00|\d{3,})"$', '.01"', term)
            yield c._replace(arguments=(variable, _CONCEPTS.get(term, plain)))

    draft.rewrite(rule)
