"""A trained realizer: graphs in, texts out."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import TypeVar

import torch

from sem2text.chunks import like_sized
from sem2text.devices import CPU
from sem2text.generation import Generation, Generator, SearchSettings, scored_texts
from sem2text.model_folder import load_weights, loading
from sem2text.mrs.graph import Graph
from sem2text.realizer.batches import collate
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.network import Network
from sem2text.realizer.rendering import render
from sem2text.realizer.search import Hypothesis, search
from sem2text.realizer.settings import Architecture, Preparation, Search
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import CONTENT, Vocabulary

# Bounds on a batch. Memory follows the pairs of nodes.
_MAX_GRAPHS = 256
_MAX_PAIRS = 200_000

_THREAD_COUNT = Lock()  # torch has one setting for the whole process

_Preparation = TypeVar("_Preparation")


class Realizer(Generator):
    """The realizer for MRS, DMRS and EDS. The one for DRSs makes other sources for `realize`."""

    tracks_nodes = True

    def __init__(
        self, network: Network, vocabulary: Vocabulary, preparation: Preparation | None = None
    ) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self.preparation = preparation or Preparation()

    def generate(
        self, graphs: Sequence[Graph], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        sources = [to_source(self.preparation.visible(graph)) for graph in graphs]
        return self.realize(sources, Search(**search), nbest)

    def realize(
        self, sources: Sequence[Source], settings: Search, nbest: int = 1
    ) -> list[Generation]:
        if nbest > 1:
            # Several paths can spell one text, so the search is asked for more than is wanted.
            settings = replace(settings, beam=max(settings.beam, 2 * nbest), margin=torch.inf)
        wanted = settings.beam if nbest > 1 else 1
        device = self.network.device

        def realize_group(group: list[int]) -> list[Generation]:
            batch = collate([self.vocabulary.encode(sources[i]) for i in group]).to(device)
            found = zip(group, search(self.network, batch, settings, wanted), strict=True)
            return [self._describe(sources[i], hypotheses, nbest) for i, hypotheses in found]

        sizes = [len(source.nodes) for source in sources]

        def is_full(group: list[int], size: int) -> bool:
            return (
                len(group) * settings.beam >= 5 * _MAX_GRAPHS
                or len(group) * size**2 > _MAX_PAIRS
                or size > 1.5 * sizes[group[0]] + 8
            )

        groups = list(like_sized(sizes, is_full))[::-1]
        results: dict[int, Generation] = {}
        found = _in_two_threads(realize_group, groups, device)
        for group, generations in zip(groups, found, strict=True):
            results.update(zip(group, generations, strict=True))
        return [results[i] for i in range(len(sources))]

    def _describe(self, source: Source, found: list[Hypothesis], nbest: int) -> Generation:
        vocabulary, nodes = self.vocabulary, source.nodes
        paths = [[vocabulary.decode_step(*step) for step in steps] for _, steps in found]
        renderings = [render(nodes, steps, vocabulary.articles) for steps in paths]
        texts = ((text, each.score) for (text, _), each in zip(renderings, found, strict=True))
        alternatives = scored_texts(texts, nbest)
        said = Counter(step.node for step in paths[0])
        content = [i for i in range(1, len(nodes)) if vocabulary.duty(nodes[i]) == CONTENT]
        return Generation(
            *alternatives[0],
            tuple(renderings[0][1]),
            missing=tuple(nodes[i].id for i in content if not said[i]),
            repeated=tuple(nodes[i].id for i in content if said[i] > 1),
            unknown=tuple(sorted({node.predicate for node in nodes if not vocabulary.knows(node)})),
            nbest=alternatives,
        )


def load(folder: Path, device: str | torch.device = "cpu") -> Realizer:
    return Realizer(*load_parts(folder, device, Preparation))


def load_parts(
    folder: Path, device: str | torch.device, preparation_class: type[_Preparation]
) -> tuple[Network, Vocabulary, _Preparation]:
    """The network, the vocabulary and the settings of the preparation, for either formalism."""
    with loading(folder) as (description, stored):
        vocabulary = Vocabulary.from_json(stored)
        preparation = preparation_class(**description["preparation"])
        network = load_weights(folder, Network(Architecture(**description["model"]), vocabulary))
    return network.to(device), vocabulary, preparation


def _in_two_threads(
    work: Callable[[list[int]], list[Generation]], groups: list[list[int]], device: torch.device
) -> list[list[Generation]]:
    """Do the work for each group, with half of the cores for each of two groups at a time.

    Most steps of a search are too small to split, and more Python threads than two would only
    wait for each other.
    """
    with _THREAD_COUNT:
        threads = torch.get_num_threads()
        if threads < 2 or len(groups) < 2 or device != CPU:
            return list(map(work, groups))
        torch.set_num_threads(threads // 2)  # new threads start with this
        try:
            with ThreadPoolExecutor(2) as pool:
                return list(pool.map(work, groups))
        finally:
            torch.set_num_threads(threads)
