"""A user's file of texts, one for each item."""

import sys
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath, input_name, is_stdin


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
