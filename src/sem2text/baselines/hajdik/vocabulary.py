"""Numbers for the tokens that the encoder reads and the pieces that the decoder writes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from sem2text.baselines.hajdik.settings import Preparation
from sem2text.baselines.seq2seq.encoded import (
    END,
    NO_WORD,
    RESERVED,
    UNKNOWN,
    UNKNOWN_WORD,
    Encoded,
    Ids,
    frequent,
    to_ids,
)
from sem2text.io import StrPath
from sem2text.parquet import DiskRows, read_batches

if TYPE_CHECKING:  # these need penman and sacremoses, and training does not
    from sem2text.baselines.hajdik.anonymize import FormCounts
    from sem2text.baselines.hajdik.source import Source


_NO_LINKS = np.zeros((0, 3), np.int64)
_COPYABLE_WEIGHT = 0.03  # a word that could have been copied has less need of the vocabulary


class Strings(NamedTuple):
    """An item before it is numbered. The first three fields have a value for each token."""

    labels: list[str]
    attributes: list[str]
    words: list[str]  # empty where nothing can be copied
    pieces: Sequence[str] = ()

    @classmethod
    def of(cls, source: "Source", pieces: Sequence[str] = ()) -> "Strings":
        labels = [token.label for token in source.line.tokens]
        attributes = [token.attributes for token in source.line.tokens]
        return cls(labels, attributes, [word.text if word else "" for word in source.words], pieces)


class Arrays(NamedTuple):
    """What is stored of an item."""

    labels: Ids
    attributes: Ids
    node_words: Ids
    word_pieces: Ids
    pieces: Ids
    piece_words: Ids

    def encoded(self, words: list[str]) -> Encoded:
        return Encoded(
            readers=_NO_LINKS,
            levels=np.zeros_like(self.labels),
            edges=_NO_LINKS,
            words=words,
            tree_size=len(self.labels),
            **self._asdict(),
        )


@dataclass
class Vocabulary:
    labels: list[str]
    attributes: list[str]
    pieces: list[str]
    placeholders: list[str]
    frequent_unknowns: list[str]  # words that the grammar lacks, and that are not anonymized
    forms: dict[str, str]  # of constants that training texts mostly write in another way

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def encode(self, item: Strings) -> Arrays:
        label_ids, attribute_ids, piece_ids = self._ids
        words = {word: i for i, word in enumerate(words_of(item))}
        return Arrays(
            to_ids(
                label_ids.get(label, UNKNOWN_WORD if word else UNKNOWN)
                for label, word in zip(item.labels, item.words, strict=True)
            ),
            to_ids(attribute_ids.get(attributes, UNKNOWN) for attributes in item.attributes),
            to_ids(words.get(word, NO_WORD) for word in item.words),
            to_ids(piece_ids.get(word, UNKNOWN) for word in words),
            to_ids([*(piece_ids.get(piece, UNKNOWN) for piece in item.pieces), END]),
            to_ids([*(words.get(piece, NO_WORD) for piece in item.pieces), NO_WORD]),
        )

    def decode(self, ids: Iterable[int], words: Sequence[str]) -> list[str]:
        """An id past the vocabulary is one of the item's own words.

        A placeholder that the item lacks stands for nothing, and is left out.
        """
        count = len(self.pieces) + RESERVED
        pieces = (self.pieces[i - RESERVED] if i < count else words[i - count] for i in ids)
        return [piece for piece in pieces if piece in words or piece not in self._placeholders]

    def knows(self, label: str) -> bool:
        return label in self._ids[0]

    @cached_property
    def _placeholders(self) -> frozenset[str]:
        return frozenset(self.placeholders)

    @cached_property
    def _ids(self) -> list[dict[str, int]]:
        tables = (self.labels, self.attributes, self.pieces)
        return [{key: i for i, key in enumerate(keys, RESERVED)} for keys in tables]


def _no_forms() -> "FormCounts":
    from sem2text.baselines.hajdik.anonymize import FormCounts

    return FormCounts()


@dataclass
class Counts:
    labels: Counter[str] = field(default_factory=Counter)
    attributes: Counter[str] = field(default_factory=Counter)
    pieces: Counter[str] = field(default_factory=Counter)
    copyable: Counter[str] = field(default_factory=Counter)  # a part of `pieces`
    placeholders: set[str] = field(default_factory=set)
    forms: "FormCounts" = field(default_factory=_no_forms)

    def add(self, item: Strings) -> None:
        self.labels.update(item.labels)
        self.attributes.update(item.attributes)
        self.pieces.update(item.pieces)
        self.copyable.update(filter(set(item.words).__contains__, item.pieces))

    def update(self, other: "Counts") -> None:
        for name in ("labels", "attributes", "pieces", "copyable", "placeholders"):
            getattr(self, name).update(getattr(other, name))
        self.forms.counts.update(other.forms.counts)

    def vocabulary(self, settings: Preparation, frequent_unknowns: Iterable[str]) -> Vocabulary:
        def need(piece: str) -> float:
            return self.pieces[piece] - (1 - _COPYABLE_WEIGHT) * self.copyable[piece]

        pieces = sorted(frequent(self.pieces, settings.min_count), key=need, reverse=True)
        return Vocabulary(
            frequent(self.labels, settings.min_count),
            frequent(self.attributes, settings.min_count),
            pieces[: settings.max_words],
            sorted(self.placeholders),
            sorted(frequent_unknowns),
            self.forms.usual(),
        )


def words_of(item: Strings) -> list[str]:
    return list(dict.fromkeys(filter(None, item.words)))


# The prepared training data on disk.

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
