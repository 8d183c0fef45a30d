"""A graph while it is being completed, with its links at hand."""

from collections.abc import Mapping
from functools import lru_cache

from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.mrs.predicates import parts_of

Properties = Mapping[str, str]

# No notation has a control character in an id.
_ADDED = "\0"


def is_added(node_id: str) -> bool:
    """Whether completion made this node, so that the input has nothing of that id."""
    return node_id.startswith(_ADDED)


@lru_cache(maxsize=8192)
def category(predicate: str) -> str:
    """A word's part of speech, as in `n`, with `modal` apart. An abstract predicate is its own."""
    _, part_of_speech, sense, _ = parts_of(predicate)
    if predicate.startswith("_"):
        return "modal" if part_of_speech == "v" and "modal" in sense else part_of_speech
    return "c" if predicate == "implicit_conj" else predicate


@lru_cache(maxsize=1024)
def _mapping(pairs: tuple[tuple[str, str], ...]) -> Properties:
    return dict(pairs)


class Draft:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = list(graph.nodes)
        self.categories = [category(node.predicate) for node in graph.nodes]
        self.properties = [_mapping(node.properties) for node in graph.nodes]
        self.outgoing: list[dict[str, Edge]] = [{} for _ in graph.nodes]
        self.incoming: list[list[Edge]] = [[] for _ in graph.nodes]
        self.quantifiers: dict[int, int] = {}  # by the position of their noun
        self._added_edges: list[Edge] = []
        for edge in graph.edges:
            source, target, role, _ = edge
            if role == "RSTR":
                self.quantifiers[target] = source
            elif role != "MOD":
                self.outgoing[source][role] = edge
                self.incoming[target].append(edge)

    def argument(self, position: int, role: str) -> int | None:
        edge = self.outgoing[position].get(role)
        return edge.target if edge else None

    def heads(self, position: int, role: str) -> list[str]:
        """The predicates that have the node in this role."""
        return [self.nodes[e.source].predicate for e in self.incoming[position] if e.role == role]

    def is_passive(self, position: int) -> bool:
        return any(i.source == position and i.relation == "topic" for i in self.graph.icons or ())

    def quantifier(self, noun: int) -> str:
        return self.nodes[self.quantifiers[noun]].predicate if noun in self.quantifiers else ""

    def replace_properties(self, position: int, properties: Properties) -> None:
        if properties != self.properties[position]:
            self.properties[position] = properties
            pairs = tuple(sorted(properties.items()))
            self.nodes[position] = self.nodes[position]._replace(properties=pairs)

    def assign(self, position: int, **values: str) -> None:
        self.replace_properties(position, {**self.properties[position], **values})

    def fill(self, position: int, **defaults: str) -> None:
        self.replace_properties(position, {**defaults, **self.properties[position]})

    def quantify(self, noun: int, predicate: str) -> None:
        if noun in self.quantifiers:
            position = self.quantifiers[noun]
            self.nodes[position] = self.nodes[position]._replace(predicate=predicate)
            return
        position = self.quantifiers[noun] = len(self.nodes)
        self.nodes.append(Node(f"{_ADDED}{position}", predicate))
        post = "" if self.graph.formalism == "eds" else "H"
        self._added_edges.append(Edge(position, noun, "RSTR", post))

    def finished(self) -> Graph:
        edges = (*self.graph.edges, *self._added_edges)
        return self.graph._replace(nodes=tuple(self.nodes), edges=edges)
