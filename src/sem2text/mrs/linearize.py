"""A graph as a PENMAN tree, and that as the tokens of Figure 2 of Hajdik et al. (2019)."""

import heapq
import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import Any, NamedTuple

import penman

from sem2text.canonical import canonical_order
from sem2text.errors import InputError
from sem2text.mrs import UNLINKED
from sem2text.mrs.graph import Edge, Graph, Node

MAX_DEPTH = 200  # that can be printed: the penman library recurses
UNKNOWN_SUFFIX = "_u_unknown"

_FIRST_ID = 10000
_RESERVED = re.compile(r'[\s"()/:~#]')

_NO_ATTRIBUTES = "_"
_SEPARATOR = "￨"  # OpenNMT's, between a token and its feature
_BREAKS = re.compile(rf"[\s{_SEPARATOR}]")

_SILENT_QUANTIFIERS = frozenset({"udef_q", "proper_q", "pronoun_q", "number_q"})
_MARKERS = {"topic": "parg_d", "focus": "focus_d"}  # the nodes that ERG 1214 had for these ICONS
_ATTRIBUTES = frozenset({"DIV", "GEND", "IND", "MOOD", "NUM", "PERF", "PERS", "PT", "SF", "TENSE"})
# The authors' code loses all of PROG to a misspelling. Its other values say nothing.
_PROGRESSIVE, _UNTENSED = ("PROG", "+"), ("TENSE", "untensed")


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


class Token(NamedTuple):
    label: str
    attributes: str = _NO_ATTRIBUTES
    node: Node | None = None  # None for a bracket or an edge


class Linearization(NamedTuple):
    tokens: list[Token]
    placeholders: dict[str, Node]

    def __str__(self) -> str:
        fields = (
            (_BREAKS.sub("_", field) for field in (t.label, t.attributes)) for t in self.tokens
        )
        return " ".join(map(_SEPARATOR.join, fields))


def linearize(tree: Penman, frequent: Container[str] | None = None) -> Linearization:
    """Make the tokens. Names are anonymized, as are unknown words that a given `frequent` lacks."""
    if not tree.nodes:
        return Linearization([Token("("), Token(")")], {})
    tokens, placeholders = {}, {}
    counts: Counter[str] = Counter()
    for variable, node in tree.nodes.items():
        word = unknown_word(node)
        label = word if word and word not in ("(", ")") else node.predicate
        if node.constant is not None or (word and frequent is not None and word not in frequent):
            kind = "UNK" if word else label.replace("_", "")
            label = f"{kind}{counts[kind]}"
            counts[kind] += 1
            placeholders[label] = node
        attributes = "|".join(f"{name.lower()}={value.upper()}" for name, value in node.properties)
        tokens[variable] = Token(label, attributes or _NO_ATTRIBUTES, node)

    line = []
    waiting: list[Any] = [tree.tree.node]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Token):
            line.append(part)
            continue
        waiting.append(Token(")"))
        for role, target in reversed(tree.edges(part)):
            waiting += [tokens[target] if isinstance(target, str) else target, Token(role[1:])]
        line += [Token("("), tokens[part[0]]]
    return Linearization(line, placeholders)


def unknown_word(node: Node) -> str | None:
    """Return the word if the grammar's lexicon lacks it: `wugs` for `_wugs/nns_u_unknown`."""
    if node.constant is not None or not node.predicate.endswith(UNKNOWN_SUFFIX):
        return None
    tagged = node.predicate.removeprefix("_").removesuffix(UNKNOWN_SUFFIX)
    return tagged.rpartition("/")[0] or tagged


def as_in_paper(graph: Graph, stored: Sequence[int] | None = None) -> Graph:
    """Keep the nodes and attributes that Hajdik et al. kept, in the `stored` order if given."""
    degree = Counter(end for edge in graph.edges for end in edge[:2])
    degree.update(end for icon in graph.icons or () for end in icon[:2] if end is not None)
    bare = {e.source for e in graph.edges if e.role == "RSTR" and degree[e.source] == 1}
    kept = [
        i
        for i, node in enumerate(graph.nodes)
        if node.predicate not in _SILENT_QUANTIFIERS or i not in bare or i == graph.top
    ]
    if stored:
        kept.sort(key=stored.__getitem__)
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    nodes = [_with_kept_attributes(graph.nodes[i]) for i in kept]
    edges = [
        Edge(moved[source], moved[target], role, post)
        for source, target, role, post in graph.edges
        if source in moved and target in moved
    ]
    posts = ("", "") if graph.formalism == "eds" else ("EQ", "NEQ")
    for source, target, relation in graph.icons or ():
        edges += [
            Edge(len(nodes), moved[end], role, post)
            for end, role, post in zip((source, target), ("ARG1", "ARG2"), posts, strict=True)
            if end in moved
        ]
        nodes.append(Node("", _MARKERS.get(relation, f"{relation}_d")))
    return Graph(graph.formalism, tuple(nodes), tuple(edges), moved.get(graph.top))


def _with_kept_attributes(node: Node) -> Node:
    kept = (
        pair
        for pair in node.properties
        if pair == _PROGRESSIVE or (pair[0] in _ATTRIBUTES and pair != _UNTENSED)
    )
    return node._replace(properties=tuple(kept))
