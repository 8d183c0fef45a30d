"""Another system's released texts, as the outputs of a generator that is not run here."""

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.generation import Generation
from sem2text.io import StrPath, atomic, describe_lines, read_lines
from sem2text.training.drs_tables import SCHEMA, output_row
from sem2text.training.state import write_plain_record


def write_given(texts: StrPath, examples: StrPath, output: StrPath) -> None:
    """`texts` has a line for each example. An empty one is a failure.

    A text counts even if its DRS is unreadable here, since the other system read it by itself.
    """
    lines, rows = read_lines(texts), pq.read_table(examples).to_pylist()
    while len(lines) > len(rows) and not lines[-1].strip():
        lines.pop()
    if len(lines) != len(rows):
        raise InputError(
            f"{texts} has {describe_lines(lines)} but {examples} has {len(rows)} items:"
            " each item needs one line"
        )
    table = [
        output_row(row, _generation(line, f"{texts}: line {number}"), tracks_nodes=False)
        for number, (row, line) in enumerate(zip(rows, lines, strict=True), start=1)
    ]
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(table, SCHEMA), draft, compression="zstd")


def describe(folder: StrPath, note: str) -> None:
    """Write what scoring and publishing read in a model's folder. `note` says whose it is."""
    with atomic(folder) as draft:
        write_plain_record(draft, {"train_minutes": None, "hardware": note})


def _generation(line: str, where: str) -> Generation:
    return Generation(line.strip()) if line.strip() else Generation(error=f"{where} is empty")
