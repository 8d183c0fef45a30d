"""The GMB's roles, prepositions and modifiers as the PMB's."""

from collections.abc import Iterator

from sem2text.drs.gmb.draft import Draft
from sem2text.drs.structure import CONCEPT, Condition, constant, constant_text, split_sense
from sem2text.drs.terms import ENTITY, concept, relates_variables

# Both are spelled as the XML reader spells them. The trees have them in capitals.
BOXER_NAMES = {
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
    "Unit", "User", "Value",
)  # fmt: skip
_OTHER_ROLES = {
    "Actor": "Agent", "Cause": "Causer", "Final_time": "Finish", "Initial_location": "Source",
    "Initial_time": "Start", "Manner_rel": "Manner", "Predicate": "Attribute",
    "Proposition": "Topic", "Time_rel": "Time", "Trajectory": "Path",
}  # fmt: skip
_PMB_NAMES = {
    name.upper(): new
    for name, new in ({role: role for role in _SHARED_ROLES} | _OTHER_ROLES | BOXER_NAMES).items()
}
_TREE_OPERATORS = {"OR": "DIS", "DUPLEX": "DUP"}
_THING = constant("thing.n.12")
_DAYS = frozenset(constant(f"{day}.n.01") for day in ("today", "yesterday", "tomorrow", "tonight"))


def rewrite_tree_relations(draft: Draft) -> None:
    """A relation in lower case is a word of the text, and one in capitals is not."""

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if c.boxes:
            yield c._replace(name=_TREE_OPERATORS.get(c.name, c.name))
        elif not (c.name.isupper() and c.variables and len(c.arguments) == 2):
            yield c
        elif c.name in _PMB_NAMES:
            yield _as_role(c, of_adjective=c.arguments[0][0] == "s")
        elif c.name == "OF" or c.name.capitalize() in PREPOSITIONS:
            yield _as_unsaid(c)
        else:
            yield c

    draft.rewrite(rule)


def rewrite_xml_relations(draft: Draft) -> None:
    concepts = draft.concepts()
    adjectives = {v for v, own in concepts.items() if set(map(_part_of_speech, own)) <= {"a", "r"}}
    days = {variable for variable, own in concepts.items() if own & _DAYS}

    def is_unsaid(c: Condition) -> bool:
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
        elif (c.name == "Of" or c.name in PREPOSITIONS) and is_unsaid(c):
            yield _as_unsaid(c)
        else:
            yield c._replace(name=c.name.lower())

    draft.rewrite(rule)


def rewrite_modifiers(draft: Draft) -> None:
    """An adverb or adjective that shares its variable with its head gets a state of its own."""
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


def _as_unsaid(preposition: Condition) -> Condition:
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
    _, *sense = split_sense(constant_text(term))
    return sense[0][0] if sense else ""
