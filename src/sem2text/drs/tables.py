"""The Parquet tables that carry DRSs from one stage to the next."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.io import StrPath, atomic

Row = dict[str, Any]

_ITEM = [
    ("id", pa.int64()),
    ("profile", pa.string()),  # the file that it came from
    ("text", pa.string()),
    ("tokens", pa.list_(pa.string())),
]
_ERROR = ("error", pa.string())  # why the item has no DRS

# The DRS is JSON, in the stored order and with the stored names.
EXAMPLES = pa.schema([*_ITEM, ("drs", pa.string()), _ERROR])
# For scoring: in each plain box with conditions, where each was stored.
ORDERED = EXAMPLES.append(pa.field("positions", pa.list_(pa.list_(pa.int32()))))
TREES = pa.schema([*_ITEM, ("tree", pa.list_(pa.string())), _ERROR])

_CHUNK_ROWS = 1000


def convert_table(
    source: StrPath,
    output: StrPath,
    schema: pa.Schema,
    convert: Callable[[list[Row]], list[Row]],
) -> None:
    """Add the columns that `convert` gives for the good rows. A failed row is passed on."""
    with atomic(output) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        for batch in pq.ParquetFile(source).iter_batches(_CHUNK_ROWS):
            rows = batch.to_pylist()
            good = [row for row in rows if row["error"] is None]
            for row, columns in zip(good, convert(good), strict=True):
                row.update(columns)
            writer.write_table(pa.Table.from_pylist(rows, schema))
