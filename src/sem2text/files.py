"""Paths, and atomic writing: a reader sees the old artifact or the new one, never half of one."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

StrPath = str | os.PathLike[str]


def is_stdin(path: StrPath) -> bool:
    return os.fspath(path) == "-"


def input_name(path: StrPath) -> str:
    return "standard input" if is_stdin(path) else os.fspath(path)


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path; the file or folder made there replaces `path` if no error occurs."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as scratch:
        draft = Path(scratch, target.name)
        yield draft
        if draft.is_dir() and target.is_dir():
            # A rename cannot replace a folder that has files in it.
            shutil.move(target, Path(scratch, f"{target.name}.old"))
        draft.replace(target)


def write_text(path: StrPath, text: str) -> None:
    with atomic(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: StrPath, value: Any, indent: int | None = 1) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=indent) + "\n")


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_bytes())
