"""A model's outputs to a table of scores, and such tables to the published CSV."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.files import StrPath, atomic, read_json
from sem2text.scoring.metrics import Score, score_texts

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

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_DECIMALS = {"tau": 3, "p_value": 3, "parameters": 0}  # every other number has two


def score_outputs(
    outputs: StrPath,
    model: StrPath,
    output: StrPath,
    labels: Mapping[str, str],
    subsets: Mapping[str, Sequence[str]],
) -> None:
    """Write a row for each metric, on all items and on each subset of profiles that has some.

    `labels` gives the columns experiment, system, corpus, split and input.
    """
    if "all" in subsets:
        raise InputError("a subset cannot be named 'all': that name stands for every item")
    items = pq.read_table(outputs).to_pylist()
    if not items:
        raise InputError(f"{outputs}: there are no items to score")
    groups = {"all": items} | {
        name: [item for item in items if item["profile"] in profiles]
        for name, profiles in subsets.items()
    }
    training = read_json(Path(model, "training.json"))
    rows = [
        {
            **labels,
            **score._asdict(),
            "subset": subset,
            "items": len(members),
            "failed": sum(map(_has_failed, members)),
            "train_minutes": training["train_minutes"],
            "hardware": training["hardware"],
        }
        for subset, members in groups.items()
        if members
        for score in _score_items(members)
    ]
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), draft)


def write_csv(score_files: Iterable[StrPath], output: StrPath) -> None:
    """Join tables of scores, in the order given."""
    with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(SCHEMA.names)
        for path in score_files:
            for row in pq.read_table(path).to_pylist():
                decimals = {"value": _DECIMALS.get(row["metric"], 2)}
                writer.writerow(_cell(row[name], decimals.get(name, 2)) for name in SCHEMA.names)


def _score_items(items: list[dict[str, Any]]) -> list[Score]:
    texts = ["" if _has_failed(item) else item["text"] for item in items]
    faulty = sum(bool(_has_failed(item) or item["missing"] or item["repeated"]) for item in items)
    return [
        *score_texts(texts, [item["reference"] for item in items]),
        Score("said_once", 100 * (len(items) - faulty) / len(items), ""),
    ]


def _has_failed(item: dict[str, Any]) -> bool:
    return item["error"] is not None


def _cell(value: object, decimals: int) -> object:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    if isinstance(value, str) and value.startswith(_FORMULA_OPENINGS):
        return f"'{value}"  # or a spreadsheet would evaluate it
    return value
