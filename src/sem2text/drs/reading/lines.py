"""Numbered lines of bounded length, and the blocks of lines that items are cut into."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from sem2text.drs.structure import DRS
from sem2text.io import NOT_TEXT, not_text, split_lines
from sem2text.reading import MAX_CHARACTERS, Piece

DOCUMENT_ID = re.compile(r"\bp[0-9]{2}/d[0-9]{4}\b")
FAILED = re.compile(r"% failed: .*\bitem [0-9]")  # what `sem2text order` prints for a bad item
DOUBLE_SPACED = "a blank line ends an item: is the file double-spaced, as by CR CR LF line ends?"

_COMMENT = re.compile(r"%|#(?!\S*(?:\(|\.[nvarNVAR]\.[0-9]))")  # a lemma may start with #
_COMMAND = re.compile(r"This output was generated|--input ")
HEADER = re.compile(rf"%%%\s*(?:This output was generated|\S*boxer\s+--|{DOCUMENT_ID.pattern})")
_FAILED_BEFORE = "an earlier command failed on it, for the cause that its `% failed:` line gives"


class Line(NamedTuple):
    number: int
    text: str  # without white space at either end
    indent: int = 0


Parser = Callable[[list[Line], list[str]], DRS]


class Block:
    """The lines of one item. Past the limit they are dropped, and the item is refused."""

    def __init__(self, *lines: Line) -> None:
        self.lines: list[Line] = []
        self._size = 0
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        if self._size <= MAX_CHARACTERS:
            self.lines.append(line)
            self._size += len(line.text) + 1

    def to_piece(self, parse: Parser, body: list[Line]) -> Piece:
        """Make the piece, whose DRS is in those of its lines that are `body`."""
        piece = Piece(self.lines[0].number, source="\n".join(line.text for line in self.lines))
        if self._size > MAX_CHARACTERS:
            return piece._replace(error=f"it is longer than {MAX_CHARACTERS:,} characters")
        for line in self.lines:
            if not is_text(line.text):
                return piece._replace(error=not_text(line.number))
        return piece._replace(parser=partial(parse, body))


def to_lines(chunks: Iterable[str]) -> Iterator[Line]:
    for number, text in enumerate(split_lines(chunks, MAX_CHARACTERS + 1), 1):
        if len(text) > MAX_CHARACTERS:  # it may have been cut, so it must stay too long
            yield Line(number, text)
        else:
            # Files joined by `cat` keep their byte-order marks, and macOS stores accents apart.
            composed = normalize("NFC", text.removeprefix("\ufeff"))
            yield Line(number, composed.strip(), len(composed) - len(composed.lstrip()))


def is_text(text: str) -> bool:
    return not NOT_TEXT.search(text)


def is_comment(text: str) -> bool:
    return bool(_COMMENT.match(text))


def split_blocks(lines: Iterable[Line], parse: Parser) -> Iterator[Piece]:
    """Split at blank lines, and where the PMB's header of the next item starts."""
    block, has_body, has_id = Block(), False, False
    previous, lone_failure = "", None
    for line in chain(lines, [Line(0, "")]):
        if lone_failure and not line.text:
            yield Piece(lone_failure, error=_FAILED_BEFORE)
            block, has_id = Block(), False
        lone_failure = line.number if not previous and FAILED.match(line.text) else None
        is_header = bool(HEADER.match(line.text))
        # A header with nothing under it is a document that failed, and keeps its place.
        follows_header = is_header and has_id and not previous
        if follows_header or (has_body and (is_header or not line.text)):
            yield _headed_piece(block, parse)
            block, has_body, has_id = Block(), False, False
        if line.text.startswith("%%%") and not has_body:
            block.add(line)
            has_id = has_id or bool(DOCUMENT_ID.search(line.text))
        elif line.text and not is_comment(line.text):
            block.add(line)
            has_body = True
        previous = line.text
    if has_id:
        yield _headed_piece(block, parse)


def _headed_piece(block: Block, parse: Parser) -> Piece:
    header = [line.text[3:] for line in block.lines if line.text.startswith("%%%")]
    piece = block.to_piece(parse, [line for line in block.lines if line.text[:3] != "%%%"])
    found = DOCUMENT_ID.search(" ".join(header))
    tokens = None
    if header and is_text(header[-1]) and not _COMMAND.search(header[-1]):
        tokens = tuple(word for word in re.split(r"[\s~]+", header[-1]) if word not in ("", "ø"))
    return piece._replace(id=found[0] if found else None, tokens=tokens or None)
