"""What GMB 1.0.0 writes differently from later releases, rewritten as those or the PMB write it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from sem2text.drs.discourse import CONTINUATION, FULL_STOP
from sem2text.drs.draft import Draft, heads_of
from sem2text.drs.structure import (
    CONCEPT,
    ENTITY,
    Condition,
    concept,
    constant,
    constant_text,
    gives_constant,
    part_of_speech,
    relates_variables,
    split_sense,
)
from sem2text.lang.english import MONTHS, WEEKDAYS

_SIGN = re.compile(r'Named_[A-Z]+|Nn|".+\.v\.\d{8}"')
_YES = constant("+")
_SPEECH_TIME, _THING = constant("now.a.01"), constant("thing.n.12")
_TENSE = "Temp_included"
_COMPOUND = "Compound"
_CONCEPTS = {
    constant(old): constant(new)
    for old, new in {
        "male.a.00": "male.n.02", "female.a.00": "female.n.02", "neuter.a.00": "entity.n.01",
        "current.a.01": "this.a.01", "now.a.00": "now.r.01", "event.n.01": "entity.n.01",
    }.items()
}  # fmt: skip
_TITLES = {"mister": "mr"}
_ROLES = {
    "Actor1": "Agent", "Actor2": "Co-Agent", "Patient1": "Patient", "Patient2": "Co-Patient",
    "Theme1": "Theme", "Theme2": "Co-Theme", "Oblique": "Location", "Loc_rel": "Location",
    "Temp_rel": "Time",
}  # fmt: skip
_DAYS = frozenset(map(str.lower, WEEKDAYS))
_CALENDAR = _DAYS | frozenset(map(str.lower, MONTHS))


def is_early_gmb(conditions: Iterable[Condition]) -> bool:
    """Whether Boxer's XML has a name without a class, an `nn` or a VerbNet class as a sense."""
    return any(_SIGN.fullmatch(c.arguments[1] if c.name == CONCEPT else c.name) for c in conditions)


def modernize(draft: Draft) -> None:
    """Leave only such conditions as GMB 2.2.0 or the PMB has, and marks such as `Perfect`."""
    presupposed = {c.pointer for _, c in draft if draft.is_presupposed(c)}
    draft.repoint(dict.fromkeys(presupposed, min(presupposed, default="")))
    _mark_sentences(draft)
    _separate_now(draft)
    _rewrite_aspect(draft)
    _rewrite_modals(draft)
    _rewrite_copulas(draft)
    _rewrite_words(draft)
    _merge_copies(draft)


def _mark_sentences(draft: Draft) -> None:
    """Outside any operator, a continuation is the next sentence, whatever it shares."""
    drs = draft.drs()
    outer = [drs.top]
    for label in outer:
        outer += drs.boxes[label].segments
    labels = set(outer)
    draft.rewrite(
        lambda label, c: [
            c._replace(name=FULL_STOP) if c.name == CONTINUATION and label in labels else c
        ]
    )


def _speech_times(draft: Draft) -> set[str]:
    return {variable for variable, own in draft.concepts().items() if _SPEECH_TIME in own}


def _separate_now(draft: Draft) -> None:
    """Boxer takes an event with the adverb "now" for the time of speech."""
    concepts = draft.concepts()
    times = {v: draft.new_variable("t") for v in _speech_times(draft) if len(concepts[v]) > 1}

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        is_tense = c.name in ("Equ", "Temp_before") or c.arguments[1:] == (_SPEECH_TIME,)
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
    now = _speech_times(draft)
    present = {c.arguments[0] for _, c in draft if c.name == "Equ" and now & {*c.arguments[1:]}}
    # The PMB's present perfect is a past.
    shifted = {
        time: state
        for _, c in draft
        if c.name in (_TENSE, "Temp_overlap") and relates_variables(c)
        for state, time in (c.arguments, c.arguments[::-1])
        if state in perfects and time in present
    }
    present_perfects = set(shifted.values())

    def rule(_: str, c: Condition) -> Iterator[Condition]:
        if not relates_variables(c):
            yield c
        elif c in progressives:
            yield c._replace(name="Progressive", arguments=(c.arguments[1], _YES))
        elif c in links:
            name = "Perfect" if c.arguments[1] in present_perfects else "Pluperfect"
            yield c._replace(name=name, arguments=(c.arguments[0], _YES))
        elif c.name == _TENSE and c.arguments[1] in perfects:
            yield c._replace(arguments=c.arguments[::-1])
        elif c.name == "Equ" and c.arguments[0] in shifted:
            yield c._replace(name="Temp_before")
        else:
            yield c._replace(name=_TENSE) if c.name == "Temp_overlap" else c

    draft.rewrite(rule)
    draft.rename(events)


def _rewrite_modals(draft: Draft) -> None:
    """Every modal has a future in it. With `NEC` that is mostly "will", and with `POS` no tense."""
    now = _speech_times(draft)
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
    tensed = {c.arguments[0] for _, c in draft if c.name == _TENSE and c.arguments}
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
    if adjectives := [c for c in about_others if _part_of_speech(c) == "a"]:
        state, subjects = new("s"), {c.arguments[0] for c in adjectives}
        moved = {
            c: [c._replace(arguments=(state, *c.arguments[1:]))]
            for c in about_others
            if c in adjectives or (relates_variables(c) and c.arguments[0] in subjects)
        }
        for c in adjectives:
            moved[c].append(link(c, "AttributeOf", state, c.arguments[0]))
        return state, moved
    verbs = {c.arguments[0] for c in own if _part_of_speech(c) == "v"} - tensed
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


