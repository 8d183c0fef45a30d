"""The conventions of ERG 1214 and 2018, rewritten as those of ERG 2025.

`_rel`, quotes and letter case are already gone from a graph: `convert` normalises them. What
people also type by hand, such as `PROG -` on adjectives, is left to `completion`.
"""

from functools import lru_cache

from sem2text.mrs.graph import Edge, Graph, Icon, Node, Properties
from sem2text.mrs.older_grammars.analyses import (
    is_event,
    with_comparatives,
    with_operators_as_heads,
    with_participles,
    with_raised_clauses,
)
from sem2text.mrs.older_grammars.renaming import renamings

_MARKERS = {"parg_d": "topic", "focus_d": "focus"}
_CONJUNCT_ROLES = {"L-INDEX": "ARG1", "R-INDEX": "ARG2"}
_HANDLE_ROLES = {"L-HNDL": "ARG1", "R-HNDL": "ARG2"}
# The SEM-Is cannot tell these, whose names have no word to go by.
_ABSTRACT = {"minute": "minute_n", "numbered_hour": "basic_numbered_hour"}
# The shared tasks' data has unknown words in this form, with their lemmas.
_OLD_UNKNOWN_WORDS = ("_a_unknown", "_n_unknown", "_v_unknown")
_PROPERTIES = {"PRONTYPE": "PT"}
_VALUES = {
    "–": "-",  # no grammar writes this, but word processors do
    "minus": "-",
    "no_tense": "untensed",
    "plus": "+",
    "std_pron": "std",
    "zero_pron": "zero",
}


def modernize(graph: Graph) -> Graph:
    """Rewrite what only an older grammar would write; a graph of ERG 2025 comes back equal."""
    graph = _with_top(graph)
    compared = with_comparatives(graph)
    is_old = compared != graph or any(_is_lost(node.predicate) for node in graph.nodes)
    graph = _with_shared_scopes(_with_icons(_renamed(compared, is_old)))
    graph = with_operators_as_heads(graph)
    return with_participles(with_raised_clauses(graph)) if is_old else graph


def _with_top(graph: Graph) -> Graph:
    """Older grammars link no top. It is the index, or the outermost operator over its scope."""
    if graph.top is not None or graph.index is None:
        return graph
    above = {e.target: e.source for e in graph.edges if e.post in ("H", "HEQ") and e.role != "RSTR"}
    heads = {e.source: e.target for e in graph.edges if e.role == "MOD"}
    top = graph.index
    while (operator := above.pop(top if top in above else heads.get(top, top), None)) is not None:
        top = operator
    return graph._replace(top=top)


def _is_lost(predicate: str) -> bool:
    renaming = renamings().get(predicate)
    if renaming:
        return renaming.new != predicate
    return predicate in _MARKERS or predicate in _ABSTRACT or predicate.endswith(_OLD_UNKNOWN_WORDS)


def _renamed(graph: Graph, is_old: bool) -> Graph:
    """Names that both grammars have change only if something else shows that the graph is old."""
    # Before MOD was introduced, a link that only said "same label" had no role.
    edges = tuple(e._replace(role="MOD") if e.role in ("", "NIL") else e for e in graph.edges)
    table = renamings() if is_old else {}
    first = {edge.source: edge.target for edge in edges if edge.role == "ARG1"}
    nodes = []
    for i, node in enumerate(graph.nodes):
        predicate = _ABSTRACT.get(node.predicate, node.predicate)
        if renaming := table.get(predicate):
            modifies_event = renaming.on_events and i in first and is_event(graph, first[i])
            predicate = renaming.on_events if modifies_event else renaming.new
        pairs = _renamed_properties(node.properties, is_old)
        is_same = predicate == node.predicate and pairs == node.properties
        nodes.append(node if is_same else node._replace(predicate=predicate, properties=pairs))
    return graph._replace(nodes=tuple(nodes), edges=edges)


@lru_cache(maxsize=1024)
def _renamed_properties(pairs: Properties, is_old: bool) -> Properties:
    kept = (pair for pair in pairs if not (is_old and pair[0] in renamings()))
    return tuple(sorted((_PROPERTIES.get(name, name), _VALUES.get(v, v)) for name, v in kept))


