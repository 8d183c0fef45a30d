"""Graphs with less information: the views that users bring, and ablations."""

import random
from collections.abc import Container, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sem2text.errors import InputError
from sem2text.mrs.graph import Graph, Icon

VIEWS = ("mrs", "dmrs", "eds", "mrs-bare", "dmrs-bare", "eds-bare")

# The properties that people most often type.
_USUAL = frozenset({"TENSE", "NUM", "PERS", "GEND"})

# Values that go without saying.
_DEFAULTS = frozenset(
    {("MOOD", "indicative"), ("PROG", "-"), ("PERF", "-"), ("IND", "+"), ("PERS", "3")}
)
UNTENSED = (
    ("MOOD", "indicative"),
    ("PERF", "-"),
    ("PROG", "-"),
    ("SF", "prop"),
    ("TENSE", "untensed"),
)
ABSTRACT_QUANTIFIERS = {
    "_a_q": "existential_q",
    "_the_q": "def_udef_a_q",
    "_every_q": "universal_q",
}
_TYPED_SHARE = 0.3  # of the poorer views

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
    if rng.random() < _TYPED_SHARE:
        return as_typed(graph, rng)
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


def as_typed(graph: Graph, rng: random.Random) -> Graph:
    """The graph as people write or edit one: the same meaning, less the grammar's habits."""
    left_out = {pair for pair in sorted(_DEFAULTS) if rng.random() < 0.6}
    left_out |= (
        {("PT", "std"), ("SF", "prop"), ("TENSE", "untensed")} if rng.random() < 0.3 else set()
    )
    negation = rng.choice([None, UNTENSED, ()])
    plain_adjectives, quantifiers = rng.random() < 0.5, rng.choices(range(3), (8, 1, 1))[0]
    verbs = {edge.source: graph.nodes[edge.target] for edge in graph.edges if edge.role == "ARG1"}
    nodes = []
    for i, node in enumerate(graph.nodes):
        pairs, predicate = node.properties, node.predicate
        is_shared = predicate == "neg" and i in verbs and verbs[i].properties == pairs
        if is_shared and negation is not None:
            pairs = negation
        if plain_adjectives:
            pairs = tuple(("PROG", "-") if pair == ("PROG", "bool") else pair for pair in pairs)
        if quantifiers:
            predicate = ABSTRACT_QUANTIFIERS.get(predicate, predicate)
        kept = tuple(pair for pair in pairs if pair not in left_out)
        nodes.append(node._replace(predicate=predicate, properties=kept))
    graph = graph._replace(nodes=tuple(nodes))
    if quantifiers < 2:
        return graph
    unsaid = {"existential_q", "def_udef_a_q", "udef_q", "proper_q", "pronoun_q"}
    return _without(graph, {i for i, node in enumerate(nodes) if node.predicate in unsaid})


def _without(graph: Graph, removed: Container[int]) -> Graph:
    kept = [i for i in range(len(graph.nodes)) if i not in removed]
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    edges = tuple(
        edge._replace(source=moved[edge.source], target=moved[edge.target])
        for edge in graph.edges
        if edge.source in moved and edge.target in moved
    )
    icons = graph.icons and tuple(
        Icon(moved[source], moved.get(target), relation)
        for source, target, relation in graph.icons
        if source in moved
    )
    nodes = tuple(graph.nodes[i] for i in kept)
    return Graph(graph.formalism, nodes, edges, moved.get(graph.top), moved.get(graph.index), icons)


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
