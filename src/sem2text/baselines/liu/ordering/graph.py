"""The edges between the nodes of a box: Algorithm 2, and the three graphs compared with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from sem2text.baselines.liu.ordering.nodes import Node
from sem2text.baselines.liu.ordering.settings import Edges

# A label's place here is its row in a saved model.
EDGE_LABELS = ("a0", "a1", "Related", "Equal", "a0-of", "a1-of", "Related-of", "Any")
_NUMBERS = {label: number for number, label in enumerate(EDGE_LABELS)}


def build_edges(nodes: Sequence[Node], kind: Edges) -> NDArray[np.int32]:
    """A row of source, target and label for each edge, sorted."""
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
