"""An order of a graph's vertices that depends on the graph alone, not on how it was stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any


def canonical_order(
    labels: Sequence[Any], edges: Iterable[tuple[int, int, str]], count: int | None = None
) -> list[int]:
    """Sort the first `count` vertices by label, then by ever wider neighbourhoods.

    This is colour refinement. Vertices that it cannot tell apart are interchangeable (outside
    highly regular graphs, which grammars do not build), so one is picked and refining goes on.
    """
    count = len(labels) if count is None else count
    neighbours: list[list[tuple[str, bool, int]]] = [[] for _ in labels]
    for source, target, label in edges:
        neighbours[source].append((label, True, target))
        neighbours[target].append((label, False, source))

    colours = _ranks(labels)
    while len(set(colours[:count])) < count:
        sizes = Counter(colours)
        refined = _ranks(
            [
                (colour, tuple(sorted([(label, out, colours[v]) for label, out, v in around])))
                if sizes[colour] > 1
                else (colour, ())
                for colour, around in zip(colours, neighbours, strict=True)
            ]
        )
        if refined == colours:
            tied = min(colour for colour in colours[:count] if sizes[colour] > 1)
            chosen = colours.index(tied)
            refined = _ranks([(colour, v != chosen) for v, colour in enumerate(colours)])
        colours = refined
    return sorted(range(count), key=colours.__getitem__)


def _ranks(values: Sequence[Any]) -> list[int]:
    rank = {value: position for position, value in enumerate(sorted(set(values)))}
    return [rank[value] for value in values]
