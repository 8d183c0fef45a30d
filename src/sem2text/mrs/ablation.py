"""Graphs with fewer attributes, as in Tables 3 and 4 of Hajdik et al. (2019)."""

from typing import Literal

from sem2text.mrs.graph import Graph
from sem2text.mrs.views import with_properties

NodeAttributes = Literal["all", "num-tense", "none"]

_KEPT = {"num-tense": ("NUM", "TENSE"), "none": ()}


def ablate(graph: Graph, node_attributes: NodeAttributes, edge_features: bool) -> Graph:
    """Edge features are the EQ, NEQ, H and HEQ after a role. ICONS stay: they were nodes once."""
    if node_attributes != "all":
        # Other grammars write the whole path, as in `PNG.NUM` and `E.TENSE`.
        names = {name for node in graph.nodes for name, _ in node.properties}
        kept = {name for name in names if name.rpartition(".")[2] in _KEPT[node_attributes]}
        graph = with_properties(graph, kept)
    if not edge_features:
        graph = graph._replace(edges=tuple(edge._replace(post="") for edge in graph.edges))
    return graph
