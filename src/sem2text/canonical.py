"""An order of a graph's vertices that depends on the graph alone, not on how it was stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    neighbours: list[list[tuple[str, bool, int]]] = [[] for _ in labels]
    for source, target, label in edges:
        neighbours[source].append((label, True, target))
        neighbours[target].append((label, False, source))

    def surroundings(vertex: int) -> tuple[Any, ...]:
        return tuple(sorted([(label, out, cells[v].start) for label, out, v in neighbours[vertex]]))

    cells = [_Cell(0, set(range(len(labels))))] * len(labels)
    groups: dict[Any, set[int]] = defaultdict(set)
    for vertex, label in enumerate(labels):
        groups[label].add(vertex)
    if groups:
        _split(cells[0], [groups[label] for label in sorted(groups)], cells)
    touched = set(range(len(labels)))
    while len(set(cells[:count])) < count:
        # Only a vertex whose neighbour changed cells can differ from the rest of its own cell.
        suspects: dict[_Cell, set[int]] = defaultdict(set)
        for vertex in touched:
            if len(cells[vertex].members) > 1:
                suspects[cells[vertex]].add(vertex)
        splits = []
        for cell, vertices in suspects.items():
            groups = defaultdict(set)
            if rest := cell.members - vertices:
                groups[surroundings(next(iter(rest)))] = rest
            for vertex in vertices:
                groups[surroundings(vertex)].add(vertex)
            if len(groups) > 1:
                splits.append((cell, [groups[key] for key in sorted(groups)]))
        if not splits:
            tied = min((c for c in cells[:count] if len(c.members) > 1), key=lambda c: c.start)
            chosen = {min(tied.members)}
            splits.append((tied, [chosen, tied.members - chosen]))
        moved = [vertex for cell, parts in splits for vertex in _split(cell, parts, cells)]
        touched = {v for vertex in moved for _, _, v in neighbours[vertex]}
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
