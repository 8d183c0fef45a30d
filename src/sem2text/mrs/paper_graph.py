"""A graph with the nodes and attributes that Hajdik et al. (2019) gave their generator."""

from collections import Counter
from collections.abc import Sequence

from sem2text.mrs.graph import Edge, Graph, Node

_SILENT_QUANTIFIERS = frozenset({"udef_q", "proper_q", "pronoun_q", "number_q"})
_MARKERS = {"topic": "parg_d", "focus": "focus_d"}  # the nodes that ERG 1214 had for these ICONS
_ATTRIBUTES = frozenset({"DIV", "GEND", "IND", "MOOD", "NUM", "PERF", "PERS", "PT", "SF", "TENSE"})
# The authors' code loses all of PROG to a misspelling. Its other values say nothing.
_PROGRESSIVE, _UNTENSED = ("PROG", "+"), ("TENSE", "untensed")


def as_in_paper(graph: Graph, stored: Sequence[int] | None = None) -> Graph:
    """With each node's `stored` position, the nodes come in that order."""
    degree = Counter(end for edge in graph.edges for end in edge[:2])
    degree.update(end for icon in graph.icons or () for end in icon[:2] if end is not None)
    bare = {e.source for e in graph.edges if e.role == "RSTR" and degree[e.source] == 1}
    kept = [
        i
        for i, node in enumerate(graph.nodes)
        if node.predicate not in _SILENT_QUANTIFIERS or i not in bare or i == graph.top
    ]
    if stored:
        kept.sort(key=stored.__getitem__)
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    nodes = [_with_kept_attributes(graph.nodes[i]) for i in kept]
    edges = [
        Edge(moved[source], moved[target], role, post)
        for source, target, role, post in graph.edges
        if source in moved and target in moved
    ]
    posts = ("", "") if graph.formalism == "eds" else ("EQ", "NEQ")
    for source, target, relation in graph.icons or ():
        edges += [
            Edge(len(nodes), moved[end], role, post)
            for end, role, post in zip((source, target), ("ARG1", "ARG2"), posts, strict=True)
            if end in moved
        ]
        nodes.append(Node("", _MARKERS.get(relation, f"{relation}_d")))
    return Graph(graph.formalism, tuple(nodes), tuple(edges), moved.get(graph.top))


def _with_kept_attributes(node: Node) -> Node:
    kept = (
        pair
        for pair in node.properties
        if pair == _PROGRESSIVE or (pair[0] in _ATTRIBUTES and pair != _UNTENSED)
    )
    return node._replace(properties=tuple(kept))
