"""Spans for a user's graphs: their own if those fit the text, and else guessed.

In guessing, a node first gets the words that look like its lemma. What is left is linked by how
often the node and the word occur together, which also finds a romanised lemma in its own script.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, NamedTuple

from delphin.lnk import Lnk
from delphin.predicate import normalize

from sem2text.lang.tokens import UNSPACED, token_pattern
from sem2text.mrs.graph import Graph, Node

Span = tuple[int, int]

_GAP = re.compile(r"[\s_+]+")
_LEAST_LIKENESS = 0.6
_LEAST_DICE, _LEAST_DICE_WITHOUT_LEMMA = 0.3, 0.5
_LONGEST_UNSPACED_WORD = 6
_SAYABLE = re.compile(r"[\w$%&£€¥]")
_TELLING_LETTERS = 3  # a shorter lemma may occur anywhere by chance, unless it is not ASCII


def _lemma_of(predicate: str, constant: str | None) -> str:
    """The word that a predication stands for, in lower case. An abstract one has none."""
    word = constant or (predicate.split("_")[1] if predicate.startswith("_") else "")
    if predicate.endswith("_u_unknown"):
        word = word.rpartition("/")[0] or word
    return _GAP.sub(" ", word).strip(" -").lower()


class _Match(NamedTuple):
    score: float
    node: int
    span: Span


def guess_spans(graphs: Sequence[Graph], texts: Sequence[str]) -> list[list[Span | None]]:
    """A span or None for each node. A graph that has spans keeps them, and serves as evidence."""
    sentences = [_Sentence(graph, text) for graph, text in zip(graphs, texts, strict=True)]
    unplaced = [sentence for sentence in sentences if not sentence.spans]
    evidence = [pair for sentence in sentences for pair in sentence.placed_words()]
    for sentence in unplaced:
        sentence.link(list(sentence.like_words()))
    scores = _dice_scores([*evidence, *(sentence.leftovers() for sentence in unplaced)])
    for sentence in unplaced:
        words = sentence.free_words()
        sentence.link(
            [
                _Match(scores[key, word], node, span)
                for node, key in sentence.free_nodes().items()
                for span, word in words.items()
                if (key, word) in scores
            ]
        )
    return [[s.spans.get(i) for i in range(len(s.graph.nodes))] for s in sentences]


class _Key(NamedTuple):
    """What nodes that are said alike have in common."""

    predicate: str
    lemma: str
    properties: tuple[tuple[str, str], ...]  # only without a lemma, as for a pronoun


def _key(node: Node) -> _Key:
    lemma = _lemma_of(node.predicate, node.constant)
    return _Key(node.predicate, lemma, () if lemma else node.properties)


_Bag = tuple[set[_Key], set[str]]  # nodes, and the words that they may account for


class _Sentence:
    def __init__(self, graph: Graph, text: str) -> None:
        self.graph, self.text = graph, text
        self.spans = {i: node.span for i, node in enumerate(graph.nodes) if node.span}

    def placed_words(self) -> list[_Bag]:
        nodes = self.graph.nodes
        return [({_key(nodes[i])}, {self._word(span)}) for i, span in self.spans.items()]

    def leftovers(self) -> _Bag:
        return set(self.free_nodes().values()), set(self.free_words().values())

    def free_nodes(self) -> dict[int, _Key]:
        """The unplaced nodes, less abstract quantifiers, which would take their noun's word."""
        quantifiers = {edge.source for edge in self.graph.edges if edge.role == "RSTR"}
        keys = {i: _key(node) for i, node in enumerate(self.graph.nodes) if i not in self.spans}
        return {i: key for i, key in keys.items() if key.lemma or i not in quantifiers}

    def free_words(self) -> dict[Span, str]:
        """The words that no node has. Where a script has no spaces, any few characters are one."""
        words, run = {}, list[Span]()
        for start, end in self._tokens():
            if not _SAYABLE.match(self.text, start) or self._is_taken((start, end)):
                continue
            is_unspaced = UNSPACED.match(self.text, start)
            if not (is_unspaced and run and run[-1][1] == start):
                run = []
            for first, _ in [*run[1 - _LONGEST_UNSPACED_WORD :], (start, end)]:
                words[first, end] = self._word((first, end))
            run = [*run, (start, end)] if is_unspaced else []
        return words

    def like_words(self) -> Iterator[_Match]:
        tokens = self._tokens()
        for i, node in enumerate(self.graph.nodes):
            if lemma := _lemma_of(node.predicate, node.constant):
                length = len(token_pattern().findall(lemma))
                for (start, _), (_, end) in zip(tokens, tokens[length - 1 :], strict=False):
                    if score := _likeness(lemma, self._word((start, end))):
                        yield _Match(score, i, (start, end))

    def link(self, matches: list[_Match]) -> None:
        """Accept matches, the unrivalled first. Of two like words, a node takes the nearer."""
        while matches := [
            m for m in matches if m.node not in self.spans and not self._is_taken(m.span)
        ]:
            chosen = _unrivalled(matches) or [min(matches, key=self._rank)]
            for match in sorted(chosen, key=self._rank):
                if not self._is_taken(match.span):
                    self.spans[match.node] = match.span

    def _rank(self, match: _Match) -> tuple[float, int, int, int]:
        start, end = match.span
        linked = (e.source + e.target - match.node for e in self.graph.edges if match.node in e[:2])
        near = (self.spans[node] for node in linked if node in self.spans)
        distance = min((max(a - end, start - b) for a, b in near), default=len(self.text))
        return -match.score, start - end, distance, start

    def _tokens(self) -> list[Span]:
        return [token.span() for token in token_pattern().finditer(self.text)]

    def _word(self, span: Span) -> str:
        return self.text[slice(*span)].lower()

    def _is_taken(self, span: Span) -> bool:
        return any(start < span[1] and span[0] < end for start, end in self.spans.values())


