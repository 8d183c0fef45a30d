"""A PENMAN tree as the tokens of Figure 2 of Hajdik et al. (2019), with names anonymized."""

import re
from collections import Counter
from collections.abc import Container
from typing import Any, NamedTuple

from sem2text.mrs.graph import Node
from sem2text.mrs.penman_tree import Penman

NO_ATTRIBUTES = "_"
UNKNOWN_SUFFIX = "_u_unknown"

_SEPARATOR = "￨"  # OpenNMT's, between a token and its feature
_BREAKS = re.compile(rf"[\s{_SEPARATOR}]")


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
    """A word that the grammar lacks is its own token if it is `frequent`, or that is not given."""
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
    """`_wugs/nns_u_unknown` is how the grammar writes `wugs`, which its lexicon lacks."""
    if node.constant is not None or not node.predicate.endswith(UNKNOWN_SUFFIX):
        return None
    tagged = node.predicate.removeprefix("_").removesuffix(UNKNOWN_SUFFIX)
    return tagged.rpartition("/")[0] or tagged
