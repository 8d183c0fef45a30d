"""An MRS, DMRS or EDS graph as SVG.

Each edge lands on top of its lower node, in a slot as wide as its label, so labels never collide.
"""

from collections import defaultdict
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from sem2text.explain.layout import Rows, centres, in_rows
from sem2text.explain.links import Links, mark_text
from sem2text.explain.markup import Html, tag, visible
from sem2text.mrs.graph import Graph

# What is written on the nodes and edges of a graph, and how much room it takes.

MAX_LABEL = 40  # characters; the tooltip has the rest

_FONT_SIZES = {"predicate": 13, "detail": 11, "mark": 11, "role": 10}  # as in page.css
_CHARACTER_WIDTH = 0.61  # of the font size, in the widest of the usual monospace fonts
_UNMARKED = frozenset({"-", "bool", "indicative", "prop", "std", "untensed"})


class Line(NamedTuple):
    text: str
    kind: str

    @property
    def width(self) -> int:
        columns = sum(1 + (east_asian_width(character) in "WF") for character in self.text)
        return ceil(columns * _FONT_SIZES[self.kind] * _CHARACTER_WIDTH)


class Arrow(NamedTuple):
    source: int
    target: int
    label: Line
    kind: str


def arrows_of(graph: Graph) -> list[Arrow]:
    def role(name: str) -> str:
        return "BV" if graph.formalism == "eds" and name == "RSTR" else name

    return [
        Arrow(source, target, _line(role(name) + (post and f"/{post}"), "role"), "edge")
        for source, target, name, post in graph.edges
    ] + [
        Arrow(source, target, _line(relation, "role"), "edge icon")
        for source, target, relation in graph.icons or ()
        if target is not None
    ]


def node_lines(graph: Graph, position: int, marks: list[str]) -> list[Line]:
    """Properties are shown only where their value tells something."""
    node = graph.nodes[position]
    details = [node.id, *["TOP"] * (position == graph.top)]
    details += [
        name.lower() if value == "+" else value
        for name, value in node.properties
        if value not in _UNMARKED and name != "IND"
    ]
    return [
        _line(node_name(graph, position), "predicate"),
        _line(" ".join(details), "detail"),
        *(_line(mark_text(mark), "mark") for mark in marks),
    ]


def node_name(graph: Graph, position: int) -> str:
    node = graph.nodes[position]
    return node.predicate if node.constant is None else f'{node.predicate}("{node.constant}")'


def tooltip(graph: Graph, position: int) -> str:
    node = graph.nodes[position]
    lines = [f"{node.id}: {node_name(graph, position)}", *map(" ".join, node.properties)]
    return "\n".join(lines + [f"unexpressed {role}" for role in node.unexpressed])


def _line(text: str, kind: str) -> Line:
    text = visible(text)
    return Line(text if len(text) <= MAX_LABEL else text[: MAX_LABEL - 1] + "…", kind)


# An MRS, DMRS or EDS graph as SVG.
# Each edge lands on top of its lower node, in a slot as wide as its label, so labels never collide.

# In pixels.
_LINE = 15
_PADDING = 9
_SPACING = 14  # between the nodes of a row
_BEND = 32  # the curved start of an edge
_STEM = 26  # its straight end, which carries the label
_ARCH = 24  # between the two, over a row that has edges of its own
_SLOT = 10  # of an edge's end without a label


class _Frame(NamedTuple):
    centre: int
    top: int
    width: int
    height: int


class _End(NamedTuple):
    """Where an arrow meets a node."""

    arrow: int
    is_target: bool
    other: int  # the node at the far end
    width: int


