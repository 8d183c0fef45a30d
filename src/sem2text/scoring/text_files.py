"""Scoring a text file against another, one item per line."""

import sys
from pathlib import Path

from sem2text.errors import InputError
from sem2text.files import StrPath, input_name, is_stdin
from sem2text.scoring.metrics import Score, score_texts


def score_files(outputs: StrPath, references: StrPath) -> list[Score]:
    """Score two UTF-8 files, of which one may be `-`. An empty output line is a failed item."""
    if is_stdin(outputs) and is_stdin(references):
        raise InputError("only one of the outputs and the references can be standard input")
    output_lines, reference_lines = read_lines(outputs), read_lines(references)
    if len(output_lines) != len(reference_lines):
        raise InputError(
            f"{input_name(outputs)} has {describe_lines(output_lines)} but"
            f" {input_name(references)} has {describe_lines(reference_lines)}:"
            " each item needs one line in both"
        )
    for number, line in enumerate(reference_lines, start=1):
        # Scoring it would count a stray blank line as a failure, or hide swapped arguments.
        if not line.strip():
            raise InputError(
                f"{input_name(references)}: line {number} is empty,"
                " but every item needs a reference"
            )
    return score_texts(output_lines, reference_lines)


def read_lines(path: StrPath) -> list[str]:
    try:
        data = sys.stdin.buffer.read() if is_stdin(path) else Path(path).read_bytes()
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{input_name(path)}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{input_name(path)}: line {line} is not UTF-8: save it as UTF-8"
        ) from error
    if not text:
        raise InputError(f"{input_name(path)} is empty")
    # str.splitlines would also split at form feeds and U+2028, which occur inside sentences.
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def describe_lines(lines: list[str]) -> str:
    empty = sum(not line.strip() for line in lines)
    count = "1 line" if len(lines) == 1 else f"{len(lines)} lines"
    return f"{count} ({empty} empty)" if empty else count
