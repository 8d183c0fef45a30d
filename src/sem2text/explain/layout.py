"""Places for the nodes of a graph, in rows by their distance from a root.

Direction is ignored, so an edge joins nodes of one row or of neighbouring rows. It can then be
drawn in the gap between two rows, where it crosses no node.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Rows(NamedTuple):
    rows: list[list[int]]  # each from left to right
    parents: dict[int, int]  # the neighbour above, through which a node was reached


def in_rows(order: Sequence[int], edges: Iterable[tuple[int, int]], top: int | None) -> Rows:
    """Siblings keep `order`. Each part that is not connected to `top` gets a root of its own."""
    rank = {node: i for i, node in enumerate(order)}
    neighbours: dict[int, list[int]] = {node: [] for node in order}
    for source, target in edges:
        neighbours[source].append(target)
        neighbours[target].append(source)
    rows: list[list[int]] = []
    parents: dict[int, int] = {}
    depths: dict[int, int] = {}
    for root in order if top is None else [top, *order]:
        if root in depths:
            continue
        depths[root] = 0
        reached = [root]
        for node in reached:
            if depths[node] == len(rows):
                rows.append([])
            rows[depths[node]].append(node)
            for other in sorted(neighbours[node], key=rank.__getitem__):
                if other not in depths:
                    depths[other], parents[other] = depths[node] + 1, node
                    reached.append(other)
    return Rows(rows, parents)


def centres(arranged: Rows, widths: Sequence[int]) -> dict[int, int]:
    """Each node as near below its parent as its row allows. The leftmost one starts at 0."""
    placed: dict[int, int] = {}
    for row in arranged.rows:
        packed, used = [], 0
        for node in row:
            packed.append(used + widths[node] // 2)
            used += widths[node]
        wanted = [placed[arranged.parents[n]] if n in arranged.parents else 0 for n in row]
        shifts = _never_falling([want - at for want, at in zip(wanted, packed, strict=True)])
        placed |= {node: at + shift for node, at, shift in zip(row, packed, shifts, strict=True)}
    left = min(centre - widths[node] // 2 for node, centre in placed.items())
    return {node: centre - left for node, centre in placed.items()}


def _never_falling(values: list[int]) -> list[int]:
    """The nearest such sequence by least squares, found by pooling adjacent violators."""
    pools: list[tuple[int, int]] = []  # sum and count
    for value in values:
        total, count = value, 1
        while pools and pools[-1][0] * count > total * pools[-1][1]:
            earlier_total, earlier_count = pools.pop()
            total, count = total + earlier_total, count + earlier_count
        pools.append((total, count))
    return [total // count for total, count in pools for _ in range(count)]
