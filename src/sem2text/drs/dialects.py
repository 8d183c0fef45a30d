"""What the meaning banks write differently, rewritten as the PMB writes it for the models."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from sem2text.drs.draft import Draft, heads_of
from sem2text.drs.early_gmb import is_early_gmb, modernize
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    ENTITY,
    NOW,
    TIME,
    Condition,
    concept,
    constant,
    constant_text,
    gives_constant,
    part_of_speech,
    relates_variables,
)
from sem2text.lang.english import MONTHS, WEEKDAYS

USUAL_NAMES = {"NEGATION": "NOT", "POSSIBILITY": "POS", "NECESSITY": "NEC"}

# Names
_PREFIX = "Named_"
_BEARERS = {
    "PER": constant("person.n.01"),
    "GEO": constant("location.n.01"),
    "LOC": constant("location.n.01"),
    "GPE": constant("country.n.02"),
    "ORG": constant("organization.n.01"),
    "TIM": TIME,
}
_FIRST_WORDS = {"TIT": -2, "GIV": -1}  # a title, then a given name, then the rest
_CALENDAR = {
    **{constant(day): ("DayOfWeek", constant(day)) for day in map(str.lower, WEEKDAYS)},
    **{constant(m.lower()): ("MonthOfYear", constant(str(k))) for k, m in enumerate(MONTHS, 1)},
}

# Roles and prepositions, as the XML reader spells them. The trees have them in capitals.
_BOXER_NAMES = {
    "Card": "Quantity", "Eq": "EQU", "Equ": "EQU", "Subset_of": "Sub", "Superset_of": "Sub",
    "Temp_abut": "TAB", "Temp_before": "TPR", "Temp_overlap": "Time", "Timex": "Time",
}  # fmt: skip
PREPOSITIONS = frozenset({
    "About", "Above", "Across", "After", "Against", "Along", "Among", "Around", "As", "At",
    "Before", "Behind", "Below", "Between", "By", "During", "For", "From", "In", "Into", "Like",
    "Near", "Off", "On", "Over", "Per", "Since", "Than", "That", "Through", "To", "Toward",
    "Under", "Until", "Via", "While", "With", "Within", "Without",
})  # fmt: skip
_SHARED_ROLES = (
    "Agent", "Asset", "Attribute", "Bearer", "Beneficiary", "Causer", "Co-Agent", "Co-Patient",
    "Co-Theme", "Colour", "Content", "Context", "Creator", "Degree", "Destination", "Duration",
    "Experiencer", "Extent", "Finish", "Frequency", "Goal", "Instrument", "Location", "Manner",
    "Material", "Owner", "Part", "Path", "Patient", "Pivot", "Product", "Quantity", "Recipient",
    "Rel", "Result", "Role", "Source", "Start", "Stimulus", "Sub", "Theme", "Time", "Topic",
    "Unit", "User", "Value", "Compound", "Title",
)  # fmt: skip
_OTHER_ROLES = {
    "Actor": "Agent", "Cause": "Causer", "Final_time": "Finish", "Initial_location": "Source",
    "Initial_time": "Start", "Manner_rel": "Manner", "Predicate": "Attribute",
    "Proposition": "Topic", "Time_rel": "Time", "Trajectory": "Path",
}  # fmt: skip
_PMB_NAMES = {
    name.upper(): new
    for name, new in ({role: role for role in _SHARED_ROLES} | _OTHER_ROLES | _BOXER_NAMES).items()
}
_TREE_OPERATORS = {"OR": "DIS", "DUPLEX": "DUP"}
_THING = constant("thing.n.12")
_DAYS = frozenset(constant(f"{day}.n.01") for day in ("today", "yesterday", "tomorrow", "tonight"))

# Tense and dates
_DATE_NAME = re.compile("T[yx][mx][dx]")
_SPEECH_TIME = constant("now.a.01")
_PERFECT = "Temp_abut"
_ASPECTS = frozenset({_PERFECT, "Temp_overlap"})
_EVENT_TIMES = frozenset({"Temp_included", "Temp_includes"})
_DATE = re.compile(r"[+-]?([0-9X]{4})([0-9X]{2})([0-9X]{2})")
DATE_ROLES = ("YearOfCentury", "MonthOfYear", "DayOfMonth")
_CLOCK = re.compile(r"[0-9]{1,2}:[0-9]{2}")


def with_usual_names(drs: DRS) -> DRS:
    return drs.with_conditions(
        lambda _, box: (c._replace(name=USUAL_NAMES.get(c.name, c.name)) for c in box.conditions)
    )


def in_pmb_terms(drs: DRS) -> tuple[DRS, dict[str, str]]:
    """A GMB DRS as the PMB would write it, and by id which old condition each new one stands for.

    Any other DRS comes back as it is, with no ids.
    """
    conditions = drs.conditions()
    is_early = is_early_gmb(conditions)
    if is_early or any(map(_is_boxer_name, {c.name for c in conditions})):
        draft = Draft(drs)
        if is_early:
            modernize(draft)
        _rewrite_tense(draft)
        _rewrite_dates(draft)
        _rewrite_names(draft)
        _rewrite_xml_relations(draft)
        _rewrite_modifiers(draft)
        _sort_times(draft)
    elif not any(_part_of_speech(c.arguments[1]) for c in conditions if c.name == CONCEPT):
        draft = Draft(drs)
        _rewrite_tree_relations(draft)
    else:
        return drs, {}
    return draft.finish()


@lru_cache(maxsize=1024)
def _is_boxer_name(name: str) -> bool:
    """Whether the GMB's XML has it, and neither the trees nor the PMB."""
    return (
        name in _BOXER_NAMES
        or name in PREPOSITIONS
        or name.startswith((_PREFIX, "Temp_"))
        or bool(_DATE_NAME.fullmatch(name))
    )


