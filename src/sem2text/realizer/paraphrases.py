"""Ways to ask for a paraphrase: the other voice, the other order of objects, or a fronting.

Lower hypotheses of one search are mostly errors, so each paraphrase gets a search of its own.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sem2text.mrs.graph import Edge, Graph, Icon

_MAX_VARIATIONS = 8
_WITHOUT_PASSIVE = frozenset(
    {"be", "become", "cost", "equal", "fit", "get", "have", "lack", "mean", "resemble", "suit"}
) | {"total", "weigh"}


class Variation(NamedTuple):
    graph: Graph
    first: str = ""  # the id of a node that must be said before the phrase of `later`
    later: str = ""


def variations(graph: Graph) -> list[Variation]:
    """What the graph leaves open, the main clause's choices first."""
    verbs = [i for i, node in enumerate(graph.nodes) if _part_of_speech(graph, i) == "v"]
    verbs.sort(key=lambda i: (i not in (graph.top, graph.index), graph.nodes[i].predicate))
    found = (variation for verb in verbs for variation in _of_verb(graph, verb))
    return list(islice(found, _MAX_VARIATIONS))


def _of_verb(graph: Graph, verb: int) -> Iterator[Variation]:
    nodes = graph.nodes
    roles = {edge.role: edge for edge in graph.edges if edge.source == verb}
    things = {role: edge.target for role, edge in roles.items() if _is_thing(graph, edge)}
    marks = {icon.relation for icon in graph.icons or () if icon.source == verb}
    lemma = nodes[verb].predicate[1:].partition("_")[0]
    if {"ARG1", "ARG2"} <= things.keys() and lemma not in _WITHOUT_PASSIVE and not marks:
        yield Variation(_marked(graph, Icon(verb, things["ARG2"], "topic")))
        if graph.icons is None:  # its best text may be the passive
            yield Variation(graph, nodes[things["ARG1"]].id, nodes[verb].id)
    if {"ARG2", "ARG3"} <= things.keys() and not marks:
        theme, recipient = nodes[things["ARG2"]].id, nodes[things["ARG3"]].id
        yield Variation(graph, theme, recipient)
        yield Variation(graph, recipient, theme)
    values = dict(nodes[verb].properties)
    is_main = verb in (graph.top, graph.index) or _is_under_top(graph, verb)
    if "focus" in marks or not is_main or values.get("SF", "prop") != "prop":
        return
    for edge in graph.edges:
        if (edge.target, edge.role) == (verb, "ARG1") and edge.post in ("EQ", ""):
            has_object = any((e.source, e.role) == (edge.source, "ARG2") for e in graph.edges)
            if _part_of_speech(graph, edge.source) == "p" and has_object:
                yield Variation(_marked(graph, Icon(verb, edge.source, "focus")))


def _marked(graph: Graph, icon: Icon) -> Graph:
    return graph._replace(icons=(*(graph.icons or ()), icon))


def _part_of_speech(graph: Graph, node: int) -> str:
    predicate = graph.nodes[node].predicate
    return (*predicate.split("_"), "", "")[2] if predicate.startswith("_") else ""


def _is_thing(graph: Graph, edge: Edge) -> bool:
    return any(other.role == "RSTR" and other.target == edge.target for other in graph.edges)


def _is_under_top(graph: Graph, verb: int) -> bool:
    """Whether only a negation stands above it."""
    is_negation = graph.top is not None and graph.nodes[graph.top].predicate == "neg"
    return is_negation and any(edge[:2] == (graph.top, verb) for edge in graph.edges)