def _with_icons(graph: Graph) -> Graph:
    """Turn the nodes that marked passives and frontings into ICONS."""
    markers = {i for i, node in enumerate(graph.nodes) if node.predicate in _MARKERS}
    if not markers or len(markers) == len(graph.nodes):
        return graph
    kept = [i for i in range(len(graph.nodes)) if i not in markers]
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    argument = {(edge.source, edge.role): moved.get(edge.target) for edge in graph.edges}
    icons = set()
    for marker in markers:
        if (event := argument.get((marker, "ARG1"))) is not None:
            relation = _MARKERS[graph.nodes[marker].predicate]
            icons.add(Icon(event, argument.get((marker, "ARG2")), relation))
            moved[marker] = event
    icons.update(
        Icon(moved[icon.source], moved.get(icon.target), icon.relation)
        for icon in graph.icons or ()
        if icon.source in moved
    )
    edges = tuple(
        edge._replace(source=moved[edge.source], target=moved[edge.target])
        for edge in graph.edges
        if edge.source not in markers and edge.target in moved
    )
    return Graph(
        graph.formalism,
        tuple(graph.nodes[i] for i in kept),
        tuple(edge for edge in edges if edge.source != edge.target),
        moved.get(graph.top),
        moved.get(graph.index),
        tuple(sorted(icons, key=repr)),
    )


def _with_shared_scopes(graph: Graph) -> Graph:
    """Make a conjunction share the label of its clauses, which older grammars outscope."""
    nodes = tuple([_with_numbered_roles(n) if n.unexpressed else n for n in graph.nodes])
    conjuncts = {
        (e.source, _CONJUNCT_ROLES[e.role]): e for e in graph.edges if e.role in _CONJUNCT_ROLES
    }
    handles = {(e.source, _HANDLE_ROLES[e.role]): e for e in graph.edges if e.role in _HANDLE_ROLES}
    if not conjuncts and not handles:
        return graph._replace(nodes=nodes)

    clauses: dict[int, list[int]] = {}
    for (conjunction, _), edge in sorted(handles.items()):
        clauses.setdefault(conjunction, []).append(edge.target)
    heads = {conjunction: _heads(conjunction, clauses, nodes) for conjunction in clauses}
    head = {conjunction: found[0] for conjunction, found in heads.items() if found}
    edges = [
        e._replace(target=head.get(e.target, e.target)) if e.post in ("H", "HEQ") else e
        for e in graph.edges
        if e.role not in _CONJUNCT_ROLES and e.role not in _HANDLE_ROLES
    ]
    for (conjunction, role), edge in (handles | conjuncts).items():
        handle = handles.get((conjunction, role))
        shares_label = edge.post and handle and handle.target == edge.target
        edges.append(Edge(conjunction, edge.target, role, "EQ" if shares_label else edge.post))
        if handle and handle.target != edge.target and not edge.post:
            # EDS has no MOD link, so only this one keeps a negation or modal in the graph.
            edges[-1] = Edge(conjunction, handle.target, role)
    if graph.formalism != "eds":
        nested = {clause for joined in clauses.values() for clause in joined}
        for conjunction in head.keys() - nested:
            first, *others = heads[conjunction]
            edges += [Edge(other, first, "MOD", "EQ") for other in others]
    top = None if graph.top is None else head.get(graph.top, graph.top)
    return graph._replace(nodes=nodes, edges=tuple(sorted(edges)), top=top)


def _heads(conjunction: int, clauses: dict[int, list[int]], nodes: tuple[Node, ...]) -> list[int]:
    """The clauses under a conjunction, ranked as `convert` ranks the heads of one scope."""
    members = [conjunction]
    for member in members:
        members += [c for c in dict.fromkeys(clauses.get(member, ())) if c not in members]

    def rank(position: int) -> tuple[object, ...]:
        node = nodes[position]
        untensed = dict(node.properties).get("TENSE", "untensed") == "untensed"
        return untensed, node.predicate, node.constant or "", node.properties

    return sorted((member for member in members if member not in clauses), key=rank)


def _with_numbered_roles(node: Node) -> Node:
    typed = (entry.partition(":") for entry in node.unexpressed)
    roles = [f"{_CONJUNCT_ROLES.get(r, r)}:{t}" for r, _, t in typed if r not in _HANDLE_ROLES]
    return node._replace(unexpressed=tuple(sorted(roles)))
