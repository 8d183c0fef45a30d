"""The ways in which files hold SBN: on one line, with or without its text, or on several."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise

from sem2text.drs.reading.items import Builder, Piece, failing
from sem2text.drs.reading.lines import (
    DOCUMENT_ID,
    DOUBLE_SPACED,
    Block,
    Line,
    is_comment,
    is_text,
    split_blocks,
)
from sem2text.drs.reading.sbn import NO_CONCEPTS, OUTSIDE, parse
from sem2text.drs.reading.sbn_words import INDEX, SYNSET, count_heads, split_words
from sem2text.drs.structure import DRS
from sem2text.errors import InputError

_LOOKAHEAD = 100  # lines in which the layout has to show
_CLEAR_LEAD = 3  # of the lines that are whole items over those that are parts of one
_AMBIGUOUS = (
    "the layout is ambiguous, and each line is read as an item; "
    "if these lines are one item, write them on one line"
)


def split(lines: Iterable[Line]) -> Iterator[Piece]:
    lines = iter(lines)
    start, layout = _find_layout(lines)
    lines = chain(start, lines)
    if layout == "three lines":
        return _split_threes(lines)
    if layout == "many lines":
        return split_blocks(lines, _parse_many_lines)
    pieces = (_one_line(line) for line in lines if _holds_something(line.text))
    if layout is None and any(all(_holds_something(x.text) for x in xs) for xs in pairwise(start)):
        first = next(pieces)
        return chain([first._replace(build=partial(_in_doubt, first.build))], pieces)
    return pieces


def _in_doubt(build: Builder, warnings: list[str]) -> DRS:
    warnings.append(_AMBIGUOUS)
    return build(warnings)


def _find_layout(lines: Iterator[Line]) -> tuple[list[Line], str | None]:
    """The lines that it took to tell, and the layout that most of them have, if any shows.

    It stops as soon as it can, so that a pipe is answered as it is written.
    """
    start = []
    wholes = parts = seen = run = 0  # `run` counts the lines since the last blank one
    has_header = False
    for line in islice(lines, _LOOKAHEAD):
        start.append(line)
        has_header |= line.text.startswith("%%%")
        if not line.text:
            if parts > wholes and run > 1:
                break
            run = 0
        elif DOCUMENT_ID.fullmatch(line.text):
            return start, "three lines"
        elif _holds_something(line.text):
            words, comment = split_words(line.text)
            is_aligned = comment.endswith("]")
            if _starts_with_text(line.text) or count_heads(words) > 1:
                wholes += 1
                if wholes - parts >= _CLEAR_LEAD or not (parts or has_header or is_aligned):
                    break
            elif count_heads(words):
                # Alone on a line it can only point to other lines, and the first has none above.
                signs = {word[0] for word in words if INDEX.fullmatch(word)}
                parts += is_aligned or bool(signs if seen else signs & {"+", ">"})
            seen, run = seen + 1, run + 1
    if wholes > parts:
        return start, "one line"
    return start, "many lines" if has_header or (parts and seen > 1) else None


def _holds_something(text: str) -> bool:
    return bool(text) and (not is_comment(text) or _starts_with_text(text))


def _is_sbn(text: str) -> bool:
    first, second, *_ = [*text.split(maxsplit=2), "", ""]
    return bool(
        SYNSET.fullmatch(first) or (INDEX.fullmatch(second) and count_heads([first, second]))
    )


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
    try:
        drs = parse(lines, warnings)
    except InputError as error:
        if len(lines) == 1 and str(error) == NO_CONCEPTS:
            raise InputError(f"{error}; {DOUBLE_SPACED}") from None
        raise
    if len(lines) == 1 and any(OUTSIDE in warning for warning in warnings):
        raise InputError(f"its only line {OUTSIDE}; {DOUBLE_SPACED}")
    for line in lines:
        # Items of one line each would otherwise be joined without a word.
        if len(lines) > 1 and count_heads(split_words(line.text)[0]) > 1:
            raise InputError(
                f"the layout is ambiguous: line {line.number} has several concepts, and others "
                "have one each; write every item on one line, or every concept on its own"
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
    if _is_sbn(group[1].text):
        cause = f"expected three lines (id, text and SBN), but line {group[1].number} is SBN too"
        return Piece(group[0].number, failing(cause), name)
    return Block(*group).to_piece(parse, group[2:])._replace(id=name, text=text)