def _unrivalled(matches: list[_Match]) -> list[_Match]:
    """The matches that beat every other match of their node, and of their words."""
    scores: defaultdict[int | Span, list[float]] = defaultdict(list)
    for score, node, span in matches:
        scores[node].append(score)
        scores[span].append(score)
    return [
        match
        for match in matches
        if sum(score >= match.score for score in scores[match.node] + scores[match.span]) == 2
    ]


@lru_cache(maxsize=1 << 16)
def _likeness(lemma: str, word: str) -> float:
    """How alike the two are, up to 1; 0 if too little to matter. Accents count for little."""
    if lemma == word:
        return 1.0
    lemma, word = (unicodedata.normalize("NFD", each) for each in (lemma, word))
    if lemma[:2] not in word and lemma[:1] != word[:1]:
        return 0.0
    ratio = SequenceMatcher(None, lemma, word).ratio()
    return ratio if ratio >= _LEAST_LIKENESS else 0.0


def _dice_scores(bags: list[_Bag]) -> dict[tuple[_Key, str], float]:
    """Dice's coefficient of each node and word that are seen together often enough."""
    seen = Counter(word for _, words in bags for word in words)
    by_key: defaultdict[_Key, list[set[str]]] = defaultdict(list)
    for keys, words in bags:
        for key in keys:
            by_key[key].append(words)
    scores = {}
    for key, own in by_key.items():
        for word, together in Counter(word for words in own for word in words).items():
            dice = 2 * together / (len(own) + seen[word])
            # An irregular form is one of many for its lemma, but seldom occurs without it.
            is_likely = (
                dice >= _LEAST_DICE or 2 * together > seen[word]
                if key.lemma
                else dice >= _LEAST_DICE_WITHOUT_LEMMA
            )
            if is_likely and (together > 1 or (key.lemma and not UNSPACED.match(word))):
                scores[key, word] = dice
    return scores


def stored_spans(predications: Sequence[Any], text: str) -> list[Span | None]:
    """Each predication's span in characters, from a `<0:3>` of characters or a `<0#1>` of words."""
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return [_span(predication.lnk, words) for predication in predications]


def fit(predications: Sequence[Any], spans: Sequence[Span | None], text: str) -> bool:
    """Whether the spans are of this text, and count its characters rather than, say, bytes."""
    end = max((span[1] for span in spans if span), default=0)
    if not len(text.rstrip()) / 2 <= end <= len(text):
        return False
    lower, hits = text.lower(), []
    for predication, span in zip(predications, spans, strict=True):
        lemma = _lemma_of(normalize(predication.predicate), predication.carg)
        if span and (len(lemma) >= _TELLING_LETTERS or not lemma.isascii()) and lemma in lower:
            hits.append(lemma in lower[slice(*span)])
    return 2 * sum(hits) > len(hits) or not hits


def _span(lnk: Lnk | None, words: list[Span]) -> Span | None:
    if lnk is None or lnk.type not in (Lnk.CHARSPAN, Lnk.CHARTSPAN):
        return None
    start, end = lnk.data
    if not 0 <= start < end:
        return None
    if lnk.type == Lnk.CHARSPAN:
        return start, end
    # The grammar's tokens were not these words. No text is this long, so the spans do not fit.
    return (words[start][0], words[end - 1][1]) if end <= len(words) else (0, 2**31)
