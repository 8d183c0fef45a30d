"""Ways to ask for a paraphrase: the other voice, the other order of objects, or a fronting.

Lower hypotheses of one search are mostly errors, so each paraphrase gets a search of its own.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.mrs.predicates import parts_of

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
    verbs = [
        i for i, node in enumerate(graph.nodes) if parts_of(node.predicate).part_of_speech == "v"
    ]
    verbs.sort(key=lambda i: (i not in (graph.top, graph.index), graph.nodes[i].predicate))
    if any(map(_is_bound_by_order, graph.nodes)):
        return []
    found = (variation for verb in verbs for variation in _of_verb(graph, verb))
    return list(islice(found, _MAX_VARIATIONS))


def _is_bound_by_order(node: Node) -> bool:
    """Whether it needs another word before it, as `himself` and `any` do."""
    return node.predicate == "_any_q" or ("PT", "refl") in node.properties


def _of_verb(graph: Graph, verb: int) -> Iterator[Variation]:
    nodes, values = graph.nodes, dict(graph.nodes[verb].properties)
    roles = {edge.role: edge for edge in graph.edges if edge.source == verb}
    things = {role: edge.target for role, edge in roles.items() if _is_thing(graph, edge)}
    marks = {icon.relation for icon in graph.icons or () if icon.source == verb}
    if {"ARG1", "ARG2"} <= things.keys() and not marks and _has_passive(graph, verb):
        # With a clause as its third argument, the passive can change who does that.
        if "ARG3" not in roles or "ARG3" in things:
            yield Variation(_marked(graph, Icon(verb, things["ARG2"], "topic")))
        if graph.icons is None:  # its best text may be the passive
            yield Variation(graph, nodes[things["ARG1"]].id, nodes[verb].id)
    if {"ARG2", "ARG3"} <= things.keys() and not marks:
        theme, recipient = nodes[things["ARG2"]].id, nodes[things["ARG3"]].id
        yield Variation(graph, theme, recipient)
        yield Variation(graph, recipient, theme)
    # Under a negation or a modal, a fronted phrase would leave their scope.
    if verb == graph.top and "focus" not in marks and values.get("SF", "prop") == "prop":
        for phrase in _prepositions(graph, verb):
            yield Variation(_marked(graph, Icon(verb, phrase, "focus")))


def _has_passive(graph: Graph, verb: int) -> bool:
    """Not so an infinitive, whose subject is fixed, or a progressive, where it is clumsy."""
    node = graph.nodes[verb]
    values = dict(node.properties)
    above = [graph.nodes[e.source].predicate for e in graph.edges if e.target == verb]
    is_finite = values.get("TENSE", "pres" if verb == graph.top else "untensed") != "untensed"
    return (
        (is_finite or any(predicate.endswith("_v_modal") for predicate in above))
        and values.get("PROG") != "+"
        and values.get("SF") != "comm"
        and parts_of(node.predicate).lemma not in _WITHOUT_PASSIVE
    )


def _prepositions(graph: Graph, verb: int) -> Iterator[int]:
    """Those that modify the verb, have an object, and are not joined to another."""
    for source, target, role, post in graph.edges:
        if (target, role) == (verb, "ARG1") and post in ("EQ", ""):
            has_object = any((e.source, e.role) == (source, "ARG2") for e in graph.edges)
            is_joined = any(edge.target == source for edge in graph.edges)
            if (
                parts_of(graph.nodes[source].predicate).part_of_speech == "p"
                and has_object
                and not is_joined
            ):
                yield source


def _marked(graph: Graph, icon: Icon) -> Graph:
    return graph._replace(icons=(*(graph.icons or ()), icon))


def _is_thing(graph: Graph, edge: Edge) -> bool:
    return any(other.role == "RSTR" and other.target == edge.target for other in graph.edges)
