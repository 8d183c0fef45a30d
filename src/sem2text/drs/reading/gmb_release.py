"""A GMB release, as a folder or as its zip: one en.drs.xml for each document."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from sem2text.drs.reading import gmb_xml
from sem2text.drs.reading.items import Piece, failing
from sem2text.drs.reading.lines import DOCUMENT_ID, MAX_CHARACTERS
from sem2text.errors import InputError

_DRS_FILE = "en.drs.xml"
_TEXT_FILE = "en.raw"
_CHUNK = 1 << 16
# What zipfile raises for a member that is damaged or encrypted.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

_Opener = Callable[[str], IO[bytes]]


def is_release(path: Path) -> bool:
    """Whether it is a folder, a zip, or one document's file, with its text beside it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path raises on long names)
        return True
    if not path.is_file():  # looking into a pipe would use it up
        return False
    with path.open("rb") as file:
        return path.name == _DRS_FILE or file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def read_release(path: Path) -> Iterator[Piece]:
    if path.is_dir() or path.name == _DRS_FILE:
        files = path.absolute().rglob(_DRS_FILE) if path.is_dir() else [path.absolute()]
        yield from _read_documents([file.as_posix() for file in files], _open_file)
        return
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_FAULTS:
        raise InputError("the zip is damaged or incomplete") from None
    with archive:
        names = [name for name in archive.namelist() if f"/{name}".endswith(f"/{_DRS_FILE}")]
        yield from _read_documents(names, partial(_open_member, archive))


def _open_file(name: str) -> IO[bytes]:
    return Path(name).open("rb")


def _open_member(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise FileNotFoundError(name) from None
    # For the other methods, zipfile unpacks without bound before it hands anything over.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("only the usual method of compression, deflate, is read")
    return archive.open(member)


def _read_documents(names: list[str], open_file: _Opener) -> Iterator[Piece]:
    if not names:
        raise InputError(f"not a GMB release: it holds no file named {_DRS_FILE}")
    for name in sorted(names):
        folder = PurePosixPath(name).parent
        place = "/".join(folder.parts[-2:])
        try:
            piece = _read_drs(name, open_file)
            piece = piece._replace(text=_read_text(str(folder / _TEXT_FILE), open_file))
        except InputError as error:
            piece = Piece(None, failing(str(error)))
        except (OSError, *_ZIP_FAULTS) as error:
            piece = Piece(None, failing(f"its files cannot be read: {error}"))
        yield piece._replace(
            place=place or name, id=place if DOCUMENT_ID.fullmatch(place) else None
        )


def _read_drs(name: str, open_file: _Opener) -> Piece:
    """The XML's limit counts bytes as they are unpacked, whatever size the zip claims."""
    with open_file(name) as file:
        pieces = gmb_xml.split(iter(partial(file.read, _CHUNK), b""))
        return next(pieces, None) or Piece(None, failing("it holds no <xdrs>, <drs> or <sdrs>"))


def _read_text(name: str, open_file: _Opener) -> str | None:
    try:
        with open_file(name) as file:
            data = file.read(MAX_CHARACTERS + 1)
    except FileNotFoundError:
        return None
    if len(data) > MAX_CHARACTERS:
        raise InputError(f"{_TEXT_FILE} is longer than {MAX_CHARACTERS:,} bytes")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{_TEXT_FILE} is not UTF-8 text") from None
    # The text goes on one line, and every character stays where the spans expect it.
    return re.sub(r"\r\n|\s", " ", text).rstrip() or None
