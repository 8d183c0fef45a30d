"""A model's outputs for a whole split."""

import sys
import time
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import torch

from sem2text.files import StrPath, atomic
from sem2text.generators.generation import Generation
from sem2text.generators.realizer.folder import load_model
from sem2text.generators.realizer.model import Realizer
from sem2text.generators.realizer.mrs_source import to_source
from sem2text.generators.realizer.settings import Search
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import view_of

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("reference", pa.string()),
        ("text", pa.string()),
        ("error", pa.string()),
        ("missing", pa.list_(pa.string())),
        ("repeated", pa.list_(pa.string())),
    ]
)
_CHUNK = 4000


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
) -> None:
    """Write a row for every example. One without a graph gets empty text."""
    torch.set_num_threads(threads)
    realizer = Realizer(*load_model(Path(model)))
    started, count = time.monotonic(), 0
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in pq.ParquetFile(examples).iter_batches(_CHUNK):
            rows = batch.to_pylist()
            sources = [to_source(_graph(row, view)) for row in rows if not row["error"]]
            results = iter(realizer.realize(sources, Search(**search)))
            table = [
                _row(row, Generation(error=row["error"]) if row["error"] else next(results))
                for row in rows
            ]
            writer.write_table(pa.Table.from_pylist(table, SCHEMA))
            count += len(rows)
            print(f"{count} items in {time.monotonic() - started:.0f} s", file=sys.stderr)


def _graph(example: dict[str, Any], view: str) -> Graph:
    return view_of(Graph.from_json(example["graph"]), Graph.from_json(example["eds"]), view)


def _row(example: dict[str, Any], result: Generation) -> dict[str, Any]:
    located = {"id": example["id"], "profile": example["profile"], "reference": example["text"]}
    return located | {name: getattr(result, name) for name in SCHEMA.names[len(located) :]}
