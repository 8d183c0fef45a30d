"""A trained realizer: graphs in, texts out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from threading import Lock
from typing import Any

import torch

from sem2text.devices import CPU, choose_device
from sem2text.generation import Alternative, Generation
from sem2text.io import StrPath, read_json
from sem2text.model_folder import (
    VOCABULARY,
    load_weights,
    opening,
    read_description,
    save_network,
)
from sem2text.mrs.graph import Graph
from sem2text.realizer.batches import collate
from sem2text.realizer.forms import render
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.network import Network
from sem2text.realizer.search import Hypothesis, search
from sem2text.realizer.settings import Architecture, Preparation, Search
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import CONTENT, Vocabulary
from sem2text.training.output_tables import Example, graph_in_view, write_outputs

# Bounds on a batch. Memory follows the pairs of nodes.
_MAX_GRAPHS = 256
_MAX_PAIRS = 200_000

_THREAD_COUNT = Lock()  # torch has one setting for the whole process


class Realizer:
    def __init__(
        self, network: Network, vocabulary: Vocabulary, preparation: Preparation | None = None
    ) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self.preparation = preparation or Preparation()

    def source_of(self, graph: Graph) -> Source:
        """Without the attributes that training left out."""
        return to_source(self.preparation.visible(graph))

    def realize_graphs(
        self, graphs: Iterable[Graph], settings: Search, nbest: int = 1
    ) -> list[Generation]:
        return self.realize(list(map(self.source_of, graphs)), settings, nbest)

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

        groups = list(_like_sized([len(source.nodes) for source in sources], settings.beam))[::-1]
        results: dict[int, Generation] = {}
        found = _in_two_threads(realize_group, groups, device)
        for group, generations in zip(groups, found, strict=True):
            results.update(zip(group, generations, strict=True))
        return [results[i] for i in range(len(sources))]

    def _describe(self, source: Source, found: list[Hypothesis], nbest: int) -> Generation:
        vocabulary, nodes = self.vocabulary, source.nodes
        paths = [[vocabulary.decode_step(*step) for step in steps] for _, steps in found]
        renderings = [render(nodes, steps, vocabulary.articles) for steps in paths]
        scores: dict[str, float] = {}
        for (text, _), hypothesis in zip(renderings, found, strict=True):
            scores.setdefault(text, round(hypothesis.score, 3))
        text, spans = renderings[0]
        said = Counter(step.node for step in paths[0])
        content = [i for i in range(1, len(nodes)) if vocabulary.duty(nodes[i]) == CONTENT]
        return Generation(
            text,
            scores[text],
            tuple(spans),
            missing=tuple(nodes[i].id for i in content if not said[i]),
            repeated=tuple(nodes[i].id for i in content if said[i] > 1),
            unknown=tuple(sorted({node.predicate for node in nodes if not vocabulary.knows(node)})),
            nbest=tuple(Alternative(*scored) for scored in scores.items())[:nbest],
        )


def _like_sized(sizes: list[int], beam: int) -> Iterator[list[int]]:
    group: list[int] = []
    for i in sorted(range(len(sizes)), key=sizes.__getitem__):
        is_full = len(group) * beam >= 5 * _MAX_GRAPHS or len(group) * sizes[i] ** 2 > _MAX_PAIRS
        if group and (is_full or sizes[i] > 1.5 * sizes[group[0]] + 8):
            yield group
            group = []
        group.append(i)
    if group:
        yield group


def _in_two_threads(
    work: Callable[[list[int]], list[Generation]], groups: list[list[int]], device: torch.device
) -> list[list[Generation]]:
    """Most steps of a search are too small to split, so each half of the cores takes a batch.

    More Python threads than two would only wait for each other.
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


# A realizer's model folder: safetensors and JSON, so that loading runs no code.


def save_model(
    folder: Path,
    network: Network,
    vocabulary: Vocabulary,
    sizes: Architecture,
    preparation: dict[str, Any],
    representation: str = "mrs",
) -> None:
    save_network(
        folder,
        network,
        vocabulary.to_json(),
        generator="realizer",
        input=representation,
        model=asdict(sizes),
        preparation=preparation,
    )


def load_model(folder: Path) -> tuple[Network, Vocabulary]:
    with opening(folder):
        description = read_description(folder)
        vocabulary = Vocabulary.from_json(read_json(folder / VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = Network(Architecture(**description["model"]), vocabulary)
        return load_weights(folder, network), vocabulary


def load_realizer(folder: StrPath, device: str | torch.device = "cpu") -> Realizer:
    folder = Path(folder)
    network, vocabulary = load_model(folder)
    with opening(folder):
        preparation = Preparation(**read_description(folder)["preparation"])
    return Realizer(network.to(device), vocabulary, preparation)


# A realizer's outputs for a whole split.


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every example. One without a graph gets empty text."""
    torch.set_num_threads(threads)
    realizer = load_realizer(Path(model), choose_device(device))

    def generate(rows: list[Example]) -> list[Generation]:
        return realizer.realize_graphs((graph_in_view(row, view) for row in rows), Search(**search))

    write_outputs(examples, output, generate)
