"""Going through a table that is too large for memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.io import StrPath

BATCH_ROWS = 1000

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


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
