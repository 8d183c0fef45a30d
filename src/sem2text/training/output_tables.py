"""The table of outputs that every generator from MRS writes for a split."""

import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.generation import Generation
from sem2text.io import StrPath, atomic
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import view_of
from sem2text.parquet import read_batches

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("reference", pa.string()),
        ("text", pa.string()),
        ("error", pa.string()),
        ("missing", pa.list_(pa.string())),  # this and the next are null if a system cannot tell
        ("repeated", pa.list_(pa.string())),
    ]
)
_CHUNK = 4000

Example = dict[str, Any]


def write_outputs(
    examples: StrPath,
    output: StrPath,
    generate: Callable[[list[Example]], Sequence[Generation]],
    *,
    tracks_nodes: bool = True,
) -> None:
    """Write a row for every example. `generate` sees those with a graph; the rest get no text."""
    started, count = time.monotonic(), 0
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in read_batches(examples, rows=_CHUNK):
            rows = batch.to_pylist()
            usable = [i for i, row in enumerate(rows) if not row["error"]]
            results = dict(zip(usable, generate([rows[i] for i in usable]), strict=True))
            table = [
                _row(row, results.get(i, Generation(error=row["error"])), tracks_nodes)
                for i, row in enumerate(rows)
            ]
            writer.write_table(pa.Table.from_pylist(table, SCHEMA))
            count += len(rows)
            print(f"{count} items in {time.monotonic() - started:.0f} s", file=sys.stderr)


def graph_in_view(example: Example, view: str) -> Graph:
    graph = Graph.from_json(example["eds" if view.startswith("eds") else "graph"])
    return view_of(graph, graph, view)  # a view reads only one of the two


def _row(example: Example, result: Generation, tracks_nodes: bool) -> dict[str, Any]:
    return {
        "id": example["id"],
        "profile": example["profile"],
        "reference": example["text"],
        "text": result.text,
        "error": result.error,
        "missing": result.missing if tracks_nodes else None,
        "repeated": result.repeated if tracks_nodes else None,
    }
