"""The prepared training data on disk."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from sem2text.baselines.hajdik.vocabulary import Arrays
from sem2text.baselines.seq2seq.encoded import Encoded, Ids
from sem2text.io import StrPath
from sem2text.parquet import read_batches
from sem2text.training.disk_rows import DiskRows

VOCABULARY = "vocabulary.json"
SETTINGS = "preparation.json"
ITEMS = "items.parquet"
COPIES = "copies.parquet"  # how often an epoch shows each item

SCHEMA = pa.schema([(name, pa.list_(pa.int32())) for name in Arrays._fields])


def to_table(items: Sequence[Arrays]) -> pa.Table:
    columns = [[item[i].astype(np.int32) for item in items] for i in range(len(SCHEMA))]
    return pa.table(columns, schema=SCHEMA)


class Items:
    """Read from disk as they are asked for."""

    def __init__(self, folder: StrPath) -> None:
        self._path = Path(folder, ITEMS)
        self._rows = DiskRows(self._path)
        self.source_lengths = self._rows.lengths("labels")
        self.target_lengths = self._rows.lengths("pieces")

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Encoded:
        return Arrays(*(values.astype(np.int64) for values in self._rows[row])).encoded([])

    def count_labels(self, labels: int) -> Ids:
        counts = np.zeros(labels, np.int64)
        for batch in read_batches(self._path, ["labels"]):
            counts += np.bincount(batch["labels"].flatten().to_numpy(), minlength=labels)
        return counts
