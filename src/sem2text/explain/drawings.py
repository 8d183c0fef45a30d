"""What drawings.html draws of an item: its boxes or its graph, and their links to its words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    condition_id,
    constant_text,
    is_constant,
)
from sem2text.explain.layout import Rows, centres, in_rows
from sem2text.explain.rendering import visible
from sem2text.generation import Generation, Span
from sem2text.mrs.graph import Graph

MARK_TEXTS = {"missing": "✕ missing", "repeated": "×2 repeated", "unknown": "? unknown"}

# A box that lies deeper is drawn below the others. Browsers flatten very deep markup, and the
# drawing would be too wide long before that.
_MAX_LEVELS = 10

_SIGNS = {
    "NOT": "¬", "NEGATION": "¬", "POS": "◇", "POSSIBILITY": "◇", "NEC": "□", "NECESSITY": "□",
    "IMP": "⇒", "DIS": "∨",
}  # fmt: skip

_MAX_LABEL = 40  # characters; the tooltip has the rest
_FONT_SIZES = {"predicate": 13, "detail": 11, "mark": 11, "role": 10}  # as in page.css
_CHARACTER_WIDTH = 0.61  # of the font size, in the widest of the usual monospace fonts
_UNMARKED = frozenset({"-", "bool", "indicative", "prop", "std", "untensed"})

# In pixels.
_LINE = 15
_PADDING = 9
_SPACING = 14  # between the nodes of a row
_BEND = 32  # the curved start of an edge
_STEM = 26  # its straight end, which carries the label
_ARCH = 24  # between the two, over a row that has edges of its own
_SLOT = 10  # of an edge's end without a label


class Links:
    """One item's alignment, as the templates look it up."""

    def __init__(self, result: Generation) -> None:
        self._result = result
        self._numbers: dict[str, int] = {}
        self._missing, self._repeated = set(result.missing), set(result.repeated)
        self._unknown = set(result.unknown)
        self._starts = {span.node: span.start for span in sorted(result.alignment, reverse=True)}

    def numbers(self, nodes: Iterable[str]) -> str:
        """What the page calls these nodes, so that no id of a user's reaches its script."""
        return " ".join(str(self._numbers.setdefault(node, len(self._numbers))) for node in nodes)

    def start(self, node: str) -> int | None:
        """Where the text first says it."""
        return self._starts.get(node)

    def repeats(self, nodes: Iterable[str]) -> bool:
        return not self._repeated.isdisjoint(nodes)

    def marks(self, node: str, *predicates: str) -> list[str]:
        applies = {
            "missing": node in self._missing,
            "repeated": node in self._repeated,
            "unknown": not self._unknown.isdisjoint(predicates),
        }
        return [mark for mark in MARK_TEXTS if applies[mark]]

    def pieces(self) -> Iterator[tuple[str, list[str]]]:
        """The text and its nodes, cut wherever a span starts or ends, since spans may overlap."""
        text = self._result.text
        starting = defaultdict(list)
        for span in self._result.alignment:
            starting[span.start].append(span)
        cuts = {0, len(text), *starting, *(span.end for span in self._result.alignment)}
        covering: list[Span] = []
        for start, end in pairwise(sorted(cuts)):
            covering = [span for span in covering + starting[start] if span.end > start]
            yield text[start:end], list(dict.fromkeys(span.node for span in covering))


class _Shown(NamedTuple):
    id: str
    sign: str
    name: str
    is_concept: bool
    arguments: str
    constants: list[str]


class Boxes:
    """A DRS, with what drawings.html needs to know of it."""

    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.referents = _referents_by_box(drs)
        levels = {drs.top: 0}
        for label, box in drs.walk():
            levels |= dict.fromkeys(box.children, levels[label] + 1)
        self.outermost = dict.fromkeys(b for b, _ in drs.walk() if levels[b] % _MAX_LEVELS == 0)

    @staticmethod
    def describe(condition: Condition) -> _Shown:
        name, arguments = condition.name, condition.arguments
        if is_concept := name == CONCEPT:
            name, arguments = constant_text(arguments[1]), arguments[:1]
        sign = _SIGNS.get(name, "") if condition.boxes else ""
        constants = [constant_text(term) for term in arguments if is_constant(term)]
        written = ", ".join(arguments)
        return _Shown(condition_id(condition), sign, name, is_concept, written, constants)


def presupposes(drs: DRS) -> bool:
    conditions = drs.conditions()
    pointers = {c.pointer for c in conditions} | {r.pointer for r in drs.referents}
    return not pointers <= drs.boxes.keys()


def _referents_by_box(drs: DRS) -> dict[str, list[tuple[str, str]]]:
    """Variables and their pointers. A presupposed one stands where it is described, or used."""
    homes: dict[tuple[str, str] | str, str] = {}
    for label, box in drs.walk():
        for condition in box.conditions:
            for variable in condition.variables:
                homes.setdefault((variable, condition.pointer), label)
                homes.setdefault(variable, label)
    referents = defaultdict(list)
    for variable, pointer in dict.fromkeys((r.variable, r.pointer) for r in drs.referents):
        home = homes.get((variable, pointer)) or homes.get(variable, drs.top)
        referents[pointer if pointer in drs.boxes else home].append((variable, pointer))
    return referents


