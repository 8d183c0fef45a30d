"""A DRS as a tree, with its referents as Ref conditions (Liu et al. 2021, section 2.1).

A tree is its tokens in reading order. A box's first leaf is its label, and a condition's first
leaf is its pointer. Only a relation between segments has no pointer:

    SDRS( b5 DRS( b1 Ref( b6 x1 ) Pred( b6 x1 "male.n.02" ) ) DRS( b4 ) CONTRAST( b1 b4 ) )
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sem2text.drs.structure import DRS, Box, Condition, Referent

Tree = list[str]

PLAIN, SEGMENTED, REF, CLOSE = "DRS(", "SDRS(", "Ref(", ")"
BOXES = (PLAIN, SEGMENTED)


def opens(token: str) -> bool:
    return token[-1] == "("  # a constant ends in a quote


def count_nodes(tree: Sequence[str]) -> int:
    return len(tree) - tree.count(CLOSE)


def to_tree(drs: DRS) -> Tree:
    writer = _Writer(drs)
    unfinished = [writer.write_box(drs.top)]
    while unfinished:
        if child := next(unfinished[-1], None):
            unfinished.append(writer.write_box(child))
        else:
            unfinished.pop()
    return writer.tree


class _Writer:
    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.tree: Tree = []
        self.undeclared: dict[str, list[str]] = defaultdict(list)
        mentions = [label for label, _ in drs.walk()]
        mentions += [
            term
            for _, box in drs.walk()
            for c in box.conditions
            for term in (c.pointer, *c.variables)
        ]
        # Referents are a set: they go by the first mention of their pointer, not by any name.
        rank = {term: i for i, term in enumerate(dict.fromkeys(mentions))}
        self.unmentioned: dict[str, list[str]] = defaultdict(list)
        for variable, pointer, _ in sorted(
            drs.referents, key=lambda r: (rank.get(r.pointer, len(rank)), r.variable[0])
        ):
            if variable not in rank and variable not in self.undeclared:
                self.unmentioned[pointer if pointer in drs.boxes else drs.top].append(variable)
            self.undeclared[variable].append(pointer)

    def write_box(self, label: str) -> Iterator[str]:
        """Pause at each box within this one, for the caller to write it."""
        box = self.drs.boxes[label]
        self.tree += [SEGMENTED if box.segments else PLAIN, label]
        yield from box.segments
        segments = set(box.segments)
        for condition in box.conditions:
            self._declare(condition.variables)
            self.tree.append(f"{condition.name}(")
            if condition.pointer != label or not _relates(condition.arguments, segments):
                self.tree.append(condition.pointer)
            self.tree += condition.arguments
            yield from condition.boxes
            self.tree.append(CLOSE)
        self._declare(self.unmentioned[label])
        self.tree.append(CLOSE)

    def _declare(self, variables: Sequence[str]) -> None:
        for variable in variables:
            for pointer in self.undeclared.pop(variable, ()):
                self.tree += [REF, pointer, variable, CLOSE]


def _relates(terms: Sequence[str], segments: Collection[str]) -> bool:
    return len(terms) > 1 and all(term in segments for term in terms)


@dataclass
class _Open:
    head: str
    leaves: list[str] = field(default_factory=list)
    boxes: dict[str, None] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)


def from_tree(tree: Sequence[str]) -> DRS:
    boxes, referents = {}, []
    path = [_Open("")]
    for token in tree:
        if opens(token):
            path.append(_Open(token))
        elif token != CLOSE:
            path[-1].leaves.append(token)
        else:
            node, parent = path.pop(), path[-1]
            if node.head in BOXES:
                boxes[node.leaves[0]] = Box(tuple(node.conditions), tuple(node.boxes))
                parent.boxes[node.leaves[0]] = None
            elif node.head == REF:
                referents.append(Referent(node.leaves[1], node.leaves[0]))
            else:
                implied = parent.leaves if _relates(node.leaves, parent.boxes) else []
                pointer, *arguments = implied + node.leaves
                parent.conditions.append(
                    Condition(pointer, node.head[:-1], tuple(arguments), tuple(node.boxes))
                )
    (top,) = path[0].boxes
    return DRS(top, boxes, tuple(referents))
