"""The prepared training data on disk: a vocabulary, and each sentence encoded in two views."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.files import StrPath, read_json
from sem2text.generators.realizer.vocabulary import Encoded, Vocabulary

VOCABULARY = "vocabulary.json"
SETTINGS = "preparation.json"
FULL = "full.parquet"
POORER = "poorer.parquet"

SCHEMA = pa.schema([(name, pa.list_(pa.int32())) for name in Encoded._fields])
_ROW_SHAPES = ((-1,), (-1, 6), (-1, 3), (-1, 4))


class Prepared(NamedTuple):
    vocabulary: Vocabulary
    full: list[Encoded]
    poorer: list[Encoded]  # the same sentences, in the same order


def to_table(examples: Sequence[Encoded]) -> pa.Table:
    columns = [[example[i].ravel() for example in examples] for i in range(len(SCHEMA))]
    return pa.table(columns, schema=SCHEMA)


def read_prepared(folder: StrPath) -> Prepared:
    return Prepared(
        Vocabulary.from_json(read_json(Path(folder, VOCABULARY))),
        _read_examples(Path(folder, FULL)),
        _read_examples(Path(folder, POORER)),
    )


def _read_examples(path: Path) -> list[Encoded]:
    examples = []
    for batch in pq.ParquetFile(path).iter_batches(4096):
        columns = []
        for column, shape in zip(batch.columns, _ROW_SHAPES, strict=True):
            rows = np.split(column.values.to_numpy(), column.offsets.to_numpy()[1:-1])
            columns.append([row.reshape(shape) for row in rows])
        examples += [Encoded(*arrays) for arrays in zip(*columns, strict=True)]
    return examples