class _Line(NamedTuple):
    text: str
    kind: str

    @property
    def width(self) -> int:
        columns = sum(1 + (east_asian_width(character) in "WF") for character in self.text)
        return ceil(columns * _FONT_SIZES[self.kind] * _CHARACTER_WIDTH)


class _Arrow(NamedTuple):
    source: int
    target: int
    label: _Line
    kind: str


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


class _Edge(NamedTuple):
    kind: str
    ends: str  # the page's numbers for its nodes
    path: str
    head: str
    label: str
    x: int
    y: int


class _Node(NamedTuple):
    id: str
    marks: list[str]
    tooltip: str
    frame: _Frame
    lines: list[tuple[int, _Line]]  # each with its y


class Drawing(NamedTuple):
    formalism: str
    width: int
    height: int
    edges: list[_Edge]
    nodes: list[_Node]


def draw_graph(graph: Graph, links: Links) -> Drawing:
    """Lay out an MRS, DMRS or EDS graph.

    An edge lands on top of its lower node, in a slot as wide as its label, so labels never collide.
    """
    arrows = _arrows(graph)
    marks = [links.marks(node.id, node.predicate) for node in graph.nodes]
    lines = [_node_lines(graph, i, marks[i]) for i in range(len(graph.nodes))]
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
    return Drawing(
        graph.formalism,
        width=max(frame.centre + frame.width // 2 for frame in frames.values()) + _SPACING,
        height=max(frame.top + frame.height for frame in frames.values()) + _PADDING,
        edges=[_edge(a, points[i, False], points[i, True], ends[i]) for i, a in enumerate(arrows)],
        nodes=[
            _Node(graph.nodes[i].id, marks[i], _tooltip(graph, i), frame, _placed(lines[i], frame))
            for i, frame in frames.items()
        ],
    )


def _arrows(graph: Graph) -> list[_Arrow]:
    def role(name: str) -> str:
        return "BV" if graph.formalism == "eds" and name == "RSTR" else name

    return [
        _Arrow(source, target, _line(role(name) + (post and f"/{post}"), "role"), "edge")
        for source, target, name, post in graph.edges
    ] + [
        _Arrow(source, target, _line(relation, "role"), "edge icon")
        for source, target, relation in graph.icons or ()
        if target is not None
    ]


def _node_lines(graph: Graph, position: int, marks: list[str]) -> list[_Line]:
    """What is written on a node. A property is shown only if its value tells something."""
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
        *(_line(MARK_TEXTS[mark], "mark") for mark in marks),
    ]


def node_name(graph: Graph, position: int) -> str:
    node = graph.nodes[position]
    return node.predicate if node.constant is None else f'{node.predicate}("{node.constant}")'


def _tooltip(graph: Graph, position: int) -> str:
    node = graph.nodes[position]
    lines = [f"{node.id}: {node_name(graph, position)}", *map(" ".join, node.properties)]
    return "\n".join(lines + [f"unexpressed {role}" for role in node.unexpressed])


def _line(text: str, kind: str) -> _Line:
    text = visible(text)
    return _Line(text if len(text) <= _MAX_LABEL else text[: _MAX_LABEL - 1] + "…", kind)


def _place_in_text(graph: Graph, links: Links, position: int) -> tuple[int, tuple[int, ...]]:
    node = graph.nodes[position]
    start = links.start(node.id)
    return -1 if start is None else start, node.span or ()


def _ends(arrows: list[_Arrow], arranged: Rows) -> tuple[dict[int, list[_End]], ...]:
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
    arranged: Rows, widths: list[int], lines: list[list[_Line]], above: dict[int, list[_End]]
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


def _edge(arrow: _Arrow, source: tuple[int, int], target: tuple[int, int], ends: str) -> _Edge:
    points_down = target[1] >= source[1]
    (far_x, far_y), (x, y) = (source, target) if points_down else (target, source)
    across = x - far_x
    if far_y == y:
        path = f"M{far_x} {y}v{-_STEM}c0 {-_ARCH} {across} {-_ARCH} {across} 0V{y}"
    else:
        path = f"M{far_x} {far_y}v7c0 {_BEND - 12} {across} 5 {across} {_BEND - 7}V{y}"
    head = f"M{target[0]} {target[1]}l-3.5 {-7 if points_down else 7}h7z"
    return _Edge(arrow.kind, ends, path, head, arrow.label.text, x, y - 12)


def _placed(lines: list[_Line], frame: _Frame) -> list[tuple[int, _Line]]:
    first = frame.top + (frame.height - _LINE * len(lines)) // 2 + 12
    return [(first + _LINE * i, line) for i, line in enumerate(lines)]
