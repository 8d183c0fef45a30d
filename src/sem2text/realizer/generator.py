"""A trained realizer for MRS, DMRS and EDS: graphs in, checked texts and paraphrases out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sem2text.generation import (
    Generation,
    Generator,
    SearchSettings,
    with_alternatives,
)
from sem2text.lang.lexicon import Lexicon
from sem2text.mrs.completion import completed, is_added
from sem2text.mrs.graph import Graph
from sem2text.realizer.checks import Checker
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.numpy_runtime import NumpyRuntime
from sem2text.realizer.paraphrases import Variation, variations
from sem2text.realizer.runtime import Runtime
from sem2text.realizer.settings import Preparation, Search
from sem2text.realizer.source import Source
from sem2text.realizer.speaker import Request, Speaker, load_parts
from sem2text.realizer.step_check import StepCheck
from sem2text.realizer.unsayable import Unsayable
from sem2text.realizer.vocabulary import Vocabulary


class Realizer(Generator):
    tracks_nodes = True

    def __init__(
        self, runtime: Runtime, vocabulary: Vocabulary, preparation: Preparation | None = None
    ) -> None:
        self.vocabulary = vocabulary
        self.preparation = preparation or Preparation()
        self._speaker = Speaker(runtime, vocabulary, is_english=self.preparation.is_english)
        self.is_single_core = isinstance(runtime, NumpyRuntime)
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
        varied = [variations(graph) if self.preparation.is_english else [] for graph in graphs]
        asked = [[self._request(variation, settings) for variation in own] for own in varied]
        found = self._speaker.paraphrases(rankings, asked, settings)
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
            step_check(variation.graph, source, lexicon) if lexicon and settings.checks else None
        )
        if not variation.first:
            return Request(source, check)
        position = {node.id: i for i, node in enumerate(source.nodes)}
        first, later = position[variation.first], position[variation.later]
        return Request(source, check).in_order(first, later)

    def _for_users(self, graph: Graph, result: Generation) -> Generation:
        """Add the input's warnings, and hide the nodes that the input did not have."""
        return replace(
            result,
            alignment=tuple(span for span in result.alignment if not is_added(span.node)),
            warnings=(*self._unsayable(graph), *result.warnings),
        )


def step_check(graph: Graph, source: Source, lexicon: Lexicon) -> StepCheck:
    positions = {node.id: i for i, node in enumerate(graph.nodes)}
    numbers = [None, *(positions.get(node.id) for node in source.nodes[1:])]
    return StepCheck(Checker(graph, lexicon), source, lexicon, numbers)


def load(folder: Path, device: object = "cpu") -> Realizer:
    return Realizer(*load_parts(folder, device, Preparation))
