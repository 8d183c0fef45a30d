"""A graph as a PENMAN tree, and PENMAN text as triples."""

import heapq
import re
from collections import Counter
from typing import Any, NamedTuple

import penman

from sem2text.canonical import canonical_order
from sem2text.errors import InputError
from sem2text.mrs.graph import Edge, Graph, Node

UNLINKED = ":UNLINKED"  # hangs a part on the top, where no edge joins them
MAX_DEPTH = 200  # that can be printed: the penman library recurses

_FIRST_ID = 10000
_RESERVED = re.compile(r'[\s"()/:~#]')

_LINK = re.compile(
    r":(?:ARG\d*|RSTR|BV|BODY|MOD|[LR]-INDEX|[LR]-HNDL)(?P<post>-(?:EQ|NEQ|H|HEQ))?(?:-of)?",
    re.IGNORECASE,
)
_INVERSION = re.compile(r"(:[-\w]+)-OF(?=[\s(])")
_ESCAPE = re.compile(r'\\(["\\])')
_SPAN = re.compile(r'"<-?\d+:-?\d+>"')


class Penman(NamedTuple):
    tree: penman.Tree
    nodes: dict[str, Node]  # by variable, in the order of their definitions
    depth: int

    def edges(self, subtree: Any) -> list[tuple[str, Any]]:
        """The branches that are no attributes: each role, with a subtree or a variable."""
        variable, branches = subtree
        node = self.nodes[variable]
        return list(branches[1 + (node.constant is not None) + len(node.properties) :])

    def __str__(self) -> str:
        """The tree on one line."""
        if self.depth > MAX_DEPTH:
            raise InputError(f"the tree is {self.depth} nodes deep, and the limit is {MAX_DEPTH}")
        return str(penman.format(self.tree, indent=None))


class _Branch(NamedTuple):
    role: str
    node: int
    defines: bool  # or else the edge is re-entrant


def to_penman(graph: Graph, *, keep_order: bool = False) -> Penman:
    """Make the tree, by the depth-first traversal of Goodman (2018, pp. 82-86).

    Edges are sorted by role and content, or with `keep_order` by the position of their nodes.
    """
    if not graph.nodes:
        return Penman(penman.Tree((None, [])), {}, 0)
    root, branches = _Traversal(graph, keep_order).spanning_tree()
    depths, waiting = {}, [(root, 1)]
    while waiting:
        node, depth = waiting.pop()
        depths[node] = depth
        waiting += [(b.node, depth + 1) for b in reversed(branches[node]) if b.defines]
    names = {node: str(number) for number, node in enumerate(depths, _FIRST_ID)}
    subtrees = {node: (name, _attributes(graph.nodes[node])) for node, name in names.items()}
    for node, (_, parts) in subtrees.items():
        parts += [
            (b.role, subtrees[b.node] if b.defines else names[b.node]) for b in branches[node]
        ]
    nodes = {name: graph.nodes[node] for node, name in names.items()}
    return Penman(penman.Tree(subtrees[root]), nodes, max(depths.values()))


