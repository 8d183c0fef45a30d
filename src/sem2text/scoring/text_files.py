"""Scoring a text file against another, one item per line."""

from sem2text.data.text_lines import describe_lines, read_lines
from sem2text.errors import InputError
from sem2text.io import StrPath, input_name, is_stdin
from sem2text.scoring.metrics import Score, score_texts

__all__ = ["describe_lines", "read_lines", "score_files"]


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
