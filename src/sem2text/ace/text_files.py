"""The lines of a user's raw text, and a count of what in them cannot be used."""

import gzip
import io
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.io import StrPath

MAX_LINE_CHARACTERS = 1 << 20
UNDECODABLE = "\ufffd"

_REPORTS_PER_CAUSE = 10
_GZIP = b"\x1f\x8b"
_OTHER_KINDS = {
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"PK\x03\x04": "a zip archive",
    b"\xff\xfe": "UTF-16",
    b"\xfe\xff": "UTF-16",
}

Lines = Iterable[tuple[int, str]]  # each with its number


class Found(NamedTuple):
    """A sentence, or else what a reader has to skip."""

    place: str
    text: str = ""
    cause: str | None = None  # details, if any, follow a colon
    is_fault: bool = True  # or else it is left out on purpose, and only counted


class Skipped:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def add(self, path: Path, found: Found, cause: str) -> None:
        kind = cause.partition(":")[0]
        self.counts[kind] += 1
        if found.is_fault and self.counts[kind] <= _REPORTS_PER_CAUSE:
            more = " (more are only counted)" if self.counts[kind] == _REPORTS_PER_CAUSE else ""
            print(f"{path}, {found.place}: skipped, {cause}{more}", file=sys.stderr)


def list_files(paths: Iterable[StrPath]) -> list[Path]:
    """A folder stands for all the files under it, except hidden ones."""
    files = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
        if not path.is_dir():
            files.append(path)
            continue
        files += sorted(
            file
            for file in path.rglob("*")
            if file.is_file() and not any(p.startswith(".") for p in file.relative_to(path).parts)
        )
    return files


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Plain or gzipped. Bytes that are no UTF-8 become UNDECODABLE; an endless line is cut."""
    try:
        with path.open("rb") as file:
            start = file.peek()
            for mark, kind in _OTHER_KINDS.items():
                if start.startswith(mark):
                    raise InputError(f"it is {kind}; save it as UTF-8 text, plain or gzipped")
            unpacked = gzip.GzipFile(fileobj=file) if start.startswith(_GZIP) else file
            with io.TextIOWrapper(unpacked, encoding="utf-8-sig", errors="replace") as text:
                yield from enumerate(_bounded_lines(text), 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"it cannot be read: {error}") from error


def _bounded_lines(text: io.TextIOBase) -> Iterator[str]:
    while line := text.readline(MAX_LINE_CHARACTERS):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE_CHARACTERS)
        yield line.replace("\0", UNDECODABLE)  # binary data, or UTF-16 without its mark
