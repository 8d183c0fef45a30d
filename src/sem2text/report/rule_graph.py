"""The graph of rules as SVG, in rows from the corpus files down to the report."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from sem2text.explain.layout import Rows, centres
from sem2text.explain.rendering import render

_Edge = tuple[str, str]

_LETTER, _PADDING, _GAP = 7.25, 8, 14  # in pixels, for a monospace font of 12
_HEIGHT, _PITCH, _MARGIN = 24, 58, 12
_SWEEPS = 6


def draw_rules(follows: Mapping[str, Sequence[str]]) -> str:
    """The SVG. `follows` has the rules whose outputs each rule reads."""
    edges, returns = essential_edges(follows)
    depths = _depths(list(follows), edges)
    # An edge that passes a row has a node of its own there, so that it crosses no rule.
    names, levels = list(follows), [depths[name] for name in follows]
    paths = []
    for first, last in [*edges, *((last, first) for first, last in returns)]:
        passed = range(depths[first] + 1, depths[last])
        between = range(len(levels), len(levels) + len(passed))
        paths.append([names.index(first), *between, names.index(last)])
        levels += passed
    sizes = [round(len(name) * _LETTER) + 2 * _PADDING for name in names]
    widths = [size + _GAP for size in sizes] + [_GAP] * (len(levels) - len(names))
    xs = centres(_arranged(levels, [link for path in paths for link in pairwise(path)]), widths)
    points = [(xs[node], _MARGIN + level * _PITCH) for node, level in enumerate(levels)]

    return render(
        "report/rules.svg",
        width=max(xs[node] + widths[node] // 2 for node in xs) + 1,
        height=max(levels) * _PITCH + _HEIGHT + 2 * _MARGIN,
        lines=[
            (_curve([points[n] for n in path]), i >= len(edges)) for i, path in enumerate(paths)
        ],
        boxes=[(name, sizes[node], _HEIGHT, *points[node]) for node, name in enumerate(names)],
    )


def essential_edges(follows: Mapping[str, Sequence[str]]) -> tuple[list[_Edge], list[_Edge]]:
    """The edges that no longer path implies, and apart from them those that close a cycle.

    Rules can form a cycle though jobs cannot: a trained model writes data to train another.
    """
    above: dict[str, set[str]] = {}
    edges: list[_Edge] = []
    returns: list[_Edge] = []

    def visit(rule: str, below: tuple[str, ...]) -> None:
        earlier = [other for other in follows[rule] if other not in (*below, rule)]
        returns.extend((other, rule) for other in follows[rule] if other in below)
        for other in earlier:
            if other not in above:
                visit(other, (*below, rule))
        implied = {name for other in earlier for name in above[other]}
        edges.extend((other, rule) for other in earlier if other not in implied)
        above[rule] = implied.union(earlier)

    for rule in sorted(follows, key=lambda rule: any(rule in each for each in follows.values())):
        if rule not in above:
            visit(rule, ())
    return edges, returns


def _depths(rules: Sequence[str], edges: Sequence[_Edge]) -> dict[str, int]:
    """Each rule just above the first that needs it. An edge is listed after those above it."""
    heights = dict.fromkeys(rules, 0)
    for first, last in reversed(edges):
        heights[first] = max(heights[first], heights[last] + 1)
    return {rule: max(heights.values()) - height for rule, height in heights.items()}


def _arranged(levels: Sequence[int], links: Sequence[tuple[int, int]]) -> Rows:
    """Each row in the order of its nodes' neighbours, by turns those above and those below."""
    rows = [[n for n, at in enumerate(levels) if at == level] for level in range(max(levels) + 1)]
    above = [[first for first, last in links if last == node] for node in range(len(levels))]
    below = [[last for first, last in links if first == node] for node in range(len(levels))]
    places = {node: i / len(row) for row in rows for i, node in enumerate(row)}
    for sweep in range(_SWEEPS):
        for row in rows if sweep % 2 else reversed(rows):
            neighbours = above if sweep % 2 else below
            wanted = {n: fmean(places[other] for other in neighbours[n] or [n]) for n in row}
            row.sort(key=wanted.__getitem__)
            places |= {node: (i + 0.5) / len(row) for i, node in enumerate(row)}
    parents = {
        n: sorted(up, key=places.__getitem__)[len(up) // 2] for n, up in enumerate(above) if up
    }
    return Rows(rows, parents)


def _curve(points: Sequence[tuple[int, int]]) -> str:
    x, y = points[0]
    path = f"M{x} {y}"
    for (x, y), (next_x, next_y) in pairwise(points):
        middle = (y + _HEIGHT + next_y) // 2
        path += f"V{y + _HEIGHT}C{x} {middle} {next_x} {middle} {next_x} {next_y}"
    return path
