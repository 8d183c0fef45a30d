"""The ways in which files hold the GMB's trees: bare or under two lines, on one line or several."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from sem2text.drs.reading.gmb_trees import LEXEME, TREE_START, parse
from sem2text.drs.reading.items import Piece, failing
from sem2text.drs.reading.lines import Block, Line, is_comment, is_text

_LOOKAHEAD = 30  # lines and trees in which the layout has to show
_CONDITION = re.compile(r"[^\s(]\(\s*+[A-Z][0-9]")  # among tokens, a bracket stands alone
_TREE_GOES_ON = re.compile(r"\)|[^\s()]+\(|(?:[A-Z][0-9]+|[A-Z]+_NUMBER)\s*(?:\)|$)")


def split(lines: Iterable[Line]) -> Iterator[Piece]:
    """The trees stand alone, or each under a line of tokens and one of lemmas."""
    blocks = _join_trees(lines)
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
        yield Piece(above[0].number, failing("the file ends before its tree"))


def _is_tree(line: Line) -> bool:
    """Whether it is meant as a tree, however broken."""
    text = line.text
    return bool(TREE_START.match(text) or (_CONDITION.search(text) and not is_comment(text)))


def _find_layout(blocks: Iterator[Block]) -> tuple[list[Block], bool]:
    """The blocks that it took to tell, and whether most of their trees are bare."""
    start = []
    lead = words = comments = 0  # of the trees under two lines; the lines since the last tree
    for block in islice(blocks, _LOOKAHEAD):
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
    """Each line that is not blank, except that the lines of one tree come together."""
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
    if TREE_START.match(line.text):
        return room[-1] > 0 or line.indent > tree.lines[0].indent
    return bool(_TREE_GOES_ON.match(line.text))


def _follow_brackets(text: str, room: list[int]) -> None:
    for lexeme in LEXEME.finditer(text):
        is_box = bool(TREE_START.match(lexeme[0]))
        if lexeme[0] == ")":
            del room[-1:]
        elif room:
            room[-1] = room[-1] - 1 if is_box else 0
        if lexeme[0].endswith("("):
            room.append(0 if is_box else 2)


def _cut_short(tree: Block) -> Iterator[Block]:
    """A tree that is never closed gives back the whole trees that it took for its boxes."""
    lines, whole = tree.lines, []
    end, unclosed = len(lines), 0
    for k in range(len(lines) - 1, 0, -1):
        unclosed += _unclosed(lines[k])
        if unclosed > 0:
            break
        if not unclosed and TREE_START.match(lines[k].text) and lines[k].indent <= lines[0].indent:
            whole.append(Block(*lines[k:end]))
            end = k
    yield from (Block(*lines[:end]), *reversed(whole))
