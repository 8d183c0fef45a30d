"""The pieces that the decoder writes: lower-case words, and optionally their endings.

A run of tokens that spells one constant, as `new york` does, is one piece: it can then be copied.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sem2text.tokens import tokenize

_ENDING = "\t"  # starts a piece that is an ending; no token holds one
_ENDINGS = ("s", "ed", "ing", "er", "est")
_DOUBLES = re.compile(r"[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]")  # one short syllable
_SMALL_IN_NAMES = frozenset({"of", "the", "and", "'s"})
_SENTENCE_ENDS = frozenset(".?!")


def to_pieces(tokens: Sequence[str], words: Iterable[str], split_inflections: bool) -> list[str]:
    spellings: dict[tuple[str, ...], list[str]] = {}
    for word in sorted(words):
        for ending in _ENDINGS if split_inflections and word[-1].isalpha() else ():
            spellings.setdefault(tuple(inflect(word, ending).split()), [word, _ENDING + ending])
        spellings[tuple(word.split())] = spellings[tuple(tokenize(word))] = [word]
    lengths = defaultdict(set)
    for spelling in spellings:
        lengths[spelling[0]].add(len(spelling))
    lower = tuple(token.lower() for token in tokens)
    pieces, start = [], 0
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
    for i in sentence_starts(tokens):
        tokens[i] = tokens[i][:1].upper() + tokens[i][1:]
    return tokens


def sentence_starts(tokens: Sequence[str]) -> set[int]:
    starts, is_waiting = set(), True
    for i, token in enumerate(tokens):
        if is_waiting and token[0].isalnum():
            starts.add(i)
        is_waiting = token in _SENTENCE_ENDS or (is_waiting and not token[0].isalnum())
    return starts


def inflect(phrase: str, ending: str) -> str:
    """Regular English only. `s` goes on the last word of a phrase, the others on the first."""
    words = phrase.split()
    place = -1 if ending == "s" else 0
    words[place] = _inflect_word(words[place], ending)
    return " ".join(words)


def _inflect_word(word: str, ending: str) -> str:
    if ending != "ing" and re.search("[^aeiou]y$", word):
        return word[:-1] + ("ies" if ending == "s" else f"i{ending}")
    if ending == "s":
        return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if word.endswith("e") and not (ending == "ing" and (word.endswith("ee") or len(word) < 3)):
        return word[:-1] + ending
    return word + word[-1] * bool(_DOUBLES.fullmatch(word)) + ending
