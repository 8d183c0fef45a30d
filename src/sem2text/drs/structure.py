"""The one DRS that every format is read into.

Boxes name each other by label, so that no depth of nesting needs recursion. A term is a string:

- a variable starts with its sort, one of `SORTS`, and goes on with digits: `x1`
- a constant is in double quotes, with JSON's escapes: `"tom"`, `"piano.n.01"`
- a box label is `b` and digits: `b2`
"""

import json
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count
from json.encoder import encode_basestring
from typing import NamedTuple

SORTS = "xestpn"
CONCEPT = "Pred"  # the name of a condition such as Pred(x1, "piano.n.01")
NOW, TIME, ENTITY = '"now"', '"time.n.08"', '"entity.n.01"'

Spans = tuple[tuple[int, int], ...]  # characters of the text; the end is exclusive

_SENSE = re.compile(r"(.+)\.([a-z]\.\d+)")


class Referent(NamedTuple):
    variable: str
    pointer: str
    spans: Spans = ()


class Condition(NamedTuple):
    """A condition, interpreted at `pointer`: a box, or a presupposed label that no box has."""

    pointer: str
    name: str
    arguments: tuple[str, ...] = ()  # a label here refers to a box, as in CONTRAST(b1, b4)
    boxes: tuple[str, ...] = ()  # those that it holds, as in NOT(b2) and IMP(b2, b3)
    spans: Spans = ()

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple([term for term in self.arguments if term[0] in SORTS])


class Box(NamedTuple):
    conditions: tuple[Condition, ...] = ()
    segments: tuple[str, ...] = ()  # of a segmented box, in the order of the discourse

    @property
    def children(self) -> tuple[str, ...]:
        return self.segments + tuple(box for c in self.conditions for box in c.boxes)


class DRS(NamedTuple):
    """A tree of boxes under `top`. Each variable has a referent, or several."""

    top: str
    boxes: Mapping[str, Box]
    referents: tuple[Referent, ...]

    def walk(self, label: str | None = None) -> Iterator[tuple[str, Box]]:
        """A box and all that it holds, outer to inner and left to right."""
        waiting = [label or self.top]
        while waiting:
            label = waiting.pop()
            yield label, self.boxes[label]
            waiting += reversed(self.boxes[label].children)

    def conditions(self) -> list[Condition]:
        """Those of all its boxes."""
        return [condition for box in self.boxes.values() for condition in box.conditions]

    def with_conditions(self, change: Callable[[str, Box], Iterable[Condition]]) -> "DRS":
        """A copy in which each box has the conditions that `change` gives for its label and it."""
        boxes = {
            label: Box(tuple(change(label, box)), box.segments) for label, box in self.boxes.items()
        }
        return self._replace(boxes=boxes)

    def map_conditions(self, change: Callable[[Condition], Condition]) -> "DRS":
        return self.with_conditions(lambda _, box: map(change, box.conditions))

    def pointers(self) -> set[str]:
        """Where its conditions and referents are interpreted: in boxes, or as presuppositions."""
        return {c.pointer for c in self.conditions()} | {r.pointer for r in self.referents}

    def mentions(self) -> list[str]:
        """The labels of its boxes, and then the terms of its conditions, in reading order."""
        boxes = dict(self.walk())
        conditions = (c for box in boxes.values() for c in box.conditions)
        return [*boxes, *(term for c in conditions for term in (c.pointer, *c.arguments))]

    def to_json(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "DRS":
        top, boxes, referents = json.loads(text)
        return cls(
            top,
            {
                label: Box(tuple(_condition(*fields) for fields in conditions), tuple(segments))
                for label, (conditions, segments) in boxes.items()
            },
            tuple(Referent(name, pointer, _spans(spans)) for name, pointer, spans in referents),
        )


def condition_id(condition: Condition) -> str:
    """What alignments call it: `Name(x1,"tom")`, `NOT(b2)`."""
    return f"{condition.name}({','.join(condition.arguments + condition.boxes)})"


def is_constant(term: str) -> bool:
    return term[0] == '"'


def is_variable(term: str) -> bool:
    return term[0] in SORTS


def is_label(term: str) -> bool:
    return term[0] == "b"


def constant(text: str) -> str:
    return encode_basestring(text)  # what json.dumps gives, without making an encoder each time


def constant_text(term: str) -> str:
    return str(json.loads(term)) if "\\" in term else term[1:-1]


@lru_cache(maxsize=16384)
def split_sense(text: str) -> tuple[str, ...]:
    """`piano.n.01` as lemma and sense. A text without a sense comes back alone."""
    match = _SENSE.fullmatch(text)
    return match.groups() if match else (text,)


@lru_cache(maxsize=16384)
def part_of_speech(text: str) -> str:
    """`n` for `piano.n.01`, and nothing for a text without a sense."""
    match = _SENSE.fullmatch(text)
    return match[2][0] if match else ""


def _condition(
    pointer: str, name: str, arguments: list[str], boxes: list[str], spans: list[list[int]]
) -> Condition:
    return Condition(pointer, name, tuple(arguments), tuple(boxes), _spans(spans))


def _spans(spans: list[list[int]]) -> Spans:
    return tuple((start, end) for start, end in spans)


def unused_terms(sort: str, taken: Container[str], start: int = 1) -> Iterator[str]:
    """New variables of a sort, or with `b` new labels."""
    return (term for number in count(start) if (term := f"{sort}{number}") not in taken)


def concept(pointer: str, variable: str, term: str) -> Condition:
    return Condition(pointer, CONCEPT, (variable, term))


def relates_variables(condition: Condition) -> bool:
    """Whether it has two variables, as `Agent(e1,x1)` has."""
    return len(condition.variables) == len(condition.arguments) == 2


def gives_constant(condition: Condition) -> bool:
    """Whether it has a variable and a constant, as `Name(x1,"tom")` has."""
    terms = condition.arguments
    return len(terms) == 2 and is_variable(terms[0]) and is_constant(terms[1])
