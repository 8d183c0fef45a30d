"""What people leave out of an English graph, or write otherwise, as the ERG 2025 would have it.

A model reads every departure from its treebank as a signal: a missing `MOOD` as a question, or
`PROG -` as an adjective after its noun. These rules apply when generating, never in training, and
leave nearly all of the treebank's graphs as they are.
"""

import re

from sem2text.mrs.completion.draft import Draft, is_added
from sem2text.mrs.completion.properties import complete_properties
from sem2text.mrs.completion.quantifiers import complete_quantifiers
from sem2text.mrs.graph import Graph

__all__ = ["completed", "is_added"]

_WORD = re.compile(r"(?!be_|udef_)[^_]+_[nva]_[^_]+")  # no abstract predicate has this shape


def completed(graph: Graph) -> Graph:
    """The graph's nodes keep their ids and positions. Any new ones follow, and are `is_added`."""
    draft = Draft(_with_usual_predicates(_without_topical_subjects(graph)))
    complete_quantifiers(draft)
    complete_properties(draft)
    return draft.finished()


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
