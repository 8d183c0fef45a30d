"""The ways in which files hold SBN: on one line, with or without its text, or on several."""

from collections.abc import Iterable, Iterator
from itertools import chain

from sem2text.drs.reading.items import Piece, failing
from sem2text.drs.reading.lines import DOCUMENT_ID, Block, Line, is_comment, is_text, split_blocks
from sem2text.drs.reading.sbn import INDEX, OPERATOR, SYNSET, parse, split_words
from sem2text.drs.structure import DRS
from sem2text.errors import InputError

_LOOKAHEAD = 100  # lines in which the layout has to show


def split(lines: Iterable[Line]) -> Iterator[Piece]:
    lines = iter(lines)
    start: list[Line] = []
    layout = None
    for line in lines:
        start.append(line)
        layout = _layout_of(line.text)
        if layout or len(start) > _LOOKAHEAD:
            break
    if layout == "three lines":
        return _split_threes(chain(start, lines))
    has_header = any(line.text.startswith("%%%") for line in start)
    if layout == "many lines" or (has_header and not layout):
        return split_blocks(chain(start, lines), _parse_many_lines)
    return (_one_line(line) for line in chain(start, lines) if _holds_something(line.text))


def _layout_of(text: str) -> str | None:
    """None if any layout could have this line."""
    if not _holds_something(text):
        return None
    if DOCUMENT_ID.fullmatch(text):
        return "three lines"
    words, comment = split_words(text)
    if _starts_with_text(text) or _count_heads(words) > 1:
        return "one line"
    # Alone on a line, a concept or an operator can only point to other lines.
    is_part = _count_heads(words) and (comment.endswith("]") or any(map(INDEX.fullmatch, words)))
    return "many lines" if is_part else None


def _holds_something(text: str) -> bool:
    return bool(text) and (not is_comment(text) or _starts_with_text(text))


def _count_heads(words: list[str]) -> int:
    return sum(bool(SYNSET.fullmatch(word) or OPERATOR.fullmatch(word)) for word in words)


def _is_sbn(text: str) -> bool:
    first, second, *_ = [*text.split(maxsplit=2), "", ""]
    return bool(SYNSET.fullmatch(first) or (OPERATOR.fullmatch(first) and INDEX.fullmatch(second)))


def _starts_with_text(text: str) -> bool:
    _, tab, rest = text.partition("\t")
    return bool(tab) and not _is_sbn(text) and (not is_comment(text) or _is_sbn(rest))


def _one_line(line: Line) -> Piece:
    text, _, sbn = (
        line.text.partition("\t") if _starts_with_text(line.text) else ("", "", line.text)
    )
    piece = Block(line).to_piece(parse, [line._replace(text=sbn)])
    return piece._replace(text=text.strip() if text and is_text(text) else None, is_one_line=True)


def _parse_many_lines(lines: list[Line], warnings: list[str]) -> DRS:
    drs = parse(lines, warnings)
    for line in lines:
        # Items of one line each would otherwise be joined without a word.
        if len(lines) > 1 and _count_heads(split_words(line.text)[0]) > 1:
            raise InputError(
                f"line {line.number} has several concepts, and earlier lines have one each; "
                "write every item on one line, or every concept on its own"
            )
    return drs


def _split_threes(lines: Iterable[Line]) -> Iterator[Piece]:
    """An id, a text and its SBN. An id always starts an item, so a lost line spoils only one."""
    group: list[Line] = []
    for line in lines:
        if group and DOCUMENT_ID.fullmatch(line.text):
            yield _three_lines(group)
            group = []
        if line.text and (len(group) == 1 or not is_comment(line.text)):
            group.append(line)
        if len(group) == 3:
            yield _three_lines(group)
            group = []
    if group:
        yield _three_lines(group)


def _three_lines(group: list[Line]) -> Piece:
    name, text, *_ = [line.text if is_text(line.text) else None for line in group] + [None]
    if len(group) < 3:
        cause = f"expected three lines (id, text and SBN), but it has {len(group)}"
        return Piece(group[0].number, failing(cause), name)
    return Block(*group).to_piece(parse, group[2:])._replace(id=name, text=text)
