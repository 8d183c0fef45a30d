"""A trained realizer for MRS, DMRS and EDS: graphs in, checked texts and paraphrases out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import torch

from sem2text.generation import (
    Alternative,
    Generation,
    Generator,
    SearchSettings,
    with_alternatives,
)
from sem2text.mrs.completion import completed, is_added
from sem2text.mrs.graph import Graph
from sem2text.realizer.mrs_check import GraphCheck
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.network import Network
from sem2text.realizer.paraphrases import Variation, variations
from sem2text.realizer.ranking import Candidate, Ranking
from sem2text.realizer.settings import Preparation, Search
from sem2text.realizer.speaker import Request, Speaker, load_parts
from sem2text.realizer.unsayable import Unsayable
from sem2text.realizer.vocabulary import Vocabulary

# In nats below the best text. A requested paraphrase may lie further than one that only turns up.
_ALTERNATIVE_MARGIN, _VARIATION_MARGIN = 2.0, 7.0
_VARIATION_COST = 1.0  # scores of different graphs do not compare, and the given one's comes first


class Realizer(Generator):
    tracks_nodes = True

    def __init__(
        self, network: Network, vocabulary: Vocabulary, preparation: Preparation | None = None
    ) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self.preparation = preparation or Preparation()
        self._speaker = Speaker(network, vocabulary, is_english=self.preparation.is_english)
        self._unsayable = Unsayable(vocabulary)

    def generate(
        self, graphs: Sequence[Graph], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        settings = Search(**search)
        graphs = [self._as_seen(graph, settings) for graph in graphs]
        requests = [self._request(Variation(graph), settings) for graph in graphs]
        rankings = self._speaker.rank(requests, settings)
        results = [
            self._for_users(graph, ranking.describe(ranking.choice()))
            for graph, ranking in zip(graphs, rankings, strict=True)
        ]
        if nbest == 1:
            return results
        found = self._paraphrases(graphs, rankings, settings)
        return [with_alternatives(*pair, nbest) for pair in zip(results, found, strict=True)]

    def candidates(
        self, graphs: Sequence[Graph], search: SearchSettings, count: int
    ) -> list[list[Generation]]:
        """Each graph's best texts within the margin. They pass the checks, unless none does."""
        settings = Search(**search)
        graphs = [self._as_seen(graph, settings) for graph in graphs]
        requests = [self._request(Variation(graph), settings) for graph in graphs]
        found = zip(graphs, self._speaker.realize(requests, settings, count), strict=True)
        return [[self._for_users(graph, text) for text in texts] for graph, texts in found]

    def _as_seen(self, graph: Graph, settings: Search) -> Graph:
        by_rules = self.preparation.is_english and settings.checks
        return self.preparation.visible(completed(graph) if by_rules else graph)

    def _request(self, variation: Variation, settings: Search) -> Request:
        source, lexicon = to_source(variation.graph), self._speaker.lexicon
        check = (
            GraphCheck(variation.graph, source, lexicon) if lexicon and settings.checks else None
        )
        if not variation.first:
            return Request(source, check)
        position = {node.id: i for i, node in enumerate(source.nodes)}
        first, later = position[variation.first], position[variation.later]
        phrase = range(later, later + source.sizes[later])
        return Request(source, check, dict.fromkeys([later] if first in phrase else phrase, first))

    def _for_users(self, graph: Graph, result: Generation) -> Generation:
        """Add the input's warnings, and hide the nodes that the input did not have."""
        return replace(
            result,
            alignment=tuple(span for span in result.alignment if not is_added(span.node)),
            warnings=(*self._unsayable(graph), *result.warnings),
        )

    def _paraphrases(
        self, graphs: Sequence[Graph], rankings: Sequence[Ranking], settings: Search
    ) -> list[list[Alternative]]:
        """For each graph, the plain texts of its own search and of its variations, best first."""
        bests = [ranking.choice() for ranking in rankings]
        found = [
            [(c.score, c.text) for c in _plain(ranking, best.score - _ALTERNATIVE_MARGIN)]
            for ranking, best in zip(rankings, bests, strict=True)
        ]
        wanted = graphs if self.preparation.is_english else ()
        asked = [
            (i, variation) for i, graph in enumerate(wanted) for variation in variations(graph)
        ]
        varied = self._speaker.rank(
            [self._request(variation, settings) for _, variation in asked], settings
        )
        for (i, _), ranking in zip(asked, varied, strict=True):
            for candidate in _plain(ranking, bests[i].score - _VARIATION_MARGIN)[:1]:
                found[i].append(
                    (min(candidate.score, bests[i].score - _VARIATION_COST), candidate.text)
                )
        # Where a graph leaves its force open, a question is still no paraphrase of a statement.
        return [
            [
                Alternative(text, round(min(score, best.score), 3))
                for score, text in sorted(own, reverse=True)
                if ("?" in text) == ("?" in best.text)
            ]
            for own, best in zip(found, bests, strict=True)
        ]


def _plain(ranking: Ranking, least: float) -> list[Candidate]:
    near = takewhile(lambda candidate: candidate.score >= least, ranking.sound())
    return [c for c in near if not ranking.check or ranking.check.is_plain(c.steps)]


def load(folder: Path, device: str | torch.device = "cpu") -> Realizer:
    return Realizer(*load_parts(folder, device, Preparation))
