"""PyDelphin's MRS, DMRS and EDS objects to graphs."""

import warnings
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from delphin import dmrs, eds, mrs, predicate, variable

from sem2text.canonical import canonical_order
from sem2text.mrs.graph import Edge, Graph, Icon, Node

# Roles that are not arguments, or that underspecified scope always leaves open.
_STRUCTURAL_ROLES = frozenset({"ARG0", "CARG", "BODY", "RSTR"})


def to_graph(representation: mrs.MRS | dmrs.DMRS | eds.EDS) -> Graph:
    if isinstance(representation, mrs.MRS):
        ordered, ids = _in_canonical_order(representation)
        return _with_ids(_from_mrs(ordered), ids)
    if isinstance(representation, dmrs.DMRS):
        return _from_dmrs(representation)
    return _from_eds(representation)


def to_graph_and_eds(representation: mrs.MRS) -> tuple[Graph, Graph]:
    """Also give the graph that a user's EDS of the MRS would read as, with the same node ids."""
    ordered, ids = _in_canonical_order(representation)
    graph = _from_mrs(ordered)
    with warnings.catch_warnings(action="ignore"):
        as_eds = _from_eds(eds.from_mrs(ordered, unique_ids=False))
    return _with_ids(graph, ids), _with_ids(as_eds, ids)


def _with_ids(graph: Graph, ids: list[str]) -> Graph:
    nodes = zip(graph.nodes, ids, strict=True)
    return graph._replace(nodes=tuple(node._replace(id=name) for node, name in nodes))


def _in_canonical_order(semantics: mrs.MRS) -> tuple[mrs.MRS, list[str]]:
    """Rebuild the MRS with its predications in canonical order, and return their former ids too.

    PyDelphin goes by position, which follows word order, to break ties between a scope's heads
    and to decide which of two predications with one ARG0 gets it as its id.
    """
    relations = semantics.rels
    labels = [
        ("", _predicate(ep), _constant(ep) or "", _properties(semantics, ep.iv)) for ep in relations
    ]
    vertex = {name: len(labels) + i for i, name in enumerate(semantics.variables)}
    marks = {semantics.top: "top", semantics.index: "index"}
    labels += [(variable.type(name), marks.get(name, ""), "", ()) for name in vertex]
    edges = [
        (i, vertex[value], role)
        for i, ep in enumerate(relations)
        for role, value in [("LBL", ep.label), *ep.args.items()]
        if role != "CARG"
    ]
    edges += [
        (vertex[left], vertex[right], relation)
        for left, relation, right in [*semantics.hcons, *semantics.icons]
    ]
    ordered = [relations[i] for i in canonical_order(labels, edges, len(relations))]
    rebuilt = mrs.MRS(
        semantics.top,
        semantics.index,
        [mrs.EP(ep.predicate, ep.label, ep.args, ep.lnk) for ep in ordered],
        semantics.hcons,
        semantics.icons,
        {name: _properties(semantics, name) for name in semantics.variables},
    )
    return rebuilt, [ep.id for ep in ordered]


def _properties(semantics: mrs.MRS, name: str | None) -> tuple[tuple[str, str], ...]:
    return _normalized(semantics.variables.get(name or "", {}))


def _normalized(properties: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((name.upper(), str(value).lower()) for name, value in properties.items()))


def _predicate(source: Any) -> str:
    # macOS and some editors store a letter and its accent apart.
    return normalize("NFC", predicate.normalize(source.predicate))


def _constant(source: Any) -> str | None:
    return None if source.carg is None else normalize("NFC", source.carg)


def _node(source: Any) -> Node:
    return Node(
        str(source.id),
        _predicate(source),
        (source.type or "").lower(),
        _normalized(source.properties),
        _constant(source),
        (),
        (source.cfrom, source.cto) if 0 <= source.cfrom <= source.cto else None,
    )


def _from_mrs(semantics: mrs.MRS) -> Graph:
    with warnings.catch_warnings(action="ignore"):
        dependencies = dmrs.from_mrs(semantics)
    graph = _from_dmrs(dependencies)
    linked = {(edge.source, edge.role) for edge in graph.edges}
    nodes = []
    for i, (ep, node) in enumerate(zip(semantics.rels, graph.nodes, strict=True)):
        unexpressed = sorted(
            f"{role}:{variable.type(value)}"
            for role, value in ep.args.items()
            if role not in _STRUCTURAL_ROLES and (i, role) not in linked
        )
        nodes.append(node._replace(unexpressed=tuple(unexpressed)))
    owner = {ep.iv: i for i, ep in enumerate(semantics.rels) if not ep.is_quantifier()}
    icons = {
        Icon(owner[icon.left], owner.get(icon.right), icon.relation.lower())
        for icon in semantics.icons
        if icon.left in owner
    }
    return graph._replace(
        formalism="mrs",
        nodes=tuple(nodes),
        edges=tuple(sorted(graph.edges)),
        icons=tuple(sorted(icons, key=repr)),
    )


def _from_dmrs(semantics: dmrs.DMRS) -> Graph:
    position: dict[Any, int] = {node.id: i for i, node in enumerate(semantics.nodes)}
    return Graph(
        "dmrs",
        tuple(_node(node) for node in semantics.nodes),
        tuple(
            Edge(
                position[link.start],
                position[link.end],
                (link.role or "").upper(),
                (link.post or "").upper(),
            )
            for link in semantics.links
        ),
        position.get(semantics.top),
        position.get(semantics.index),
    )


def _from_eds(semantics: eds.EDS) -> Graph:
    position: dict[Any, int] = {node.id: i for i, node in enumerate(semantics.nodes)}
    return Graph(
        "eds",
        tuple(_node(node) for node in semantics.nodes),
        tuple(
            Edge(i, position[target], "RSTR" if role.upper() == "BV" else role.upper())
            for i, node in enumerate(semantics.nodes)
            for role, target in node.edges.items()
        ),
        position.get(semantics.top),
    )
