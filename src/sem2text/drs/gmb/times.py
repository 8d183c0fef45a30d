"""Boxer's tense and dates as the PMB's time referents."""

import re
from collections.abc import Iterator

from sem2text.drs.gmb.draft import Draft, heads_of
from sem2text.drs.structure import CONCEPT, Condition, constant, constant_text
from sem2text.drs.terms import NOW, TIME, concept, gives_constant, relates_variables

DATE_NAME = re.compile("T[yx][mx][dx]")

_SPEECH_TIME = constant("now.a.01")
_PERFECT = "Temp_abut"
_ASPECTS = frozenset({_PERFECT, "Temp_overlap"})
_EVENT_TIMES = frozenset({"Temp_included", "Temp_includes"})
_DATE = re.compile(r"[+-]?([0-9X]{4})([0-9X]{2})([0-9X]{2})")
_DATE_ROLES = ("YearOfCentury", "MonthOfYear", "DayOfMonth")
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}")


def rewrite_tense(draft: Draft) -> None:
    perfect = _remove_aspect(draft)
    now = {variable for variable, own in draft.concepts().items() if _SPEECH_TIME in own}
    links = [c.arguments for _, c in draft if c.name in _EVENT_TIMES and relates_variables(c)]
    # The PMB has no aspect, and its present perfect is a past.
    past = {time for event, time in links if event in perfect}
    tenses = {c: tense for _, c in draft if (tense := _tense(c, now, past))}
    otherwise_used = {
        variable
        for _, c in draft
        if c not in tenses and c.arguments[1:] != (_SPEECH_TIME,)
        for variable in c.variables
    }

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if c in tenses:
            yield concept(c.pointer, tenses[c].arguments[0], TIME)
            yield tenses[c]
        elif c.name != CONCEPT or c.arguments[1] != _SPEECH_TIME:
            yield c._replace(name="Time") if c.name in _EVENT_TIMES else c
        elif c.arguments[0] in otherwise_used:
            yield concept(c.pointer, c.arguments[0], TIME)
            yield c._replace(name="EQU", arguments=(c.arguments[0], NOW))

    draft.rewrite(rule)


def rewrite_dates(draft: Draft) -> None:
    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not (DATE_NAME.fullmatch(c.name) and gives_constant(c)):
            yield c
            return
        time, value = c.arguments
        yield concept(c.pointer, time, TIME)
        for role, text in _date_fields(constant_text(value)):
            yield c._replace(name=role, arguments=(time, constant(text)))

    draft.rewrite(rule)


def sort_times(draft: Draft) -> None:
    """In the GMB a time can be an `x`, and in the PMB it is a `t`."""
    times = [v for v, own in draft.concepts().items() if TIME in own and v[0] != "t"]
    draft.rename({variable: draft.new_variable("t") for variable in times})


def _remove_aspect(draft: Draft) -> set[str]:
    """Merge the state of a perfect or progressive into its event. Gives the perfect events."""
    concepts = draft.concepts()
    aspects = {
        c
        for _, c in draft
        if c.name in _ASPECTS and relates_variables(c) and not concepts[c.arguments[1]]
    }
    events = {state: event for state, (event, _) in heads_of(c.arguments for c in aspects).items()}
    merged = {c for c in aspects if c.arguments[1] in events}
    draft.rewrite(lambda _, c: [] if c in merged else [c])
    draft.rename(events)
    return {events[c.arguments[1]] for c in merged if c.name == _PERFECT}


def _tense(condition: Condition, now: set[str], past: set[str]) -> Condition | None:
    if condition.name not in ("Equ", "Temp_before") or not relates_variables(condition):
        return None
    first, second = condition.arguments
    if (first in now) == (second in now):
        return None
    time = second if first in now else first
    if condition.name == "Equ":
        name = "TPR" if time in past else "EQU"
    else:
        name = "TSU" if first in now else "TPR"
    return condition._replace(name=name, arguments=(time, NOW))


def _date_fields(text: str) -> list[tuple[str, str]]:
    if clock := _CLOCK.match(text):
        return [("ClockTime", clock[0])]
    date = _DATE.fullmatch(text)
    fields = zip(_DATE_ROLES, date.groups(), strict=True) if date else ()
    return [(role, digits.lstrip("0")) for role, digits in fields if digits.strip("0X")]
