"""The GMB's sentences as bracketed trees: `DRS( cat( X1 ) sleep( E1 ) AGENT( E1 X1 ) )`."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from sem2text.drs.checks import MAX_NODES, TOO_LARGE, VARIABLE
from sem2text.drs.reading.building import WITH_BOXES, Ancestry, relation_name
from sem2text.drs.reading.lines import Block, Line, is_comment, is_text, to_lines
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, Referent, constant
from sem2text.errors import InputError
from sem2text.reading import Piece, excerpt

SIGN = re.compile(r"S?DRS\s*\(", re.IGNORECASE)  # the start of a box

_LEXEME = re.compile(r"([^\s()]++)(\s*+\()?|[()]")

# A box with its label, or a condition with a relative pointer.
_OUR_OUTPUT = re.compile(r"^S?DRS\( b[0-9]+ |\( (?:B-?[0-9]+|O) ")
_SEGMENT = re.compile("[Kk][0-9]+")
_CONSTANTS = frozenset({"CARD_NUMBER", "TIME_NUMBER"})
_BOXES = frozenset({"DRS", "SDRS"})

_LAYOUT_BLOCKS = 30  # lines and trees in which the layout has to show
_CONDITION = re.compile(r"[^\s(]\(\s*+[A-Z][0-9]")  # among tokens, a bracket stands alone
_TREE_GOES_ON = re.compile(r"\)|[^\s()]+\(|(?:[A-Z][0-9]+|[A-Z]+_NUMBER)\s*(?:\)|$)")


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
    start = SIGN.match(text)
    if not (start and start[0].isupper()):
        raise InputError(f"malformed tree: expected DRS( or SDRS( at '{excerpt(text)}'")
    boxes: list[_Node] = []
    path = [_Node("")]
    for number, lexeme in enumerate(_LEXEME.finditer(text)):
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


def split(chunks: Iterable[str]) -> Iterator[Piece]:
    """Split into trees, which stand alone or each under a line of tokens and one of lemmas."""
    blocks = _join_trees(to_lines(chunks))
    start, is_bare = _find_layout(blocks)
    above: list[Line] = []
    comments: deque[Line] = deque(maxlen=2)
    for block in chain(start, blocks):
        line = block.lines[0]
        if _is_tree(line):
            # With nothing else above the tree, these are a sentence that starts with # or %.
            yield _piece([] if is_bare else above or list(comments), block)
        elif is_comment(line.text):
            comments.append(line)
            continue
        elif is_bare or len(above) == 2:
            yield _piece(above, block)
        else:
            above.append(line)
            continue
        above = []
        comments.clear()
    if above:
        yield Piece(above[0].number, error="the file ends before its tree")


def _is_tree(line: Line) -> bool:
    """Whether it is meant as a tree, however broken."""
    text = line.text
    return bool(SIGN.match(text) or (_CONDITION.search(text) and not is_comment(text)))


def _find_layout(blocks: Iterator[Block]) -> tuple[list[Block], bool]:
    """The blocks that it took to tell, and whether most of their trees are bare."""
    start = []
    lead = words = comments = 0  # of the trees under two lines; the lines since the last tree
    for block in islice(blocks, _LAYOUT_BLOCKS):
        start.append(block)
        if _is_tree(block.lines[0]):
            if words or comments < 2:
                lead += 1 if words >= 2 else -1
            # A tree at the very start settles it, so that a pipe gets its answer at once.
            if abs(lead) > 1 or (lead < 0 and not words and len(start) == comments + 1):
                break
            words = comments = 0
        elif is_comment(block.lines[0].text):
            comments += 1
        else:
            words += 1
    return start, lead <= 0


def _piece(above: list[Line], tree: Block) -> Piece:
    piece = Block(*above, *tree.lines).to_piece(parse, tree.lines)
    if not above:
        return piece._replace(is_one_line=len(tree.lines) == 1)
    return piece._replace(tokens=tuple(above[0].text.split()) if is_text(above[0].text) else None)


def _join_trees(lines: Iterable[Line]) -> Iterator[Block]:
    """Yield each line that is not blank as a block, but the lines of one tree together."""
    tree = Block()
    room: list[int] = []  # for each open bracket, the boxes that it can still take
    comments: deque[Line] = deque(maxlen=2)  # inside the tree, unless that was cut short
    for line in lines:
        if not line.text:
            continue
        if room and is_comment(line.text):
            comments.append(line)
            continue
        if room and not _goes_on(line, tree, room):
            yield from (*_cut_short(tree), *map(Block, comments))
            tree, room = Block(), []
        comments.clear()
        tree.add(line)
        if room or (_unclosed(line) > 0 and _is_tree(line)):
            _follow_brackets(line.text, room)
        if not room:
            yield tree
            tree = Block()
    if room:
        yield from _cut_short(tree)


def _unclosed(line: Line) -> int:
    return line.text.count("(") - line.text.count(")")


def _goes_on(line: Line, tree: Block, room: list[int]) -> bool:
    if SIGN.match(line.text):
        return room[-1] > 0 or line.indent > tree.lines[0].indent
    return bool(_TREE_GOES_ON.match(line.text))


def _follow_brackets(text: str, room: list[int]) -> None:
    for lexeme in _LEXEME.finditer(text):
        is_box = bool(SIGN.match(lexeme[0]))
        if lexeme[0] == ")":
            del room[-1:]
        elif room:
            room[-1] = room[-1] - 1 if is_box else 0
        if lexeme[0].endswith("("):
            room.append(0 if is_box else 2)


def _cut_short(tree: Block) -> Iterator[Block]:
    """Split an unclosed tree from the whole trees after it, which were taken for its boxes."""
    lines, whole = tree.lines, []
    end, unclosed = len(lines), 0
    for k in range(len(lines) - 1, 0, -1):
        unclosed += _unclosed(lines[k])
        if unclosed > 0:
            break
        if not unclosed and SIGN.match(lines[k].text) and lines[k].indent <= lines[0].indent:
            whole.append(Block(*lines[k:end]))
            end = k
    yield from (Block(*lines[:end]), *reversed(whole))
