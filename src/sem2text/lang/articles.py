"""`a` or `an`: the model says `a`, and the word that follows decides."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

_ARTICLE = re.compile(r"(?<![\w-])(an?) \W*(\w[\w.]*)")
_NEXT_WORD = re.compile(r"[^\w)\].,;:]*(\w[\w.]*)")  # the `a` of `(a) eggs` is no article
_LONGEST_PREFIX = 5
_VOWEL_SOUNDS = dict.fromkeys([*"aeiou8", *(f"^{letter}" for letter in "aefhilmnorsx")], True)


def learn_articles(texts: Iterable[str]) -> dict[str, bool]:
    """Word beginnings, each with whether it takes `an`, where a shorter one would mislead."""
    votes: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for text in texts:
        for article, word in _ARTICLE.findall(text):
            for prefix in _prefixes(word):
                votes[prefix][article == "an"] += 1
    table = dict(_VOWEL_SOUNDS)
    for prefix in sorted(votes, key=lambda prefix: (len(prefix), prefix)):
        expected = _lookup(table, [prefix[:n] for n in range(1, len(prefix) + 1)])
        if votes[prefix][not expected] > 2 * votes[prefix][expected] + 1:
            table[prefix] = not expected
    return table


def takes_an(table: Mapping[str, bool], following: str) -> bool:
    word = _NEXT_WORD.match(following)
    return word is not None and _lookup(table, _prefixes(word[1]))


def _lookup(table: Mapping[str, bool], prefixes: list[str]) -> bool:
    return next((table[prefix] for prefix in reversed(prefixes) if prefix in table), False)


def _prefixes(word: str) -> list[str]:
    if word[0].isdigit():
        # Eleven and eighteen start with a vowel, but 110 and 180 do not.
        return ["8" if re.match(r"1[18](?!\d)", word) else word[0]]
    # Initials are read letter by letter, so they have prefixes of their own.
    key = ("^" if word.isupper() else "") + word.lower()
    return [key[:n] for n in range(1, min(len(key), _LONGEST_PREFIX) + 1)]
