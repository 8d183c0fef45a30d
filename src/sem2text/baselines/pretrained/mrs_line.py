"""An MRS, DMRS or EDS as one line: the BiLSTM's linearization, in words that need few pieces."""

import re
from collections.abc import Sequence

from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.linearize import linearize, unknown_word
from sem2text.mrs.paper_graph import as_in_paper
from sem2text.mrs.penman_tree import to_penman

# Most nodes have these, so they go without saying.
_USUAL = frozenset({"3", "+", "-", "sg", "prop", "indicative", "std"})
_ASPECTS = frozenset({("PERF", "+"), ("PROG", "+")})
_ROLE_WORDS = {"RSTR-H-of": "det", "RSTR-of": "det"}


def mrs_line(graph: Graph, stored: Sequence[int] | None = None) -> str:
    """`(chase past 1 (dog det the) 2 (cat pl))`. Order counts only if `stored` is given."""
    tokens = linearize(to_penman(as_in_paper(graph, stored), keep_order=stored is not None)).tokens
    parts: list[str] = []
    for token in tokens:
        if token.node is None and token.label == ")" and parts[-2:-1] == ["("]:
            parts[-2:] = parts[-1:]  # a leaf of one word needs no brackets
        elif token.node is None:
            parts.append(_role(token.label))
        elif parts[-1] == "(":
            parts += [_word(token.node), *_properties(token.node)]
        else:
            parts += ["same", _word(token.node)]
    return " ".join(parts).replace("( ", "(").replace(" )", ")")


def _role(label: str) -> str:
    return _ROLE_WORDS.get(label) or re.sub("^ARG(?=.)|-NEQ", "", label).replace("-", " ").lower()


def _word(node: Node) -> str:
    if node.constant is not None:
        return node.constant if node.predicate == "named" else f"{node.predicate} {node.constant}"
    if word := unknown_word(node):
        return word
    if not node.predicate.startswith("_"):
        return node.predicate.replace("_", " ")
    lemma, *rest = node.predicate[1:].split("_")
    particles = [sense for sense in rest[1:] if not sense.isdigit()]
    return " ".join([lemma.replace("+", " "), *particles])


def _properties(node: Node) -> list[str]:
    return [
        name.lower() if (name, value) in _ASPECTS else value.lower()
        for name, value in node.properties
        if (name, value) in _ASPECTS or value.lower() not in _USUAL
    ]
