"""A PENMAN tree as the tokens of Figure 2 of Hajdik et al. (2019), with names anonymized."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from sem2text.mrs.graph import Edge, Graph, Node
from sem2text.mrs.penman_tree import Penman

NO_ATTRIBUTES = "_"
UNKNOWN_SUFFIX = "_u_unknown"

_SEPARATOR = "￨"  # OpenNMT's, between a token and its feature
_BREAKS = re.compile(rf"[\s{_SEPARATOR}]")

_SILENT_QUANTIFIERS = frozenset({"udef_q", "proper_q", "pronoun_q", "number_q"})
_MARKERS = {"topic": "parg_d", "focus": "focus_d"}  # the nodes that ERG 1214 had for these ICONS
_ATTRIBUTES = frozenset({"DIV", "GEND", "IND", "MOOD", "NUM", "PERF", "PERS", "PT", "SF", "TENSE"})
# The authors' code loses all of PROG to a misspelling. Its other values say nothing.
_PROGRESSIVE, _UNTENSED = ("PROG", "+"), ("TENSE", "untensed")


class Token(NamedTuple):
    label: str
    attributes: str = NO_ATTRIBUTES
    node: Node | None = None  # None for a bracket or an edge


class Linearization(NamedTuple):
    tokens: list[Token]
    placeholders: dict[str, Node]

    def __str__(self) -> str:
        fields = (
            (_BREAKS.sub("_", field) for field in (t.label, t.attributes)) for t in self.tokens
        )
        return " ".join(map(_SEPARATOR.join, fields))


def linearize(penman: Penman, frequent: Container[str] | None = None) -> Linearization:
    """Make the tokens. An unknown word is its own token if it is `frequent`, or that is None."""
    if not penman.nodes:
        return Linearization([Token("("), Token(")")], {})
    tokens, placeholders = {}, {}
    counts: Counter[str] = Counter()
    for variable, node in penman.nodes.items():
        word = unknown_word(node)
        label = word if word and word not in ("(", ")") else node.predicate
        if node.constant is not None or (word and frequent is not None and word not in frequent):
            kind = "UNK" if word else label.replace("_", "")
            label = f"{kind}{counts[kind]}"
            counts[kind] += 1
            placeholders[label] = node
        attributes = "|".join(f"{name.lower()}={value.upper()}" for name, value in node.properties)
        tokens[variable] = Token(label, attributes or NO_ATTRIBUTES, node)

    line = []
    waiting: list[Any] = [penman.tree.node]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Token):
            line.append(part)
            continue
        waiting.append(Token(")"))
        for role, target in reversed(penman.edges(part)):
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
