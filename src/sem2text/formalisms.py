"""Whether an input holds MRS or DRS, told from its start and without the wait for torch."""

import io
import sys
from pathlib import Path
from typing import Literal, cast

from sem2text import drs as drs_formats
from sem2text.drs.reading import looks_like_drs
from sem2text.errors import InputError
from sem2text.io import StrPath, is_stdin
from sem2text.mrs.reading.notations import Stream, recognise

Representation = Literal["mrs", "drs"]

_START_BYTES = 1 << 16
_ZIP = b"PK\x03\x04"


def representation_of(path: StrPath, format_name: str | None) -> Representation | None:
    """What the input plainly holds, leaving it unread. Any doubt is for the reader to settle."""
    if format_name:
        return "drs" if format_name in drs_formats.FORMATS else "mrs"
    try:
        if is_stdin(path):
            return _of_start(_start_of_stdin())
        if Path(path).is_dir():
            return _of_folder(Path(path))
        if Path(path).is_file():  # looking into a named pipe would use up its start
            with Path(path).open("rb") as file:
                return _of_start(file.read(_START_BYTES))
    except (OSError, InputError):
        pass  # the reader meets the same fault, and names it
    return None


def _start_of_stdin() -> bytes:
    stdin = cast(io.BufferedReader, sys.stdin.buffer)
    if not stdin.seekable():
        return stdin.peek()
    start = stdin.read(_START_BYTES)
    stdin.seek(-len(start), io.SEEK_CUR)
    return start


def _of_start(start: bytes) -> Representation | None:
    if start.startswith(_ZIP):
        return "drs" if b"gmb" in start else None  # an archive opens with its folder's name
    text = start.decode("utf-8-sig", errors="replace")
    is_mrs, is_drs = bool(recognise(Stream(iter([text])))), bool(looks_like_drs(text))
    return None if is_mrs == is_drs else "mrs" if is_mrs else "drs"


def _of_folder(folder: Path) -> Representation | None:
    if (folder / "relations").is_file():
        return "mrs"
    patterns = ("*/" * depth + "p[0-9][0-9]/d*/en.drs.xml" for depth in range(3))
    return "drs" if any(any(folder.glob(pattern)) for pattern in patterns) else None
