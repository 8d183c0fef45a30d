"""What every scorer reads and writes."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.files import StrPath, atomic, read_json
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

Item = dict[str, Any]


class Subset(NamedTuple):
    name: str
    items: int
    failed: int
    scores: Sequence[Score]


def read_items(path: StrPath, columns: Sequence[str]) -> list[Item]:
    if not pq.read_metadata(path).num_rows:
        raise InputError(f"{path}: there are no items to score")
    items: list[Item] = pq.read_table(path, columns=[*columns, "error"]).to_pylist()
    return items


def has_failed(item: Item) -> bool:
    return item["error"] is not None


def output_texts(items: Iterable[Item]) -> list[str]:
    return ["" if has_failed(item) else item["text"] for item in items]


def output_tokens(items: Iterable[Item]) -> list[list[str]]:
    return [[] if has_failed(item) else item["tokens"] for item in items]


def write_subsets(
    subsets: Iterable[Subset], model: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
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
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), draft)
