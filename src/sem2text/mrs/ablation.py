"""Graphs with fewer attributes, as in Tables 3 and 4 of Hajdik et al. (2019)."""

from typing import Literal

from sem2text.mrs.graph import Graph
from sem2text.mrs.views import with_properties

NodeAttributes = Literal["all", "num-tense", "none"]

_KEPT = {"num-tense": ("NUM", "TENSE"), "none": ()}


def ablate(graph: Graph, node_attributes: NodeAttributes, edge_features: bool) -> Graph:
    """Edge features are the EQ, NEQ, H and HEQ after a role. ICONS stay: they were nodes once."""
    if node_attributes != "all":
        graph = with_properties(graph, _KEPT[node_attributes])
    if not edge_features:
        graph = graph._replace(edges=tuple(edge._replace(post="") for edge in graph.edges))
    return graph
