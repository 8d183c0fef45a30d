"""Graphs with fewer attributes, as in Tables 3 and 4 of Hajdik et al. (2019)."""

from typing import Literal

from sem2text.mrs.graph import Graph

NodeAttributes = Literal["all", "num-tense", "none"]

_KEPT = {"num-tense": ("NUM", "TENSE"), "none": ()}


def ablate(graph: Graph, node_attributes: NodeAttributes, edge_features: bool) -> Graph:
    """Edge features are the EQ, NEQ, H and HEQ after a role. ICONS stay: they were nodes once."""
    if node_attributes != "all":
        kept = _KEPT[node_attributes]
        nodes = (
            node._replace(properties=tuple(pair for pair in node.properties if pair[0] in kept))
            for node in graph.nodes
        )
        graph = graph._replace(nodes=tuple(nodes))
    if not edge_features:
        graph = graph._replace(edges=tuple(edge._replace(post="") for edge in graph.edges))
    return graph
