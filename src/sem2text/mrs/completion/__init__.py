"""What people leave out of an English graph, or write otherwise, as the ERG 2025 would have it.

A model reads every departure from its treebank as a signal: a missing `MOOD` as a question, or
`PROG -` as an adjective after its noun. These rules apply when generating, never in training, and
leave nearly all of the treebank's graphs as they are.
"""

import re

from sem2text.mrs.completion.draft import Draft, is_added
from sem2text.mrs.completion.properties import complete_properties
from sem2text.mrs.completion.quantifiers import complete_quantifiers
from sem2text.mrs.graph import Edge, Graph

__all__ = ["completed", "is_added"]

_WORD = re.compile(r"(?!be_|udef_)[^_]+_[nva]_[^_]+")  # no abstract predicate has this shape
_DEGREE = re.compile(r"_(?:almost|nearly|virtually|practically)_[ax].*|.*_x_deg|not_x_deg")
_GRADABLE = ("_all_q", "_every_q", "_each_q", "_no_q", "_any_q", "_half_q", "_both_q")


def completed(graph: Graph) -> Graph:
    """The graph's nodes keep their ids and positions. Any new ones follow, and are `is_added`."""
    draft = Draft(_with_usual_predicates(_without_topical_subjects(_with_degrees(graph))))
    complete_quantifiers(draft)
    complete_properties(draft)
    return draft.finished()


def _with_degrees(graph: Graph) -> Graph:
    """In `almost all`, the two only share a label, for which a fragmented EDS has no link."""
    if graph.formalism != "eds":
        return graph
    linked = {graph.top, *(end for edge in graph.edges for end in edge[:2])}
    loose = [
        i for i, n in enumerate(graph.nodes) if i not in linked and _DEGREE.fullmatch(n.predicate)
    ]
    gradable = [i for i, node in enumerate(graph.nodes) if node.predicate in _GRADABLE]
    if len(loose) != 1 or len(gradable) != 1:
        return graph
    return graph._replace(edges=(*graph.edges, Edge(loose[0], gradable[0], "ARG1")))


def _with_usual_predicates(graph: Graph) -> Graph:
    """Restore a word's leading underscore. `must` under a negation is said as `need not`."""
    negated = {
        e.target
        for e in graph.edges
        if graph.nodes[e.source].predicate == "neg" and e.role == "ARG1"
    }
    nodes = list(graph.nodes)
    for i, node in enumerate(nodes):
        if node.predicate == "_must_v_modal" and i in negated:
            nodes[i] = node._replace(predicate="_need_v_qmodal")
        elif node.predicate[:1] != "_" and _WORD.fullmatch(node.predicate):
            nodes[i] = node._replace(predicate=f"_{node.predicate}")
    return graph._replace(nodes=tuple(nodes))


def _without_topical_subjects(graph: Graph) -> Graph:
    """A `topic` marks a passive, so on a verb's own subject it asks for the plain active."""
    if not graph.icons:
        return graph
    subjects = {edge[:2] for edge in graph.edges if edge.role == "ARG1"}
    subjects -= {edge[:2] for edge in graph.edges if edge.role in ("ARG2", "ARG3")}
    icons = tuple(i for i in graph.icons if i.relation != "topic" or i[:2] not in subjects)
    return graph if icons == graph.icons else graph._replace(icons=icons)
