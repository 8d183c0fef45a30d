"""What every scorer reads and writes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, read_json
from sem2text.lang.english import MONTHS
from sem2text.scoring.metrics import Score

SCHEMA = pa.schema(
    [
        ("experiment", pa.string()),
        ("system", pa.string()),
        ("corpus", pa.string()),
        ("split", pa.string()),
        ("subset", pa.string()),
        ("input", pa.string()),
        ("metric", pa.string()),
        ("value", pa.float64()),
        ("items", pa.int64()),
        ("failed", pa.int64()),
        ("train_minutes", pa.float64()),
        ("hardware", pa.string()),
        ("signature", pa.string()),
    ]
)

IDENTITY = ("profile", "id", "reference")  # what tells the items of a corpus apart
OVERLAP = "overlap"  # the subset that ACE generates a text for
# A system leaves these null where it cannot tell. Older tables of outputs lack some of them.
OPTIONAL_COLUMNS = ("reference_tokens", "tokens", "nodes", "missing", "repeated")

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_MONTHS = "|".join(month[:3].lower() for month in MONTHS)
_VALUE_WORD = re.compile(rf"(?:{_MONTHS})[a-z]*|[ap]m?|e|true|false")


Item = dict[str, Any]


class Subset(NamedTuple):
    name: str
    items: int
    failed: int
    scores: Sequence[Score]


def read_items(path: StrPath, columns: Sequence[str]) -> list[Item]:
    """The rows of a table of outputs, with these columns and `error`."""
    if not pq.read_metadata(path).num_rows:
        raise InputError(f"{path}: there are no items to score")
    absent = dict.fromkeys({*OPTIONAL_COLUMNS} - {*pq.read_schema(path).names})
    table = pq.read_table(
        path, columns=[name for name in (*columns, "error") if name not in absent]
    )
    return [item | absent for item in table.to_pylist()]


def read_paired(path: StrPath, other_path: StrPath) -> tuple[list[Item], list[Item]]:
    """Two systems' texts for one split, checked to pair up row by row."""
    items, others = (read_items(table, [*IDENTITY, "text"]) for table in (path, other_path))
    problem = f"{path} and {other_path} are not outputs for the same items"
    if len(items) != len(others):
        raise InputError(f"{problem}: they have {len(items):,} and {len(others):,} rows")
    for number, (item, other) in enumerate(zip(items, others, strict=True), start=1):
        for column in IDENTITY:
            if item[column] != other[column]:
                raise InputError(
                    f"{problem}: the {column} of row {number} is {item[column]!r} in one"
                    f" and {other[column]!r} in the other"
                )
    return items, others


def has_failed(item: Item) -> bool:
    return item["error"] is not None


def output_texts(items: Iterable[Item]) -> list[str]:
    return ["" if has_failed(item) else item["text"] for item in items]


def output_tokens(items: Iterable[Item]) -> list[list[str]]:
    return [[] if has_failed(item) else item["tokens"] for item in items]


def subset_of(name: str, items: Sequence[Item], scores: Sequence[Score]) -> Subset:
    return Subset(name, len(items), sum(map(has_failed, items)), scores)


def write_subsets(
    subsets: Iterable[Subset], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Write a table of scores. `labels` gives its experiment, system, corpus, split and input."""
    training = read_json(Path(model, "training.json"))
    rows = [
        {
            **labels,
            **score._asdict(),
            "subset": subset.name,
            "items": subset.items,
            "failed": subset.failed,
            "train_minutes": training["train_minutes"],
            "hardware": training["hardware"],
        }
        for subset in subsets
        for score in subset.scores
    ]
    write_rows(rows, SCHEMA, output)


def write_rows(rows: list[Item], schema: pa.Schema, output: StrPath) -> None:
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, schema), draft)


def without_formula(text: str) -> str:
    """A cell that a spreadsheet will not run: an apostrophe in front makes it text."""
    return f"'{text}" if text.startswith(_FORMULA_OPENINGS) else text


def as_text(text: str) -> str:
    """A cell that a spreadsheet neither runs nor, like `007` or `May 5`, takes for a value."""
    words = re.findall(r"[^\W\d]+", text.lower())
    return f"'{text}" if text and all(map(_VALUE_WORD.fullmatch, words)) else without_formula(text)
