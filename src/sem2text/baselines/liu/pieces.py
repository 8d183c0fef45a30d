"""The pieces that the decoder writes: lower-case words, and optionally their endings.

A run of tokens that spells one constant, as `new york` does, is one piece: it can then be copied.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sem2text.lang.inflection import ENDINGS, inflect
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
