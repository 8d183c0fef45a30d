"""A tree as the nodes and links that each encoder reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sem2text.baselines.seq2seq.settings import Encoder
from sem2text.drs.dialects import USUAL_NAMES
from sem2text.drs.structure import CONCEPT, DRS, constant_text, is_constant, split_sense
from sem2text.drs.tree import (
    CLOSE,
    PLAIN,
    REF,
    SEGMENTED,
    count_nodes,
    from_relative,
    from_tree,
    opens,
)

WORD_MARK = '"'  # starts the label of a node that the decoder can copy
SIBLING, LAST_CHILD = LEFT, RIGHT = 0, 1

_FORK = "|"  # a node that binarizing adds
_USUAL_HEADS = {f"{name}(": f"{usual}(" for name, usual in USUAL_NAMES.items()}
_SPACES = str.maketrans("~_", "  ")


@dataclass
class Source:
    tree_size: int
    heads: set[str]  # the names of its conditions and boxes
    labels: list[str] = field(default_factory=list)
    forks: int = 0  # the last nodes, which the decoder does not see
    names: dict[str, str] = field(default_factory=dict)  # each name's word, and its own spelling
    # For tree encoders: each node but the root is read by one other, in one of its two slots.
    readers: list[tuple[int, int, int]] = field(default_factory=list)  # node, reader, slot
    edges: list[tuple[int, int, str]] = field(default_factory=list)  # for the Graph encoder

    def add(self, label: str) -> int:
        self.labels.append(label)
        return len(self.labels) - 1

    def leaves(self, condition: str, term: str) -> list[str]:
        """A term's labels. A concept has two: its lemma, which can be copied, and its sense."""
        if not is_constant(term):
            return [term]
        text = constant_text(term)
        spelling, *sense = split_sense(text) if condition == CONCEPT else (text,)
        spelling = " ".join(spelling.translate(_SPACES).split()) or "_"
        if condition.startswith("Name"):
            self.names[spelling.lower()] = spelling
        return [WORD_MARK + spelling.lower(), *sense]


def to_source(tree: Sequence[str], encoder: Encoder) -> Source:
    tree = [_USUAL_HEADS.get(token, token) for token in tree]
    source = Source(count_nodes(tree), {token[:-1] for token in tree if opens(token)})
    if encoder == "Graph":
        is_absolute = tree[1].startswith("b") and not opens(tree[1])
        _add_graph(source, from_tree(tree if is_absolute else from_relative(tree)))
        return source
    families = _add_tree(source, tree, keep_brackets=encoder == "Seq")
    if encoder == "Sibling":
        _link_siblings(source, families)
    elif encoder != "Seq":
        _link_binarized(source, families)
    return source


def _add_tree(source: Source, tree: Sequence[str], keep_brackets: bool) -> list[list[int]]:
    """Return each inner node followed by its children. Children's families come first."""
    families, path = [], [[-1]]
    for token in tree:
        if opens(token):
            path[-1].append(node := source.add(token))
            path.append([node])
        elif token == CLOSE:
            families.append(path.pop())
            if keep_brackets:
                source.add(CLOSE)
        else:
            path[-1] += map(source.add, source.leaves(source.labels[path[-1][0]][:-1], token))
    return families


def _link_siblings(source: Source, families: list[list[int]]) -> None:
    for parent, *children in families:
        source.readers += [(left, right, SIBLING) for left, right in pairwise(children)]
        source.readers += [(last, parent, LAST_CHILD) for last in children[-1:]]


def _link_binarized(source: Source, families: list[list[int]]) -> None:
    """Binarize to the right: the children a, b, c become a and a fork over b and c."""
    for parent, *children in families:
        while len(children) > 2:
            right, left, fork = children.pop(), children.pop(), source.add(_FORK)
            source.readers += [(left, fork, LEFT), (right, fork, RIGHT)]
            source.forks += 1
            children.append(fork)
        source.readers += [(child, parent, slot) for slot, child in enumerate(children)]


def _add_graph(source: Source, drs: DRS) -> None:
    """After Liu et al. (2020): terms are nodes, and a condition is a path of labelled edges."""
    nodes = {label: source.add(SEGMENTED if box.segments else PLAIN) for label, box in drs.walk()}

    def node_of(term: str) -> int:
        if term not in nodes:
            nodes[term] = source.add(term[0].upper())
        return nodes[term]

    edges = [(node_of(r.pointer), node_of(r.variable), REF) for r in drs.referents]
    for label, box in drs.walk():
        edges += [(nodes[label], nodes[segment], "segment") for segment in box.segments]
        edges += [(nodes[a], nodes[b], "next segment") for a, b in pairwise(box.segments)]
        for c in box.conditions:
            if c.pointer != label:
                edges.append((nodes[label], node_of(c.pointer), "presupposes"))
            path: list[int] = []
            for term in (c.pointer, *c.arguments, *c.boxes):
                is_leaf = is_constant(term)
                path += map(source.add, source.leaves(c.name, term)) if is_leaf else [node_of(term)]
            edges += [(a, b, f"{c.name} {k}") for k, (a, b) in enumerate(pairwise(path))]
    edges = list(dict.fromkeys(edges))
    source.edges = edges + [(b, a, f"{label} of") for a, b, label in edges]
