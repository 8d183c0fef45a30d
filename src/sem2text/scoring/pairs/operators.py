"""Putting a corpus's simple clauses under logical operators, and swapping their arguments."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple

from sem2text.drs.structure import CONCEPT, DRS, constant_text, gives_constant, is_constant
from sem2text.scoring.pairs import Pair, Side, conditions_of
from sem2text.scoring.pairs.formulas import (
    AND,
    EVERY,
    IF,
    NECESSARILY,
    NOT,
    OR,
    POSSIBLY,
    SOME,
    TAG,
    Entity,
    Event,
    Formula,
    apply,
)
from sem2text.scoring.pairs.parsing import means
from sem2text.scoring.pairs.spelling import PAST
from sem2text.scoring.pairs.tense import FUTURE, PRESENT, tense_of
from sem2text.scoring.pairs.writing import GMB_TREE, PMB, PMB_2, PMB_4, PMB_5, drs_of

_PERSON = Entity("person.n.01")
_PEOPLE = ("male", "female", "person")
_SPELLING = re.compile(r"[a-z]+(?:[-_][a-z]+)*\.[nva]\.\d+")


def simple_clause(drs: DRS, text: str) -> Event | None:
    """The DRS's one verb or adjective with its arguments, if the text says no more than that.

    The text shows which argument is the subject. A negation, modal or possessor is dropped.
    """
    for event in candidate_clauses(drs):
        for formula in (event, apply(POSSIBLY, event), apply(NECESSARILY, event)):
            if means(formula, text) or means(apply(NOT, formula), text):
                return event
    return None


def candidate_clauses(drs: DRS) -> Iterator[Event]:
    """The DRS's one verb or adjective, with its arguments in either order."""
    conditions = conditions_of(drs)
    values = {
        (c.name, c.arguments[0]): constant_text(c.arguments[1])
        for c in conditions
        if gives_constant(c)
    }
    roles = {c.arguments[0]: c.arguments[1] for c in conditions if c.name == "Role"}

    def entity(term: str) -> Entity:
        if is_constant(term):
            return _PERSON._replace(participant=constant_text(term))
        concept = values.get((CONCEPT, roles.get(term, term)), "")
        participant = values.get(("EQU", term)) or values.get(("Sub", term), "")
        return Entity(concept, values.get(("Name", term), ""), term in roles, participant)

    heads = [v for (name, v), value in values.items() if name == CONCEPT and ".n." not in value]
    if len(heads) != 1:
        return
    concept = values[CONCEPT, heads[0]]
    links = [
        (c.name, entity(c.arguments[1]))
        for c in conditions
        if len(c.arguments) == 2 and c.arguments[0] == heads[0] and c.name not in (CONCEPT, "Time")
    ]
    is_plain = all(
        _SPELLING.fullmatch(e.concept)
        and (e.name.isalpha() or not e.name)
        and e.participant in ("", "speaker", "hearer")
        for _, e in links
    )
    is_distinct = len({str(e) for _, e in links}) == len(links) in (1, 2)
    if is_plain and is_distinct and _SPELLING.fullmatch(concept) and not concept.startswith("be."):
        tense = next(filter(None, map(tense_of, conditions)), PRESENT)
        for order in permutations(links):
            yield Event(concept, tuple(r for r, _ in order), tuple(e for _, e in order), tense)


def side_of(formula: Formula, dialect: str = PMB_4) -> Side:
    return Side(drs_of(formula, dialect), f"the meaning {formula}", partial(means, formula))


def _is_person(entity: Entity) -> bool:
    return entity.is_role or entity.lemma in _PEOPLE


def _is_individual(entity: Entity) -> bool:
    """Whether it is the same inside a negation as outside."""
    return bool(entity.name or entity.participant) or entity.lemma in ("male", "female")


