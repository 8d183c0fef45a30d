"""Cutting a user's input into items, in the one way that every formalism shares."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from sem2text.errors import InputError
from sem2text.io import (
    NOT_TEXT,
    UNDECODED,
    StrPath,
    input_name,
    is_stdin,
    naming_errors,
    not_text,
    open_input,
    read_chunks,
    until_fault,
)

MAX_CHARACTERS = 2_000_000  # of one item
LOOKAHEAD = 4096  # no pattern needs more text than this to recognise where an item starts

START_CHARACTERS = 200_000  # in which the format has to show
WHAT_IS_READ = (
    "sem2text reads MRS, DMRS and EDS in PyDelphin's formats, ACE's output, profiles and exports; "
    "EDS as MRP; and DRSs as clauses, SBN, its PENMAN, the PMB's and GMB's XML, and GMB trees"
)

PENMAN_BOX = r'\(\s*+[^\s()/:"]++\s*+/\s*+"?box\b'  # starts a DRS, and no graph

_FRAMES = 4000  # enough for PENMAN of the deepest nesting that is read
_RECURSION_LIMIT = Lock()
_SHOWN_CHARACTERS = 4000  # of an item that fails
_CHUNK_CHARACTERS = 1 << 16
_SEVERAL = "the string holds several items; pass each alone"
_LINE_END = re.compile(r"\n")
_WORDED_LINE = re.compile(r"\w[^\w\n]*\n")

# Formats that people bring and that are not read, by what follows any comments.
_FOREIGN = {
    "Boxer's Prolog": r":-\s*+(?:multifile|discontiguous)|(?:sem|id)\(\S+,\s*+[\[\d]|drs\(\[\[",
    "NLTK's DRT": r"[-(]{0,9}(?:DRS)?\(\s*+\[[\w ,]{0,200}\]\s*+,\s*+\[",
    "AMR": r"\([^\s()/]++\s*+/\s*+"
    r"(?:[a-z-]+-\d\d\b|(?:.|\n[ \t]){0,2000}?\s:(?:ARG0|op1|snt1)\s)",
    "MRP of another framework than EDS": r'\{.{0,200}?"framework"\s*+:\s*+"(?!eds")\w++"',
    "Indexed MRS": r"<\s*+h\d++\s*+,\s*+[a-z]\d",
    "CoNLL": r"1(?:\t[^\t\n]++){9}\n",
}
_FOREIGN_SIGNS = re.compile(
    r"(?:\s++|[#%;].*+)*+(?:" + "|".join(f"({sign})" for sign in _FOREIGN.values()) + ")"
)

_Result = TypeVar("_Result")


class Piece(NamedTuple):
    """An item that is cut out of its input and not parsed yet, or the reason why it cannot be."""

    line: int | None  # where it starts
    # It may raise InputError, and adds a warning to the list for whatever it repairs.
    parser: Callable[[list[str]], Any] | None = None
    error: str | None = None
    id: str | None = None
    text: str | None = None  # the sentence, if the input gives it
    tokens: tuple[str, ...] | None = None
    is_one_line: bool = False
    place: str | None = None  # what to call it by, if not by its line
    source: str = ""  # as the input has it
    # `numbered` fills these.
    where: str = ""  # its name in messages, as in "a.mrs, item 3 (line 12)"
    file: str | None = None
    number: int | None = None

    def parse(self, warnings: list[str]) -> Any:
        if self.error or not self.parser:
            raise InputError(self.error)
        return self.parser(warnings)

    @property
    def shown(self) -> str:
        """The start of its source, to show beside an error."""
        return self.source[:_SHOWN_CHARACTERS] + "..." * (len(self.source) > _SHOWN_CHARACTERS)


def numbered(pieces: Iterable[Piece], path: StrPath, start: int = 1) -> Iterator[Piece]:
    """Give each piece its file, its number there, and its name in messages."""
    name, file = input_name(path), os.fspath(path)
    for number, piece in enumerate(pieces, start):
        where = f"{name}, item {number} ({piece.place or f'line {piece.line}'})"
        yield piece._replace(where=where, file=piece.file or file, number=number)


def foreign_format(start: str) -> str | None:
    """Name the format of a text that starts like this, if it is a known one that is not read."""
    found = _FOREIGN_SIGNS.match(start)
    return list(_FOREIGN)[found.lastindex - 1] if found and found.lastindex else None


class Stream:
    """Text that arrives in chunks, seen through a window that stays small.

    The unread text is `text[position:]`, followed by the chunks that are still to come.
    """

    def __init__(self, chunks: Iterator[str], may_wait: bool = False) -> None:
        self._chunks = chunks
        self.may_wait = may_wait  # whether asking for more can block, as on a pipe
        self.text = ""
        self.position = 0
        self.line = 1
        self.fault: InputError | None = None  # what ended the text early; the rest is still good

    def __iter__(self) -> Iterator[str]:
        """Hand over the unread text in small chunks, also if it came as one string."""
        while self.has(1):
            yield self.take(_CHUNK_CHARACTERS)

    @property
    def available(self) -> int:
        return len(self.text) - self.position

    def fill(self) -> bool:
        """Add a chunk and forget the text that was read, or return False at the end."""
        try:
            chunk = next(self._chunks, None)
        except InputError as error:
            chunk, self.fault = None, error
        if chunk is None:
            return False
        # One character stays, so that patterns can tell whether a line starts here.
        forgotten = max(self.position - 1, 0)
        self.text = self.text[forgotten:] + chunk
        self.position -= forgotten
        return True

    def has(self, length: int) -> bool:
        """Whether this much text is still to come, waiting for it if need be."""
        while self.available < length:
            if not self.fill():
                return False
        return True

    def peek(self, pattern: re.Pattern[str], offset: int = 0) -> re.Match[str] | None:
        return pattern.match(self.text, self.position + offset)

    def await_line(self, offset: int = 0) -> None:
        """Read on until the next words are whole, so that a failed `peek` can be trusted."""
        while (
            self.available - offset < LOOKAHEAD
            and not _WORDED_LINE.search(self.text, self.position + offset)
            and self.fill()
        ):
            pass

    def take(self, length: int) -> str:
        taken = self.text[self.position : self.position + length]
        self.position += len(taken)
        self.line += taken.count("\n")
        return taken

    def take_until(self, pattern: re.Pattern[str]) -> str:
        """Move to the next match, or to the end. Only the first MAX_CHARACTERS are returned."""
        kept = ""
        while not (found := pattern.search(self.text, self.position)):
            kept += self.take(max(self.available - LOOKAHEAD, 0))[: MAX_CHARACTERS - len(kept)]
            if not self.fill():
                break
        length = found.start() - self.position if found else self.available
        return (kept + self.take(length))[:MAX_CHARACTERS]

    def take_line(self) -> str:
        """Move past the line's text, but not past its line break."""
        return self.take_until(_LINE_END)


