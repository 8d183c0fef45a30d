"""Relative variables (Liu et al. 2021, section 2.2): a tree without any arbitrary name.

X      a new variable of that sort       X0, X-1   the latest such variable, the one before
O      a new presupposed label           O0, O-1   the latest such label, the one before
B0     the current box                   B-2, B1   boxes counted from it, in reading order
k0     the first segment of the current box, as an argument of a discourse relation
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sem2text.drs.structure import is_constant, is_label
from sem2text.drs.tree import BOXES, CLOSE, Tree, opens

_OUTER = "O"


def to_relative(tree: Sequence[str]) -> Tree:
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
    """Boxes and variables get new numbers, in reading order."""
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
