"""The logic of simple clauses: what an edited DRS is written from, and what a text is read as."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from sem2text.drs.structure import split_sense

NOT, AND, OR, IF, TAG = "not", "and", "or", "if", "tag question"
POSSIBLY, NECESSARILY = "possibly", "necessarily"
SOME, EVERY = "some", "every"  # their parts are an entity and a formula
NOR = "nor"  # without `neither`, it means `or` under a negation and nothing elsewhere


class Entity(NamedTuple):
    concept: str
    name: str = ""
    is_role: bool = False  # a person with this role, such as `teacher`
    participant: str = ""  # `speaker` or `hearer`
    is_other: bool = False

    @property
    def lemma(self) -> str:
        return split_sense(self.concept)[0]

    @property
    def is_noun(self) -> bool:
        is_pronoun = self.lemma in ("male", "female", "person", "entity")
        return not (self.name or self.participant or is_pronoun)

    def __str__(self) -> str:
        return "other " * self.is_other + (self.name or self.participant or self.lemma)


class Event(NamedTuple):
    """A verb or an adjective with one or two arguments, the subject of the active voice first."""

    concept: str
    roles: tuple[str, ...]
    arguments: tuple[Entity, ...]
    tense: str = ""
    time: tuple[tuple[str, str], ...] = ()  # roles such as DayOfMonth, with their values

    @property
    def lemma(self) -> str:
        return split_sense(self.concept)[0]

    @property
    def is_verb(self) -> bool:
        return ".v." in self.concept

    def with_argument(self, place: int, entity: Entity) -> "Event":
        arguments = (*self.arguments[:place], entity, *self.arguments[place + 1 :])
        return self._replace(arguments=arguments)

    def __str__(self) -> str:
        return f"{self.lemma}({', '.join(map(str, self.arguments))})"


class Compound(NamedTuple):
    operator: str
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        return f"{self.operator}({', '.join(map(str, self.parts))})"


Formula = Compound | Event | Entity  # an entity stands where a noun phrase awaits its verb


def apply(operator: str, *parts: Formula) -> Compound:
    return Compound(operator, parts)


def events_of(formula: Formula) -> Iterator[Event]:
    if isinstance(formula, Event):
        yield formula
    elif isinstance(formula, Compound):
        for part in formula.parts:
            yield from events_of(part)


def map_leaves(formula: Formula, change: Callable[..., Formula]) -> Formula:
    """Change each event, or each entity of a noun phrase, but not what a quantifier ranges over."""
    if not isinstance(formula, Compound):
        return change(formula)
    kept = formula.operator in (SOME, EVERY)
    changed = (map_leaves(part, change) for part in formula.parts[kept:])
    return apply(formula.operator, *formula.parts[:kept], *changed)


def normal_form(formula: Formula, is_true: bool = True) -> Hashable:
    """The same for formulas that differ by a double negation, an order, or a dual operator.

    So `cannot` is `must not`: a DRS does not record what kind of possibility it means.
    """
    match formula:
        case Compound("not", (Compound("nor", parts),)):
            return normal_form(Compound(OR, parts), not is_true)
        case Compound("not", (part,)):
            return normal_form(part, not is_true)
        case Compound("or", parts):
            return normal_form(apply(AND, *(apply(NOT, part) for part in parts)), not is_true)
        case Compound("if", (condition, result)):
            return normal_form(apply(OR, apply(NOT, condition), result), is_true)
        case Compound("necessarily", (part,)):
            return normal_form(apply(POSSIBLY, apply(NOT, part)), not is_true)
        case Compound("every", (noun, part)):
            return normal_form(apply(SOME, noun, apply(NOT, part)), not is_true)
        case Compound("some", (noun, Event() as event)) if noun in event.arguments[1:]:
            return normal_form(event, is_true)  # `has no dog` is `does not have a dog`
        case Compound("some", (noun, Compound("some", (other, Event() as event)))) if (
            noun in event.arguments[1:]  # `nothing was eaten by a dog`
        ):
            return normal_form(apply(SOME, other, event), is_true)
        case Compound("and", parts):
            return is_true, AND, frozenset(map(normal_form, parts))
        case Compound(operator, parts):
            return is_true, operator, tuple(map(normal_form, parts))
    return is_true, formula
