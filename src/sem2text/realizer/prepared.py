"""The prepared training data on disk: a vocabulary, and each sentence encoded in two views."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.io import StrPath, read_json
from sem2text.parquet import DiskRows
from sem2text.realizer.settings import DrsPreparation, Preparation
from sem2text.realizer.vocabulary import Encoded, Vocabulary
from sem2text.training.batching import epoch_of

VOCABULARY = "vocabulary.json"
SETTINGS = "preparation.json"
FULL = "full.parquet"
POORER = "poorer.parquet"  # only with `poorer_views`
COPIES = "copies.parquet"  # only if some sentence occurs more than once in an epoch, or for DRSs
PRETRAINING = "pretraining"  # a column of that table: whether the sentence is for pretraining alone

SCHEMA = pa.schema([(name, pa.list_(pa.int32())) for name in Encoded._fields])
_WIDTHS = {"nodes": 6, "links": 3, "steps": 4}


class Sentences:
    """One view of all sentences, read from disk as they are asked for."""

    def __init__(self, path: Path) -> None:
        self._rows = DiskRows(path)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Encoded:
        features, *tables = self._rows[row]
        shaped = zip(tables, _WIDTHS.values(), strict=True)
        return Encoded(features, *(table.reshape(-1, width) for table, width in shaped))

    def sizes(self, table: str) -> NDArray[np.int64]:
        """How many nodes, links or steps each sentence has."""
        return self._rows.lengths(table) // _WIDTHS[table]


class Prepared(NamedTuple):
    vocabulary: Vocabulary
    full: Sentences
    poorer: Sentences  # the same sentences, in the same order; `full` without `poorer_views`


def to_table(examples: Sequence[Encoded]) -> pa.Table:
    columns = [[example[i].ravel() for example in examples] for i in range(len(SCHEMA))]
    return pa.table(columns, schema=SCHEMA)


def read_settings(folder: StrPath) -> Preparation | DrsPreparation:
    values = read_json(Path(folder, SETTINGS))
    return DrsPreparation(**values) if "translate" in values else Preparation(**values)


def read_prepared(folder: StrPath) -> Prepared:
    settings = read_settings(folder)
    has_poorer = isinstance(settings, Preparation) and settings.poorer_views
    full = Sentences(Path(folder, FULL))
    return Prepared(
        Vocabulary.from_json(read_json(Path(folder, VOCABULARY))),
        full,
        Sentences(Path(folder, POORER)) if has_poorer else full,
    )


def read_epoch(folder: StrPath) -> NDArray[np.int64]:
    """The number of each sentence, as often as an epoch shows it."""
    table = Path(folder, COPIES)
    return epoch_of(table if table.exists() else Path(folder, FULL))


def read_pretraining(folder: StrPath) -> NDArray[np.bool_]:
    """For each sentence of a folder of DRSs, whether it is for pretraining alone."""
    return np.asarray(pq.read_table(Path(folder, COPIES))[PRETRAINING])
