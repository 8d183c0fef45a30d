"""Operators, quantifiers, connectives and embedded clauses as the boxes of PMB 5."""

from collections.abc import Iterator
from typing import NamedTuple

from sem2text.data.reduction import lexicon
from sem2text.data.reduction.roles import is_connective, is_finite
from sem2text.data.reduction.sentence import Box, Concept, Item, Sentence, UnfitError
from sem2text.drs import structure
from sem2text.drs.reading.building import sort_of_concept
from sem2text.drs.structure import CONCEPT, DRS, Condition, Referent, constant

_NOT = "NEGATION"


class _Scope(NamedTuple):
    """A box to be opened where `anchor` stands, and any negations to be opened inside it."""

    box: Box
    anchor: Item
    members: set[Item]
    height: int  # of two with the same members, the higher is outside
    negated: tuple[set[Item], ...] = ()


def add_boxes(sentence: Sentence) -> None:
    """Open the boxes from the outside in. Each takes its members out of the box around it."""
    owners = {concept.owner for concept in sentence.concepts}
    scopes = []
    for item in sentence.items:
        for scope in _scopes(item):
            scopes.append(scope)
            item.opens = item.opens or (None if item.concept else scope.box)
    for scope in sorted(scopes, key=lambda s: (-len(s.members & owners), -s.height)):
        sentence.say(scope.box.spans)
        _open(sentence, scope.box, scope.anchor.box, scope.members | {scope.anchor})
        for members in scope.negated:
            if not any(item.box is scope.box for item in members & owners):
                raise UnfitError("scopes that cross")
            _open(sentence, Box(_NOT), scope.box, members)


def _open(sentence: Sentence, box: Box, parent: Box, members: set[Item]) -> None:
    box.parent = parent
    sentence.boxes.append(box)
    for item in members:
        if item.box is parent:
            item.box = box


def _clause(item: Item, embedder: Item | None = None) -> set[Item]:
    return set().union(*(part.phrase(embedder) for part in item.chain()))


def _from(start: int, items: set[Item]) -> set[Item]:
    """As in SBN, an operator leaves out what comes before it."""
    return {item for item in items if item.start >= start}


def _front(head: Item) -> int:
    """Where a predicate starts, with any word of degree."""
    return min(
        item.start
        for item in (head, *head.users)
        if item is head or "deg" in item.sense or item.predicate in lexicon.DEGREES
    )


def _scopes(item: Item) -> Iterator[_Scope]:
    if item.predicate in lexicon.OPERATORS and item.word != "non" and (heads := item.heads()):
        members = _from(min(item.start, _front(heads[0].owner)), _clause(item))
        box = Box(lexicon.OPERATORS[item.predicate], item.spans)
        yield _Scope(box, heads[0].owner, members, len(item.chain()))
    elif item.predicate in lexicon.UNIVERSALS or item.predicate == "_no_q":
        yield from _quantifier(item)
    elif item.joiner() == "or":
        yield from _disjunction(item)
    elif is_connective(item):
        yield from _connective(item)
    elif item.concept and ".r." not in item.concept.name:
        for clause in (item.arguments[role] for role in sorted(item.scopal)):
            if is_finite(clause) and (heads := clause.heads()):
                box = Box("CONTINUATION")
                item.concept.add("Proposition", box)
                yield _Scope(box, heads[0].owner, _clause(clause, item), 999)


def _quantifier(item: Item) -> Iterator[_Scope]:
    """`no` and `every`, if the noun belongs to a verb. Elsewhere they stay words."""
    noun = item.arguments.get("RSTR", item)
    verb = noun.parent
    while verb and not verb.concept and verb.kind in ("p", "loc_nonsp"):
        verb = verb.parent
    if not (noun.concept and verb and verb.concept and (verb.kind == "v" or verb.tense)):
        return
    clause = verb
    while (above := clause.parent) and above.kind != "c" and clause in above.chain():
        if is_connective(above):
            break
        clause = above
    restrictor = noun.phrase()
    scope = _from(_front(verb), _clause(clause)) - restrictor
    box = Box(_NOT, item.spans)
    if item.predicate == "_no_q":
        is_outside = any(user.lemma in ("can", "could") for user in verb.users)
        yield _Scope(box, verb, restrictor | scope, 99 * is_outside)
        return
    yield _Scope(box, verb, restrictor | scope, 0, (scope,))
    for word in (user for user in item.users if user.predicate == "_not_x_deg"):
        yield _Scope(Box(_NOT, word.spans), verb, restrictor | scope, 1)


def _disjunction(item: Item) -> Iterator[_Scope]:
    """`P or Q` as not (not P and not Q)."""
    if item.continues_list():
        return
    *commas, last = item.conjunctions()
    parts = [c.arguments["ARG1"] for c in (*commas, last) if "ARG1" in c.arguments]
    parts.append(last.arguments["ARG2"])
    if all(part.heads() for part in parts):
        first, *rest = [_clause(part, item) for part in parts]
        if not item.is_entity and not _has_subject(parts[-1]):  # a shared one stays outside
            first = _from(min(part.start for part in parts[0].chain()), first)
        members = first.union(*rest)
        anchor = parts[0].heads()[0].owner
        yield _Scope(Box(_NOT, last.spans), anchor, members, -1, (first.difference(*rest), *rest))


def _has_subject(clause: Item) -> bool:
    start = min(part.start for part in clause.chain())
    return any(item.is_entity and item.start < start for item in _clause(clause))


def _connective(item: Item) -> Iterator[_Scope]:
    main, other = (item.arguments[role] for role in ("ARG1", "ARG2"))
    is_fronted = other.start < main.start
    later = main if is_fronted else other
    names = lexicon.CONNECTIVES.get(item.predicate)
    if (heads := later.heads()) and (names or _has_subject(later)):
        spans = item.spans if item.lemma else ()
        box = Box(names[is_fronted] if names else "CONTINUATION", spans)
        yield _Scope(box, heads[0].owner, _clause(later, item), 998)


def to_drs(sentence: Sentence) -> DRS:
    """The DRS, with its conditions in the order of the text."""
    concepts = sorted(sentence.concepts, key=lambda concept: concept.place)
    terms: dict[Concept | Box, str] = {box: f"b{k}" for k, box in enumerate(sentence.boxes, 1)}
    terms |= {c: f"{sort_of_concept(c.name)}{k}" for k, c in enumerate(concepts, 1)}
    rows: dict[str, list[Condition]] = {"b1": []}

    def label(box: Box) -> str:
        """A box is opened where it is first needed."""
        if box.parent and terms[box] not in rows:
            outer, rows[terms[box]] = label(box.parent), []
            rows[outer].append(Condition(outer, box.name, (), (terms[box],), box.spans))
        return terms[box]

    for concept in concepts:
        box = label(concept.owner.box)
        roles = sorted(concept.roles, key=lambda r: r[1].place if isinstance(r[1], Concept) else -1)
        for name, value, spans in [(CONCEPT, concept.name, concept.spans), *roles]:
            term = constant(value) if isinstance(value, str) else terms[value]
            rows[box].append(Condition(box, name, (terms[concept], term), (), spans))
    referents = tuple(Referent(terms[c], terms[c.owner.box], c.spans) for c in concepts)
    return DRS("b1", {box: structure.Box(tuple(row)) for box, row in rows.items()}, referents)
