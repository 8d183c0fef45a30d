"""A graph with its text as words that know their nodes, so that both can be changed together."""

from collections.abc import Iterable
from typing import NamedTuple

from sem2text.data.treebanks import span_columns
from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.parquet import Row
from sem2text.realizer.alignment import align
from sem2text.realizer.forms import CAPITAL, in_case
from sem2text.realizer.mrs_source import to_source

NEGATION = "neg"


class Word(NamedTuple):
    text: str  # without a capital that only opens the sentence
    node: int | None = None  # a position in the graph
    space: bool = True


class Sentence(NamedTuple):
    graph: Graph
    eds: Graph  # with the same nodes, in any order
    words: list[Word]

    @classmethod
    def of(cls, row: Row) -> "Sentence":
        graph = Graph.from_json(row["graph"])
        nodes = to_source(graph).nodes
        position = {node.id: i for i, node in enumerate(graph.nodes)}
        words: list[Word] = []
        for step in align(nodes, row["text"]):
            word = step.form.spell(nodes[step.node].stem)
            if words or step.case != CAPITAL or word == "i":
                word = in_case(word, step.case)
            words.append(Word(word, position.get(nodes[step.node].id), step.space))
        return cls(graph, Graph.from_json(row["eds"]), words)

    def to_row(self) -> Row:
        text = ""
        spans: dict[int | None, tuple[int, int]] = {}
        for word, node, space in self.words:
            text += " " * bool(text and space) + (word if text else in_case(word, CAPITAL))
            spans[node] = len(text) - len(word), len(text)
        nodes = range(len(self.graph.nodes))
        in_order = sorted(nodes, key=lambda i: spans.get(i, (len(text),)))
        columns = span_columns(
            self.graph, list(map(in_order.index, nodes)), list(map(spans.get, nodes))
        )
        return columns | {"text": text, "eds": self.eds.to_json(), "error": None}

    def properties(self, node: int) -> dict[str, str]:
        return dict(self.graph.nodes[node].properties)

    def argument(self, node: int, role: str) -> Edge | None:
        return next((e for e in self.graph.edges if (e.source, e.role) == (node, role)), None)

    def place(self, node: int | None) -> int | None:
        """The position of the node's word, if it has one."""
        places = (i for i, word in enumerate(self.words) if word.node == node)
        return None if node is None else next(places, None)

    def phrase(self, head: int, outside: Iterable[int]) -> set[int]:
        """The nodes that are linked to the head, but not through those outside."""
        found, barred = {head}, set(outside)
        while more := {
            end for edge in self.graph.edges if found & {*edge[:2]} for end in edge[:2]
        }.difference(found, barred):
            found |= more
        return found

    def with_node(self, position: int, **fields: object) -> "Sentence":
        """Change a node in both graphs."""
        name = self.graph.nodes[position].id

        def changed(graph: Graph) -> Graph:
            nodes = (n._replace(**fields) if n.id == name else n for n in graph.nodes)  # type: ignore[arg-type]
            return graph._replace(nodes=tuple(nodes))

        return self._replace(graph=changed(self.graph), eds=changed(self.eds))

    def with_properties(self, position: int, **values: str) -> "Sentence":
        pairs = tuple(sorted((self.properties(position) | values).items()))
        return self.with_node(position, properties=pairs)

    def negated(self, position: int) -> "Sentence":
        """Put a `neg` above the top node, as the last of the graph. The words stay as they are."""
        verb = self.graph.nodes[position]
        negation = Node(f"{verb.id}-not", NEGATION, "e", verb.properties)

        def changed(graph: Graph, post: str) -> Graph:
            new, old = len(graph.nodes), [node.id for node in graph.nodes].index(verb.id)
            edges = (*graph.edges, Edge(new, old, "ARG1", post))
            return graph._replace(nodes=(*graph.nodes, negation), edges=edges, top=new)

        return self._replace(graph=changed(self.graph, "H"), eds=changed(self.eds, ""))
