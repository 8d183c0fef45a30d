"""A graph as the tokens that the encoder reads, and the words that can be copied from them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sem2text.baselines.hajdik.anonymize import HYPHEN
from sem2text.baselines.hajdik.settings import Preparation
from sem2text.lang.english import inflect
from sem2text.mrs.graph import Graph
from sem2text.mrs.linearize import (
    Linearization,
    Token,
    as_in_paper,
    linearize,
    to_penman,
    unknown_word,
)
from sem2text.mrs.views import StoredGraph, ablate, stored_nodes, with_positions

PLACEHOLDER = "placeholder"  # the other classes of words are the grammar's parts of speech

_CHANGE = "\t"  # starts a piece that is a change; no token holds one
_CAPITAL, _DOUBLED = "^", "+"
_ENDINGS = {
    "n": ("", "s"),
    "v": ("", "s", "ed", "en", "ing", "+ed", "+ing"),
    "a": ("", "ly", "er", "est", "ed", "ing"),
    "u": ("",),
}


class Word(NamedTuple):
    text: str
    word_class: str


class Source(NamedTuple):
    line: Linearization
    words: list[Word | None]  # for each token


def to_source(
    graph: Graph | StoredGraph, settings: Preparation, frequent: Container[str]
) -> Source:
    """Linearize a graph: in the stored order if it comes with one, and else in the canonical."""
    graph, stored = with_positions(graph)
    graph = ablate(as_in_paper(graph, stored), settings.node_attributes, settings.edge_features)
    line = linearize(to_penman(graph, keep_order=stored is not None), frequent)
    return Source(line, [_word(token, line) for token in line.tokens])


def graph_with_spans(example: Mapping[str, Any]) -> Graph:
    graph = Graph.from_json(example["graph"])
    nodes = (
        node._replace(span=(start, end) if start >= 0 else None)
        for node, (_, start, end) in zip(graph.nodes, stored_nodes(example), strict=True)
    )
    return graph._replace(nodes=tuple(nodes))


def _word(token: Token, line: Linearization) -> Word | None:
    if token.node is None:
        return None
    if token.label in line.placeholders:
        return Word(token.label, PLACEHOLDER)
    if word := unknown_word(token.node):
        return Word(" ".join(word.split()), "u") if word.strip() else None
    if not token.label.startswith("_"):
        return None  # an abstract predicate has no lemma
    lemma, _, sense = token.label[1:].partition("_")
    text = " ".join(lemma.rstrip("-").split("+")).strip()
    return Word(text, sense.partition("_")[0]) if text else None


def to_pieces(tokens: Sequence[str], words: Iterable[Word], split_words: bool) -> list[str]:
    """The pieces that the decoder writes: Moses tokens, and lemmas that it can copy.

    With `split_words`, an inflected or capitalised lemma is the lemma, then a piece for the change.
    """
    options = defaultdict(list)
    for word in words:
        for spelling, pieces in _spellings(word, split_words):
            options[spelling[0]].append((spelling, pieces))
    written: list[str] = []
    start = 0
    while start < len(tokens):
        matches = (
            (spelling, pieces)
            for spelling, pieces in options.get(tokens[start], ())
            if tuple(tokens[start : start + len(spelling)]) == spelling
        )
        alone = (tokens[start],)
        spelling, pieces = min(matches, key=lambda m: (-len(m[0]), m[1]), default=(alone, alone))
        written += pieces
        start += len(spelling)
    return written


def to_tokens(pieces: Sequence[str], placeholders: Iterable[str] = ()) -> list[str]:
    fixed = set(placeholders)
    words: list[str] = []
    for piece in pieces:
        if not piece.startswith(_CHANGE):
            words.append(piece)
        elif words and words[-1] not in fixed:
            words[-1] = _changed(words[-1], piece[1:])
    return " ".join(words).split()


@lru_cache(maxsize=1 << 15)
def _spellings(word: Word, split_words: bool) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each way to write the word, as tokens and as pieces."""
    if not split_words:
        return [(tuple(word.text.split()), (word.text,))]
    endings = _ENDINGS.get(word.word_class, ())
    spellings: dict[tuple[str, ...], tuple[str, ...]] = {}
    for change in ("", *endings, *(_CAPITAL + ending for ending in endings)):
        tokens = tuple(_changed(word.text, change).replace("-", f" {HYPHEN} ").split())
        spellings.setdefault(tokens, (word.text, _CHANGE + change) if change else (word.text,))
    return list(spellings.items())


def _changed(word: str, change: str) -> str:
    ending = change.removeprefix(_CAPITAL)
    if ending.startswith(_DOUBLED):
        word += word[-1] + ending[1:]
    elif ending == "ly":
        word = _adverb(word)
    elif ending:
        word = inflect(word, ending)
    return word[0].upper() + word[1:] if change.startswith(_CAPITAL) else word


def _adverb(adjective: str) -> str:
    for end, replacement in (("ble", "bly"), ("ic", "ically"), ("y", "ily"), ("ll", "lly")):
        if adjective.endswith(end):
            return adjective.removesuffix(end) + replacement
    return f"{adjective}ly"
