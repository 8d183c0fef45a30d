"""Adding and removing a negation, and counting those of a text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from sem2text.drs.structure import DRS, Box, Condition, constant_text, is_constant, split_sense
from sem2text.scoring.pairs import MODALS, Pair, Side, concepts_of, conditions_of
from sem2text.scoring.pairs.tense import tense_of

_NEGATIVE = re.compile(
    r"""n't\b | \b(?: not | cannot | never | no | nobody | none | nothing | nowhere | without
    | neither\b.*?\bnor | neither | nor | hardly | anything\ but
    | too\ \w+\ (?:for\ \w+\ )?to )\b""",
    re.VERBOSE,
)
_TAG_QUESTION = re.compile(r", \w+n't \w+\?")
_AFFIXED = re.compile(r"\b(?:un|in|im|il|ir|dis|non-?)(\w{3,})|\b(\w{3,})less\b")
ADDED, REMOVED = "negation added", "negation removed"
NO_ADVERB = "no never, yet or again"
_ADVERB = re.compile(r"\b(?:never|yet|again)\b", re.IGNORECASE)
_NAMES = ("NEGATION", "NOT")


def count_negations(text: str, lemmas: Collection[str]) -> int:
    """Count a text's negations: `unhappy` if the DRS has `happy`, but none within a lemma."""
    text = _TAG_QUESTION.sub("", text.lower())
    for lemma in lemmas:
        if _NEGATIVE.search(lemma):
            text = re.sub(rf"\b{'[- ]'.join(map(re.escape, lemma.split()))}\b", "", text, count=1)
    affixed = sum(
        _has_stem(match[1] or match[2], lemmas) and not _has_stem(match[0], lemmas)
        for match in _AFFIXED.finditer(text)
    )
    return len(_NEGATIVE.findall(text)) + affixed


def _has_stem(word: str, lemmas: Collection[str]) -> bool:
    stems = (word.removesuffix(ending) for ending in ("", "s", "d", "ed", "ing"))
    return any(stem in lemmas for stem in stems)


class Style(NamedTuple):
    """How a corpus writes the negation of a sentence."""

    name: str = "NEGATION"
    holds_tense: bool = True


def style_of(drss: Iterable[DRS]) -> Style:
    """The style of most DRSs with one negation and one tense."""
    styles: Counter[Style] = Counter()
    for drs in drss:
        negations, tenses = _negations(drs), list(filter(tense_of, conditions_of(drs)))
        if len(negations) == len(tenses) == 1:
            inside = drs.boxes[negations[0].boxes[0]].conditions
            styles[Style(negations[0].name, tenses[0] in inside)] += 1
    return max(styles, key=styles.__getitem__, default=Style())


def negation_pairs(drs: DRS, style: Style) -> Iterator[Pair]:
    """Add or remove a negation, unless one holds another, as in a universal or a disjunction."""
    negations = _negations(drs)
    held = [drs.boxes[negation.boxes[0]] for negation in negations]
    if any(box.segments or any(c.name in _NAMES for c in box.conditions) for box in held):
        return
    if negations:
        yield Pair(REMOVED, _side(drs), _side(without_negation(drs, negations[0])))
    elif negated := with_negation(drs, style):
        yield Pair(ADDED, _side(drs), _side(negated))


def adverb_pairs(pairs: Iterable[Pair], reference: str) -> Iterator[Pair]:
    """The same DRSs, whose texts must not add `never`, `yet` or `again` to the reference."""
    if not _ADVERB.search(reference):
        for pair in pairs:
            old, new = (
                Side(side.graph, NO_ADVERB, _has_no_adverb) for side in (pair.before, pair.after)
            )
            yield Pair(NO_ADVERB, old, new)


def _has_no_adverb(text: str) -> bool:
    return not _ADVERB.search(text)


def without_negation(drs: DRS, negation: Condition) -> DRS:
    (inner,) = negation.boxes
    outer = next(label for label, box in drs.boxes.items() if negation in box.conditions)

    def lifted(c: Condition) -> Condition:
        pointer, *arguments = (outer if t == inner else t for t in (c.pointer, *c.arguments))
        return c._replace(pointer=pointer, arguments=tuple(arguments))

    boxes = {
        label: box._replace(
            conditions=tuple(
                lifted(member)
                for c in box.conditions
                for member in (drs.boxes[inner].conditions if c == negation else [c])
            )
        )
        for label, box in drs.boxes.items()
        if label != inner
    }
    referents = (r._replace(pointer=outer) if r.pointer == inner else r for r in drs.referents)
    return DRS(drs.top, boxes, tuple(referents))


def with_negation(drs: DRS, style: Style) -> DRS | None:
    """Negate the last clause from its verb on, as the PMB does. The DRS is in stored order."""
    clause = _last_clause(drs)
    if clause is None:
        return None
    outer, start = clause
    conditions = drs.boxes[outer].conditions
    staying = {c.variables[0] for c in conditions[:start] if c.variables}
    staying |= {c.variables[0] for c in conditions if tense_of(c) and not style.holds_tense}
    inside = {
        c
        for place, c in enumerate(conditions)
        if (c.variables[0] not in staying if c.variables else place >= start)
    }
    # What is presupposed stands in the lowest box that uses it.
    presupposed = {c for c in conditions if c.pointer not in drs.boxes}
    used = {v for c in conditions if c not in inside | presupposed for v in c.variables}
    inside |= {c for c in presupposed if used.isdisjoint(c.variables)}

    labels = [*drs.boxes, *(c.pointer for c in conditions_of(drs))]
    labels += [r.pointer for r in drs.referents]
    inner = f"b{max(int(label[1:]) for label in labels) + 1}"
    moved = {c.variables[0] for c in inside if c.variables}
    held = (
        c._replace(pointer=inner) if c.pointer == outer else c for c in conditions if c in inside
    )
    kept = (*(c for c in conditions if c not in inside), Condition(outer, style.name, (), (inner,)))
    referents = (
        r._replace(pointer=inner) if r.pointer == outer and r.variable in moved else r
        for r in drs.referents
    )
    return DRS(drs.top, {**drs.boxes, outer: Box(kept), inner: Box(tuple(held))}, tuple(referents))


def _last_clause(drs: DRS) -> tuple[str, int] | None:
    """The box and the place where it starts: at a modal, else a tense, else any verb."""
    boxes = [(label, box.conditions) for label, box in drs.walk() if not box.segments]
    for label, conditions in reversed(boxes):
        for place, condition in enumerate(conditions):
            if condition.name in MODALS:
                return label, place
    everything = conditions_of(drs)
    times = [c.variables[0] for c in everything if tense_of(c)][-1:]
    heads = {c.arguments[0] for c in everything if c.name == "Time" and c.arguments[1] in times}
    verbs = [v for v, (lemma, kind) in concepts_of(drs).items() if kind == "v" and lemma != "event"]
    starts = {*times, *heads} or {*verbs[:1]}
    places = (
        (label, place)
        for label, conditions in reversed(boxes)
        for place, c in enumerate(conditions)
        if c.variables and c.variables[0] in starts
    )
    return next(places, None)


def _negations(drs: DRS) -> list[Condition]:
    return [c for c in conditions_of(drs) if c.name in _NAMES and c.boxes]


def _side(drs: DRS) -> Side:
    constants = (term for c in conditions_of(drs) for term in c.arguments if is_constant(term))
    lemmas = {re.sub("[-_~]", " ", split_sense(constant_text(t))[0].lower()) for t in constants}
    count = len(_negations(drs))
    return Side(drs, f"negations: {count}", lambda text: count_negations(text, lemmas) == count)
