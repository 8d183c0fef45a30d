"""The Counting baseline of appendix A: how often one condition came before another."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from sem2text.baselines.liu.ordering.nodes import Node, Orderer, Words, is_lexical, training_boxes
from sem2text.baselines.liu.ordering.settings import Counting
from sem2text.hardware import describe_hardware
from sem2text.io import StrPath, atomic, read_json, write_json
from sem2text.model_folder import read_description, write_description, write_record

Pair = tuple[Words, Words, str]  # the keys of the earlier node and the later one, and their type

_COUNTS = "counts.json"
_UNRELATED = "None"  # the type of two nodes that share no term
_UNDESCRIBED = {"lemmas": True, "unrelated_pairs": False, "net_counts": False}  # older folders


@dataclass
class CountingOrderer(Orderer):
    counts: Mapping[Pair, int]
    settings: Counting

    @classmethod
    def count(cls, ordered: Iterable[Sequence[Node]], settings: Counting) -> "CountingOrderer":
        counts: Counter[Pair] = Counter()
        for nodes in ordered:
            keys = _keys(nodes, settings)
            related = [
                (keys[i], keys[j], _overlap_type(nodes[i], nodes[j]))
                for i, j in _overlapping(nodes)
            ]
            counts.update(related)
            if settings.unrelated_pairs:  # all pairs, key by key, less the related ones
                earlier: Counter[Words] = Counter()
                for key in keys:
                    counts.update({(other, key, _UNRELATED): n for other, n in earlier.items()})
                    earlier[key] += 1
                counts.subtract((first, second, _UNRELATED) for first, second, _ in related)
        return cls(+counts, settings)

    @classmethod
    def load(cls, folder: Path) -> "CountingOrderer":
        rows = read_json(folder / _COUNTS)
        settings = Counting(**read_description(folder).get("model", _UNDESCRIBED))
        return cls({(tuple(a), tuple(b), overlap): int(n) for a, b, overlap, n in rows}, settings)

    def save(self, folder: Path) -> None:
        write_description(folder, orderer="counting", input="drs", model=self.settings)
        write_json(folder / _COUNTS, sorted((*pair, n) for pair, n in self.counts.items()), None)

    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        return [self._greedy_order(nodes) for nodes in boxes]

    def _greedy_order(self, nodes: Sequence[Node]) -> list[int]:
        """Algorithm 1, with the scores of equation 17 kept up to date. A tie goes to the first.

        Nodes of one key share a score, as if no two were related. Each adds a correction to it.
        """
        keys = _keys(nodes, self.settings)
        sizes = Counter(keys if self.settings.unrelated_pairs else ())
        shared = Counter(
            {a: sum(n * self._gain(a, b, _UNRELATED) for b, n in sizes.items()) for a in sizes}
        )
        own = {i: -self._gain(key, key, _UNRELATED) for i, key in enumerate(keys)}
        preceded_by: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for pair in _overlapping(nodes):
            for i, j in pair, pair[::-1]:
                types = _overlap_type(nodes[i], nodes[j]), _overlap_type(nodes[j], nodes[i])
                gain = self._gain(keys[i], keys[j], *types)
                gain -= self._gain(keys[i], keys[j], _UNRELATED)
                own[i] += gain
                preceded_by[j].append((i, gain))
        # A placed node stops counting for the others. As printed, it then counts against them.
        loss = 1 if self.settings.net_counts else 2
        order = []
        while own:
            best = max(own, key=lambda i: own[i] + shared[keys[i]])
            del own[best]
            order.append(best)
            for key in shared:
                shared[key] -= loss * self._gain(key, keys[best], _UNRELATED)
            for other, gain in preceded_by[best]:
                if other in own:
                    own[other] -= loss * gain
        return order

    def _gain(self, first: Words, second: Words, overlap: str, reverse: str = _UNRELATED) -> int:
        """What putting `first` first is worth. `reverse` is the type of the opposite order."""
        against = self.counts.get((second, first, reverse), 0) if self.settings.net_counts else 0
        return self.counts.get((first, second, overlap), 0) - against


def train(
    train: StrPath, folder: StrPath, model: Mapping[str, bool] | None = None, **_for_networks: Any
) -> None:
    started = time.monotonic()
    ordered = ([box.nodes[i] for i in box.stored_order] for box in training_boxes(train))
    orderer = CountingOrderer.count(ordered, Counting(**model or {}))
    minutes = round((time.monotonic() - started) / 60, 1)
    with atomic(folder) as draft:
        orderer.save(draft)
        record = {"train_minutes": minutes, "hardware": describe_hardware(), "parameters": 0}
        write_record(draft, record)


def _keys(nodes: Sequence[Node], settings: Counting) -> list[Words]:
    return [tuple(w for w in node.words if settings.lemmas or not is_lexical(w)) for node in nodes]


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


def _overlapping(nodes: Sequence[Node]) -> Iterator[tuple[int, int]]:
    """Each pair of nodes that share a term, once, with the lower number first."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        for term in node.scope.union(node.arguments):
            holders[term].append(number)
    yield from {pair for numbers in holders.values() for pair in combinations(numbers, 2)}