class Stock(NamedTuple):
    """What a corpus offers to put into a clause."""

    clauses: Sequence[Event]
    names: Sequence[Entity]  # of people
    nouns: Sequence[Entity]  # for people, and others that act

    @classmethod
    def of(cls, clauses: Sequence[Event]) -> "Stock":
        entities = sorted({entity for clause in clauses for entity in clause.arguments})
        agents = {clause.arguments[0] for clause in clauses if clause.roles[0] == "Agent"}
        return cls(
            [clause for clause in clauses if _is_individual(clause.arguments[0])],
            [e for e in entities if e.name and _is_person(e)],
            [e for e in entities if e.is_noun and (e.is_role or e in agents)],
        )


class _Draw:
    """The random choices for one pair. They raise LookupError where the clause allows none."""

    def __init__(self, clause: Event, stock: Stock, rng: random.Random) -> None:
        self.clause, self.stock, self.rng = clause, stock, rng

    def new(self, entities: Sequence[Entity], *taken: Entity) -> Entity:
        words = {str(entity) for entity in (*self.clause.arguments, *taken)}
        return self.rng.choice([entity for entity in entities if str(entity) not in words])

    def with_noun(self, places: Sequence[int] = (0, 0, 1)) -> tuple[Entity, Event]:
        """The clause with a noun as an argument, which takes the place of a person if need be."""
        place = self.rng.choice(places) % len(self.clause.arguments)
        noun = self.clause.arguments[place]
        if not noun.is_noun:
            noun = self.new(self.stock.nouns if _is_person(noun) else [])
        return noun, self.clause.with_argument(place, noun)

    def quantified(self, places: Sequence[int] = (0, 0, 1)) -> tuple[Entity, Event]:
        """Like `with_noun`, and sometimes for `everybody`."""
        if _is_person(self.clause.arguments[0]) and self.rng.random() < 0.2:
            return self.new([_PERSON]), self.clause.with_argument(0, _PERSON)
        return self.with_noun(places)

    def second_clause(self) -> Event:
        """One about others, which shares no word with the first."""
        _require(_is_individual(self.clause.arguments[0]))
        words = {self.clause.lemma, *map(str, self.clause.arguments)}
        clauses = (c for c in self.stock.clauses if c.lemma not in words)
        return self.rng.choice([c for c in clauses if words.isdisjoint(map(str, c.arguments))])

    def alternative(self) -> Event:
        """A clause that differs in its subject, its object, all but its subject, or in all."""
        first, way = self.clause, self.rng.randrange(4)
        _require(_is_individual(first.arguments[0]) and _is_person(first.arguments[0]))
        if way == 0:
            return first.with_argument(0, self.new(self.stock.names))
        if way == 1:
            others = (c.arguments[-1] for c in self.stock.clauses)
            nouns = [e for e in others if e.is_noun and first.arguments[-1].is_noun]
            names = self.stock.names if _has_people(first) else ()
            return first.with_argument(1, self.new(nouns or names))
        second = self.second_clause()._replace(tense=first.tense)
        _require(_is_person(second.arguments[0]))
        return second.with_argument(0, first.arguments[0]) if way == 2 else second


def _require(condition: bool) -> None:
    if not condition:
        raise LookupError


def _has_people(clause: Event) -> bool:
    return len(clause.arguments) == 2 and all(map(_is_person, clause.arguments))


_Edit = tuple[Formula, Formula, Sequence[str]]  # before, after, and the dialects that can write it


def _every(draw: _Draw) -> _Edit:
    noun, clause = draw.quantified()
    return clause, apply(EVERY, noun, clause), PMB


def _not_every(draw: _Draw) -> _Edit:
    noun, clause = draw.quantified()
    every = apply(EVERY, noun, clause)
    return every, apply(NOT, every), PMB


def _no(draw: _Draw) -> _Edit:
    """From `the dog does not bark` to `no dog barks`."""
    noun, clause = draw.quantified([0])
    return apply(NOT, clause), apply(NOT, apply(SOME, noun, clause)), PMB


def _or(draw: _Draw) -> _Edit:
    return draw.clause, apply(OR, draw.clause, draw.alternative()), PMB


def _neither(draw: _Draw) -> _Edit:
    both = draw.clause, draw.alternative()
    if draw.rng.random() < 0.3:
        return draw.clause, apply(AND, *(apply(NOT, clause) for clause in both)), PMB
    return draw.clause, apply(NOT, apply(OR, *both)), PMB


