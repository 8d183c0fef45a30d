"""The GMB's named entities as the PMB's: a concept for the bearer, and a `Name`."""

from collections import defaultdict
from collections.abc import Iterator

from sem2text.drs.gmb.draft import Draft, heads_of
from sem2text.drs.structure import CONCEPT, Condition, constant, constant_text
from sem2text.drs.terms import ENTITY, TIME, concept, gives_constant, relates_variables

PREFIX = "Named_"

_BEARERS = {
    "PER": constant("person.n.01"),
    "GEO": constant("location.n.01"),
    "GPE": constant("country.n.02"),
    "ORG": constant("organization.n.01"),
    "TIM": TIME,
}
_FIRST_WORDS = {"TIT": -2, "GIV": -1}  # a title, then a given name, then the rest
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_CALENDAR = {
    **{constant(day): ("DayOfWeek", constant(day)) for day in _WEEKDAYS},
    **{constant(name): ("MonthOfYear", constant(str(k))) for k, name in enumerate(_MONTHS, 1)},
}


def rewrite_names(draft: Draft) -> None:
    _join_words(draft)
    described = {(label, c.arguments[0]) for label, c in draft if c.name == CONCEPT}
    countries = {(c.pointer, c.arguments[0]) for _, c in draft if _class_of(c) == "GPE"}

    def rule(label: str, c: Condition) -> Iterator[Condition]:
        if kind := _class_of(c):
            variable, name = c.arguments
            if (label, variable) not in described:
                yield concept(c.pointer, variable, _BEARERS.get(kind, ENTITY))
            role, value = _CALENDAR[name] if kind == "TIM" and name in _CALENDAR else ("Name", name)
            yield c._replace(name=role, arguments=(variable, value))
        elif c.name == "Of" and (c.pointer, *c.arguments[1:]) in countries:
            # "Dutch ships". In "Holland's ships" the name is a presupposition of its own.
            yield c._replace(name="Source")
        else:
            yield c

    draft.rewrite(rule)


def _join_words(draft: Draft) -> None:
    """Each word of a name has a referent, and `Equ` leads from the last word to the others."""
    classes = defaultdict(set)
    for label, c in draft:
        if (kind := _class_of(c)) and kind != "TIM":
            classes[label, c.pointer, c.arguments[0]].add(kind)
    links = {
        c
        for label, c in draft
        if c.name == "Equ" and relates_variables(c)
        if classes[label, c.pointer, c.arguments[0]] & classes[label, c.pointer, c.arguments[1]]
    }
    heads = heads_of(c.arguments for c in links)
    names = defaultdict(set)
    for label, c in draft:
        if _class_of(c):
            head, distance = heads.get(c.arguments[0], (c.arguments[0], 0))
            place = (not distance, _FIRST_WORDS.get(c.name.rpartition("_")[2], 0), -distance)
            names[label, c.pointer, head].add((place, c))
    joined: dict[tuple[str, Condition], list[Condition]] = {}
    for (label, *_), places in names.items():
        if len({place for place, _ in places}) == len(places) > 1:  # the order is certain
            words = [c for _, c in sorted(places)]
            joined |= {(label, word): [] for word in words}
            joined[label, words[-1]] = [_as_one(words)]
    merged = {c for c in links if c.arguments[1] in heads}
    draft.rewrite(lambda label, c: [] if c in merged else joined.get((label, c), [c]))
    draft.rename({variable: head for variable, (head, _) in heads.items()})


def _as_one(words: list[Condition]) -> Condition:
    name = "~".join(constant_text(word.arguments[1]) for word in words)
    spans = tuple(span for word in words for span in word.spans)
    return words[-1]._replace(arguments=(words[-1].arguments[0], constant(name)), spans=spans)


def _class_of(condition: Condition) -> str:
    """`GEO` for `Named_GEO_NAM`, and nothing for what is no name."""
    is_name = condition.name.startswith(PREFIX) and gives_constant(condition)
    return condition.name.split("_")[1] if is_name else ""
