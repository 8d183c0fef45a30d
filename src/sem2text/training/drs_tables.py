"""Tables of DRS examples as a generator's inputs, and the table of outputs that it writes."""

from collections.abc import Callable, Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.drs.tables import Row
from sem2text.drs.tree import count_nodes, to_tree
from sem2text.generation import Generation
from sem2text.io import StrPath, atomic
from sem2text.lang.tokens import tokenize
from sem2text.parquet import read_batches
from sem2text.training.dev_texts import text_scorer

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("reference", pa.string()),
        ("text", pa.string()),
        ("error", pa.string()),
        ("reference_tokens", pa.list_(pa.string())),
        ("tokens", pa.list_(pa.string())),
        ("nodes", pa.int64()),
        ("missing", pa.list_(pa.string())),  # this and the next are null if a system cannot tell
        ("repeated", pa.list_(pa.string())),
    ]
)
_CHUNK = 2000

Generate = Callable[[list[DRS]], Sequence[Generation]]


def drs_in_view(row: Row, view: str) -> DRS:
    """`view` is `stored` or `scrambled`."""
    drs = DRS.from_json(row["drs"])
    return drs if view == "stored" else scramble(drs, f"1 {row['id']}")[0]


def write_outputs(
    examples: StrPath, output: StrPath, view: str, generate: Generate, *, tracks_nodes: bool = True
) -> None:
    """Write a row for every example. `generate` sees those with a DRS; the rest get no text."""
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in read_batches(examples, rows=_CHUNK):
            rows = batch.to_pylist()
            results = iter(generate([drs_in_view(row, view) for row in rows if row["drs"]]))
            table = [
                output_row(
                    row,
                    next(results) if row["drs"] else Generation(error=row["error"]),
                    tracks_nodes=tracks_nodes,
                )
                for row in rows
            ]
            writer.write_table(pa.Table.from_pylist(table, SCHEMA))


def output_row(example: Row, result: Generation, *, tracks_nodes: bool) -> Row:
    return {
        "id": example["id"],
        "profile": example["profile"],
        "reference": example["text"],
        "text": result.text,
        "error": result.error,
        "reference_tokens": example["tokens"],
        "tokens": tokenize(result.text),
        "nodes": count_nodes(to_tree(DRS.from_json(example["drs"]))) if example["drs"] else 0,
        "missing": result.missing if tracks_nodes else None,
        "repeated": result.repeated if tracks_nodes else None,
    }


def dev_scorer(dev: StrPath, view: str, generate: Generate) -> Callable[[], dict[str, float]]:
    return text_scorer(dev, ["drs", "id"], lambda row: drs_in_view(row, view), generate)
