"""The GMB's sentences as bracketed trees: `DRS( cat( X1 ) sleep( E1 ) AGENT( E1 X1 ) )`."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from sem2text.drs.checks import MAX_NODES, TOO_LARGE, VARIABLE, excerpt
from sem2text.drs.reading.ancestry import Ancestry
from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.naming import relation_name
from sem2text.drs.reading.operators import WITH_BOXES
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, Referent, constant
from sem2text.errors import InputError

TREE_START = re.compile(r"S?DRS\s*\(", re.IGNORECASE)
LEXEME = re.compile(r"([^\s()]++)(\s*+\()?|[()]")

# A box with its label, or a condition with a relative pointer.
_OUR_OUTPUT = re.compile(r"^S?DRS\( b[0-9]+ |\( (?:B-?[0-9]+|O) ")
_SEGMENT = re.compile("[Kk][0-9]+")
_CONSTANTS = frozenset({"CARD_NUMBER", "TIME_NUMBER"})
_BOXES = frozenset({"DRS", "SDRS"})


@dataclass
class _Node:
    head: str
    leaves: list[str] = field(default_factory=list)
    children: list["_Node"] = field(default_factory=list)
    label: str = ""  # of a box


def parse(lines: list[Line], _warnings: list[str]) -> DRS:
    nodes = _read_boxes(" ".join(line.text for line in lines))
    labels = {
        node.head: node.children[0].label
        for box in nodes
        for node in box.children
        if _is_segment(node)
    }
    boxes = {node.label: _box(node, labels) for node in nodes}
    drs = DRS(nodes[0].label, boxes, ())
    # The format declares nothing, so a variable goes to the box that all its mentions share.
    ancestry = Ancestry(drs.top, {label: box.segments for label, box in boxes.items()})
    users = defaultdict(set)
    for label, box in drs.walk():
        for child in box.children:
            ancestry.add(child, label)
        for condition in box.conditions:
            for variable in condition.variables:
                users[variable].add(label)
    return drs._replace(referents=tuple(Referent(v, ancestry.home(users[v])) for v in users))


def _read_boxes(text: str) -> list[_Node]:
    """The nodes that are boxes, outer to inner and left to right."""
    if _OUR_OUTPUT.search(text):
        raise InputError(
            "the notation of `--to tree` and `--to relative` is output only; "
            "give the DRS in its own format, or as the clauses that `sem2text order` prints"
        )
    start = TREE_START.match(text)
    if not (start and start[0].isupper()):
        raise InputError(f"malformed tree: expected DRS( or SDRS( at '{excerpt(text)}'")
    boxes: list[_Node] = []
    path = [_Node("")]
    for number, lexeme in enumerate(LEXEME.finditer(text)):
        word, opens = lexeme.groups()
        if number > 2 * MAX_NODES:
            raise InputError(TOO_LARGE)
        if lexeme[0] == "(" or (boxes and len(path) == 1):
            raise InputError(f"malformed tree: unexpected '{excerpt(text[lexeme.start() :])}'")
        if opens:
            path[-1].children.append(node := _Node(word))
            path.append(node)
            if word in _BOXES:
                boxes.append(node)
                node.label = f"b{len(boxes)}"
        elif word:
            path[-1].leaves.append(word)
        else:
            path.pop()
    if len(path) > 1:
        raise InputError(f"malformed tree: {excerpt(path[-1].head)}( is never closed")
    return boxes


def _is_segment(node: _Node) -> bool:
    return bool(_SEGMENT.fullmatch(node.head)) and len(node.children) == 1


def _box(box: _Node, labels: dict[str, str]) -> Box:
    if box.leaves:
        raise InputError(f"malformed tree: {excerpt(box.leaves[0])} is outside any condition")
    conditions, segments = [], []
    for node in box.children:
        held = tuple(child.label for child in node.children)
        if (
            node.label
            or not all(held)
            or len(node.leaves or held) not in (1, 2)
            or (held and node.leaves)
        ):
            raise InputError(
                f"malformed tree: expected a condition with one or two arguments, "
                f"or one or two boxes, at {excerpt(node.head)}("
            )
        if not _is_segment(node):
            conditions.append(_condition(box.label, node, held, labels))
        elif box.head != "SDRS":
            raise InputError(f"malformed tree: the segment {excerpt(node.head)} is not in an SDRS")
        elif labels[node.head] != held[0]:
            raise InputError(f"two segments are named {excerpt(node.head)}")
        else:
            segments.append(held[0])
    return Box(tuple(conditions), tuple(segments))


def _condition(label: str, node: _Node, held: tuple[str, ...], labels: dict[str, str]) -> Condition:
    if len(held) == 1 and VARIABLE.fullmatch(node.head.lower()):
        return Condition(label, "PRP", (node.head.lower(),), held)
    terms = tuple(_term(leaf, labels) for leaf in node.leaves)
    if len(terms) == 1:
        return Condition(label, CONCEPT, (terms[0], constant(node.head)))
    name = node.head.upper() if held and node.head.upper() in WITH_BOXES else node.head
    return Condition(label, relation_name(name), terms, held)


def _term(leaf: str, labels: dict[str, str]) -> str:
    if VARIABLE.fullmatch(leaf.lower()):
        return leaf.lower()
    if leaf in _CONSTANTS:
        return constant(leaf)
    if leaf in labels:
        return labels[leaf]
    if _SEGMENT.fullmatch(leaf):
        raise InputError(f"dangling label: there is no segment {excerpt(leaf)}")
    raise InputError(f"malformed tree: expected a variable like X1, not {excerpt(leaf)}")
