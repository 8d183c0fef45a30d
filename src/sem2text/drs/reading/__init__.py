"""A user's files and strings, in any of the DRS formats, read into one structure."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sem2text.drs import NOTATIONS
from sem2text.drs.checks import check
from sem2text.drs.reading import clauses, gmb_trees, gmb_xml, releases, sbn, sbn_penman
from sem2text.drs.reading.lines import FAILED, Line, is_comment, is_text, to_lines
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath, input_name, naming_errors, not_text, open_input, read_chunks
from sem2text.reading import MAX_CHARACTERS, Folders, Piece, Reader, numbered

__all__ = ["Item", "read_file", "read_item", "read_with_texts", "recognise"]


class Item(NamedTuple):
    """One item of the input: its DRS, or the reason why it has none."""

    where: str  # as in "dev.txt, item 3 (line 12)"
    drs: DRS | None
    error: str | None = None  # the cause, without `where`
    warnings: tuple[str, ...] = ()
    id: str | None = None
    text: str | None = None
    tokens: tuple[str, ...] | None = None
    file: str | None = None
    number: int | None = None  # in its file
    source: str = ""  # its start as the input has it, if it has an error


class _Format(NamedTuple):
    sign: re.Pattern[str]  # matches a line that shows a text to be in this format
    split: Callable[[Iterable[str]], Iterator[Piece]]  # chunks of text to pieces with their parser


_FORMATS = {
    "gmb-xml": _Format(gmb_xml.SIGN, gmb_xml.split),
    "clauses": _Format(clauses.SIGN, clauses.split),
    "gmb-trees": _Format(gmb_trees.SIGN, gmb_trees.split),
    "sbn-penman": _Format(sbn_penman.SIGN, sbn_penman.split),
    "sbn": _Format(sbn.SIGN, sbn.split),
}


def read_file(path: StrPath, format: str | None = None) -> Iterator[Item]:  # noqa: A002
    """Yield the items of a file, of standard input (`-`), or of a release, one by one.

    A bad item comes with its `error`. InputError means that the rest cannot be read at all.
    """
    return map(to_item, READER.split_file(path, format))


def read_item(value: object, where: str, format: str | None = None) -> Item:  # noqa: A002
    """Read one string, or check one DRS. Bad input gives an `error`, never an exception."""
    if isinstance(value, DRS):
        try:
            return to_item(Piece(None, lambda _warnings: value, where=where))
        except (AttributeError, TypeError):
            return Item(where, None, "malformed DRS: a part of it has a wrong type")
    if not isinstance(value, str):
        return Item(where, None, f"expected a string or a DRS, but got {type(value).__name__}")
    text = value.strip()
    is_line = format in (None, "sbn") and sbn.is_plain_line(text)  # which leaves nothing to cut
    piece = sbn.one_line(Line(1, text)) if is_line else READER.split_string(text, format)
    return to_item(piece._replace(where=where))


def read_with_texts(
    path: StrPath,
    texts_path: StrPath,
    format: str | None = None,  # noqa: A002
) -> Iterator[Item]:
    """Give each item its line of `texts_path`. Raises InputError at once if they do not pair."""
    with naming_errors(texts_path), open_input(texts_path) as file:
        lines = list(to_lines(read_chunks(file)))
    pairs = _pair(list(READER.split_file(path, format)), lines, input_name(path), str(texts_path))
    pieces = (_with_text(piece, line, texts_path) for piece, line in pairs)
    return map(to_item, numbered(pieces, path))


def recognise(start: str) -> str | None:
    """Name the format of the first line that shows one."""
    for line in map(str.strip, start.replace("\ufeff", "").splitlines()):
        if FAILED.match(line):
            return "clauses"
        if not is_comment(line):
            for name, (sign, _) in _FORMATS.items():
                if sign.match(line):
                    return name
    return None


def _choose_format(start: str) -> str | None:
    if start.startswith("PK\x03\x04"):
        raise InputError("a zip cannot be read from a stream; give its path")
    # Whatever XML it is, the XML reader can best say what is wrong with it.
    return "gmb-xml" if start.lstrip().startswith(("<?xml", "<!DOCTYPE")) else recognise(start)


READER = Reader(
    content="DRS",
    plural="DRSs",
    notations=NOTATIONS,
    recognise=_choose_format,
    split=lambda stream, name, _: _FORMATS[name].split(stream),
    folders=Folders("a release", releases.FORMATS, releases.is_release, releases.read_release),
    stops_at_bad_byte=False,
)


def to_item(piece: Piece) -> Item:
    warnings: list[str] = []
    facts = piece.id, piece.text, piece.tokens, piece.file, piece.number
    try:
        drs = piece.parse(warnings)
        check(drs)
    except InputError as error:
        return Item(piece.where, None, str(error), (), *facts, piece.shown)
    return Item(piece.where, drs, None, tuple(warnings), *facts)


def _pair(
    pieces: list[Piece], lines: list[Line], name: str, texts_name: str
) -> list[tuple[Piece, Line]]:
    """Pair them, passing over a blank line unless the counts show that an item is missing."""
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
            (by_line.get(line.number) or Piece(line.number, error="the line has no DRS"), line)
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
    return piece._replace(error=f"{texts_path}: {cause}")