def _if(draw: _Draw) -> _Edit:
    result: Formula = draw.second_clause()._replace(tense=FUTURE)
    result = apply(NOT, result) if draw.rng.random() < 0.25 else result
    return draw.clause, apply(IF, draw.clause._replace(tense=PRESENT), result), PMB


def _tag_question(draw: _Draw) -> _Edit:
    return draw.clause, apply(TAG, draw.clause), PMB


def _modal(before: Sequence[str], after: Sequence[str], draw: _Draw) -> _Edit:
    """The PMB gives what is under a modal a tense only if it is past."""
    _require(_is_individual(draw.clause.arguments[0]))
    is_past = draw.clause.tense == PAST and draw.rng.random() < 0.4
    sides: list[Formula] = []
    for operators in (before, after):
        sides.append(draw.clause._replace(tense=PAST if is_past else ""))
        for operator in reversed(operators):
            sides[-1] = apply(operator, sides[-1])
    return sides[0], sides[1], (PMB_2, PMB_5)


def _other(draw: _Draw) -> _Edit:
    noun, clause = draw.with_noun()
    after = clause.with_argument(clause.arguments.index(noun), noun._replace(is_other=True))
    words = [clause.lemma, *(entity.lemma for entity in clause.arguments)]
    fits_tree = clause.is_verb and all(e.is_noun for e in clause.arguments)
    fits_tree &= all(map(str.isalpha, (*words, *clause.roles)))
    return clause, after, (GMB_TREE,) if fits_tree else (PMB_2, PMB_2, PMB_5)


def _both_orders(draw: _Draw, others: Sequence[Entity]) -> tuple[Entity, Event, Event]:
    """The clause between a name and another, either way round.

    Not `meet`, which is mutual, or a Stimulus as subject, which the PMB gives to `support` too.
    """
    roles = draw.clause.roles
    _require(_has_people(draw.clause) and roles[0] != "Stimulus" and not roles[1].startswith("Co-"))
    name = draw.new(draw.stock.names)
    other = draw.new(others, name)
    orders = draw.rng.sample([(name, other), (other, name)], 2)
    first, second = (draw.clause._replace(arguments=order) for order in orders)
    return other, first, second


def _swapped(draw: _Draw) -> _Edit:
    _, first, second = _both_orders(draw, draw.rng.choice([draw.stock.names, draw.stock.nouns]))
    return first, second, PMB


def _swapped_under_quantifier(draw: _Draw) -> _Edit:
    noun, *clauses = _both_orders(draw, draw.stock.nouns)
    if draw.rng.random() < 0.3:
        first, second = (apply(NOT, apply(SOME, noun, clause)) for clause in clauses)
    else:
        first, second = (apply(EVERY, noun, clause) for clause in clauses)
    return first, second, PMB


EDITS: dict[str, Callable[[_Draw], _Edit]] = {
    "every": _every,
    "no": _no,
    "not every": _not_every,
    "or": _or,
    "neither": _neither,
    "if": _if,
    "tag question": _tag_question,
    "not possible": partial(_modal, [POSSIBLY], [NOT, POSSIBLY]),
    "possibly not": partial(_modal, [NOT, POSSIBLY], [POSSIBLY, NOT]),
    "not necessary": partial(_modal, [NECESSARILY], [NOT, NECESSARILY]),
    "necessarily not": partial(_modal, [NECESSARILY], [NECESSARILY, NOT]),
    "other": _other,
    "swapped roles": _swapped,
    "swapped under a quantifier": _swapped_under_quantifier,
}


def operator_pair(kind: str, clause: Event, stock: Stock, rng: random.Random) -> Pair | None:
    """The clause with and without the edit, in one dialect. None if the edit does not apply."""
    try:
        before, after, dialects = EDITS[kind](_Draw(clause, stock, rng))
    except LookupError:
        return None
    dialect = rng.choice(dialects)
    return Pair(kind, side_of(before, dialect), side_of(after, dialect), is_rewritten=True)
