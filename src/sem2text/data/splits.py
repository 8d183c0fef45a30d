"""Joining profiles into train, dev and test."""

import hashlib
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.data.spans import guess_spans
from sem2text.data.treebanks import NO_RESULT, NO_TEXT, SCHEMA, span_columns
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.lang.sentences import HeldOut
from sem2text.mrs.graph import Graph
from sem2text.parquet import read_column, table_writer, write_rows

SPLITS = ("train", "dev", "test")
HELD_OUT = "text occurs in dev or test"

_ENDS = {"dev": 0.0, "test": 1.0}  # of the unit interval, so that one share never moves the other


def belongs_to(split: str, text: str, shares: Mapping[str, float]) -> bool:
    """Whether an item of the split's files is the split's own.

    The text alone decides, so duplicates stay together, and no item moves as the corpus grows.
    """
    place = int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) / 2**32
    drawn = [name for name, share in shares.items() if abs(place - _ENDS[name]) < share]
    return not drawn if split == "train" else split in drawn or split not in shares


def with_advice(problem: str, split: str, shares: Mapping[str, float]) -> str:
    return f"{problem}; raise its share, or add items" if split in shares else problem


def write_splits(
    profiles: Mapping[str, Sequence[StrPath]],
    folder: StrPath,
    shares: Mapping[str, float] | None = None,
    guesses_spans: bool = False,
) -> None:
    """Write a table for each split, and counts.json, which accounts for every item.

    A split that has a share takes only that much of its profiles, and train has the rest. A corpus
    that is only trained on has no profiles for dev and test, whose tables are then empty.
    """
    shares = shares or {}
    held_out = HeldOut(
        text
        for split in ("dev", "test")
        for path in profiles[split]
        for text in read_column(path, "text")
        if belongs_to(split, text, shares)
    )
    counts: dict[str, dict[str, Any]] = {}
    for split in SPLITS:
        skipped: Counter[str] = Counter()
        items = 0
        with table_writer(Path(folder, f"{split}.parquet"), SCHEMA) as writer:
            for path in profiles[split]:
                rows = pq.read_table(path).to_pylist()
                rows = [row for row in rows if belongs_to(split, row["text"], shares)]
                if split == "train":
                    kept = for_training([(row, row["error"]) for row in rows], held_out, skipped)
                else:
                    kept = _for_scoring(rows, skipped)
                items += len(kept)
                writer.write_table(pa.Table.from_pylist(kept, SCHEMA))
            if not items and (profiles[split] or split == "train"):
                problem = f"the {split} split has no usable item (skipped: {dict(skipped)})"
                raise InputError(with_advice(problem, split, shares))
        counts[split] = {"items": items, "skipped": dict(sorted(skipped.items()))}
        if split == "train" and guesses_spans:
            counts[split]["guessed_spans"] = _fill_in_spans(Path(folder, "train.parquet"))
        print(f"{split}: {counts[split]}", file=sys.stderr)
    write_json(Path(folder, "counts.json"), counts)


def _fill_in_spans(path: Path) -> int:
    """Guess the spans of the graphs that have none, and return how many those are."""
    rows = pq.read_table(path).to_pylist()
    bare = [i for i, row in enumerate(rows) if all(start < 0 for _, start, _ in row["stored"])]
    if bare:
        graphs = [Graph.from_json(row["graph"]) for row in rows]
        spans = guess_spans(graphs, [row["text"] for row in rows])
        for i in bare:
            positions = [position for position, _, _ in rows[i]["stored"]]
            rows[i] |= span_columns(graphs[i], positions, spans[i])
        write_rows(rows, SCHEMA, path)
    return len(bare)


def for_training(
    rows: Sequence[tuple[dict[str, Any], str | None]], held_out: HeldOut, skipped: Counter[str]
) -> list[dict[str, Any]]:
    """Keep the rows that come without a fault and are not held out, and count the others."""
    causes = [fault or (HELD_OUT if row["text"] in held_out else None) for row, fault in rows]
    skipped.update(filter(None, causes))
    return [row for (row, _), cause in zip(rows, causes, strict=True) if not cause]


def _for_scoring(rows: list[dict[str, Any]], skipped: Counter[str]) -> list[dict[str, Any]]:
    """Keep every item that has an MRS and a text. An unreadable MRS is scored as a failure."""
    absent = (NO_RESULT, NO_TEXT)
    skipped.update(row["error"] for row in rows if row["error"] in absent)
    kept = (row for row in rows if row["error"] not in absent)
    return [row | {"graph": row["graph"] and without_spans(row["graph"])} for row in kept]


def without_spans(graph_json: str) -> str:
    graph = Graph.from_json(graph_json)
    return graph._replace(nodes=tuple(node._replace(span=None) for node in graph.nodes)).to_json()
