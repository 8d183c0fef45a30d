"""A DRS as a tree, with named or relative variables (Liu et al. 2021, sections 2.1 and 2.2).

A tree is its tokens in reading order, with the referents as Ref conditions. A box's first leaf is
its label, and a condition's is its pointer. Only a relation between segments has no pointer:

    SDRS( b5 DRS( b1 Ref( b6 x1 ) Pred( b6 x1 "male.n.02" ) ) DRS( b4 ) CONTRAST( b1 b4 ) )
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sem2text.drs.structure import DRS, Box, Condition, Referent, is_constant, is_label

Tree = list[str]

PLAIN, SEGMENTED, REF, CLOSE = "DRS(", "SDRS(", "Ref(", ")"
BOXES = (PLAIN, SEGMENTED)

_OUTER = "O"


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
        # Referents are a set: they go by the first mention of their pointer, not by any name.
        rank = {term: i for i, term in enumerate(dict.fromkeys(drs.mentions()))}
        self.unmentioned: dict[str, list[str]] = defaultdict(list)
        for variable, pointer, _ in sorted(
            drs.referents, key=lambda r: (rank.get(r.pointer, len(rank)), r.variable[0])
        ):
            if variable not in rank and variable not in self.undeclared:
                self.unmentioned[pointer if pointer in drs.boxes else drs.top].append(variable)
            self.undeclared[variable].append(pointer)

    def write_box(self, label: str) -> Iterator[str]:
        """Write a box, and yield each box within it for the caller to write."""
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


def to_relative(tree: Sequence[str]) -> Tree:
    """Replace every arbitrary name by a relative one.

    X      a new variable of that sort       X0, X-1   the latest such variable, the one before
    O      a new presupposed label           O0, O-1   the latest such label, the one before
    B0     the current box                   B-2, B1   boxes counted from it, in reading order
    k0     the first segment of the current box, as an argument of a discourse relation
    """
    numbers = {label: n for n, label in enumerate(b for a, b in pairwise(tree) if a in BOXES)}
    introduced: dict[str, dict[str, int]] = defaultdict(dict)
    relative: Tree = []
    previous = ""
    for token, box, segments in _in_boxes(tree):
        if opens(token) or token == CLOSE or is_constant(token):
            relative.append(token)
        elif token not in numbers:
            sort = _OUTER if is_label(token) else token[0].upper()
            earlier = introduced[sort]
            relative.append(
                sort + (str(earlier[token] + 1 - len(earlier)) if token in earlier else "")
            )
            earlier.setdefault(token, len(earlier))
        elif numbers[token] in segments:
            relative.append(f"k{segments[numbers[token]]}")
        elif previous not in BOXES:
            relative.append(f"B{numbers[token] - box}")
        previous = token
    return relative


def from_relative(relative: Sequence[str]) -> Tree:
    """Name the boxes and variables again, numbered in reading order."""
    box_count = sum(token in BOXES for token in relative)
    counts: dict[str, int] = defaultdict(int)
    numbers: dict[tuple[int, int], int] = {}  # of each segment, by its box and its place there
    tree: Tree = []
    for token, box, segments in _in_boxes(relative):
        sort, index = token[0], token[1:]
        if token in BOXES:
            tree += [token, f"b{box + 1}"]
        elif opens(token) or token == CLOSE or is_constant(token):
            tree.append(token)
        elif sort == "B":
            tree.append(f"b{box + int(index) + 1}")
        elif sort == "k":
            if (box, 0) not in numbers:
                numbers.update({(box, place): number for number, place in segments.items()})
            tree.append(f"b{numbers[box, int(index)] + 1}")
        else:
            counts[sort] += not index
            number = counts[sort] + int(index or 0)
            tree.append(f"b{box_count + number}" if sort == _OUTER else f"{sort.lower()}{number}")
    return tree


def _in_boxes(tree: Sequence[str]) -> Iterator[tuple[str, int, dict[int, int]]]:
    """Each token, the number of its box, and the place of each of that box's segments so far."""
    path: list[tuple[str, int, dict[int, int]]] = [("", -1, {})]
    count = 0
    for token in tree:
        head, box, segments = path[-1]
        if token in BOXES:
            if head in BOXES:
                segments[count] = len(segments)
            box, segments, count = count, {}, count + 1
        if opens(token):
            path.append((token, box, segments))
        elif token == CLOSE:
            path.pop()
        yield token, box, segments
