"""Boxes as graphs of numbered words, made once, and batches of them as tensors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import permutations, zip_longest
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sem2text.baselines.liu.ordering.nodes import Node, Words, is_lexical
from sem2text.baselines.liu.ordering.settings import Edges
from sem2text.devices import send

# A label's place here is its row in a saved model.
EDGE_LABELS = ("a0", "a1", "Related", "Equal", "a0-of", "a1-of", "Related-of", "Any")
_NUMBERS = {label: number for number, label in enumerate(EDGE_LABELS)}
UNKNOWN = 0  # of words

Numbers = NDArray[np.int64]


def build_edges(nodes: Sequence[Node], kind: Edges) -> NDArray[np.int32]:
    """Algorithm 2, or a graph compared with it: sorted rows of source, target and label."""
    if kind == "FullEdges":
        return _all_pairs(len(nodes))
    edges = [] if kind == "NoEdges" else list(_forward_edges(nodes))
    if kind == "BiGraph":
        edges += [(end, start, f"{label}-of") for start, end, label in edges if label != "Equal"]
    rows = sorted((start, end, _NUMBERS[label]) for start, end, label in edges)
    return np.array(rows, np.int32).reshape(-1, 3)


def _forward_edges(nodes: Sequence[Node]) -> Iterator[tuple[int, int, str]]:
    constants: dict[str, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        if node.kind == "constant" and node.variables:
            constants[node.variables[0]].append(number)
    for number, node in enumerate(nodes):
        links = [(term, "Related") for term in node.scope]
        if node.kind == "thematic":
            links += zip(node.variables, ("a0", "a1"), strict=False)
        for term, label in links:
            yield from ((number, end, label) for end in constants.get(term, ()))
    for numbers in constants.values():
        yield from ((start, end, "Equal") for start, end in permutations(numbers, 2))


@lru_cache(maxsize=64)  # boxes of one size share one array
def _all_pairs(size: int) -> NDArray[np.int32]:
    starts, ends = np.nonzero(~np.eye(size, dtype=bool))
    return np.stack([starts, ends, np.full_like(starts, _NUMBERS["Any"])], 1).astype(np.int32)


class Vocabulary:
    """The words that the network has an embedding for."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._ids = {word: number for number, word in enumerate(words, UNKNOWN + 1)}

    @classmethod
    def count(cls, boxes: Iterable[Sequence[Node]], min_count: int) -> "Vocabulary":
        counts = Counter(word for nodes in boxes for node in nodes for word in node.words)
        return cls(sorted(word for word, count in counts.items() if count >= min_count))

    def __len__(self) -> int:
        return len(self.words) + 1

    def encode(self, words: Words) -> tuple[int, ...]:
        return tuple(self._ids.get(word, UNKNOWN) for word in words)

    def encode_hidden(self, words: Words) -> tuple[int, ...]:
        """Encode as if the node's lemmas and names had never been seen."""
        return tuple(UNKNOWN if is_lexical(w) else self._ids.get(w, UNKNOWN) for w in words)


class Batch(NamedTuple):
    """Several boxes, whose nodes are numbered in one run, box after box."""

    phrases: Tensor  # [phrases, words]: the word ids of each distinct node
    phrase_lengths: Tensor  # [phrases], on the CPU, where torch wants them
    nodes: Tensor  # [nodes]: the phrase of each
    owners: Tensor  # [nodes]: the box of each
    sizes: Tensor  # [boxes]
    edges: Tensor  # [3, edges]: source, target, label


class EncodedBoxes:
    def __init__(self, boxes: Sequence[Sequence[Node]], vocabulary: Vocabulary, edges: Edges):
        phrases: dict[tuple[int, ...], int] = {}

        @cache
        def shown_and_hidden(words: Words) -> list[int]:
            both = vocabulary.encode(words), vocabulary.encode_hidden(words)
            return [phrases.setdefault(ids, len(phrases)) for ids in both]

        self._nodes = [np.array([shown_and_hidden(n.words) for n in nodes]) for nodes in boxes]
        self._edges = [build_edges(nodes, edges) for nodes in boxes]
        self._phrases = np.array(list(zip_longest(*phrases, fillvalue=UNKNOWN))).T
        self._phrase_lengths = np.array(list(map(len, phrases)))
        self.sizes = np.array(list(map(len, self._nodes)), np.int64)
        self.edge_counts = np.array(list(map(len, self._edges)), np.int64)

    def batch(
        self, boxes: Numbers, device: torch.device, hidden: NDArray[np.bool_] | bool = False
    ) -> Batch:
        """Collate these boxes. The lemmas and names of `hidden` nodes look unknown."""
        sizes = self.sizes[boxes]
        shown, unknown = np.concatenate([self._nodes[i] for i in boxes]).T
        distinct, nodes = np.unique(np.where(hidden, unknown, shown), return_inverse=True)
        edges = np.concatenate([self._edges[i] for i in boxes]).T.astype(np.int64, order="C")
        edges[:2] += (sizes.cumsum() - sizes).repeat(self.edge_counts[boxes])
        owners = np.arange(len(boxes)).repeat(sizes)
        return Batch(
            send(self._phrases[distinct], device),
            torch.as_tensor(self._phrase_lengths[distinct]),
            *(send(array, device) for array in (nodes, owners, sizes, edges)),
        )


def split_by_cost(boxes: Numbers, costs: Numbers, budget: float) -> Iterator[Numbers]:
    """Runs of boxes that each keep within the budget, unless a single box is over it."""
    start = spent = 0
    for i, cost in enumerate(costs.tolist()):
        if i > start and spent + cost > budget:
            yield boxes[start:i]
            start, spent = i, 0
        spent += cost
    yield boxes[start:]
