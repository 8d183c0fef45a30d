"""What is written on the nodes and edges of a graph, and how much room it takes."""

from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from sem2text.explain.links import mark_text
from sem2text.explain.markup import visible
from sem2text.mrs.graph import Graph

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
