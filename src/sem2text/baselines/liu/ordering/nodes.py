"""A box's conditions as the nodes of section 2.4, in an order that the meaning alone decides."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import pyarrow.parquet as pq

from sem2text.baselines.liu.ordering.settings import Search
from sem2text.drs.arranging import Orders, canonical_orders, reorder
from sem2text.drs.dialects import with_usual_names
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    constant,
    constant_text,
    is_constant,
    is_variable,
    split_sense,
)
from sem2text.errors import InputError
from sem2text.io import StrPath

_MAX_INNER_WORDS = 8

Words = tuple[str, ...]


class Node(NamedTuple):
    """A condition. A model reads its `words`, and of its terms only which are the same."""

    kind: Literal["thematic", "constant", "complex"]
    words: Words
    arguments: tuple[str, ...]
    scope: frozenset[str]  # a complex node's V, less the terms that no other node of the box has

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(filter(is_variable, self.arguments))


class BoxNodes(NamedTuple):
    label: str
    nodes: Sequence[Node]
    positions: Sequence[int]  # where each node's condition stands in the box

    @property
    def stored_order(self) -> list[int]:
        """The numbers of the nodes in the order of the box, which is what a model learns."""
        return sorted(range(len(self.nodes)), key=self.positions.__getitem__)


def canonical_boxes(drs: DRS, context: bool = False) -> tuple[list[BoxNodes], Orders]:
    """The boxes that a model orders, and the canonical orders, which the other boxes keep."""
    drs = with_usual_names(drs)
    orders = canonical_orders(drs)
    arranged = reorder(drs, orders)
    scopes = _shared_scopes(arranged)
    boxes = [
        BoxNodes(label, list(map(_node, box.conditions, scopes[label])), orders[label])
        for label, box in arranged.walk()
        if box.conditions and not box.segments
    ]
    if context:
        extra = _context_words(arranged)
        boxes = [b._replace(nodes=list(map(_extended, b.nodes, extra[b.label]))) for b in boxes]
    return boxes, orders


def is_lexical(word: str) -> bool:
    """Whether it is a lemma, name or other constant, and not a sense or a condition's name."""
    return word.startswith('"')


def _node(condition: Condition, scope: set[str]) -> Node:
    words = [condition.name]
    for term in filter(is_constant, condition.arguments):
        text = constant_text(term)
        lemma, *sense = split_sense(text) if condition.name == CONCEPT else (text,)
        words += [constant(lemma), *sense]
    if condition.boxes:
        return Node("complex", tuple(words), condition.arguments, frozenset(scope))
    places = [i for i, term in enumerate(condition.arguments) if is_variable(term)]
    if len(places) > 1:
        return Node("thematic", tuple(words), condition.arguments, frozenset())
    words += [f"<a{place}>" for place in places if place]
    return Node("constant", tuple(words), condition.arguments, frozenset())


def _extended(node: Node, words: Words) -> Node:
    return node._replace(words=node.words + words)


def _context_words(drs: DRS) -> dict[str, list[tuple[str, ...]]]:
    """For each condition of each box: what holds the box, its outline, and those that it holds.

    The paper's nodes have no such words. Without them, the outer boxes of "Nobody slept" and
    "Tom did not sleep" look the same.
    """
    declared: dict[str, set[str]] = defaultdict(set)
    for referent in drs.referents:
        declared[referent.variable].add(referent.pointer)
    bound = {r.variable for r in drs.referents if r.pointer in drs.boxes}

    def origin(term: str, label: str) -> str:
        if term not in declared:
            return "constant"
        return "local" if label in declared[term] else "outer" if term in bound else "presupposed"

    def outline(condition: Condition, label: str) -> str:
        return f"{condition.name}({' '.join(origin(t, label) for t in condition.arguments)})"

    outlines = {label: [outline(c, label) for c in box.conditions] for label, box in drs.walk()}
    holders = {drs.top: "<top>"}
    words: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for label, box in drs.walk():
        holders |= dict.fromkeys(box.segments, "<segment>")
        for condition, own in zip(box.conditions, outlines[label], strict=True):
            holders |= {held: f"<{condition.name} {k}>" for k, held in enumerate(condition.boxes)}
            inner = sorted({word for held in condition.boxes for word in outlines[held]})
            words[label].append((*inner[:_MAX_INNER_WORDS], own, holders[label]))
    return words


def _shared_scopes(drs: DRS) -> dict[str, list[set[str]]]:
    """For each condition, its terms at any depth that another condition of its box has too.

    Whole scopes would take quadratic room in a deep DRS. Here the largest scope of a box is never
    read through or copied, so a term is handled only when the set that holds it at least doubles.
    """
    inside: dict[str, set[str]] = {}
    result = {}
    for label, box in reversed(list(drs.walk())):
        scopes = [_merge([set(c.arguments), *map(inside.pop, c.boxes)]) for c in box.conditions]
        largest = max(scopes, key=len, default=set())
        counts = Counter(term for scope in scopes if scope is not largest for term in scope)
        shared = {term for term, count in counts.items() if count > 1 or term in largest}
        result[label] = [scope & shared for scope in scopes]
        inside[label] = _merge([set(), *scopes, *map(inside.pop, box.segments)])
    return result


def _merge(sets: Iterable[set[str]]) -> set[str]:
    """The union, made in the largest of the sets."""
    *smaller, largest = sorted(sets, key=len)
    largest.update(*smaller)
    return largest


def stored_drss(examples: StrPath) -> list[str]:
    """The JSON of each example that has a DRS."""
    return list(pq.read_table(examples, columns=["drs"])["drs"].drop_null().to_pylist())


def training_boxes(examples: StrPath, context: bool = False) -> list[BoxNodes]:
    """The boxes that have an order to learn."""
    drss = map(DRS.from_json, stored_drss(examples))
    boxes = [box for drs in drss for box in canonical_boxes(drs, context)[0] if len(box.nodes) > 1]
    if not boxes:
        raise InputError(f"{examples}: no box has two conditions, so there is no order to learn")
    return boxes


class Orderer(ABC):
    """What every ordering model does with DRSs."""

    context = False  # whether the model's nodes have words for their surroundings

    def orders(self, drss: Iterable[DRS], beam: int = Search.beam) -> list[Orders]:
        """Each DRS's orders for `arranging.reorder`, whatever order and names it came in."""
        prepared = [canonical_boxes(drs, self.context) for drs in drss]
        chosen = iter(self.order_nodes([box.nodes for boxes, _ in prepared for box in boxes], beam))
        return [
            {**canonical, **{box.label: [box.positions[i] for i in next(chosen)] for box in boxes}}
            for boxes, canonical in prepared
        ]

    @abstractmethod
    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        """For each box, the numbers of its nodes from first to last."""
