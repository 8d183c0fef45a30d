"""The words that the network has an embedding for."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sem2text.baselines.liu.ordering.nodes import Node, Words, is_lexical

UNKNOWN = 0


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._ids = {word: number for number, word in enumerate(words, UNKNOWN + 1)}

    @classmethod
    def count(cls, boxes: Iterable[Sequence[Node]], min_count: int) -> "Vocabulary":
        counts = Counter(word for nodes in boxes for node in nodes for word in node.words)
        return cls(sorted(word for word, count in counts.items() if count >= min_count))

    def __len__(self) -> int:
        return len(self.words) + 1

    def encode(self, words: Words) -> tuple[int, ...]:
        return tuple(self._ids.get(word, UNKNOWN) for word in words)

    def encode_hidden(self, words: Words) -> tuple[int, ...]:
        """As if the node's lemmas and names had never been seen."""
        return tuple(UNKNOWN if is_lexical(w) else self._ids.get(w, UNKNOWN) for w in words)
