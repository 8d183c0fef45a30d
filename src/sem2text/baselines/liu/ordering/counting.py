"""The Counting baseline of appendix A: how often one condition came before another."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

from sem2text.baselines.liu.ordering.nodes import Node, Orderer, Words, training_boxes
from sem2text.hardware import describe_hardware
from sem2text.io import StrPath, atomic, read_json, write_json
from sem2text.model_folder import write_description, write_record

Pair = tuple[Words, Words, str]  # the earlier node, the later one, and their type

_COUNTS = "counts.json"


class CountingOrderer(Orderer):
    def __init__(self, counts: Mapping[Pair, int]) -> None:
        self.counts = counts

    @classmethod
    def count(cls, ordered_boxes: Iterable[Sequence[Node]]) -> "CountingOrderer":
        return cls(
            Counter(
                _pair(nodes[i], nodes[j]) for nodes in ordered_boxes for i, j in _overlapping(nodes)
            )
        )

    @classmethod
    def load(cls, folder: Path) -> "CountingOrderer":
        rows = read_json(folder / _COUNTS)
        return cls({(tuple(a), tuple(b), overlap): int(n) for a, b, overlap, n in rows})

    def save(self, folder: Path) -> None:
        write_description(folder, orderer="counting", input="drs")
        write_json(folder / _COUNTS, sorted((*pair, n) for pair, n in self.counts.items()), None)

    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        return [self._greedy_order(nodes) for nodes in boxes]

    def _greedy_order(self, nodes: Sequence[Node]) -> list[int]:
        """Algorithm 1, with the scores of equation 17 kept up to date. A tie goes to the first."""
        partial = dict.fromkeys(range(len(nodes)), 0)
        preceded_by: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for i, j in _overlapping(nodes):
            for first, second in (i, j), (j, i):
                count = self.counts.get(_pair(nodes[first], nodes[second]), 0)
                partial[first] += count
                preceded_by[second].append((first, count))
        order = []
        while partial:
            best = max(partial, key=partial.__getitem__)
            del partial[best]
            order.append(best)
            for other, count in preceded_by[best]:
                if other in partial:
                    partial[other] -= 2 * count  # it counted for `other`, and now counts against
        return order


def train(train: StrPath, folder: StrPath) -> None:
    started = time.monotonic()
    boxes = training_boxes(train)
    orderer = CountingOrderer.count([box.nodes[i] for i in box.stored_order] for box in boxes)
    minutes = round((time.monotonic() - started) / 60, 1)
    with atomic(folder) as draft:
        orderer.save(draft)
        record = {"train_minutes": minutes, "hardware": describe_hardware(), "parameters": 0}
        write_record(draft, record)


def _overlap_type(first: Node, second: Node) -> str:
    """The type that appendix A.1 gives to two conditions which share a term."""
    if first.kind == second.kind == "complex":
        return "intersection"
    if "complex" in (first.kind, second.kind):
        scope = first.scope | second.scope
        simple = second if first.kind == "complex" else first
        return str(sum(term in scope for term in simple.arguments))
    return ",".join(
        f"a{i}>a{j}"
        for i, term in enumerate(first.arguments)
        for j, other in enumerate(second.arguments)
        if term == other
    )


def _pair(first: Node, second: Node) -> Pair:
    return first.words, second.words, _overlap_type(first, second)


def _overlapping(nodes: Sequence[Node]) -> Iterator[tuple[int, int]]:
    """Each pair of nodes that share a term, once, with the lower number first."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        for term in node.scope.union(node.arguments):
            holders[term].append(number)
    yield from {pair for numbers in holders.values() for pair in combinations(numbers, 2)}