class Folders(NamedTuple):
    """How a formalism reads an input of several files, which is a folder or an archive."""

    description: str
    formats: tuple[str, ...]
    recognise: Callable[[Path], bool]
    split: Callable[[Path, str | None], Iterator[Piece]]  # by its path and named format


@dataclass(frozen=True)
class Reader:
    """Cuts a formalism's files, folders and strings into pieces."""

    content: str  # for messages, as in "holds no DRS"
    plural: str  # as in "there are no DRSs in it"
    notations: Mapping[str, str]  # of each format; formats that share one differ item by item
    recognise: Callable[[str], str | None]  # the notation of a text that starts like this
    split: Callable[[Stream, str, str | None], Iterator[Piece]]  # by notation and named format
    folders: Folders
    stops_at_bad_byte: bool  # or else `split` fails the item that has it, and goes on

    def split_file(self, path: StrPath, format_name: str | None) -> Iterator[Piece]:
        """Yield at least one piece. InputError means that the rest cannot be read at all."""
        with naming_errors(path):
            format_name = self._known(format_name)
            if is_stdin(path) or not self.folders.recognise(Path(path)):
                pieces = self._split_text_file(path, format_name)
            elif format_name in (None, *self.folders.formats):
                pieces = self._at_least_one(self.folders.split(Path(path), format_name))
            else:
                raise InputError(f"it is read as {self.folders.description}, not as {format_name}")
            yield from numbered(pieces, path)

    def split_string(self, text: str, format_name: str | None) -> Piece:
        """Return the one piece that the string should hold, which has the error if it does not."""
        stream = Stream(iter([io.StringIO(text.removeprefix("\ufeff"), newline=None).read()]))
        try:
            pieces = self._split(stream, self._known(format_name), f", and holds no {self.content}")
            first, *others = islice(pieces, 2)
            if others:
                first.parse([])  # a fault in it may be why there seem to be several
                raise InputError(others[0].error or _SEVERAL)
        except InputError as error:
            return Piece(None, error=str(error), source=text)
        return first

    def _known(self, format_name: str | None) -> str | None:
        formats = dict.fromkeys([*self.notations, *self.folders.formats])
        if format_name is not None and str(format_name).lower() not in formats:
            raise InputError(f"unknown format {format_name!r}; choose from {', '.join(formats)}")
        return format_name and format_name.lower()

    def _split_text_file(self, path: StrPath, format_name: str | None) -> Iterator[Piece]:
        with open_input(path) as file:
            chunks = read_chunks(file)
            if self.stops_at_bad_byte:
                chunks = until_fault(chunks, UNDECODED)
            stream = Stream(chunks, may_wait=not file.seekable())
            try:
                for piece in self._split(stream, format_name, f"; {WHAT_IS_READ}"):
                    # An item that the fault cut short is not at fault itself.
                    if not (piece.error and stream.fault and not stream.available):
                        yield piece
            except InputError as error:
                raise stream.fault or error from None
            if stream.fault:
                raise stream.fault

    def _split(self, stream: Stream, format_name: str | None, advice: str) -> Iterator[Piece]:
        if format_name and format_name not in self.notations:
            raise InputError(f"{self.folders.description} is a folder, and this is not one")
        found = self._find_notation(stream)
        wanted = self.notations[format_name] if format_name else found
        if wanted is None:
            start = quoted(stream.text.lstrip())
            raise InputError(f"unrecognised format: it starts with {start}{advice}")
        if found not in (None, wanted):
            raise InputError(f"it looks like {found}, not {format_name}")
        return self._at_least_one(self.split(stream, wanted, format_name))

    def _find_notation(self, stream: Stream) -> str | None:
        """Read only until the notation shows, so that a pipe is answered as it is written."""
        while stream.available <= START_CHARACTERS and stream.fill():
            if foreign := foreign_format(stream.text):
                raise InputError(f"it looks like {foreign}, which is not read; {WHAT_IS_READ}")
            if found := self.recognise(stream.text):
                return found
        if fault := NOT_TEXT.search(stream.text):
            raise InputError(not_text(stream.text.count("\n", 0, fault.start()) + 1))
        if not stream.text.strip():
            raise InputError("it is empty")
        return None

    def _at_least_one(self, pieces: Iterator[Piece]) -> Iterator[Piece]:
        if (first := next(pieces, None)) is None:
            raise InputError(f"there are no {self.plural} in it")
        yield first
        yield from pieces


def with_room_to_recurse(work: Callable[[], _Result]) -> _Result:
    """Run a library's recursive code. Only if it needs that is the limit raised, for a moment."""
    with suppress(RecursionError):
        return work()
    with _RECURSION_LIMIT:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _FRAMES)
        try:
            return work()
        finally:
            sys.setrecursionlimit(limit)


def excerpt(text: str) -> str:
    """Shorten a user's name or term, and make it safe to print."""
    return "".join(c if c.isprintable() else "?" for c in text[:60]) + "..." * (len(text) > 60)


def quoted(text: str) -> str:
    """Quote the first words of a user's running text, on one line."""
    words = " ".join(text[:200].split())
    return repr(words if len(words) <= 30 else f"{words[:30]}...")
