"""Numbers for the tokens that the encoder reads and the pieces that the decoder writes."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sem2text.baselines.seq2seq.encoded import (
    END,
    NO_WORD,
    RESERVED,
    UNKNOWN,
    UNKNOWN_WORD,
    Encoded,
    Ids,
    to_ids,
)

if TYPE_CHECKING:  # it needs penman and sacremoses, and training does not
    from sem2text.baselines.hajdik.source import Source


_NO_LINKS = np.zeros((0, 3), np.int64)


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
        """The pieces with these ids. An id past the vocabulary is one of the item's own words.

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


def words_of(item: Strings) -> list[str]:
    return list(dict.fromkeys(filter(None, item.words)))
