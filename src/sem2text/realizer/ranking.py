"""One graph's hypotheses as texts: which pass the checks, and how sure the best one is."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Protocol

from sem2text.generation import Alternative, Generation, wording
from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.forms import Step
from sem2text.realizer.inflection import respelled
from sem2text.realizer.rendering import render
from sem2text.realizer.search import Hypothesis
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import CONTENT, Vocabulary

_DOUBT_PER_STEP = 0.02  # in nats: each step may go wrong in a way that the beam does not show
_FAULT_FACTOR = 0.25  # on the confidence of a text that fails a check


class Check(Protocol):
    def faults(self, steps: Sequence[Step]) -> list[str]:
        """A message for each way in which the steps fail to say their graph."""

    def is_plain(self, steps: Sequence[Step]) -> bool:
        """Whether they have no fault, and are so ordinary as to be offered as a paraphrase."""


class Candidate:
    def __init__(self, ranking: "Ranking", hypothesis: Hypothesis) -> None:
        vocabulary, nodes, lexicon = ranking.vocabulary, ranking.source.nodes, ranking.lexicon
        self.score, self._check = hypothesis.score, ranking.check
        self.steps = [vocabulary.decode_step(*step) for step in hypothesis.steps]
        if lexicon and not vocabulary.irregular:
            self.steps = respelled(nodes, self.steps, lexicon)
        self.text, self.spans = render(nodes, self.steps, vocabulary.articles, lexicon)
        self.wording = wording(self.text)

    @cached_property
    def faults(self) -> list[str]:
        return self._check.faults(self.steps) if self._check else []


class Ranking:
    def __init__(
        self, source: Source, vocabulary: Vocabulary, lexicon: Lexicon | None, check: Check | None
    ) -> None:
        self.source, self.vocabulary, self.lexicon, self.check = source, vocabulary, lexicon, check
        self.candidates: list[Candidate] = []  # the best first; several may spell one text
        self._paths: set[tuple[tuple[int, ...], ...]] = set()

    def add(self, hypotheses: Sequence[Hypothesis]) -> None:
        for hypothesis in hypotheses:
            if (path := tuple(map(tuple, hypothesis.steps))) not in self._paths:
                self._paths.add(path)
                self.candidates.append(Candidate(self, hypothesis))
        self.candidates.sort(key=lambda candidate: -candidate.score)

    def sound(self) -> Iterator[Candidate]:
        """The different texts that pass the checks, each checked only once it is asked for."""
        return _different(candidate for candidate in self.candidates if not candidate.faults)

    def best(self, count: int, margin: float) -> list[Candidate]:
        """The first sound texts within the margin, or else those with the fewest faults."""
        chosen = list(islice(self.sound(), count))
        if not chosen:
            fewest = min(len(candidate.faults) for candidate in self.candidates)
            least_bad = (c for c in self.candidates if len(c.faults) == fewest)
            chosen = list(islice(_different(least_bad), count))
        return [candidate for candidate in chosen if candidate.score >= chosen[0].score - margin]

    def confidence(self, chosen: Candidate) -> float:
        """The share of the probability that the text's words have, less a doubt for each step."""
        top = self.candidates[0].score
        shares = [(c.wording, math.exp(c.score - top)) for c in self.candidates]
        own = sum(share for words, share in shares if words == chosen.wording)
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


def _different(candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    texts = set()
    for candidate in candidates:
        if candidate.text not in texts:
            texts.add(candidate.text)
            yield candidate