def _rewrite_names(draft: Draft) -> None:
    """Make each named entity a concept for its bearer, and a `Name`."""
    _join_words(draft)
    described = {
        (label, c.arguments[0])
        for label, c in draft
        if c.name == CONCEPT and _part_of_speech(c.arguments[1]) != "a"  # "Jordanian Abu Musab"
    }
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
    """Join the words of a name: each has a referent, and `Equ` leads from the last to them."""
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
    is_name = condition.name.startswith(_PREFIX) and gives_constant(condition)
    return condition.name.split("_")[1] if is_name else ""


def _rewrite_tree_relations(draft: Draft) -> None:
    """Rewrite the trees' relations in capitals. One in lower case is a word of the text."""

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if c.boxes:
            yield c._replace(name=_TREE_OPERATORS.get(c.name, c.name))
        elif not (c.name.isupper() and c.variables and len(c.arguments) == 2):
            yield c
        elif c.name in _PMB_NAMES:
            yield _as_role(c, of_adjective=c.arguments[0][0] == "s")
        elif c.name == "OF" or c.name.capitalize() in PREPOSITIONS:
            yield _as_implicit_role(c)
        else:
            yield c

    draft.rewrite(rule)


def _rewrite_xml_relations(draft: Draft) -> None:
    concepts = draft.concepts()
    adjectives = {v for v, own in concepts.items() if set(map(_part_of_speech, own)) <= {"a", "r"}}
    days = {variable for variable, own in concepts.items() if own & _DAYS}

    def is_implicit(c: Condition) -> bool:
        first, second = c.arguments
        # Only what stands before a noun shares its presupposition: "the harbour wall".
        is_compound = first[0] == "x" and draft.is_presupposed(c)
        is_purpose = c.name == "For" and second[0] == "p"
        return is_compound or is_purpose or (c.name == "On" and second in days)

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if c.name == CONCEPT and c.arguments[1] == _THING:
            yield c._replace(arguments=(c.arguments[0], ENTITY))
        elif not (relates_variables(c) or c.name == "Card"):
            yield c
        elif c.name.upper() in _PMB_NAMES and not c.name.isupper():
            role = _as_role(c, of_adjective=not adjectives.isdisjoint(c.arguments[:1]))
            if role.name == "Sub" and role.arguments[0] not in concepts:
                yield concept(c.pointer, role.arguments[0], ENTITY)
            yield role
        elif c.name != c.name.capitalize():
            yield c
        elif (c.name == "Of" or c.name in PREPOSITIONS) and is_implicit(c):
            yield _as_implicit_role(c)
        else:
            yield c._replace(name=c.name.lower())

    draft.rewrite(rule)


