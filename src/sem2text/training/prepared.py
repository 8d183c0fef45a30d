"""The folder that a system's `prepare` writes for its `train`, and the passes that fill it."""

import gc
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.io import StrPath, atomic, write_json
from sem2text.parquet import map_in_order

VOCABULARY = "vocabulary.json"
SETTINGS = "preparation.json"
ITEMS = "items.parquet"  # the BiLSTM's
FULL, POORER = "full.parquet", "poorer.parquet"  # the realizer's items, in two views
COPIES_TABLE = "copies.parquet"  # how often an epoch shows each item
PRETRAINING = "pretraining"  # a column of that table: whether the item is for pretraining alone

KEPT = "kept"  # the outcome of a row that gives an item

_Result = TypeVar("_Result")
# Adds a row to the counts. Returns KEPT and its item, or else why it is left out.
_Convert = Callable[[dict[str, Any], Any], tuple[str, Any]]


class Passes:
    """Two passes over a training set that is too large for memory, in worker processes.

    The first converts the rows and counts their words. The second numbers them.
    """

    def __init__(self, draft: Path, scratch: Path, pool: Executor, workers: int) -> None:
        self.draft, self._scratch, self._pool, self._workers = draft, scratch, pool, workers
        self._chunks: list[Path] = []

    def map(self, function: Callable[[Any], _Result], items: Iterable[Any]) -> Iterator[_Result]:
        return map_in_order(self._pool, function, items, self._workers)

    def count(self, convert: _Convert, counts: Any, batches: Iterable[pa.RecordBatch]) -> list[str]:
        """Convert every row and add it to `counts`. Returns each row's outcome."""
        chunks = ((self._scratch / str(number), batch) for number, batch in enumerate(batches))
        outcomes: list[str] = []
        for path, counted, own in self.map(partial(_convert, convert, type(counts)), chunks):
            self._chunks.append(path)
            counts.update(counted)
            outcomes += own
        return outcomes

    def write(
        self,
        encode: Callable[[Iterator[Any]], list[pa.Table]],
        names: Sequence[str],
        columns: Sequence[str],
    ) -> None:
        """Write the named files. For a chunk's items, `encode` gives a table for each, or none."""
        with ExitStack() as stack:
            opened = partial(pq.ParquetWriter, schema=_schema(columns), compression="zstd")
            writers = [stack.enter_context(opened(self.draft / name)) for name in names]
            for tables in self.map(partial(_encode, encode), self._chunks):
                for writer, table in zip(writers, tables, strict=False):
                    writer.write_table(table)


@contextmanager
def two_passes(folder: StrPath, threads: int) -> Iterator[Passes]:
    """Start the workers. Their `draft` becomes `folder` if no error occurs."""
    with (
        atomic(folder) as draft,
        TemporaryDirectory(dir=draft.parent) as scratch,  # TMPDIR may be small, or in memory
        # The workers make millions of tuples and no cycles, so collecting would only slow them.
        ProcessPoolExecutor(threads, initializer=gc.disable) as pool,
    ):
        draft.mkdir()
        yield Passes(draft, Path(scratch), pool, threads)


def to_table(items: Sequence[Sequence[NDArray[Any]]], columns: Sequence[str]) -> pa.Table:
    """A row for each tuple of arrays, as `DiskRows` reads it."""
    lists = [[item[i].ravel().astype(np.int32) for item in items] for i in range(len(columns))]
    return pa.table(lists, schema=_schema(columns))


def write_metadata(
    folder: Path, vocabulary: Any, settings: Any, copies: Mapping[str, Any] | None
) -> None:
    """Write the vocabulary, the settings dataclass, and the columns of the table of copies."""
    if copies:
        pq.write_table(pa.table(copies), folder / COPIES_TABLE)
    write_json(folder / VOCABULARY, vocabulary.to_json())
    write_json(folder / SETTINGS, asdict(settings))


def prepared_files(folder: StrPath) -> list[Path]:
    """All files but Snakemake's hidden ones, for the fingerprint of a training."""
    return sorted(Path(folder).glob("[!.]*"))


def _schema(columns: Sequence[str]) -> pa.Schema:
    return pa.schema([(name, pa.list_(pa.int32())) for name in columns])


def _convert(
    convert: _Convert, counts_class: type, chunk: tuple[Path, pa.RecordBatch]
) -> tuple[Path, Any, list[str]]:
    (path, batch), counts = chunk, counts_class()
    outcomes, items = [], []
    for row in batch.to_pylist():
        outcome, item = convert(row, counts)
        outcomes.append(outcome)
        if outcome == KEPT:
            items.append(pickle.dumps(item))  # far smaller than the objects
    with pa.output_stream(path, compression="zstd") as file:
        pickle.dump(items, file)
    return path, counts, outcomes


def _encode(encode: Callable[[Iterator[Any]], list[pa.Table]], chunk: Path) -> list[pa.Table]:
    with pa.input_stream(chunk, compression="zstd") as file:
        return encode(map(pickle.loads, pickle.loads(file.read())))
