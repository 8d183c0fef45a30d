"""The one structure that MRS, DMRS and EDS are all read into."""

import json
from typing import Any, Literal, NamedTuple

Formalism = Literal["mrs", "dmrs", "eds"]
Properties = tuple[tuple[str, str], ...]


class Node(NamedTuple):
    """A predication. `id` and `span` only locate it in the input: no model sees them."""

    id: str
    predicate: str
    type: str = ""
    properties: Properties = ()  # sorted, as in (("NUM", "sg"), ("PERS", "3"))
    constant: str | None = None
    unexpressed: tuple[str, ...] = ()  # roles whose value no predication introduces; MRS only
    span: tuple[int, int] | None = None


class Edge(NamedTuple):
    """A link between two positions in `Graph.nodes`."""

    source: int
    target: int
    role: str  # ARG1, RSTR, MOD; EDS's BV is read as RSTR
    post: str = ""  # EQ, NEQ, H or HEQ; empty in EDS


class Icon(NamedTuple):
    """An information-structure constraint: `topic` marks a passive, `focus` a fronting."""

    source: int
    target: int | None  # None if the marked argument is unexpressed
    relation: str


class Graph(NamedTuple):
    formalism: Formalism
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    top: int | None = None
    index: int | None = None  # type: ignore[assignment]  # hides tuple.index
    icons: tuple[Icon, ...] | None = None  # None if the input cannot tell; () if it has none

    def to_json(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Graph":
        formalism, nodes, edges, top, index, icons = json.loads(text)
        return cls(
            formalism,
            tuple(map(_node_from_json, nodes)),
            tuple(Edge(*edge) for edge in edges),
            top,
            index,
            None if icons is None else tuple(Icon(*icon) for icon in icons),
        )


def _node_from_json(fields: list[Any]) -> Node:
    name, predicate, node_type, pairs, constant, roles, span = fields
    properties = tuple(map(tuple, pairs))
    return Node(
        name, predicate, node_type, properties, constant, tuple(roles), span and tuple(span)
    )
