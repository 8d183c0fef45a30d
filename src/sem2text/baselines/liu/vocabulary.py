"""Numbers for the labels that an encoder reads and the pieces that the decoder writes.

A piece is a lower-case word, or optionally an ending. A run of tokens that spells one constant, as
`new york` does, is one piece: it can then be copied.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sem2text.baselines.liu.source import WORD_MARK, Source
from sem2text.baselines.seq2seq.encoded import (
    END,
    NO_WORD,
    RESERVED,
    UNKNOWN,
    UNKNOWN_WORD,
    Encoded,
    frequent,
    to_ids,
)
from sem2text.lang.english import ENDINGS, inflect
from sem2text.lang.tokens import tokenize

_ENDING = "\t"  # starts a piece that is an ending; no token holds one
_SMALL_IN_NAMES = frozenset({"of", "the", "and", "'s"})
_SENTENCE_ENDS = frozenset(".?!")


def to_pieces(tokens: Sequence[str], words: Iterable[str], split_inflections: bool) -> list[str]:
    spellings: dict[tuple[str, ...], list[str]] = {}
    for word in sorted(words):
        for ending in ENDINGS if split_inflections and word[-1].isalpha() else ():
            spellings.setdefault(tuple(inflect(word, ending).split()), [word, _ENDING + ending])
        spellings[tuple(word.split())] = spellings[tuple(tokenize(word))] = [word]
    lengths = defaultdict(set)
    for spelling in spellings:
        lengths[spelling[0]].add(len(spelling))
    lower = tuple(token.lower() for token in tokens)
    pieces: list[str] = []
    start = 0
    while start < len(lower):
        runs = (lower[start : start + n] for n in sorted(lengths[lower[start]], reverse=True))
        run = next((run for run in runs if run in spellings), lower[start : start + 1])
        pieces += spellings.get(run, run)
        start += len(run)
    return pieces


def to_tokens(
    pieces: Sequence[str], names: Mapping[str, str], cased: Mapping[str, str]
) -> list[str]:
    """Join the endings, and restore capitals: from the name's constant, or the training text."""
    words: list[str] = []
    for piece in pieces:
        if piece.startswith(_ENDING):
            words[-1:] = [inflect(word, piece[1:]) for word in words[-1:]]
        elif piece in names and names[piece] != piece:
            words.append(names[piece])
        elif piece in names:
            words += (
                w if w in _SMALL_IN_NAMES else cased.get(w, w.capitalize()) for w in piece.split()
            )
        else:
            words.append(piece)
    tokens = [cased.get(token, token) for word in words for token in word.split()]
    for i in _sentence_starts(tokens):
        tokens[i] = tokens[i][:1].upper() + tokens[i][1:]
    return tokens


def _sentence_starts(tokens: Sequence[str]) -> set[int]:
    starts, is_waiting = set(), True
    for i, token in enumerate(tokens):
        if is_waiting and token[0].isalnum():
            starts.add(i)
        is_waiting = token in _SENTENCE_ENDS or (is_waiting and not token[0].isalnum())
    return starts


class Vocabulary:
    def __init__(
        self, labels: list[str], edges: list[str], pieces: list[str], cased: dict[str, str]
    ) -> None:
        self.labels, self.edges, self.pieces, self.cased = labels, edges, pieces, cased
        self.edge_ids = {edge: i for i, edge in enumerate(edges, RESERVED)}
        self.label_ids = {label: i for i, label in enumerate(labels, RESERVED)}
        self.piece_ids = {piece: i for i, piece in enumerate(pieces, RESERVED)}
        self.label_count, self.piece_count = len(labels) + RESERVED, len(pieces) + RESERVED
        self.edge_count = len(edges) + RESERVED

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
            frequent(Counter(labels), min_count),
            frequent(Counter(edges), min_count),
            frequent(Counter(pieces), min_count),
            _usual_case(sources, texts),
        )

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("labels", "edges", "pieces", "cased")}

    def encode(self, source: Source, target: Sequence[str] = ()) -> Encoded:
        words = {word: i for i, word in enumerate(words_of(source))}
        seen = source.labels[: len(source.labels) - source.forks]
        levels = [0] * len(source.labels)
        for node, reader, _ in source.readers:  # a node's own links come before its reader's
            levels[reader] = max(levels[reader], levels[node] + 1)
        edges = ((a, b, self.edge_ids.get(label, UNKNOWN)) for a, b, label in source.edges)
        return Encoded(
            to_ids(map(self._label_id, source.labels)),
            to_ids(words[label[1:]] if label[0] == WORD_MARK else NO_WORD for label in seen),
            to_ids(source.readers).reshape(-1, 3),
            to_ids(levels),
            to_ids(edges).reshape(-1, 3),
            list(words),
            to_ids(self.piece_ids.get(word, UNKNOWN) for word in words),
            source.tree_size,
            to_ids([*(self.piece_ids.get(piece, UNKNOWN) for piece in target), END]),
            to_ids([*(words.get(piece, NO_WORD) for piece in target), NO_WORD]),
        )

    def decode(self, ids: Iterable[int], words: Sequence[str]) -> list[str]:
        """The pieces of the ids. One past the vocabulary is one of the item's own words."""
        count = self.piece_count
        return [self.pieces[i - RESERVED] if i < count else words[i - count] for i in ids]

    def unknown_heads(self, source: Source) -> list[str]:
        """The conditions and boxes that training never showed, either as nodes or as edges."""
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


def _usual_case(sources: Iterable[Source], texts: Iterable[Sequence[str]]) -> dict[str, str]:
    """The words that mostly have capitals within a sentence, and not just as part of a name."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for source, tokens in zip(sources, texts, strict=True):
        starts = _sentence_starts(tokens)
        in_names = {word.capitalize() for name in source.names for word in name.split()}
        for i, token in enumerate(tokens):
            if i not in starts and token not in in_names:
                spellings[token.lower()][token] += 1
    usual = {word: counts.most_common(1)[0][0] for word, counts in sorted(spellings.items())}
    return {word: spelling for word, spelling in usual.items() if spelling != word}
