"""An order of a graph's vertices that depends on the graph alone, not on how it was stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any


@dataclass(eq=False, slots=True)
class _Cell:
    """Vertices that nothing has told apart so far, and where they start in the order."""

    start: int
    members: set[int]


def canonical_order(
    labels: Sequence[Any], edges: Iterable[tuple[int, int, str]], count: int | None = None
) -> list[int]:
    """Sort the first `count` vertices by label, then by ever wider neighbourhoods.

    This is colour refinement. Vertices that it cannot tell apart are interchangeable (outside
    highly regular graphs, which grammars do not build), so one is picked and refining goes on.
    """
    count = len(labels) if count is None else count
    order = sorted(range(count), key=labels.__getitem__)
    if all(labels[a] != labels[b] for a, b in pairwise(order)):
        return order
    # A neighbour counts by its edge's label, its direction and its cell, all in one number.
    edges, size = list(edges), len(labels)
    codes = {label: 2 * size * i for i, label in enumerate(sorted({edge[2] for edge in edges}))}
    neighbours: list[list[tuple[int, int]]] = [[] for _ in labels]
    for source, target, label in edges:
        neighbours[source].append((codes[label] + size, target))
        neighbours[target].append((codes[label], source))

    def surroundings(vertex: int) -> tuple[int, ...]:
        return tuple(sorted([code + cells[v].start for code, v in neighbours[vertex]]))

    def divided(suspects: dict[_Cell, set[int]]) -> Iterator[tuple[_Cell, list[set[int]]]]:
        for cell, vertices in suspects.items():
            groups: dict[tuple[int, ...], set[int]] = defaultdict(set)
            if rest := cell.members - vertices:
                groups[surroundings(next(iter(rest)))] = rest
            for vertex in vertices:
                groups[surroundings(vertex)].add(vertex)
            if len(groups) > 1:
                yield cell, [groups[key] for key in sorted(groups)]

    cells = [_Cell(0, set(range(len(labels))))] * len(labels)
    groups: dict[Any, set[int]] = defaultdict(set)
    for vertex, label in enumerate(labels):
        groups[label].add(vertex)
    _split(cells[0], [groups[label] for label in sorted(groups)], cells)
    touched = set(range(len(labels)))
    while len(set(cells[:count])) < count:
        # Only a vertex whose neighbour changed cells can differ from the rest of its own cell.
        suspects: dict[_Cell, set[int]] = defaultdict(set)
        for vertex in touched:
            if len(cells[vertex].members) > 1:
                suspects[cells[vertex]].add(vertex)
        own = {cell for cell in cells[:count] if len(cell.members) > 1}
        splits = list(divided({cell: suspects.pop(cell) for cell in own if cell in suspects}))
        # If that settles the order, the other vertices need no telling apart.
        if sum(len(parts) for _, parts in splits) < sum(len(cell.members) for cell in own):
            splits += divided(suspects)
        if not splits:
            tied = min(own, key=lambda cell: cell.start)
            chosen = {min(tied.members)}
            splits.append((tied, [chosen, tied.members - chosen]))
        moved = [vertex for cell, parts in splits for vertex in _split(cell, parts, cells)]
        touched = {v for vertex in moved for _, v in neighbours[vertex]}
    return sorted(range(count), key=lambda vertex: cells[vertex].start)


def _split(cell: _Cell, parts: list[set[int]], cells: list[_Cell]) -> list[int]:
    """Leave the largest part in the cell, move the others to new cells, and return those moved."""
    largest, start = max(parts, key=len), cell.start
    moved: list[int] = []
    for part in parts:
        if part is largest:
            cell.start, cell.members = start, part
        else:
            new = _Cell(start, part)
            for vertex in part:
                cells[vertex] = new
            moved += part
        start += len(part)
    return moved
