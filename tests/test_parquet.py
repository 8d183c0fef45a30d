from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.parquet import BATCH_ROWS, DiskRows, map_in_order

SCHEMA = pa.schema([(name, pa.list_(pa.int32())) for name in "abc"])


@pytest.fixture
def written(tmp_path):
    """Rows with some empty lists, in row groups that do not end where batches do."""
    rng = np.random.default_rng(0)
    rows = [
        {name: rng.integers(-(2**31), 2**31, rng.integers(5)).tolist() for name in SCHEMA.names}
        for _ in range(2 * BATCH_ROWS + 7)
    ]
    pq.write_table(pa.Table.from_pylist(rows, SCHEMA), tmp_path / "rows", row_group_size=700)
    return tmp_path / "rows", rows


def test_threads_read_what_was_written_in_any_order(written):
    path, expected = written
    rows = DiskRows(path)
    order = np.random.default_rng(1).permutation(len(rows))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(rows.__getitem__, order))
    assert [[array.tolist() for array in row] for row in found] == [
        list(expected[i].values()) for i in order
    ]
    assert {array.dtype for row in found for array in row} == {np.dtype(np.int32)}
    assert rows.lengths("b").tolist() == [len(row["b"]) for row in expected]


def test_the_folder_stays_as_it_was(written):
    path, expected = written
    rows = DiskRows(path)
    assert list(path.parent.iterdir()) == [path]
    assert len(list(rows)) == len(expected)


def test_an_empty_table(tmp_path):
    pq.write_table(SCHEMA.empty_table(), tmp_path / "rows")
    rows = DiskRows(tmp_path / "rows")
    assert (len(rows), rows.lengths("a").tolist()) == (0, [])


def test_the_pool_reads_only_a_little_ahead():
    items = count()
    with ThreadPoolExecutor(2) as pool:
        assert list(islice(map_in_order(pool, str, islice(items, 999), 2), 3)) == ["0", "1", "2"]
        assert next(items) <= 3 + 2 * 2
        assert list(map_in_order(pool, str, range(9), 2)) == list("012345678")
