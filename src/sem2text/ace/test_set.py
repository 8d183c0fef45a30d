"""Parsed sentences as a test split, as for the AMR sentences of Hajdik et al.'s Table 4."""

import sys
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.data.examples import SCHEMA, UNREADABLE
from sem2text.data.splits import without_spans
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic
from sem2text.parquet import read_batches


def write_test_set(shards: Sequence[StrPath], output: StrPath) -> None:
    """Leave out what ACE did not parse. An MRS that we cannot read stays, and scores as failed."""
    items = 0
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in (batch for shard in shards for batch in read_batches(shard)):
            rows = [
                row | {"graph": row["graph"] and without_spans(row["graph"])}
                for row in batch.to_pylist()
                if row["error"] in (None, UNREADABLE)
            ]
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))
            items += len(rows)
        if not items:
            raise InputError(f"{output}: ACE parsed no sentence, so there is nothing to test on")
    print(f"{output}: {items} items", file=sys.stderr)
