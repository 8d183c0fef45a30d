"""Numbers for the labels that an encoder reads and the pieces that the decoder writes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sem2text.generators.seq2seq.pieces import sentence_starts
from sem2text.generators.seq2seq.source import WORD_MARK, Source

Ids = NDArray[np.int64]

UNKNOWN, UNKNOWN_WORD = 0, 1  # of labels; the first is that of pieces too
END = 1  # of pieces; the decoder also starts from it
NO_WORD = -1
_RESERVED = 2


class Encoded(NamedTuple):
    """One item. Its words are the different things that can be copied from it."""

    labels: Ids  # [nodes]
    node_words: Ids  # [nodes that the decoder sees], or NO_WORD
    readers: Ids  # [links, 3]: node, reader, slot
    levels: Ids  # [nodes]: above those of the nodes that it reads
    edges: Ids  # [edges, 3]: from, to, label
    words: list[str]
    word_pieces: Ids  # [words]
    tree_size: int
    pieces: Ids  # [steps], with END
    piece_words: Ids  # [steps], or NO_WORD


class Vocabulary:
    def __init__(
        self, labels: list[str], edges: list[str], pieces: list[str], cased: dict[str, str]
    ) -> None:
        self.labels, self.edges, self.pieces, self.cased = labels, edges, pieces, cased
        self.edge_ids = {edge: i for i, edge in enumerate(edges, _RESERVED)}
        self.label_ids = {label: i for i, label in enumerate(labels, _RESERVED)}
        self.piece_ids = {piece: i for i, piece in enumerate(pieces, _RESERVED)}
        self.label_count, self.piece_count = len(labels) + _RESERVED, len(pieces) + _RESERVED
        self.edge_count = len(edges) + _RESERVED

    @classmethod
    def learn(
        cls,
        sources: Sequence[Source],
        targets: Iterable[Sequence[str]],
        texts: Iterable[Sequence[str]],
        min_count: int,
    ) -> "Vocabulary":
        labels = (label for source in sources for label in source.labels)
        edges = (label for source in sources for _, _, label in source.edges)
        pieces = (piece for target in targets for piece in target)
        return cls(
            _frequent(labels, min_count),
            _frequent(edges, min_count),
            _frequent(pieces, min_count),
            _usual_case(sources, texts),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "labels": self.labels,
            "edges": self.edges,
            "pieces": self.pieces,
            "cased": self.cased,
        }

    def encode(self, source: Source, target: Sequence[str] = ()) -> Encoded:
        words = {word: i for i, word in enumerate(words_of(source))}
        seen = source.labels[: len(source.labels) - source.forks]
        levels = [0] * len(source.labels)
        for node, reader, _ in source.readers:  # a node's own links come before its reader's
            levels[reader] = max(levels[reader], levels[node] + 1)
        return Encoded(
            _ids(map(self._label_id, source.labels)),
            _ids(words[label[1:]] if label[0] == WORD_MARK else NO_WORD for label in seen),
            _ids(source.readers).reshape(-1, 3),
            _ids(levels),
            _ids((a, b, self.edge_ids.get(e, UNKNOWN)) for a, b, e in source.edges).reshape(-1, 3),
            list(words),
            _ids(self.piece_ids.get(word, UNKNOWN) for word in words),
            source.tree_size,
            _ids([*(self.piece_ids.get(piece, UNKNOWN) for piece in target), END]),
            _ids([*(words.get(piece, NO_WORD) for piece in target), NO_WORD]),
        )

    def decode(self, ids: Iterable[int], words: Sequence[str]) -> list[str]:
        """An id past the vocabulary is one of the item's own words."""
        count = self.piece_count
        return [self.pieces[i - _RESERVED] if i < count else words[i - count] for i in ids]

    def unknown_heads(self, source: Source) -> list[str]:
        """The Graph encoder has most of them as edges, and the others as nodes."""
        return sorted(
            head
            for head in source.heads
            if f"{head}(" not in self.label_ids
            and not {f"{head}(", f"{head} 0"} & self.edge_ids.keys()
        )

    def _label_id(self, label: str) -> int:
        return self.label_ids.get(label, UNKNOWN_WORD if label[0] == WORD_MARK else UNKNOWN)


def words_of(source: Source) -> list[str]:
    return list(dict.fromkeys(label[1:] for label in source.labels if label[0] == WORD_MARK))


def _ids(values: Iterable[Any]) -> Ids:
    return np.array(list(values), np.int64)


def _frequent(keys: Iterable[str], min_count: int) -> list[str]:
    return sorted(key for key, count in Counter(keys).items() if count >= min_count)


def _usual_case(sources: Iterable[Source], texts: Iterable[Sequence[str]]) -> dict[str, str]:
    """The words that mostly have capitals within a sentence, and not just as part of a name."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for source, tokens in zip(sources, texts, strict=True):
        starts = sentence_starts(tokens)
        in_names = {word.capitalize() for name in source.names for word in name.split()}
        for i, token in enumerate(tokens):
            if i not in starts and token not in in_names:
                spellings[token.lower()][token] += 1
    usual = {word: counts.most_common(1)[0][0] for word, counts in sorted(spellings.items())}
    return {word: spelling for word, spelling in usual.items() if spelling != word}