def _part_of_speech(c: Condition) -> str:
    return part_of_speech(constant_text(c.arguments[1])) if c.name == CONCEPT else ""


def _word(c: Condition) -> str:
    """The lemma of a concept, or a name."""
    is_word = gives_constant(c) and (c.name == CONCEPT or c.name.startswith("Named_"))
    return split_sense(constant_text(c.arguments[1]))[0] if is_word else ""


def _is_date(c: Condition) -> bool:
    return _word(c) in (_DAYS if c.name == CONCEPT else _CALENDAR) and c.name != "Named_PER"


def _rewrite_words(draft: Draft) -> None:
    concepts = draft.concepts()
    many = {v for v, own in concepts.items() if own == {constant("quantity.n.01")}}
    many &= {c.arguments[0] for _, c in draft if c.name == "Nn" and c.arguments}
    days = {c.arguments[0] for _, c in draft if _is_date(c)}

    def relation(c: Condition) -> Condition:
        first, second = c.arguments
        if c.name == "Nn":
            name, value = ("Quantity", _YES) if first in many else (_COMPOUND, first)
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
        elif c.name == "Named_TTL":
            draft.declare(title := draft.new_variable("x"), c.pointer)
            yield Condition(c.pointer, "Title", (variable, title))
            noun = constant(f"{_TITLES.get(word, word)}.n.01")
            yield c._replace(name=CONCEPT, arguments=(title, noun))
        elif c.name.startswith("Named_"):
            yield c._replace(arguments=(variable, term.replace("_", "~")))
        elif c.name == "Card":
            yield c._replace(arguments=(variable, re.sub(r'(?<=\d)\.0"$', '"', term)))
        elif c.name != CONCEPT:
            yield c
        elif term == _THING:  # mostly "they", "some" or "those"
            yield c._replace(arguments=(variable, ENTITY))
            yield Condition(c.pointer, "Plural", (variable, _YES))
        elif term != constant("topic.a.01") and variable not in many:
            plain = re.sub(r'\.(00|\d{3,})"$', '.01"', term)
            yield c._replace(arguments=(variable, _CONCEPTS.get(term, plain)))

    draft.rewrite(rule)


def _merge_copies(draft: Draft) -> None:
    """Undo what Boxer does for "and": it repeats the shared noun or verb for each conjunct."""
    for find in (_noun_copies, _verb_copies, _dependent_copies):
        draft.drop_repeats()
        draft.rename({copy: min(group) for group in find(_Index(draft)) for copy in group})
    draft.drop_repeats()


class _Index:
    """For each variable, what is said of it alone, and its roles as head and as dependent."""

    def __init__(self, draft: Draft) -> None:
        self.words: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self.roles: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.heads: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.kinds: dict[str, set[str]] = defaultdict(set)
        now = _speech_times(draft)
        for label, c in draft:
            if gives_constant(c):
                self.words[c.arguments[0]].add((label, c.pointer, c.name, c.arguments[1]))
                self.kinds[c.arguments[0]].add(
                    _part_of_speech(c) if c.arguments[1] != ENTITY else ""
                )
            elif relates_variables(c) and len(now.intersection(c.arguments)) == 1:
                [time] = set(c.arguments) - now or c.arguments[:1]
                self.words[time].add((label, c.name, str(c.arguments[0] in now)))
            elif relates_variables(c):
                self.roles[c.arguments[0]].add((c.name, c.arguments[1]))
                self.heads[c.arguments[1]].add((c.name, c.arguments[0]))

    def description(self, variable: str) -> Hashable:
        modifiers = (v for role, v in self.roles[variable] if role == _COMPOUND)
        return frozenset(self.words[variable]), frozenset(
            frozenset(self.words[v]) for v in modifiers
        )


def _alike(pairs: Iterable[tuple[Hashable, str]]) -> list[set[str]]:
    groups = defaultdict(set)
    for key, variable in pairs:
        groups[key].add(variable)
    return [group for group in groups.values() if len(group) > 1]


def _noun_copies(index: _Index) -> Iterator[set[str]]:
    """Nouns of one description that have like roles, and no word in different roles."""
    nouns = (
        (index.description(v), v)
        for v, kinds in index.kinds.items()
        if "n" in kinds and all(role != _COMPOUND for role, _ in index.heads[v])
    )
    for group in _alike(nouns):
        links = {link for v in group for link in index.heads[v]}
        heads = {head for _, head in links}
        if len(heads) == len(links) and group.isdisjoint(heads):
            yield group


def _verb_copies(index: _Index) -> Iterator[set[str]]:
    """Events of one verb and tense, which differ in the filler of one role at most."""

    def roles(event: str) -> set[tuple[str, Hashable]]:
        return {
            (role, frozenset(index.words[v]) if role == _TENSE else v)
            for role, v in index.roles[event]
        }

    for group in _alike((index.description(v), v) for v, own in index.kinds.items() if "v" in own):
        own = list(map(roles, group))
        different = {role for role, _ in set.union(*own) - set.intersection(*own)}
        if len(different) < 2 and _TENSE not in different:
            yield group


def _dependent_copies(index: _Index) -> list[set[str]]:
    """The tenses and the first nouns of compounds that merging has given twice to one head."""
    return _alike(
        ((frozenset(heads), index.description(v)), v)
        for v, heads in list(index.heads.items())
        if index.words[v] and {role for role, _ in heads} in ({_TENSE}, {_COMPOUND})
    )
