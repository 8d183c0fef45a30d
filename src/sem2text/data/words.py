"""Words with their place in a text, and sets of words."""

from typing import NamedTuple


class Word(NamedTuple):
    text: str  # in lower case
    start: int
    end: int


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
