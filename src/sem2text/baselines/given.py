"""Another system's released texts, as the outputs of a generator that is not run here."""

import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.formalisms import DRSS, Row
from sem2text.io import StrPath, atomic, describe_lines, read_lines
from sem2text.model_folder import write_record
from sem2text.training.evaluation import write_outputs


def write_given(texts: StrPath, examples: StrPath, output: StrPath) -> None:
    """Write `texts`, which has a line for each example, as outputs. An empty line is a failure.

    A text counts even if its DRS is unreadable here, since the other system read it by itself.
    """
    lines, items = read_lines(texts), pq.read_metadata(examples).num_rows
    while len(lines) > items and not lines[-1].strip():
        lines.pop()
    if len(lines) != items:
        raise InputError(
            f"{texts} has {describe_lines(lines)} but {examples} has {items} items:"
            " each item needs one line"
        )
    numbered = enumerate(map(str.strip, lines), start=1)

    def columns(example: Row) -> Row:
        number, text = next(numbered)
        error = None if text else f"{texts}: line {number} is empty"
        return {"text": text, "error": error, **DRSS.output_columns(example, text)}

    write_outputs(examples, output, lambda rows: list(map(columns, rows)), DRSS.batch_rows)


def describe(folder: StrPath, note: str) -> None:
    """Write what scoring and publishing read in a model's folder. `note` says whose it is."""
    with atomic(folder) as draft:
        write_record(draft, {"train_minutes": None, "hardware": note})