class _Traversal:
    """Follows edges forwards while it can, and turns one round only to reach something new."""

    def __init__(self, graph: Graph, keep_order: bool) -> None:
        self.graph = graph
        self.order = list(range(len(graph.nodes))) if keep_order else _content_order(graph)
        rank = {node: i for i, node in enumerate(self.order)}
        self.outgoing: list[list[Edge]] = [[] for _ in graph.nodes]
        self.incoming: list[list[Edge]] = [[] for _ in graph.nodes]

        def place(edge: Edge, other: int) -> tuple[Any, ...]:
            return (rank[other], _role(edge)) if keep_order else (_role(edge), rank[other])

        for edge in sorted(graph.edges, key=lambda edge: place(edge, edge.target)):
            self.outgoing[edge.source].append(edge)
        for edge in sorted(graph.edges, key=lambda edge: place(edge, edge.source)):
            self.incoming[edge.target].append(edge)
        self.branches: dict[int, list[_Branch]] = {}
        self.invertible: list[tuple[bool, int, int, Edge]] = []

    def spanning_tree(self) -> tuple[int, dict[int, list[_Branch]]]:
        # A part without the top starts from a node that is nobody's argument, if it has one.
        starts = sorted(self.order, key=self._is_dependent)
        root = starts[0] if self.graph.top is None else self.graph.top
        for start in (root, *starts):
            if start in self.branches:
                continue
            if start != root:
                self.branches[root].append(_Branch(UNLINKED, start, True))
            self._descend(start, None)
            while self.invertible:
                edge = heapq.heappop(self.invertible)[-1]
                if edge.source not in self.branches:
                    branch = _Branch(f"{_role(edge)}-of", edge.source, True)
                    self.branches[edge.target].append(branch)
                    self._descend(edge.source, edge)
        return root, self.branches

    def _descend(self, start: int, inverted: Edge | None) -> None:
        self._visit(start)
        waiting = [edge for edge in reversed(self.outgoing[start]) if edge is not inverted]
        while waiting:
            edge = waiting.pop()
            is_new = edge.target not in self.branches
            self.branches[edge.source].append(_Branch(_role(edge), edge.target, is_new))
            if is_new:
                self._visit(edge.target)
                waiting += reversed(self.outgoing[edge.target])

    def _visit(self, node: int) -> None:
        self.branches[node] = []
        for i, edge in enumerate(self.incoming[node]):
            # A modifier hangs on its head, and not on another of its arguments.
            is_argument = edge.post != "EQ" and edge.role != "RSTR"
            heapq.heappush(self.invertible, (is_argument, len(self.branches), i, edge))

    def _is_dependent(self, node: int) -> bool:
        is_quantifier = any(edge.role == "RSTR" for edge in self.outgoing[node])
        return is_quantifier or any(edge.role != "RSTR" for edge in self.incoming[node])


def _content_order(graph: Graph) -> list[int]:
    labels = [
        (node.predicate, node.constant or "", node.properties, i == graph.top)
        for i, node in enumerate(graph.nodes)
    ]
    return canonical_order(labels, [(e.source, e.target, _role(e)) for e in graph.edges])


def _role(edge: Edge) -> str:
    role = f"{edge.role}-{edge.post}" if edge.post else edge.role
    return ":" + _RESERVED.sub("_", role)


def _attributes(node: Node) -> list[tuple[str, Any]]:
    """List them in the order of Figure 2 of Hajdik et al. (2019)."""
    constant = [] if node.constant is None else [(":carg", _quoted(node.constant))]
    properties = [
        (":" + _RESERVED.sub("_", name.lower()), _symbol(value.upper()))
        for name, value in reversed(node.properties)
    ]
    return [("/", _symbol(node.predicate)), *constant, *properties]


def _symbol(text: str) -> str:
    return text if text and not _RESERVED.search(text) else _quoted(text)


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def read_triples(text: str, format_name: str | None) -> tuple[str, list[tuple[str, str, str]]]:
    """Return the format, and the triples for its codec: links in upper case, all else in lower."""
    graph = penman.decode(_INVERSION.sub(r"\1-of", text))
    nodes = Counter(instance.source for instance in graph.instances())
    triples, formats = [], set()
    for source, role, target in graph.triples:
        if target is None:
            lacking = "predicate" if role == ":instance" else f"value for {role}"
            raise InputError(f"node {source} has no {lacking}")
        if nodes[source] > 1:
            raise InputError(f"{nodes[source]} nodes have the id {source}")
        if link := _LINK.fullmatch(role):
            if role.upper() == ":ARG0":
                raise InputError("the item has an :ARG0 link, so it is AMR, not DMRS or EDS")
            if target not in nodes:
                raise InputError(
                    f"a link joins {source} to {target}, but there is no node {target}"
                )
            formats.add("dmrs-penman" if link["post"] else "eds-penman")
            triples.append((source, role.upper(), target))
        elif role.upper() == UNLINKED:
            continue
        elif role.lower() != ":lnk" or _SPAN.fullmatch(target):
            triples.append((source, role.lower(), _value(role.lower(), target)))
    if len(formats) > 1:
        raise InputError("some links end in -EQ, -NEQ, -H or -HEQ, as in DMRS, and some do not")
    if formats:
        return formats.pop(), triples
    has_sort = any(role == ":cvarsort" for _, role, _ in triples)
    return format_name or ("dmrs-penman" if has_sort else "eds-penman"), triples


def _value(role: str, target: str) -> str:
    """Unescape and unquote a value. PyDelphin takes the quotes off constants and spans itself."""
    if not target.startswith('"'):
        return target
    unescaped = _ESCAPE.sub(r"\1", target)
    return unescaped if role in (":carg", ":lnk") else unescaped[1:-1]
