"""Graphs with less information: the views that users bring, and ablations."""

import random
from collections.abc import Container, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sem2text.errors import InputError
from sem2text.mrs.graph import Graph

VIEWS = ("mrs", "dmrs", "eds", "mrs-bare", "dmrs-bare", "eds-bare")

# The properties that people most often type.
_USUAL = frozenset({"TENSE", "NUM", "PERS", "GEND"})

NodeAttributes = Literal["all", "num-tense", "none"]

_KEPT = {"num-tense": ("NUM", "TENSE"), "none": ()}


def view_of(graph: Graph, eds: Graph, view: str) -> Graph:
    """What a file in the view's formalism holds of an MRS; `-bare` views have no properties."""
    formalism, _, bare = view.partition("-")
    if formalism == "eds":
        graph = eds
    elif formalism == "dmrs" and graph.formalism == "mrs":
        nodes = tuple(node._replace(unexpressed=()) for node in graph.nodes)
        graph = graph._replace(formalism="dmrs", nodes=nodes, icons=None)
    return with_properties(graph, ()) if bare else graph


def approximate_eds(graph: Graph) -> Graph:
    """A DMRS less what EDS cannot say. EDS made from the MRS may pick other heads for scopes."""
    edges = tuple(edge._replace(post="") for edge in graph.edges if edge.role != "MOD")
    return graph._replace(formalism="eds", edges=edges, index=None)


def random_poorer_view(graph: Graph, eds: Graph, rng: random.Random) -> Graph:
    """Draw a view to train on, including mixtures that typed and older graphs show."""
    (view,) = rng.choices(VIEWS, weights=(1, 3, 3, 1, 1, 2))
    poorer = view_of(graph, eds, view)
    if view == "mrs" or rng.random() < 0.1:
        names = sorted({name for node in graph.nodes for name, _ in node.properties})
        typed = {name for name in names if rng.random() < (0.8 if name in _USUAL else 0.3)}
        poorer = with_properties(poorer, typed)
    if poorer.formalism == "mrs" and rng.random() < 0.3:
        poorer = poorer._replace(nodes=tuple(n._replace(unexpressed=()) for n in poorer.nodes))
    if rng.random() < 0.1:
        # Older grammars mark passives with a node, which reaches DMRS and EDS too.
        poorer = poorer._replace(icons=graph.icons)
    return poorer


def with_properties(graph: Graph, names: Container[str]) -> Graph:
    return graph._replace(
        nodes=tuple(
            node._replace(properties=tuple(pair for pair in node.properties if pair[0] in names))
            for node in graph.nodes
        )
    )


def ablate(graph: Graph, node_attributes: NodeAttributes, edge_features: bool) -> Graph:
    """Drop attributes, as in Tables 3 and 4 of Hajdik et al. (2019).

    Edge features are the EQ, NEQ, H and HEQ after a role. ICONS stay: the paper had them as nodes.
    """
    if node_attributes != "all":
        # Other grammars write the whole path, as in `PNG.NUM` and `E.TENSE`.
        names = {name for node in graph.nodes for name, _ in node.properties}
        kept = {name for name in names if name.rpartition(".")[2] in _KEPT[node_attributes]}
        graph = with_properties(graph, kept)
    if not edge_features:
        graph = graph._replace(edges=tuple(edge._replace(post="") for edge in graph.edges))
    return graph


class StoredGraph(NamedTuple):
    """A graph with each node's position in the corpus, which reveals word order."""

    graph: Graph
    positions: Sequence[int]


def with_positions(graph: Graph | StoredGraph) -> tuple[Graph, Sequence[int] | None]:
    return graph if isinstance(graph, StoredGraph) else (graph, None)


def stored_nodes(example: Mapping[str, Any]) -> list[list[int]]:
    """For each node of an example's graph: its position in the corpus, and its span."""
    stored: list[list[int]] | None = example.get("stored")
    if stored is None:
        raise InputError("these examples lack the stored order; run the `examples` target again")
    return stored
