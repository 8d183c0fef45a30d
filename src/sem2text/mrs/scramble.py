"""Removing all that a stored MRS tells about word order."""

import random

from delphin import mrs, variable

from sem2text.mrs.graph import Graph


def scramble(semantics: mrs.MRS, rng: random.Random) -> tuple[mrs.MRS, list[mrs.EP]]:
    """Strip spans and surface strings, shuffle every list, and renumber the variables.

    Also returns the stored predication that each scrambled one came from.
    """
    origins = rng.sample(semantics.rels, len(semantics.rels))
    numbers = rng.sample(range(len(semantics.variables)), len(semantics.variables))
    renamed = {
        name: f"{variable.type(name)}{number}"
        for name, number in zip(semantics.variables, numbers, strict=True)
    }
    relations = [
        mrs.EP(
            ep.predicate,
            renamed[ep.label],
            {role: value if role == "CARG" else renamed[value] for role, value in ep.args.items()},
        )
        for ep in origins
    ]
    hcons = [mrs.HCons(renamed[hi], relation, renamed[lo]) for hi, relation, lo in semantics.hcons]
    icons = [mrs.ICons(renamed[a], relation, renamed[b]) for a, relation, b in semantics.icons]
    variables = [(renamed[name], dict(values)) for name, values in semantics.variables.items()]
    for members in (hcons, icons, variables):
        rng.shuffle(members)
    scrambled = mrs.MRS(
        renamed.get(semantics.top or ""),
        renamed.get(semantics.index or ""),
        relations,
        hcons,
        icons,
        dict(variables),
    )
    return scrambled, origins


def scramble_graph(graph: Graph, rng: random.Random) -> tuple[Graph, dict[str, int]]:
    """Scramble a DMRS or an EDS. Also returns each node's stored position, by its new id."""
    order = rng.sample(range(len(graph.nodes)), len(graph.nodes))
    moved: dict[int | None, int] = {old: new for new, old in enumerate(order)}
    nodes = [graph.nodes[old]._replace(id=str(moved[old] + 1), span=None) for old in order]
    edges = [e._replace(source=moved[e.source], target=moved[e.target]) for e in graph.edges]
    scrambled = graph._replace(
        nodes=tuple(nodes),
        edges=tuple(sorted(edges)),
        top=moved.get(graph.top),
        index=moved.get(graph.index),
    )
    return scrambled, {node.id: old for node, old in zip(nodes, order, strict=True)}
