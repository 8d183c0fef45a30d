"""A user's files, strings and PyDelphin objects, read as graphs."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

from delphin import dmrs, eds, mrs

from sem2text.errors import InputError
from sem2text.io import StrPath, input_name, is_stdin
from sem2text.mrs import FORMATS, NOTATIONS
from sem2text.mrs.reading.items import Decoded, Item, decode_text, item_from_object
from sem2text.mrs.reading.notations import Stream, decoded_chunks, notation, recognise
from sem2text.mrs.reading.splitting import Piece, excerpt, split, split_answers

if TYPE_CHECKING:
    from sem2text.mrs.profiles import ProfileItem

__all__ = ["Item", "read_file", "read_item"]


def read_file(
    path: StrPath,
    format: str | None = None,  # noqa: A002
    *,
    loose: bool = False,
) -> Iterator[Item]:
    """Yield the items of a file, of standard input (`-`) or of a profile folder, one by one.

    A bad item comes with its `error`. InputError means that the rest cannot be read at all.
    With `loose`, a graph that is disconnected or has no top gets only a warning.
    """
    for decoded in decode_file(path, format):
        yield decoded.to_item(loose)


def decode_file(path: StrPath, format_name: str | None) -> Iterator[Decoded]:
    name = input_name(path)
    if not is_stdin(path) and os.path.isdir(path):  # noqa: PTH112 (Path raises on long names)
        yield from _read_folder(Path(path), format_name)
        return
    try:
        with nullcontext(sys.stdin.buffer) if is_stdin(path) else Path(path).open("rb") as file:
            stream = Stream(decoded_chunks(cast(io.BufferedIOBase, file)), not file.seekable())
            yield from _read_stream(stream, name, format_name)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_item(
    value: object,
    where: str,
    format: str | None = None,  # noqa: A002
    *,
    loose: bool = False,
) -> Item:
    """Read one string or PyDelphin object. Bad input gives an `error`, never an exception."""
    if isinstance(value, mrs.MRS | dmrs.DMRS | eds.EDS):
        return item_from_object(value, where, loose)
    if not isinstance(value, str):
        expected = "a string, or an MRS, DMRS or EDS of PyDelphin's"
        return Item(where, None, f"expected {expected}, but got {type(value).__name__}")
    return _decode_string(value, where, format).to_item(loose)


def decode_profile_item(item: "ProfileItem", folder: StrPath, number: int) -> Decoded:
    where = f"{folder}, item {number} (i-id {item.id})"
    if item.mrs is None:
        return Decoded(where, None, "the profile has no parse for it")
    return _decode_string(item.mrs, where, "simplemrs")


def _decode_string(value: str, where: str, format_name: str | None) -> Decoded:
    text = io.StringIO(value.removeprefix("\ufeff"), newline=None).read()
    try:
        found, pieces = _split(Stream(iter([text])), format_name)
        first = list(islice(pieces, 2))
    except InputError as error:
        return Decoded(where, None, str(error))
    if not first:
        return Decoded(where, None, "there are no items in it")
    if len(first) > 1:
        error_text = first[0].error or first[1].error
        return Decoded(where, None, error_text or "the string holds several items; pass each alone")
    return _decode(first[0], where, found, format_name)


def _read_stream(stream: Stream, name: str, format_name: str | None) -> Iterator[Decoded]:
    try:
        found, pieces = _split(stream, format_name)
        number = 0
        for number, piece in enumerate(pieces, 1):
            # An item that the fault cut short is not at fault itself.
            if not (piece.error and stream.fault and not stream.available):
                where = f"{name}, item {number} (line {piece.line})"
                yield _decode(piece, where, found, format_name)
        if stream.fault or not number:
            raise InputError("there are no items in it")
    except InputError as error:
        raise stream.fault or error from None


def _split(stream: Stream, format_name: str | None) -> tuple[str, Iterator[Piece]]:
    if format_name == "profile":
        raise InputError("a profile is a folder, and this is not one")
    if format_name is not None and format_name not in NOTATIONS:
        raise InputError(f"unknown format {format_name!r}; choose from {', '.join(FORMATS)}")
    found = recognise(stream)
    if not stream.text.strip():
        raise InputError("it is empty")
    wanted = NOTATIONS[format_name] if format_name else found
    if wanted is None:
        raise InputError(
            f"unrecognised format: it starts with {excerpt(stream.text.lstrip())}, "
            "and holds no MRS, DMRS or EDS"
        )
    if found not in (None, wanted):
        raise InputError(f"it looks like {found}, not {format_name}")
    if wanted == "simplemrs":
        return wanted, split_answers(stream, format_name)
    return wanted, split(stream, notation(wanted))


def _decode(piece: Piece, where: str, found: str, format_name: str | None) -> Decoded:
    if piece.error:
        return Decoded(where, None, piece.error)
    return decode_text(piece.text, where, found, format_name)


def _read_folder(folder: Path, format_name: str | None) -> Iterator[Decoded]:
    from sem2text.mrs.profiles import read_profile

    if format_name not in (None, "profile"):
        raise InputError(f"{folder}: a folder is read as a profile, not as {format_name}")
    if not (folder / "relations").is_file():
        raise InputError(f"{folder}: not a [incr tsdb()] profile: it has no file named relations")
    number = 0
    for number, item in enumerate(read_profile(folder), 1):
        yield decode_profile_item(item, folder, number)
    if not number:
        raise InputError(f"{folder}: there are no items in it")
