"""`Bo` is a male with a name, and `my aunt` a person with a role. Each becomes one vertex."""

from collections import Counter, defaultdict

from sem2text.realizer.drs.graph import Edge, Graph, Vertex, is_deictic

_PERSON = "person.n.01"


def without_bearers(graph: Graph) -> Graph:
    """The name, number or role takes over its bearer's links, and keeps its concept in `borne`."""
    outgoing: defaultdict[Vertex, list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        outgoing[edge.source].append(edge)
    holders = Counter(edge.target for edge in graph.edges if edge.label == "Role")
    heirs = {
        vertex: value.target
        for vertex in graph.vertices
        if vertex.sort == "referent" and (value := _value(vertex, outgoing[vertex]))
    }
    for vertex in graph.vertices:
        roles = [edge.target for edge in outgoing[vertex] if edge.label == "Role"]
        if vertex.name == _PERSON and vertex not in heirs and len(roles) == 1:
            [role] = roles
            is_plain = role.sort == "referent" and role.name != _PERSON and role not in heirs
            if is_plain and holders[role] == 1 and not vertex.properties:
                heirs[vertex] = role
    for bearer, heir in heirs.items():
        heir.borne, heir.box = bearer.name or "referent", bearer.box
        heir.is_presupposed |= bearer.is_presupposed
        heir.properties += bearer.properties
        if heir.role == "EQU":
            heir.role = "Quantity"
    edges = [
        Edge(heirs.get(source, source), heirs.get(target, target), label)
        for source, target, label in graph.edges
        if heirs.get(source) is not target
    ]
    return Graph([vertex for vertex in graph.vertices if vertex not in heirs], edges)


def _value(vertex: Vertex, edges: list[Edge]) -> Edge | None:
    label = "EQU" if vertex.name == "quantity.n.01" else "Name"
    values = [
        edge
        for edge in edges
        if edge.label == label
        and edge.target.sort == "constant"
        and not is_deictic(label, edge.target.name)
    ]
    return min(values, key=lambda edge: edge.target.name, default=None)
