"""A user's files and strings, in any of the DRS formats, read into one structure."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from sem2text.drs import FORMATS
from sem2text.drs.checks import excerpt
from sem2text.drs.reading import clauses, gmb_trees, gmb_xml, sbn
from sem2text.drs.reading.gmb_trees import TREE_START
from sem2text.drs.reading.gmb_xml import is_release, read_release
from sem2text.drs.reading.items import (
    FAILED,
    MAX_CHARACTERS,
    Item,
    Line,
    Piece,
    failing,
    is_comment,
    is_text,
    not_text,
    read_chunks,
    to_lines,
)
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath, input_name, is_stdin

__all__ = ["Item", "looks_like_drs", "read_file", "read_item", "read_with_texts"]

# Tell the formats apart by their first lines.

_XML_START = re.compile(r"<(?:!DOCTYPE\s+)?(?:xdrs-output|xdrs|s?drs)[\s>/]")
_SIGNS = {
    "clauses": re.compile(
        r'[^\s\[\]{}()<>]+\s+(?:REF\s+[^\s%]+|\S+\s+"[nvarNVAR]\.[0-9]+"\s+[^\s%]+)\s*(?:%|$)'
        r"|[bB][0-9]+\s+\S+\s+[xestpnbXESTPNB][0-9]+\b"
    ),
    "gmb-trees": TREE_START,
    "sbn": re.compile(
        r"(?:[^\t]*\t\s*)?(?:[A-Za-z]{4,}\s+[<\u2212-][0-9]+(?:\s+|$))*+"
        r'[^\s"]+\.[nvarNVAR]\.[0-9]+(?:\s|$)'
    ),
}


def looks_like_drs(start_of_text: str) -> str | None:
    """The DRS format of a text that starts like this, or None if it is in none."""
    text = start_of_text.removeprefix("\ufeff").lstrip()
    if text.startswith("<") and _XML_START.search(text):
        return "gmb-xml"
    for line in map(str.strip, text.splitlines()):
        if FAILED.match(line):
            return "clauses"
        if not is_comment(line):
            for name, sign in _SIGNS.items():
                if sign.match(line):
                    return name
    return None


# The places that items come from: files, standard input, GMB releases and Python values.

_LOOKAHEAD = 1 << 16  # characters in which the format has to show
_SPLITTERS = {"clauses": clauses.split, "sbn": sbn.split, "gmb-trees": gmb_trees.split}


def read_file(path: StrPath, format: str | None = None) -> Iterator[Item]:  # noqa: A002
    """Yield the items of a file, of standard input (`-`), or of a GMB release, one by one.

    A bad item comes with its `error`. InputError means that the rest cannot be read at all.
    """
    name = input_name(path)
    for number, piece in enumerate(read_pieces(path, format), 1):
        yield piece.to_item(piece.where(name, number))


def read_item(value: object, where: str, format: str | None = None) -> Item:  # noqa: A002
    """Read one string, or check one DRS. Bad input gives an `error`, never an exception."""
    if isinstance(value, DRS):
        try:
            return Piece(None, lambda _warnings: value).to_item(where)
        except (AttributeError, TypeError):
            return Item(where, None, "malformed DRS: a part of it has a wrong type")
    if not isinstance(value, str):
        return Item(where, None, f"expected a string or a DRS, but got {type(value).__name__}")
    try:
        first, *others = islice(
            _split(io.StringIO(value.removeprefix("\ufeff").strip(), newline=None), format), 2
        )
    except InputError as error:
        return Item(where, None, str(error))
    item = first.to_item(where)
    if others:
        return Item(where, None, item.error or "the string holds several items; pass each alone")
    return item


def read_pieces(path: StrPath, format_name: str | None) -> Iterator[Piece]:
    try:
        if is_stdin(path) and sys.stdin is None:
            raise InputError("it is closed")
        if not is_stdin(path) and is_release(Path(path)):
            if _known(format_name) not in (None, "gmb-xml"):
                raise InputError(f"it is read as a GMB release, not as {format_name}")
            yield from read_release(Path(path))
            return
        with nullcontext(sys.stdin.buffer) if is_stdin(path) else Path(path).open("rb") as file:
            yield from _split(read_chunks(file), format_name)
    except OSError as error:
        raise InputError(f"{input_name(path)}: {error.strerror or error}") from None
    except InputError as error:
        raise InputError(f"{input_name(path)}: {error}") from None


def _known(format_name: str | None) -> str | None:
    if format_name is not None and str(format_name).lower() not in FORMATS:
        raise InputError(f"unknown format {format_name!r}; choose from {', '.join(FORMATS)}")
    return format_name and format_name.lower()


def _split(chunks: Iterator[str], format_name: str | None) -> Iterator[Piece]:
    """At least one piece, or InputError."""
    format_name = _known(format_name)
    start, found = _recognise(chunks)
    wanted = format_name or found
    if wanted is None:
        raise InputError(_why_unrecognised("".join(start)))
    if found not in (None, wanted):
        raise InputError(f"it looks like {found}, not {format_name}")
    chunks = chain(start, chunks)
    if wanted == "gmb-xml":
        composed = (normalize("NFC", chunk) for chunk in chunks)
        pieces = gmb_xml.split(chunk.encode(errors="surrogatepass") for chunk in composed)
    else:
        pieces = _SPLITTERS[wanted](to_lines(chunks))
    first = next(pieces, None)
    if first is None:
        raise InputError("there are no DRSs in it")
    yield first
    yield from pieces


def _recognise(chunks: Iterator[str]) -> tuple[list[str], str | None]:
    """Read no further than the first telling line, so that a pipe is answered as it is written."""
    start: list[str] = []
    size = 0
    for chunk in chunks:
        start.append(chunk)
        size += len(chunk)
        # Whatever XML it is, the XML reader can best say what is wrong with it.
        is_xml = chunk.lstrip().startswith(("<?xml", "<!DOCTYPE"))
        found = "gmb-xml" if is_xml else looks_like_drs(chunk)
        if found or size > _LOOKAHEAD:
            return start, found
    return start, None


def _why_unrecognised(start: str) -> str:
    text = start.removeprefix("\ufeff").strip()
    if not text:
        return "it is empty"
    if text.startswith("PK\x03\x04"):
        return "a zip cannot be read from a stream; give its path"
    for line in to_lines(io.StringIO(start)):
        if not is_text(line.text):
            return not_text(line.number)
    shown = excerpt(text.partition("\n")[0])
    return f"unrecognised format: it starts with '{shown}', and holds no DRS"


# DRSs paired with the lines of a file of texts.


def read_with_texts(
    path: StrPath,
    texts_path: StrPath,
    format: str | None = None,  # noqa: A002
) -> Iterator[Item]:
    """Give each item its line of `texts_path`. Raises InputError at once if they do not pair."""
    name = input_name(path)
    lines = _read_lines(texts_path)
    pairs = _pair(list(read_pieces(path, format)), lines, name, str(texts_path))
    return (
        _with_text(piece, line, texts_path).to_item(piece.where(name, number))
        for number, (piece, line) in enumerate(pairs, 1)
    )


def _read_lines(path: StrPath) -> list[Line]:
    try:
        with Path(path).open("rb") as file:
            return list(to_lines(read_chunks(file)))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def _pair(
    pieces: list[Piece], lines: list[Line], name: str, texts_name: str
) -> list[tuple[Piece, Line]]:
    """A blank line is passed over, unless the counts show that it stands for a missing item."""
    texts = [line for line in lines if line.text]
    last_text = texts[-1].number if texts else 0
    by_line = {piece.line: piece for piece in pieces if piece.is_one_line}
    if len(by_line) == len(pieces) and pieces[-1].line == last_text:
        no_drs = [line.number for line in texts if line.number not in by_line]
        no_text = [line.number for line in lines if line.number in by_line and not line.text]
        if no_drs and no_text:
            raise InputError(
                f"{name} and {texts_name} cannot be paired safely: line {no_drs[0]} has no DRS, "
                f"and line {no_text[0]} has no text"
            )
        return [
            (by_line.get(line.number) or Piece(line.number, failing("the line has no DRS")), line)
            for line in lines
            if line.text or line.number in by_line
        ]
    if len(pieces) == len(texts):
        return list(zip(pieces, texts, strict=True))
    if len(pieces) in (last_text, len(lines)):
        return list(zip(pieces, lines, strict=False))
    raise InputError(
        f"the numbers of DRSs and texts differ: {name} has {len(pieces):,}, "
        f"and {texts_name} has {len(texts):,}"
    )


def _with_text(piece: Piece, line: Line, texts_path: StrPath) -> Piece:
    if not line.text:
        cause = f"line {line.number} is blank, so it has no text"
    elif len(line.text) > MAX_CHARACTERS:
        cause = f"line {line.number} is longer than {MAX_CHARACTERS:,} characters"
    elif not is_text(line.text):
        cause = not_text(line.number)
    else:
        return piece._replace(text=line.text)
    return piece._replace(build=failing(f"{texts_path}: {cause}"))
