"""Joining profiles into train, dev and test."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.corpora.examples import NO_RESULT, SCHEMA
from sem2text.errors import InputError
from sem2text.files import StrPath, atomic, write_json
from sem2text.mrs.graph import Graph


def write_splits(profiles: Mapping[str, Sequence[StrPath]], folder: StrPath) -> None:
    """Write a table for each split, and counts.json, which accounts for every item."""
    held_out = {
        text
        for path in [*profiles["dev"], *profiles["test"]]
        for text in pq.read_table(path, columns=["text"])["text"].to_pylist()
    }
    counts = {}
    for split in ("train", "dev", "test"):
        skipped: Counter[str] = Counter()
        items = 0
        with (
            atomic(Path(folder, f"{split}.parquet")) as draft,
            pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer,
        ):
            for path in profiles[split]:
                rows = pq.read_table(path).to_pylist()
                if split == "train":
                    kept = _for_training(rows, held_out, skipped)
                else:
                    kept = _for_scoring(rows, skipped)
                items += len(kept)
                writer.write_table(pa.Table.from_pylist(kept, SCHEMA))
            if not items:
                raise InputError(f"the {split} split has no usable item (skipped: {dict(skipped)})")
        counts[split] = {"items": items, "skipped": dict(sorted(skipped.items()))}
        print(f"{split}: {counts[split]}", file=sys.stderr)
    write_json(Path(folder, "counts.json"), counts)


def _for_training(
    rows: list[dict[str, Any]], held_out: set[str], skipped: Counter[str]
) -> list[dict[str, Any]]:
    kept = []
    for row in rows:
        if row["error"]:
            skipped[row["error"]] += 1
        elif row["text"] in held_out:
            skipped["text occurs in dev or test"] += 1
        else:
            kept.append(row)
    return kept


def _for_scoring(rows: list[dict[str, Any]], skipped: Counter[str]) -> list[dict[str, Any]]:
    """An item with an MRS is always scored, as a failure if the MRS is unreadable."""
    kept = []
    for row in rows:
        if row["error"] == NO_RESULT:
            skipped[NO_RESULT] += 1
        else:
            kept.append(row | {"graph": row["graph"] and without_spans(row["graph"])})
    return kept


def without_spans(graph_json: str) -> str:
    graph = Graph.from_json(graph_json)
    return graph._replace(nodes=tuple(node._replace(span=None) for node in graph.nodes)).to_json()
