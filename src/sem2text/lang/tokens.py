"""Text to tokens and back: English as the meaning banks write it, and words in any script."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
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

_HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_THAI_LAO_TIBETAN_BURMESE_KHMER = "\u0e00-\u109f\u1780-\u17ff"
_UNSPACED = _HAN + _KANA + _THAI_LAO_TIBETAN_BURMESE_KHMER

UNSPACED = re.compile(f"[{_UNSPACED}]")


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


@cache
def token_pattern() -> re.Pattern[str]:
    """A word with its accents and vowel signs, a number, or one character of any other kind."""
    characters = map(chr, range(0x10000))
    marks = "".join(c for c in characters if unicodedata.category(c).startswith("M"))
    letter = rf"[^\W\d_{_UNSPACED}]"
    return re.compile(rf"{letter}(?:{letter}|[{marks}\u200c\u200d])*|\d+|\.\.\.|\S[{marks}]*")


def is_unspaced(texts: Iterable[str]) -> bool:
    """Whether most of the letters are of a script that has no spaces between words."""
    text = "".join(texts)
    return 2 * len(UNSPACED.findall(text)) > sum(map(str.isalpha, text))


def is_chinese(texts: Iterable[str]) -> bool:
    """Whether unspaced text is Chinese. Japanese has as many kana as Chinese characters."""
    text = "".join(texts)
    return len(re.findall(f"[{_HAN}]", text)) > 0.9 * len(UNSPACED.findall(text))


def is_english(language: str) -> bool:
    """Whether a code such as `de`, `eng` or `en-GB` stands for English."""
    return re.split("[-_]", language.lower())[0] in ("en", "eng")
