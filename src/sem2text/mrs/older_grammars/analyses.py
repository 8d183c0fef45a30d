"""Comparatives, complex numbers, participles and raising, which ERG 1214 analyses otherwise."""

import re
from collections import defaultdict

from sem2text.mrs.graph import Edge, Graph

# ERG 2025 keeps `comp` for adjectives that compare by themselves.
_COMPARING = ("_different_a", "_similar_a", "_like_p")
_TAKES_ER = re.compile(
    r"[^aeiouy]*(qu)?[aeiouy]+[^aeiouy]*e?|[^aeiouy]*[aeiouy]+[^aeiouy]+(y|le|ow)|clever|quiet"
)
_FLAT_ADVERBS = frozenset({
    "bad", "deep", "early", "far", "fast", "good", "hard", "high", "late", "long", "low", "near",
    "soon", "well",
})  # fmt: skip
_RAISING = frozenset({"_appear_v_to", "_seem_v_to"})
_OPERATORS = frozenset({"plus", "times"})
_REDUCED = (("MOOD", "indicative"), ("SF", "prop"), ("TENSE", "untensed"))
_UNTENSED = tuple(sorted([*_REDUCED, ("PERF", "-"), ("PROG", "-")]))
_ATTRIBUTIVE = tuple(sorted([*_REDUCED, ("PERF", "-"), ("PROG", "bool")]))


def is_event(graph: Graph, position: int) -> bool:
    node = graph.nodes[position]
    if node.type:
        return node.type == "e"
    return not any(edge.target == position and edge.role == "RSTR" for edge in graph.edges)


def with_comparatives(graph: Graph) -> Graph:
    """`comp` became `more_comp` for the ending -er, and `_more_x_comp` for the word."""
    if all(node.predicate != "comp" for node in graph.nodes):
        return graph
    nodes = list(graph.nodes)
    first = {edge.source: edge.target for edge in graph.edges if edge.role == "ARG1"}
    for source, target in first.items():
        compared = nodes[target].predicate
        if nodes[source].predicate == "comp" and not compared.startswith(_COMPARING):
            is_adverb = target in first and is_event(graph, first[target])
            predicate = "more_comp" if _inflects(compared, is_adverb) else "_more_x_comp"
            nodes[source] = nodes[source]._replace(predicate=predicate)
    return graph._replace(nodes=tuple(nodes))


def _inflects(predicate: str, is_adverb: bool) -> bool:
    if not predicate.startswith("_"):
        return predicate.endswith("_a")  # much-many_a and little-few_a
    lemma, _, sense = predicate[1:].partition("_")
    if lemma in _FLAT_ADVERBS:
        return True
    return sense.startswith("a") and not is_adverb and bool(_TAKES_ER.fullmatch(lemma))


def with_operators_as_heads(graph: Graph) -> Graph:
    """In `two million`, `million` stood for the whole number, as `times` now does."""
    nodes = list(graph.nodes)
    last = {
        edge.source: edge.target
        for edge in graph.edges
        if edge.role == "ARG3" and nodes[edge.source].predicate in _OPERATORS
    }
    if not last:
        return graph
    in_use = {e.source for e in graph.edges if e.role == "ARG1"}
    in_use |= {e.target for e in graph.edges if e.role == "RSTR"}
    heads: dict[int, int] = {}
    for operator in last.keys() - last.values():
        path = [operator]
        while path[-1] in last and last[path[-1]] not in path:
            path.append(last[path[-1]])
        number = path[-1]
        if number in in_use and nodes[number].predicate == "card" and number not in heads:
            heads[number] = operator
            _, _, node_type, properties, *_ = nodes[number]
            nodes[operator] = nodes[operator]._replace(type=node_type, properties=properties)
            nodes[number] = nodes[number]._replace(type=node_type and "i", properties=())
    if not heads:
        return graph
    edges = {}
    for edge in graph.edges:
        source, target = heads.get(edge.source, edge.source), edge.target
        if last.get(edge.source) != target:
            target = heads.get(target, target)
        if source != target:
            edges[source, target, edge.role] = Edge(source, target, edge.role, edge.post)
    top, index = (None if end is None else heads.get(end, end) for end in (graph.top, graph.index))
    return graph._replace(
        nodes=tuple(nodes),
        edges=tuple(sorted(edges.values())),
        top=top,
        index=index,
    )


def with_participles(graph: Graph) -> Graph:
    """Tell apart the untensed verbs that ERG 1214 gives the same properties.

    Only for a graph known to be old: in ERG 2025 those mean `the number to expect`.
    """
    nodes = list(graph.nodes)
    roles: defaultdict[int, set[str]] = defaultdict(set)
    above: defaultdict[int, list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        roles[edge.source].add(edge.role)
        above[edge.target].append(edge)
    for i, node in enumerate(graph.nodes):
        if "_v_" not in node.predicate or i == graph.top or "ARG2" not in roles[i]:
            continue
        heads = [nodes[edge.source].predicate for edge in above[i]]
        if "nominalization" in heads:
            gerund = above[i][heads.index("nominalization")].source
            if any(nodes[edge.source].predicate == "udef_q" for edge in above[gerund]):
                # `making paper`. With a number and gender, it would be `the making of paper`.
                nodes[gerund] = nodes[gerund]._replace(properties=())
        elif node.properties == _UNTENSED and "ARG1" not in roles[i]:
            if any(e.post in ("H", "HEQ") for e in above[i]) or any(map(_takes_clause, heads)):
                continue
            # `the recently expected number`, but `the number expected in May`
            is_in_front = roles[i] == {"ARG2"} and all("_a_" in head for head in heads)
            nodes[i] = node._replace(properties=_ATTRIBUTIVE if is_in_front else _REDUCED)
    return graph._replace(nodes=tuple(nodes))


def _takes_clause(predicate: str) -> bool:
    return "_v_" in predicate or predicate in ("neg", "_in+order+to_x")


def with_raised_clauses(graph: Graph) -> Graph:
    """The clause of `seems to` moved from ARG2 to ARG1. Only for a graph known to be old."""
    raising = {i for i, node in enumerate(graph.nodes) if node.predicate in _RAISING}
    raising -= {edge.source for edge in graph.edges if edge.role == "ARG1"}
    nodes, edges = list(graph.nodes), list(graph.edges)
    for k, edge in enumerate(edges):
        if edge.source in raising and edge.role == "ARG2" and is_event(graph, edge.target):
            edges[k] = edge._replace(role="ARG1")
            unexpressed = (role.replace("ARG1", "ARG2") for role in nodes[edge.source].unexpressed)
            nodes[edge.source] = nodes[edge.source]._replace(unexpressed=tuple(unexpressed))
    return graph._replace(nodes=tuple(nodes), edges=tuple(edges))