def draw_graph(graph: Graph, links: Links) -> Html:
    arrows = arrows_of(graph)
    marks = [links.marks(node.id, node.predicate) for node in graph.nodes]
    lines = [node_lines(graph, i, marks[i]) for i in range(len(graph.nodes))]
    order = sorted(range(len(lines)), key=lambda i: _place_in_text(graph, links, i))
    arranged = in_rows(order, [arrow[:2] for arrow in arrows], graph.top)
    above, below = _ends(arrows, arranged)
    widths = [
        max(2 * _PADDING + max(line.width for line in lines[i]), _room(above[i]), _room(below[i]))
        for i in range(len(lines))
    ]
    frames = _frames(arranged, widths, lines, above)
    points = _points(above, frames, on_top=True) | _points(below, frames, on_top=False)
    ends = [links.numbers(graph.nodes[end].id for end in arrow[:2]) for arrow in arrows]
    drawn = [_edge(a, points[i, False], points[i, True], ends[i]) for i, a in enumerate(arrows)]
    nodes = [
        links.node(
            "g",
            graph.nodes[i].id,
            "predication",
            marks[i],
            tag("title", tooltip(graph, i)),
            *_node(frame, lines[i]),
        )
        for i, frame in frames.items()
    ]
    return tag(
        "svg",
        *(line for line, _ in drawn),
        *(label for _, label in drawn),
        *nodes,
        width=max(frame.centre + frame.width // 2 for frame in frames.values()) + _SPACING,
        height=max(frame.top + frame.height for frame in frames.values()) + _PADDING,
        role="group",
        aria_label=f"{graph.formalism.upper()} graph",
    )


def _place_in_text(graph: Graph, links: Links, position: int) -> tuple[int, tuple[int, ...]]:
    node = graph.nodes[position]
    start = links.start(node.id)
    return -1 if start is None else start, node.span or ()


def _ends(arrows: list[Arrow], arranged: Rows) -> tuple[dict[int, list[_End]], ...]:
    """The ends on top of each node, and those beneath it. An edge within a row arches over it."""
    depth = {node: i for i, row in enumerate(arranged.rows) for node in row}
    above: dict[int, list[_End]] = defaultdict(list)
    below: dict[int, list[_End]] = defaultdict(list)
    for i, (source, target, label, _) in enumerate(arrows):
        lands_on_target = depth[target] >= depth[source]
        upper, lower = (source, target) if lands_on_target else (target, source)
        above[lower].append(_End(i, lands_on_target, upper, label.width + _SLOT))
        side = above if depth[upper] == depth[lower] else below
        side[upper].append(_End(i, not lands_on_target, lower, _SLOT))
    return above, below


def _room(ends: list[_End]) -> int:
    return sum(end.width for end in ends)


def _frames(
    arranged: Rows, widths: list[int], lines: list[list[Line]], above: dict[int, list[_End]]
) -> dict[int, _Frame]:
    centre = centres(arranged, [width + _SPACING for width in widths])
    frames: dict[int, _Frame] = {}
    top = _PADDING + _STEM * any(above[node] for node in arranged.rows[0])
    for row in arranged.rows:
        top += _ARCH * any(end.other not in frames for node in row for end in above[node])
        height = _LINE * max(len(lines[node]) for node in row) + _PADDING
        frames |= {node: _Frame(centre[node], top, widths[node], height) for node in row}
        top += height + _BEND + _STEM
    return frames


def _points(
    ends: dict[int, list[_End]], frames: dict[int, _Frame], *, on_top: bool
) -> dict[tuple[int, bool], tuple[int, int]]:
    points = {}
    for node, frame in frames.items():
        left = frame.centre - _room(ends[node]) // 2
        y = frame.top if on_top else frame.top + frame.height
        for end in sorted(ends[node], key=lambda end: frames[end.other].centre):
            points[end.arrow, end.is_target] = left + end.width // 2, y
            left += end.width
    return points


def _edge(
    arrow: Arrow, source: tuple[int, int], target: tuple[int, int], ends: str
) -> tuple[Html, Html]:
    """Its line with the arrowhead, and its label, which is drawn over all lines."""
    points_down = target[1] >= source[1]
    (far_x, far_y), (x, y) = (source, target) if points_down else (target, source)
    across = x - far_x
    if far_y == y:
        path = f"M{far_x} {y}v{-_STEM}c0 {-_ARCH} {across} {-_ARCH} {across} 0V{y}"
    else:
        path = f"M{far_x} {far_y}v7c0 {_BEND - 12} {across} 5 {across} {_BEND - 7}V{y}"
    head = f"M{target[0]} {target[1]}l-3.5 {-7 if points_down else 7}h7z"
    line = tag("path", d=path), tag("path", d=head, class_="head")
    return (
        tag("g", *line, class_=arrow.kind, data_ends=ends),
        tag("text", arrow.label.text, x=x, y=y - 12, class_="role", data_ends=ends),
    )


def _node(frame: _Frame, lines: list[Line]) -> list[Html]:
    left = frame.centre - frame.width // 2
    first = frame.top + (frame.height - _LINE * len(lines)) // 2 + 12
    return [
        tag("rect", x=left, y=frame.top, width=frame.width, height=frame.height, rx=6),
        *(
            tag("text", line.text, x=frame.centre, y=first + _LINE * i, class_=line.kind)
            for i, line in enumerate(lines)
        ),
    ]