def _rewrite_modifiers(draft: Draft) -> None:
    """Give a state of its own to an adverb or adjective that shares its head's variable."""
    kinds = {v: set(map(_part_of_speech, own)) for v, own in draft.concepts().items()}
    states: dict[tuple[str, ...], str] = {}

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        role = c.name == CONCEPT and _modifier_role(c.arguments[1], kinds[c.arguments[0]])
        if not role:
            yield c
            return
        head, term = c.arguments
        if c.arguments not in states:
            states[c.arguments] = draft.new_variable("s")
        state = states[c.arguments]
        draft.declare(state, c.pointer)
        yield Condition(c.pointer, role, (state, head) if role == "AttributeOf" else (head, state))
        yield c._replace(arguments=(state, term))

    draft.rewrite(rule)


def _modifier_role(term: str, kinds: set[str]) -> str | None:
    kind = _part_of_speech(term)
    if kind not in ("a", "r"):
        return None
    if "v" in kinds:
        return "Manner"
    if "n" in kinds:
        return "AttributeOf"
    return "Degree" if kind == "r" and "a" in kinds else None


def _as_role(condition: Condition, of_adjective: bool) -> Condition:
    name = condition.name.upper()
    if name == "SUBSET_OF":
        return condition._replace(name="Sub", arguments=condition.arguments[::-1])
    if name == "TOPIC" and of_adjective and condition.arguments[1][0] != "p":
        return condition._replace(name="AttributeOf")
    return condition._replace(name=_PMB_NAMES[name])


def _as_implicit_role(preposition: Condition) -> Condition:
    """The role for a preposition that Boxer supplied, and the text does not have."""
    name = preposition.name.upper()
    head, dependent = (term[0] for term in preposition.arguments)
    if dependent == "p":
        role = "Goal" if name == "FOR" else "Content"
    elif head in "es":
        role = "Time" if name in ("ON", "IN", "AT") else "Theme"
    else:
        role = "Of"
    return preposition._replace(name=role)


def _part_of_speech(term: str) -> str:
    return part_of_speech(constant_text(term))


def _rewrite_tense(draft: Draft) -> None:
    """Rewrite Boxer's tense as time referents."""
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


def _rewrite_dates(draft: Draft) -> None:
    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not (_DATE_NAME.fullmatch(c.name) and gives_constant(c)):
            yield c
            return
        time, value = c.arguments
        yield concept(c.pointer, time, TIME)
        for role, text in _date_fields(constant_text(value)):
            yield c._replace(name=role, arguments=(time, constant(text)))

    draft.rewrite(rule)


def _sort_times(draft: Draft) -> None:
    """Give every time the sort `t`. In the GMB it can be an `x`."""
    times = [v for v, own in draft.concepts().items() if TIME in own and v[0] != "t"]
    draft.rename({variable: draft.new_variable("t") for variable in times})


def _remove_aspect(draft: Draft) -> set[str]:
    """Merge the state of a perfect or progressive into its event. Return the perfect events."""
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
    fields = zip(DATE_ROLES, date.groups(), strict=True) if date else ()
    return [(role, digits.lstrip("0")) for role, digits in fields if digits.strip("0X")]
