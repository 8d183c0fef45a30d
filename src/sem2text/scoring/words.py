"""The words of an English text, and the ways in which two different words can be related."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sem2text.lang.inflection import ENDINGS, IRREGULAR, inflect
from sem2text.lang.writing_systems import UNSPACED, token_pattern

_WORD = re.compile(
    rf"""\d+(?:[.,:]\d+)+           # a number with separators
    | (?=[^\W\d\x00-\u036f])(?:{token_pattern().pattern})  # a word in a script other than Latin
    | \b[a-z](?:\.[a-z])+\b(?:\.(?!\W*$))?  # U.S., whose last stop may be the sentence's
    | [^\W_]+?(?=n't\b) | n't\b | \bcan(?=not\b)
    | (?<=\w)'(?:s|d|m|ll|re|ve)\b
    | (?:(?!{UNSPACED.pattern})[^\W_])+
    | [$£€¥%&+=@\#°§]               # signs that are read aloud
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SILENT = re.compile(r"[,']|\.(?!\d)|(?<!\d) | (?!\d)")  # but 3.5 and 3/5 are not 35
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_READ_AS = {str(value): name for value, name in enumerate(_NUMBERS.split())}
_READ_AS |= {"&": "and", "%": "percent"}
_AMERICAN = [
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=\w{3}[iy])s(?=e|ing|ation)"), "z"),
    (re.compile(r"(?<=\w{3}e)ll(?=ed|ing|er)"), "l"),
    (re.compile(r"(?<=\w{2}[tb])re(?=s?$)"), "er"),
    (re.compile(r"(?<=\w{3}og)ue"), ""),
]
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_CONTRACTIONS = {
    "'s": ("is", "has", "us"),
    "'d": ("would", "had"),
    "'m": ("am",),
    "'ll": ("will", "shall"),
    "'re": ("are",),
    "'ve": ("have",),
    "n't": ("not",),
}
_LEMMA_OF_IRREGULAR = {form: lemma for (lemma, _), form in IRREGULAR.items()}
# What `inflect` cannot reach from one lemma.
_PARADIGMS = [
    set(forms.split())
    for forms in (
        "be am is are was were been being 'm 's 're",
        "have has had having 've 's 'd",
        "do does did done doing",
        "go goes went gone going",
        "good better best",
        "bad worse worst",
        "this these",
        "that those",
        "i me",
        "we us",
        "he him",
        "she her",
        "they them",
        "who whom",
    )
]


class Word(NamedTuple):
    text: str
    key: str  # the same for words that differ in case only
    before: str  # the spaces and punctuation since the previous word


def split_words(text: str) -> list[Word]:
    """Clitics are words. The last word is empty, and carries the closing punctuation."""
    words, end = [], 0
    for match in _WORD.finditer(text):
        key = match[0].lower()
        if text[match.end() : match.end() + 3].lower() == "n't":
            key = _BEFORE_NOT.get(key, key)
        words.append(Word(match[0], key, text[end : match.start()]))
        end = match.end()
    return [*words, Word("", "", text[end:])]


def join_words(words: Sequence[Word]) -> str:
    return "".join(word.before * bool(place) + word.text for place, word in enumerate(words))


def relation(ours: Sequence[Word], theirs: Sequence[Word]) -> str | None:
    """The kind of difference between two runs of words, if they are forms of the same thing."""
    if _letters(ours) == _letters(theirs):
        return "spelling"
    if len(ours) == len(theirs) == 1:
        one, other = ours[0].key, theirs[0].key
        if one in _CONTRACTIONS.get(other, ()) or other in _CONTRACTIONS.get(one, ()):
            return "contraction"
        if _share_a_lemma(one, other):
            return "inflection"
    return None


def _letters(words: Sequence[Word]) -> str:
    return _SILENT.sub("", " ".join(_one_spelling(word.key) for word in words))


@lru_cache(maxsize=1024)
def _one_spelling(word: str) -> str:
    for british, american in _AMERICAN:
        word = british.sub(american, word)
    return _READ_AS.get(word, word)


def _share_a_lemma(one: str, other: str) -> bool:
    if any({one, other} <= forms for forms in _PARADIGMS):
        return True
    return bool(_lemmas(one) & _lemmas(other))


@lru_cache(maxsize=1024)
def _lemmas(word: str) -> set[str]:
    """Without a lexicon: every string that would inflect to this word, and the word itself."""
    stems = {word[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y", "ie")}
    regular = {
        stem
        for stem in stems
        for ending in ENDINGS
        # Shorter stems would relate `a` to `as`. `Sonys` and `occurred` escape the usual rules.
        if len(stem) > 2
        and word in (inflect(stem, ending), stem + ending, stem + stem[-1] + ending)
    }
    return {word, _LEMMA_OF_IRREGULAR.get(word, word), *regular} - {"the"}
