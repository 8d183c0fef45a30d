"""A trained network of either formalism at work: sources in, ranked texts out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from sem2text.chunks import like_sized
from sem2text.generation import Alternative, Generation
from sem2text.io import read_json
from sem2text.lang.lexicon import Lexicon, standard_lexicon
from sem2text.model_folder import VOCABULARY, opening, read_arrays, read_description
from sem2text.realizer.batches import collate
from sem2text.realizer.numpy_runtime import NumpyRuntime
from sem2text.realizer.ranking import SHORT_GRAPH, Check, Ranking
from sem2text.realizer.runtime import Runtime
from sem2text.realizer.search import Hypothesis, search
from sem2text.realizer.settings import Architecture, Search
from sem2text.realizer.source import LEXICAL, Source
from sem2text.realizer.vocabulary import Vocabulary

# Bounds on a batch. Memory follows the pairs of nodes.
_MAX_GRAPHS = 160
_MAX_PAIRS = 80_000

_WIDE_BEAM, _WIDE_MARGIN = 12, 9.0

# In nats below the best text. A requested paraphrase may lie further than one that only turns up.
_ALTERNATIVE_MARGIN, _VARIATION_MARGIN = 2.0, 7.0
_VARIATION_COST = 1.0  # scores of different graphs do not compare, and the given one's comes first

_Preparation = TypeVar("_Preparation")


class Request(NamedTuple):
    """What to search for."""

    source: Source
    check: Check | None = None
    waits: Mapping[int, int] = {}  # by position in the source: the node to say before this one

    def in_order(self, first: int, later: int) -> "Request":
        """The request for a text that says one node before the phrase of another."""
        phrase = range(later, later + self.source.sizes[later])
        return self._replace(waits=dict.fromkeys([later] if first in phrase else phrase, first))


class Speaker:
    def __init__(self, runtime: Runtime, vocabulary: Vocabulary, *, is_english: bool) -> None:
        self.runtime, self.vocabulary = runtime, vocabulary
        self.lexicon: Lexicon | None = None
        if is_english:
            irregular = vocabulary.irregular
            self.lexicon = Lexicon(irregular) if irregular else standard_lexicon()

    def realize(
        self, requests: Sequence[Request], settings: Search, count: int = 1
    ) -> list[list[Generation]]:
        """Each source's best texts within the margin. They pass its checks, unless none does."""
        # A narrow margin must not hide the rivals that the confidence is measured against.
        margin = settings.margin if count == 1 else max(settings.margin, Search.margin)
        wide = replace(settings, beam=max(settings.beam, count), margin=margin)
        rankings = self.rank(requests, wide)
        return [list(map(r.describe, r.best(count, settings.margin))) for r in rankings]

    def rank(self, requests: Sequence[Request], settings: Search) -> list[Ranking]:
        """Search. Where no text passes the checks, do so more widely, and then with new words."""
        rankings = [Ranking(r.source, self.vocabulary, self.lexicon, r.check) for r in requests]

        def still_failing(asked: Mapping[int, Request], each: Search) -> list[int]:
            for i, hypotheses in zip(asked, self._search(list(asked.values()), each), strict=True):
                rankings[i].add(hypotheses)
            return [i for i in asked if not any(rankings[i].sound())]

        failing = still_failing(dict(enumerate(requests)), settings)
        if settings.beam > 1:  # which is asked for to be quick
            wide = replace(
                settings,
                beam=max(settings.beam, _WIDE_BEAM),
                margin=max(settings.margin, _WIDE_MARGIN),
            )
            failing = still_failing({i: requests[i] for i in failing}, wide)
            # A larger graph would be said too badly without its words.
            short = [i for i in failing if len(requests[i].source.nodes) <= SHORT_GRAPH]
            still_failing({i: _unnamed(requests[i]) for i in short}, settings)
        return rankings

    def paraphrases(
        self, rankings: Sequence[Ranking], variations: Sequence[list[Request]], settings: Search
    ) -> list[list[Alternative]]:
        """For each source, the plain texts of its own search and of its variations, best first."""
        bests = [ranking.choice() for ranking in rankings]
        found = [
            [(c.score, c.text) for c in ranking.plain(best.score - _ALTERNATIVE_MARGIN)]
            for ranking, best in zip(rankings, bests, strict=True)
        ]
        asked = [(i, request) for i, own in enumerate(variations) for request in own]
        varied = self.rank([request for _, request in asked], settings)
        for (i, _), ranking in zip(asked, varied, strict=True):
            for candidate in ranking.plain(bests[i].score - _VARIATION_MARGIN)[:1]:
                score = min(candidate.score, bests[i].score - _VARIATION_COST)
                found[i].append((score, candidate.text))
        # Where a graph leaves its force open, a question is still no paraphrase of a statement.
        return [
            [
                Alternative(text, round(min(score, best.score), 3))
                for score, text in sorted(own, reverse=True)
                if ("?" in text) == ("?" in best.text)
            ]
            for own, best in zip(found, bests, strict=True)
        ]

    def _search(self, requests: Sequence[Request], settings: Search) -> list[list[Hypothesis]]:
        def search_group(group: list[Request]) -> list[list[Hypothesis]]:
            batch = collate([self.vocabulary.encode(request.source) for request in group])
            waits = None
            if any(request.waits for request in group):
                waits = np.zeros_like(batch.duties)
                for row, request in zip(waits, group, strict=True):
                    row[list(request.waits)] = list(request.waits.values())
            return search(self.runtime, self.vocabulary, batch, settings, settings.beam, waits)

        sizes = [len(request.source.nodes) for request in requests]

        def is_full(group: list[int], size: int) -> bool:
            return (
                len(group) * settings.beam >= 5 * _MAX_GRAPHS
                or len(group) * size**2 > _MAX_PAIRS
                or size > 1.5 * sizes[group[0]] + 8
            )

        results: dict[int, list[Hypothesis]] = {}
        for group in like_sized(sizes, is_full):
            results.update(zip(group, search_group([requests[i] for i in group]), strict=True))
        return [results[i] for i in range(len(requests))]


def _unnamed(request: Request) -> Request:
    """The request as if its words were new. A word's habits can outweigh its graph."""
    nodes = [
        node._replace(features=[f for f in node.features if not f.startswith(LEXICAL)])
        for node in request.source.nodes
    ]
    return request._replace(source=request.source._replace(nodes=nodes))


def load_parts(
    folder: Path, device: object, preparation_class: type[_Preparation]
) -> tuple[Runtime, Vocabulary, _Preparation]:
    """The network, the vocabulary and the settings of the preparation, for either formalism.

    On the CPU the network runs in NumPy. Any other device is torch's, or its name.
    """
    description = read_description(folder)
    with opening(folder):
        vocabulary = Vocabulary.from_json(read_json(folder / VOCABULARY))
        preparation = preparation_class(**description["preparation"])
        sizes = Architecture(**description["model"])
        if str(device) == "cpu":
            return NumpyRuntime(sizes, vocabulary, read_arrays(folder)), vocabulary, preparation
    from sem2text.realizer.torch_runtime import load_runtime

    return load_runtime(folder, str(device)), vocabulary, preparation
