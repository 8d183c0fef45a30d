"""Boxes as arrays, made once, and batches of them as tensors."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sem2text.baselines.liu.ordering.graph import build_edges
from sem2text.baselines.liu.ordering.nodes import Node, Words
from sem2text.baselines.liu.ordering.settings import Edges
from sem2text.baselines.liu.ordering.vocabulary import UNKNOWN, Vocabulary
from sem2text.devices import send

Numbers = NDArray[np.int64]


class Batch(NamedTuple):
    """The nodes of all boxes are numbered in one run, box after box."""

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
        """`hidden` says of each node whether its lemmas and names are to look unknown."""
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
