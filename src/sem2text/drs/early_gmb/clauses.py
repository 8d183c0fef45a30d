"""The aspect, the modals and the copulas of GMB 1.0.0."""

from collections.abc import Iterator

from sem2text.drs.draft import Draft, heads_of
from sem2text.drs.early_gmb.terms import SPEECH_TIME, TENSE, YES, kind_of, speech_times
from sem2text.drs.structure import CONCEPT, Condition, concept, constant, relates_variables


def rewrite_clauses(draft: Draft) -> None:
    _separate_now(draft)
    _rewrite_aspect(draft)
    _rewrite_modals(draft)
    _rewrite_copulas(draft)


def _separate_now(draft: Draft) -> None:
    """Boxer takes an event with the adverb "now" for the time of speech."""
    concepts = draft.concepts()
    times = {v: draft.new_variable("t") for v in speech_times(draft) if len(concepts[v]) > 1}

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        is_tense = c.name in ("Equ", "Temp_before") or c.arguments[1:] == (SPEECH_TIME,)
        if is_tense and not times.keys().isdisjoint(c.arguments):
            c = c._replace(arguments=tuple(times.get(term, term) for term in c.arguments))
            if c.name == CONCEPT:
                draft.declare(c.arguments[0], c.pointer)
        yield c

    draft.rewrite(rule)


def _rewrite_aspect(draft: Draft) -> None:
    """Make a mark of the state that abuts an event: before a progressive, or after a perfect."""
    described = {c.arguments[0] for _, c in draft if c.name in (CONCEPT, "PRP") and c.arguments}
    links = {c for _, c in draft if c.name == "Temp_abut" and relates_variables(c)}
    progressives = {c for c in links if c.arguments[1] in described}
    pairs = (c.arguments[::-1] if c in progressives else c.arguments for c in links)
    events = {state: event for state, (event, _) in heads_of(pairs).items()}
    perfects = {c.arguments[1] for c in links - progressives}
    now = speech_times(draft)
    present = {c.arguments[0] for _, c in draft if c.name == "Equ" and now & {*c.arguments[1:]}}
    # The PMB's present perfect is a past.
    shifted = {
        time: state
        for _, c in draft
        if c.name in (TENSE, "Temp_overlap") and relates_variables(c)
        for state, time in (c.arguments, c.arguments[::-1])
        if state in perfects and time in present
    }
    present_perfects = set(shifted.values())

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not relates_variables(c):
            yield c
        elif c in progressives:
            yield c._replace(name="Progressive", arguments=(c.arguments[1], YES))
        elif c in links:
            name = "Perfect" if c.arguments[1] in present_perfects else "Pluperfect"
            yield c._replace(name=name, arguments=(c.arguments[0], YES))
        elif c.name == TENSE and c.arguments[1] in perfects:
            yield c._replace(arguments=c.arguments[::-1])
        elif c.name == "Equ" and c.arguments[0] in shifted:
            yield c._replace(name="Temp_before")
        else:
            yield c._replace(name=TENSE) if c.name == "Temp_overlap" else c

    draft.rewrite(rule)
    draft.rename(events)


def _rewrite_modals(draft: Draft) -> None:
    """Every modal has a future in it. With `NEC` that is mostly "will", and with `POS` no tense."""
    now = speech_times(draft)
    modals: dict[str, Condition] = {}
    for label, box in draft.drs().walk():
        if label in modals:
            modals |= dict.fromkeys(box.children, modals[label])
        modals |= {c.boxes[0]: c for c in box.conditions if c.name in ("NEC", "POS") and c.boxes}
    futures = {
        c: modals[label]
        for label, c in draft
        if c.name == "Temp_before" and label in modals and not now.isdisjoint(c.arguments[:1])
    }
    possible = {c for c, modal in futures.items() if modal.name == "POS"}
    draft.rewrite(lambda _, c: [c._replace(name="Equ") if c in possible else c])
    draft.inline({modal.boxes[0] for modal in futures.values() if modal.name == "NEC"})


def _rewrite_copulas(draft: Draft) -> None:
    """Make an event or state of a proposition that has a tense, which is Boxer's "be"."""
    drs = draft.drs()
    tensed = {c.arguments[0] for _, c in draft if c.name == TENSE and c.arguments}
    declared = {(r.variable, r.pointer) for r in drs.referents}
    changes: dict[tuple[str, Condition], list[Condition]] = {}
    names, inlined = {}, set()
    for _, prop in draft:
        if prop.name != "PRP" or len(prop.boxes) != 1 or tensed.isdisjoint(prop.arguments):
            continue
        [label] = prop.boxes
        own = [c for c in drs.boxes[label].conditions if c.pointer == label and c.variables]
        about_others = {c for c in own if (c.variables[0], label) not in declared}
        variable, replaced = _predication(draft, own, about_others, tensed)
        if variable:
            names[prop.arguments[0]] = variable
            inlined.add(label)
            changes |= {(label, old): new for old, new in replaced.items()}
    draft.rewrite(lambda label, c: changes.get((label, c), [c]))
    draft.inline(inlined)
    draft.rename(names)


def _predication(
    draft: Draft, own: list[Condition], about_others: set[Condition], tensed: set[str]
) -> tuple[str, dict[Condition, list[Condition]]]:
    """The event or state that a copula's box stands for, and what replaces its conditions.

    `about_others` are those whose first variable comes from outside, as the subject does.
    """

    def link(c: Condition, name: str, *arguments: str) -> Condition:
        return Condition(c.pointer, name, arguments)

    def new(sort: str) -> str:
        draft.declare(variable := draft.new_variable(sort), own[0].pointer)
        return variable

    equations = [c for c in about_others if c.name == "Equ" and relates_variables(c)]
    if equations:
        event = new("e")
        return event, {
            c: [
                c._replace(name=CONCEPT, arguments=(event, constant("be.v.01"))),
                link(c, "Theme", event, c.arguments[0]),
                link(c, "Co-Theme", event, c.arguments[1]),
            ]
            for c in equations
        }
    if adjectives := [c for c in about_others if kind_of(c) == "a"]:
        state, subjects = new("s"), {c.arguments[0] for c in adjectives}
        moved = {
            c: [c._replace(arguments=(state, *c.arguments[1:]))]
            for c in about_others
            if c in adjectives or (relates_variables(c) and c.arguments[0] in subjects)
        }
        for c in adjectives:
            moved[c].append(link(c, "AttributeOf", state, c.arguments[0]))
        return state, moved
    verbs = {c.arguments[0] for c in own if kind_of(c) == "v"} - tensed
    places = [c for c in about_others if relates_variables(c) and c.name != "Of"]
    if len(verbs) == 1 and not places:
        return verbs.pop(), {}
    if places := places or list(filter(relates_variables, about_others)):
        event = new("e")
        return event, {
            c: [
                concept(c.pointer, event, constant("be.v.03")),
                link(c, "Theme", event, c.arguments[0]),
                c._replace(arguments=(event, c.arguments[1])),
            ]
            for c in places
        }
    return "", {}
