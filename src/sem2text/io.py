"""Paths, and atomic writing: a reader sees the old artifact or the new one, never half of one."""

import errno
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import Any

from sem2text.errors import DiskFullError, InputError

StrPath = str | os.PathLike[str]

SCRATCH_SUFFIX = ".sem2text-draft"


def is_stdin(path: StrPath) -> bool:
    return os.fspath(path) == "-"


def input_name(path: StrPath) -> str:
    return "standard input" if is_stdin(path) else os.fspath(path)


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
    """Without this, a power cut can leave the new name on an empty file."""
    # Windows, and folders on some network drives, cannot be flushed like this.
    with suppress(OSError) if os.name == "nt" or path.is_dir() else nullcontext():
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


# A user's file of texts, one for each item.


def read_lines(path: StrPath) -> list[str]:
    try:
        data = sys.stdin.buffer.read() if is_stdin(path) else Path(path).read_bytes()
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{input_name(path)}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise _not_utf_8(path, error.object.count(b"\n", 0, error.start) + 1) from error
    if "\0" in text:  # UTF-16 without its mark
        raise _not_utf_8(path, text.count("\n", 0, text.index("\0")) + 1)
    if not text:
        raise InputError(f"{input_name(path)} is empty")
    # str.splitlines would also split at form feeds and U+2028, which occur inside sentences.
    lines = text.removesuffix("\n").split("\n") if "\n" in text else text.rstrip("\r").split("\r")
    # Files joined by `cat` keep their byte-order marks.
    return [line.removeprefix("\ufeff").rstrip("\r") for line in lines]


def describe_lines(lines: list[str]) -> str:
    empty = sum(not line.strip() for line in lines)
    count = "1 line" if len(lines) == 1 else f"{len(lines)} lines"
    return f"{count} ({empty} empty)" if empty else count


def _not_utf_8(path: StrPath, line: int) -> InputError:
    return InputError(f"{input_name(path)}: line {line} is not UTF-8: save it as UTF-8")
