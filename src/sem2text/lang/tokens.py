"""English text to tokens and back, in the style of the meaning banks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?:[^\W\d_]\.){2,}                          # U.S., p.m.
    | (?:Mrs?|Ms|Dr|St|Mt|Jr|Prof)\.
    | \w+?(?=n't\b) | n't\b | (?<=\w)'(?:s|m|d|ll|re|ve)\b
    | \w+(?:(?:[-&/]|(?<=\d)[.,:](?=\d)|'(?!(?:s|m|d|ll|re|ve)\b))\w+)*
    | \.\.\. | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]}]+|n't|'(?:s|m|d|ll|re|ve)?|-", re.IGNORECASE)
# The PMB makes two tokens of these.
_SPLIT_WORDS = re.compile(
    r"\b(?:can not|(?:any|every|some|no) (?:thing|body|where)|(?:any|every|some) one(?! of))\b",
    re.IGNORECASE,
)
_CLINGS_RIGHT = frozenset("([{$£€¥#-")


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def detokenize(tokens: Sequence[str]) -> str:
    parts: list[str] = []
    clings, is_quoted = True, False
    for token in tokens:
        is_quoted ^= token == '"'
        closes = token == '"' and not is_quoted
        parts.append(token if clings or closes or _CLINGS_LEFT.fullmatch(token) else f" {token}")
        clings = token in _CLINGS_RIGHT or (token == '"' and is_quoted)
    return _SPLIT_WORDS.sub(lambda words: words[0].replace(" ", ""), "".join(parts))


class Word(NamedTuple):
    text: str  # in lower case
    start: int
    end: int


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
