"""Parquet tables: writing them atomically, and reading those that are too large for memory."""

import os
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.io import StrPath, atomic

BATCH_ROWS = 1000

Row = dict[str, Any]

# The tables that carry DRSs from one stage to the next.
_ITEM = [
    ("id", pa.int64()),
    ("profile", pa.string()),  # the file that it came from
    ("text", pa.string()),
    ("tokens", pa.list_(pa.string())),
]
_ERROR = ("error", pa.string())  # why the item has no DRS

# The DRS is JSON, in the stored order and with the stored names.
DRS_EXAMPLES = pa.schema([*_ITEM, ("drs", pa.string()), _ERROR])
# For scoring: in each plain box with conditions, where each was stored.
ORDERED = DRS_EXAMPLES.append(pa.field("positions", pa.list_(pa.list_(pa.int32()))))
TREES = pa.schema([*_ITEM, ("tree", pa.list_(pa.string())), _ERROR])


_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@contextmanager
def table_writer(path: StrPath, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    with atomic(path) as draft, pq.ParquetWriter(draft, schema, compression="zstd") as writer:
        yield writer


def write_rows(
    rows: list[Row], schema: pa.Schema, path: StrPath, row_group: int | None = None
) -> None:
    with table_writer(path, schema) as writer:
        writer.write_table(pa.Table.from_pylist(rows, schema), row_group)


def read_batches(
    path: StrPath, columns: Sequence[str] | None = None, rows: int = BATCH_ROWS
) -> Iterator[pa.RecordBatch]:
    """The table in batches. Of the `columns`, those that it lacks are left out."""
    # These two options read a page at a time, however large the row groups are.
    with pq.ParquetFile(path, buffer_size=1 << 20, pre_buffer=False) as table:
        yield from table.iter_batches(rows, columns=columns, use_threads=False)


def read_column(path: StrPath, name: str) -> Iterator[Any]:
    for batch in read_batches(path, [name]):
        yield from batch[name].to_pylist()


def map_in_order(
    pool: Executor, function: Callable[[_Item], _Result], items: Iterable[_Item], workers: int
) -> Iterator[_Result]:
    """Like `pool.map`, but only two items for each worker are read ahead of the results."""
    pending: deque[Future[_Result]] = deque()
    for item in items:
        pending.append(pool.submit(function, item))
        if len(pending) >= 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class DiskRows:
    """Random access to a Parquet table whose columns are all list<int32>. Threads can share it.

    Rows are unpacked into a file without a name, which goes when the process does. It lies beside
    the table, since a cluster's temporary folder is often small or in memory; if the table's folder
    is read-only, it lies in TMPDIR.
    """

    def __init__(self, path: StrPath) -> None:
        folder = Path(path).parent
        self._names: list[str] = pq.read_schema(path).names
        self._file = TemporaryFile(dir=folder if os.access(folder, os.W_OK) else None)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        lengths = [np.empty((0, len(self._names)), np.int32)]
        for batch in read_batches(path):
            lengths.append(np.stack([lists.value_lengths() for lists in batch.columns], 1))
            self._file.write(_row_after_row(batch, lengths[-1]).tobytes())
        self._file.flush()
        self._lengths = np.concatenate(lengths)  # [rows, columns]
        sizes = self._lengths.sum(1, np.int64) * np.int32().itemsize
        self._starts = sizes.cumsum() - sizes

    def __len__(self) -> int:
        return len(self._lengths)

    def __getitem__(self, row: int) -> tuple[NDArray[np.int32], ...]:
        """A read-only array for each column."""
        cuts = list(accumulate(self._lengths[row].tolist(), initial=0))
        data = os.pread(self._file.fileno(), cuts[-1] * np.int32().itemsize, self._starts[row])
        values = np.frombuffer(data, np.int32)
        return tuple(values[start:end] for start, end in pairwise(cuts))

    def lengths(self, column: str) -> NDArray[np.int64]:
        return self._lengths[:, self._names.index(column)].astype(np.int64)


def _row_after_row(batch: pa.RecordBatch, lengths: NDArray[np.int32]) -> NDArray[np.int32]:
    """The batch's values with each row together, so that one read fetches it."""
    columns = np.tile(np.arange(batch.num_columns, dtype=np.int16), len(batch))
    column_of_value = columns.repeat(lengths.ravel())
    values = np.empty(len(column_of_value), np.int32)
    for number, lists in enumerate(batch.columns):
        values[column_of_value == number] = lists.flatten().to_numpy()
    return values
