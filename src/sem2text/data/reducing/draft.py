"""A DRS in the making: concepts and box operators, each at a place in the text.

It is written out as SBN and read by the SBN reader, so that it has the shape of a PMB item.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.sbn import parse
from sem2text.drs.structure import DRS, Spans

# The order of the things that stand at one character.
CLAUSE, HEARER, RESTRICTOR, OPERATOR, BEFORE, WORD, AFTER = range(7)

Place = tuple[int, int, int]  # a character, one of the ranks above, and a number to settle ties


class Constant(NamedTuple):
    text: str
    spans: Spans = ()


@dataclass(eq=False)
class Operator:
    name: str
    place: Place
    spans: Spans = ()


@dataclass(eq=False)
class Concept:
    name: str
    place: Place
    spans: Spans = ()
    roles: list[tuple[str, "Concept | Constant | Operator"]] = field(default_factory=list)

    def add(self, role: str, value: "Concept | Constant | Operator") -> "Concept":
        self.roles.append((role, value))
        return self


class Draft:
    def __init__(self) -> None:
        self.steps: list[Concept | Operator] = []

    def concept(self, name: str, start: int, rank: int = WORD, spans: Spans = ()) -> Concept:
        concept = Concept(name, (start, rank, len(self.steps)), spans)
        self.steps.append(concept)
        return concept

    def operator(self, name: str, place: Place, spans: Spans = ()) -> Operator:
        operator = Operator(name, place, spans)
        self.steps.append(operator)
        return operator

    def absorb(self, concept: Concept, other: Concept) -> None:
        """Make one referent of two."""
        concept.roles[:0] = other.roles
        self.steps.remove(other)
        for step in self.steps:
            if isinstance(step, Concept):
                step.roles = [(role, concept if v is other else v) for role, v in step.roles]

    def to_drs(self) -> DRS:
        return parse([Line(1, text) for text in self._lines()], [])

    def _lines(self) -> list[str]:
        """A line for each condition, since the reader gives a line's spans to all that it holds."""
        steps = sorted(self.steps, key=lambda step: step.place)
        number = {step: k for k, step in enumerate(s for s in steps if isinstance(s, Concept))}
        number_of_box = {s: k for k, s in enumerate(s for s in steps if isinstance(s, Operator))}
        lines, box = [], -1
        for step in steps:
            if isinstance(step, Operator):
                box += 1
                lines.append(f"{step.name} <1{_comment(step.spans)}")
                continue
            lines.append(step.name + _comment(step.spans))
            for role, value in sorted(step.roles, key=lambda pair: _place(pair[1])):
                if isinstance(value, Constant):
                    lines.append(f'{role} "{value.text}"{_comment(value.spans)}')
                elif isinstance(value, Operator):
                    lines.append(f"{role} >{number_of_box[value] - box}")
                else:
                    lines.append(f"{role} {number[value] - number[step]:+}")
        return lines


def _place(value: Concept | Constant | Operator) -> Place:
    return value.place if isinstance(value, Concept) else (-1, 0, 0)


def _comment(spans: Spans) -> str:
    return " % " + " ".join(f"[{start}-{end}]" for start, end in spans) if spans else ""
