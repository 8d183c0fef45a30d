"""Reading users' text, which is always UTF-8, and writing artifacts atomically."""

import codecs
import errno
import gzip
import io
import json
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import Any

from sem2text.errors import DiskFullError, InputError

StrPath = str | os.PathLike[str]

SCRATCH_SUFFIX = ".sem2text-draft"

UNDECODED = re.compile("[\ud800-\udfff]")  # what `read_chunks` gives for bytes that are not UTF-8
NOT_TEXT = re.compile("[\ud800-\udfff\0]")  # a null decodes, but no text has one

_CHUNK_BYTES = 1 << 16


def is_stdin(path: StrPath) -> bool:
    return os.fspath(path) == "-"


def input_name(path: StrPath) -> str:
    return "standard input" if is_stdin(path) else os.fspath(path)


@contextmanager
def naming_errors(path: StrPath) -> Iterator[None]:
    """Raise an OSError or InputError of the block as an InputError that starts with the name."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{input_name(path)}: {error.strerror or error}") from None
    except InputError as error:
        raise InputError(f"{input_name(path)}: {error}") from None


class Pipe(io.RawIOBase):
    """An input that opens only once. It stands for its path, and gives again what was looked at."""

    def __init__(self, path: StrPath) -> None:
        self._path, self._seen, self._stack = path, b"", ExitStack()
        self._file = self._stack.enter_context(open_input(path))

    def __fspath__(self) -> str:
        return os.fspath(self._path)

    def starts(self) -> Iterator[bytes]:
        """All that has arrived, each time that more does."""
        while data := self._file.read1(_CHUNK_BYTES):
            self._seen += data
            yield self._seen

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._seen[: len(buffer)] or self._file.read1(len(buffer))
        buffer[: len(data)], self._seen = data, self._seen[len(data) :]
        return len(data)

    def close(self) -> None:
        self._stack.close()
        super().close()


@contextmanager
def open_input(path: StrPath) -> Iterator[io.BufferedReader]:
    """Open a file, unpacking one named `.gz`; or standard input for `-`, which stays open."""
    opened: Any
    if isinstance(path, Pipe):
        opened = io.BufferedReader(path)
    elif not is_stdin(path):
        opened = gzip.open(path) if Path(path).suffix.lower() == ".gz" else Path(path).open("rb")  # noqa: SIM115
    elif sys.stdin is None:
        raise InputError("it is closed")
    else:
        opened = nullcontext(sys.stdin.buffer)
    with opened as file:
        yield file


def read_chunks(file: io.BufferedIOBase, *, universal_newlines: bool = True) -> Iterator[str]:
    """Yield a file's text as it arrives. This is the one place that decodes users' bytes.

    It is the decoder of `open`, which itself would wait on a pipe for a whole line. A byte that
    is not UTF-8 matches UNDECODED, so that the caller can name its line and keep the rest.
    """
    utf_8 = codecs.getincrementaldecoder("utf-8-sig")("surrogateescape")
    decoder = io.IncrementalNewlineDecoder(utf_8, translate=universal_newlines)
    try:
        while data := file.read1(_CHUNK_BYTES):
            yield decoder.decode(data)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"it cannot be unpacked: {error}") from None
    yield decoder.decode(b"", final=True)


def until_fault(chunks: Iterable[str], fault: re.Pattern[str] = NOT_TEXT) -> Iterator[str]:
    """Yield the text before the first fault, and then raise InputError with its line."""
    line = 1
    for chunk in chunks:
        found = fault.search(chunk)
        sound = chunk[: found.start()] if found else chunk
        yield sound
        line += sound.count("\n")
        if found:
            raise InputError(not_text(line))


def not_text(line: int) -> str:
    return f"line {line} is not UTF-8 text; save the file as UTF-8"


def split_lines(chunks: Iterable[str], limit: int | None = None) -> Iterator[str]:
    """Yield the first `limit` characters of each line, and its line break."""
    line = ""
    for chunk in chunks:
        # str.splitlines would also split at form feeds and U+2028, which occur inside sentences.
        *ends, rest = chunk.split("\n")
        for end in ends:
            yield (line + end)[:limit] + "\n"
            line = ""
        line = (line + rest)[:limit]
    if line:
        yield line


def read_text(path: StrPath, *, universal_newlines: bool = True) -> str:
    """Read all of a user's file. Raises InputError if it is unreadable or not UTF-8."""
    with naming_errors(path), open_input(path) as file:
        return "".join(until_fault(read_chunks(file, universal_newlines=universal_newlines)))


def read_lines(path: StrPath) -> list[str]:
    """Read a user's file of texts, one for each item. A stray CR in a text does not end it."""
    text = read_text(path, universal_newlines=False)
    if not text:
        raise InputError(f"{input_name(path)} is empty")
    lines = text.removesuffix("\n").split("\n") if "\n" in text else text.rstrip("\r").split("\r")
    # Files joined by `cat` keep their byte-order marks.
    return [line.removeprefix("\ufeff").rstrip("\r") for line in lines]


def describe_lines(lines: list[str]) -> str:
    empty = sum(not line.strip() for line in lines)
    count = "1 line" if len(lines) == 1 else f"{len(lines)} lines"
    return f"{count} ({empty} empty)" if empty else count


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path; the file or folder made there replaces `path` if no error occurs."""
    target = Path(path)
    with _reporting_full_disk(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(mkdtemp(SCRATCH_SUFFIX, f".{target.name}.", target.parent))
        try:
            draft = scratch / target.name
            yield draft
            for written in (*draft.rglob("*"), draft):
                _flush(written)
            if draft.is_dir() and target.is_dir():
                # A rename cannot replace a folder that has files in it.
                target.rename(scratch / f"{target.name}.old")
            draft.replace(target)
            _flush(target.parent)
        finally:
            clear_scratch(scratch)


def clear_scratch(scratch: Path) -> None:
    """Delete a scratch folder of `atomic`. An old folder that was never replaced goes back."""
    name = scratch.name.removeprefix(".").rsplit(".", 2)[0]
    old, target = scratch / f"{name}.old", scratch.parent / name
    if old.exists() and (scratch / name).exists() and not target.exists():
        old.rename(target)
    shutil.rmtree(scratch, ignore_errors=True)


def check_room(folder: Path, size: int) -> None:
    """Raise DiskFullError unless `size` bytes fit. Only writing them shows a quota."""
    with _reporting_full_disk(folder), TemporaryFile(dir=folder) as file:
        file.write(bytes(size))


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: StrPath, value: Any, indent: int | None = 1) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=indent) + "\n")


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_bytes())


@contextmanager
def _reporting_full_disk(target: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # safetensors, tokenizers and copytree give the cause only in their messages.
        for cause in map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)):
            if cause in str(error):
                raise DiskFullError(
                    f"{target}: cannot be written: {cause}; make room and try again"
                ) from error
        raise


def _flush(path: Path) -> None:
    """Write it to the disk, or a power cut can leave the new name on an empty file."""
    # Windows, and folders on some network drives, cannot be flushed like this.
    with suppress(OSError) if os.name == "nt" or path.is_dir() else nullcontext():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
