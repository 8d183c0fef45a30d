"""An encoder-decoder's outputs for a whole split."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import torch

from sem2text.baselines.liu.folder import load_generator
from sem2text.baselines.seq2seq.settings import Search
from sem2text.devices import choose_device
from sem2text.drs.tables import Row
from sem2text.drs.tree import count_nodes
from sem2text.io import StrPath, atomic
from sem2text.lang.tokens import detokenize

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
    ]
)
_CHUNK = 2000


def generate_split(
    model: StrPath,
    trees: StrPath,
    output: StrPath,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every item. One without a tree gets empty text."""
    torch.set_num_threads(threads)
    generator = load_generator(Path(model), choose_device(device))
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in pq.ParquetFile(trees).iter_batches(_CHUNK):
            rows = batch.to_pylist()
            sources = generator.sources([row["tree"] for row in rows if row["tree"]])
            results = iter(generator.write(sources, Search(**search)))
            table = [_row(row, next(results)[0].tokens if row["tree"] else []) for row in rows]
            writer.write_table(pa.Table.from_pylist(table, SCHEMA))


def _row(item: Row, tokens: list[str]) -> Row:
    return item | {
        "reference": item["text"],
        "reference_tokens": item["tokens"],
        "text": detokenize(tokens),
        "tokens": tokens,
        "nodes": count_nodes(item["tree"] or []),
    }
