"""One graph's hypotheses as texts: which pass the checks, and how sure the best one is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple, Protocol

from sem2text.generation import Alternative, Generation, Span, wording
from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.forms import Step
from sem2text.realizer.inflection import respelled
from sem2text.realizer.rendering import render
from sem2text.realizer.search import Hypothesis
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import CONTENT, Vocabulary

_Path = tuple[tuple[int, ...], ...]  # a hypothesis's steps

SHORT_GRAPH = 16  # nodes
_PLAIN_MARGIN = 1.0
_DOUBT_PER_STEP = 0.02  # in nats: each step may go wrong in a way that the beam does not show
_FAULT_COST = 2.0  # in nats, when no text passes
_FAULT_FACTOR = 0.25  # on the confidence of a text that fails a check


class Check(Protocol):
    def review(self, steps: list[Step]) -> tuple[list[Step], list[str]]:
        """The steps, perhaps repaired, and a message for each of their faults."""

    def is_plain(self, steps: Sequence[Step]) -> bool:
        """Whether steps that have no fault are so ordinary as to be offered as a paraphrase."""


class Candidate(NamedTuple):
    score: float
    steps: list[Step]
    text: str
    spans: list[Span]
    faults: list[str]


class Ranking:
    def __init__(
        self, source: Source, vocabulary: Vocabulary, lexicon: Lexicon | None, check: Check | None
    ) -> None:
        self.source, self.vocabulary, self.lexicon, self.check = source, vocabulary, lexicon, check
        self._found: dict[_Path, Candidate] = {}  # the best first; several may spell one text
        self._reviewed: dict[_Path, Candidate] = {}

    def add(self, hypotheses: Sequence[Hypothesis]) -> None:
        decoded: dict[tuple[int, ...], Step] = {}  # the hypotheses share most of their steps
        for score, numbers in hypotheses:
            if (path := tuple(map(tuple, numbers))) not in self._found:
                decoded |= {s: self.vocabulary.decode_step(*s) for s in path if s not in decoded}
                steps = list(map(decoded.__getitem__, path))
                if self.lexicon and not self.vocabulary.irregular:
                    steps = respelled(self.source.nodes, steps, self.lexicon)
                self._found[path] = self._candidate(score, steps)
        self._found = dict(sorted(self._found.items(), key=lambda item: -item[1].score))

    def candidates(self) -> Iterator[Candidate]:
        """The different texts, the best first. Each is checked only once it is asked for."""
        seen = set()
        for path, found in self._found.items():
            if self.check and path not in self._reviewed:
                steps, faults = self.check.review(found.steps)
                repaired = found if steps is found.steps else self._candidate(found.score, steps)
                self._reviewed[path] = repaired._replace(faults=faults)
            candidate = self._reviewed.get(path, found)
            if (key := (candidate.text, len(candidate.faults))) not in seen:
                seen.add(key)
                yield candidate

    def sound(self) -> Iterator[Candidate]:
        return (candidate for candidate in self.candidates() if not candidate.faults)

    def plain(self, least: float) -> list[Candidate]:
        """The texts with at least this score that may be offered as paraphrases."""
        near = takewhile(lambda candidate: candidate.score >= least, self.sound())
        return [c for c in near if not self.check or self.check.is_plain(c.steps)]

    def best(self, count: int, margin: float) -> list[Candidate]:
        """The first sound texts within the margin, or else the least bad one."""
        chosen = list(islice(self.sound(), count))
        if not chosen:
            least_bad = max(self.candidates(), key=lambda c: c.score - _FAULT_COST * len(c.faults))
            return [least_bad]
        return [candidate for candidate in chosen if candidate.score >= chosen[0].score - margin]

    def choice(self) -> Candidate:
        """The best text or, if that is odd and the graph is short, a plain one close behind."""
        if not self.check or len(self.source.nodes) > SHORT_GRAPH:
            return self.best(1, 0)[0]
        (first,) = self.best(1, 0)
        least = first.score - _PLAIN_MARGIN
        if sum(found.score >= least for found in self._found.values()) == 1:
            return first
        near = takewhile(lambda other: other.score >= least, self.sound())
        return next((other for other in near if self.check.is_plain(other.steps)), first)

    def _candidate(self, score: float, steps: list[Step]) -> Candidate:
        rendering = render(self.source.nodes, steps, self.vocabulary.articles, self.lexicon)
        return Candidate(score, steps, *rendering, [])

    def confidence(self, chosen: Candidate) -> float:
        """The share of the probability that the text's words have, less a doubt for each step."""
        found = [self._reviewed.get(path, other) for path, other in self._found.items()]
        shares = [(other.text, math.exp(other.score - found[0].score)) for other in found]
        words = wording(chosen.text)
        own = sum(share for text, share in shares if text == chosen.text or wording(text) == words)
        value = own / sum(share for _, share in shares)
        value *= math.exp(-_DOUBT_PER_STEP * len(chosen.steps)) * _FAULT_FACTOR ** len(
            chosen.faults
        )
        return round(value, 3)

    def describe(self, candidate: Candidate) -> Generation:
        vocabulary, nodes = self.vocabulary, self.source.nodes
        said = Counter(step.node for step in candidate.steps)
        content = [i for i in range(1, len(nodes)) if vocabulary.duty(nodes[i]) == CONTENT]
        score = round(candidate.score, 3)
        return Generation(
            candidate.text,
            score,
            tuple(candidate.spans),
            missing=tuple(nodes[i].id for i in content if not said[i]),
            repeated=tuple(nodes[i].id for i in content if said[i] > 1),
            unknown=tuple(sorted({node.predicate for node in nodes if not vocabulary.knows(node)})),
            warnings=tuple(candidate.faults),
            nbest=(Alternative(candidate.text, score),),
            confidence=self.confidence(candidate),
        )
