"""Releases of the meaning banks: a folder for each document, on disk or in a zip."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import cast

from sem2text.drs import DOCUMENT_FILE
from sem2text.drs.reading import clauses, gmb_xml, sbn, sbn_penman
from sem2text.drs.reading.lines import DOCUMENT_ID
from sem2text.errors import InputError
from sem2text.io import UNDECODED, naming_errors, read_chunks, until_fault
from sem2text.reading import MAX_CHARACTERS, Piece

# Of a document's files, the first in this order is read: only SBN has the capitals of names.
_SUFFIXES = {
    "sbn": "sbn",
    "clauses": "clf",
    "gmb-xml": "xml",
    "pmb-xml": "xml",
    "sbn-penman": "penman",
}
_SPLITTERS = {"sbn": sbn.split, "clf": clauses.split, "penman": sbn_penman.split}
FORMATS = tuple(_SUFFIXES)

_OFFSETS = re.compile(r"^(\d{1,9}) (\d{1,9}) (\d+) ", re.MULTILINE)
# What zipfile raises for a member that is damaged or encrypted.
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)

_Opener = Callable[[str], io.BufferedIOBase]


def is_release(path: Path) -> bool:
    """Whether it is a folder, a zip, or one document's file, with its text beside it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path raises on long names)
        return True
    if not path.is_file():  # looking into a pipe would use it up
        return False
    with path.open("rb") as file:
        is_zip = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    return is_zip or bool(DOCUMENT_FILE.fullmatch(path.name))


def read_release(path: Path, format_name: str | None) -> Iterator[Piece]:
    """Yield a piece for each document of a release, with the text that lies beside it."""
    if path.is_dir() or DOCUMENT_FILE.fullmatch(path.name):
        files = path.rglob("*.drs.*") if path.is_dir() else [path]
        for name in _chosen((file.as_posix() for file in files), format_name):
            pieces = _read_document(name, _open_file, Path(name).absolute().parent.parts)
            yield from (piece._replace(file=name) for piece in pieces)
        return
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_FAULTS:
        raise InputError("the zip is damaged or incomplete") from None
    with archive:
        for name in _chosen(archive.namelist(), format_name):
            opener = partial(_open_member, archive)
            yield from _read_document(name, opener, PurePosixPath(name).parent.parts)


def _chosen(names: Iterable[str], format_name: str | None) -> list[str]:
    """One file for each document, in order. If some are English, the others are left out."""
    suffixes = [_SUFFIXES[format_name]] if format_name else list(_SUFFIXES.values())
    found = sorted(
        (folder, file["language"], suffixes.index(file["suffix"]), name)
        for name in names
        for folder, _, last in [name.rpartition("/")]
        if (file := DOCUMENT_FILE.fullmatch(last)) and file["suffix"] in suffixes
    )
    if not found:
        wanted = "en.drs." + " or .".join(dict.fromkeys(suffixes))
        raise InputError(f"not a release of the PMB or GMB: it holds no file named {wanted}")
    documents: dict[tuple[str, str], str] = {}
    for folder, language, _, name in [row for row in found if row[1] == "en"] or found:
        documents.setdefault((folder, language), name)
    return list(documents.values())


def _open_file(name: str) -> io.BufferedIOBase:
    return Path(name).open("rb")


def _open_member(archive: zipfile.ZipFile, name: str) -> io.BufferedIOBase:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise FileNotFoundError(name) from None
    # For the other methods, zipfile unpacks without bound before it hands anything over.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("only the usual method of compression, deflate, is read")
    return cast(io.BufferedIOBase, archive.open(member))


def _read_document(name: str, open_file: _Opener, folders: tuple[str, ...]) -> Iterator[Piece]:
    """Its one piece. A file that has several is read as any other, without the text."""
    place = "/".join(folders[-2:])
    stem, _, suffix = name.rpartition(".drs.")
    try:
        with open_file(name) as file:
            split = _SPLITTERS.get(suffix) or partial(
                gmb_xml.split, offsets=_offsets(stem, open_file)
            )
            pieces = split(read_chunks(file))
            start = list(islice(pieces, 2)) or [Piece(None, error="it holds no DRS")]
            if len(start) > 1:
                yield from chain(start, pieces)
                return
        # The text goes on one line, and every character stays where the spans expect it.
        text = re.sub(r"\s", " ", _read_text(f"{stem}.raw", open_file)).rstrip()
        piece = start[0]._replace(text=text or start[0].text)
    except InputError as error:
        piece = Piece(None, error=str(error))
    except (OSError, *_ZIP_FAULTS) as error:
        piece = Piece(None, error=f"its files cannot be read: {error}")
    yield piece._replace(
        place=place or name, id=place if DOCUMENT_ID.fullmatch(place) else piece.id
    )


def _offsets(stem: str, open_file: _Opener) -> gmb_xml.Offsets:
    """The tokens' spans, which the XML of GMB 1.0.0 lacks."""
    rows = _OFFSETS.findall(_read_text(f"{stem}.tok.off", open_file))
    return {f"i{token}": (int(start), int(end)) for start, end, token in rows}


def _read_text(name: str, open_file: _Opener) -> str:
    """Read a file. The limit counts unpacked bytes, whatever size a zip claims."""
    try:
        with open_file(name) as file:
            data = file.read(MAX_CHARACTERS + 1)
    except FileNotFoundError:
        return ""
    last = PurePosixPath(name).name
    if len(data) > MAX_CHARACTERS:
        raise InputError(f"{last} is longer than {MAX_CHARACTERS:,} bytes")
    with naming_errors(last):
        return "".join(until_fault(read_chunks(io.BytesIO(data)), UNDECODED))
