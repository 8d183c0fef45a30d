"""What the realizer reads, whatever the formalism: featured nodes, arranged as a tree."""

import heapq
import re
from collections.abc import Sequence
from typing import NamedTuple

from sem2text.canonical import canonical_order

# Features that tell which word a node is start with this. Training hides them now and then.
LEXICAL = "word:"
PLURAL_NAME = ":plural"  # the paradigm of a constant whose graph says that it is plural


class SourceNode(NamedTuple):
    id: str
    predicate: str
    features: list[str]
    stem: str = ""  # the lemma or constant that the node's words are edits of
    word_class: str = ""  # nodes of one class inflect alike
    kind: str = ""  # nodes of one kind are said, or silent, alike
    verbatim: bool = False  # a name, number or unknown word: its letters must not be lost
    span: tuple[int, int] | None = None  # for aligning training data only
    place: float = 0.0  # likewise: how far through the stored order it comes, from 0 to 1
    paradigm: str = ""  # narrows the class to the stems that are spelled alike when inflected


class Link(NamedTuple):
    source: int
    target: int
    label: str
    upward_cost: int = 1  # high if the source is unlikely to be in the target's phrase
    downward_cost: int = 1  # and the other way round


class Source(NamedTuple):
    """Nodes in the pre-order of a spanning tree, whose subtrees are roughly the phrases.

    Node 0 is the root. It stands for the whole graph, and says the function words.
    """

    nodes: list[SourceNode]
    sizes: list[int]  # of each node's subtree
    branches: list[str]  # the label of the link from each node's parent
    links: list[tuple[int, int, str]]  # every link, once in each direction


def arrange(
    nodes: Sequence[SourceNode], links: Sequence[Link], top: int | None, traits: list[str]
) -> Source:
    """Build a source that is the same for every order of `nodes` and `links`."""
    own_features = [sorted(node.features) for node in nodes]
    order = canonical_order(
        [(n.predicate, n.stem, *own) for n, own in zip(nodes, own_features, strict=True)],
        (link[:3] for link in links),
    )
    rank = {old: new for new, old in enumerate(order, 1)}
    ranked = [SourceNode("", "", ["root"]), *(nodes[old] for old in order)]
    around: list[list[tuple[int, str, int]]] = [[] for _ in ranked]
    for source, target, label, upward_cost, downward_cost in links:
        around[rank[source]].append((downward_cost, ">" + label, rank[target]))
        around[rank[target]].append((upward_cost, "<" + label, rank[source]))

    children = _spanning_tree(around, None if top is None else rank[top])
    visits = []
    stack = [("", 0)]
    while stack:
        visits.append(stack.pop())
        stack += sorted(children[visits[-1][1]], reverse=True)
    size = [1] * len(ranked)
    for _, node in reversed(visits):
        size[node] += sum(size[child] for _, child in children[node])

    position = {node: i for i, (_, node) in enumerate(visits)}
    placed = []
    for branch, node in visits:
        place = [f"branch:{branch}", f"size:{(size[node] ** 2).bit_length()}"]
        name, predicate, features, *rest = ranked[node]
        features = own_features[order[node - 1]] if node else features
        placed.append(SourceNode._make([name, predicate, features + place + traits, *rest]))
    return Source(
        placed,
        [size[node] for _, node in visits],
        [branch for branch, _ in visits],
        sorted(
            (position[node], position[other], label)
            for node, steps in enumerate(around)
            for _, label, other in steps
        ),
    )


def stem_features(stem: str) -> tuple[str, ...]:
    lower = stem.lower()
    endings = (f"end{n}:{lower[-n:]}" for n in (1, 2, 3))
    return f"{LEXICAL}stem:{lower}", f"words:{min(stem.count(' '), 3)}", *endings


def shape_of(word: str) -> str:
    shape = "".join(
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in word
    )
    return re.sub(r"(.)\1{4,}", r"\1" * 5, re.sub("a+", "a", shape))[:8]


def _spanning_tree(
    around: list[list[tuple[int, str, int]]], top: int | None
) -> list[list[tuple[str, int]]]:
    """Hang each node on its cheapest path from the top, and stray parts on the root."""
    children: list[list[tuple[str, int]]] = [[] for _ in around]
    reached = {0}
    starts = [(top, "top")] if top else []
    starts += [(node, "stray") for node in range(1, len(around))]
    for start, start_label in starts:
        if start in reached:
            continue
        frontier = [(0, 0, start_label, start, 0)]
        while frontier:
            cost, _, label, node, parent = heapq.heappop(frontier)
            if node in reached:
                continue
            reached.add(node)
            children[parent].append((label, node))
            for step, label, other in around[node]:
                if other not in reached:
                    heapq.heappush(frontier, (cost + step, len(reached), label, other, node))
    return children
