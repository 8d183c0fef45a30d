"""A trained BiLSTM generator: graphs in, texts out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.hajdik.anonymize import anonymize, guess_forms, restore
from sem2text.baselines.hajdik.network import Network, load_generator
from sem2text.baselines.hajdik.settings import Preparation, Search
from sem2text.baselines.hajdik.source import (
    Source,
    graph_with_spans,
    stored_positions,
    to_source,
    to_tokens,
)
from sem2text.baselines.hajdik.vocabulary import Strings, Vocabulary, words_of
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.search import CUT_SHORT, Hypothesis, like_sized, search
from sem2text.devices import choose_device
from sem2text.generation import Alternative, Generation
from sem2text.io import StrPath
from sem2text.mrs.graph import Graph
from sem2text.scoring.metrics import score_texts
from sem2text.scoring.rows import Subset, has_failed, read_items, write_subsets
from sem2text.training.dev_texts import text_scorer
from sem2text.training.output_tables import Example, graph_in_view, write_outputs

# A text has about one piece for three tokens. This bound only stops a decoder that loops.
_SPARE_PIECES, _TOKENS_PER_PIECE = 15, 2


class Generator:
    def __init__(self, network: Network, vocabulary: Vocabulary, preparation: Preparation) -> None:
        self.network, self.vocabulary, self.preparation = network, vocabulary, preparation
        self._frequent = frozenset(vocabulary.frequent_unknowns)

    def source(self, graph: Graph, stored: Sequence[int] | None = None) -> Source:
        return to_source(graph, self.preparation, self._frequent, stored)

    def generate_graphs(self, graphs: Sequence[Graph], beam: int, nbest: int) -> list[Generation]:
        return self.generate(list(map(self.source, graphs)), Search(beam=beam), nbest)

    def generate(
        self, sources: Sequence[Source], settings: Search, nbest: int = 1
    ) -> list[Generation]:
        settings = replace(settings, beam=max(settings.beam, nbest))
        results: dict[int, Generation] = {}
        for group in like_sized([len(source.words) for source in sources], settings.beam):
            strings = [Strings.of(sources[i]) for i in group]
            items = [self.vocabulary.encode(item).encoded(words_of(item)) for item in strings]
            limits = [_SPARE_PIECES + item.tree_size // _TOKENS_PER_PIECE for item in items]
            found = search(self.network, collate(items, self.network.device), limits, settings)
            for i, item, hypotheses in zip(group, items, found, strict=True):
                results[i] = self._describe(sources[i], item.words, hypotheses, nbest)
        return [results[i] for i in range(len(sources))]

    def _describe(
        self, source: Source, words: list[str], found: list[Hypothesis], nbest: int
    ) -> Generation:
        vocabulary, placeholders = self.vocabulary, source.line.placeholders
        scores: dict[str, float] = {}
        for score, ids, _ in found:
            tokens = to_tokens(vocabulary.decode(ids, words), placeholders)
            text = restore(tokens, guess_forms(tokens, placeholders, vocabulary.forms))
            scores.setdefault(text, round(score, 3))
            if len(scores) == nbest:
                break
        alternatives = tuple(Alternative(*scored) for scored in scores.items())
        unknown = {
            token.node.predicate
            for token in source.line.tokens
            if token.node and token.label not in placeholders and not vocabulary.knows(token.label)
        }
        return Generation(
            *alternatives[0],
            unknown=tuple(sorted(unknown)),
            warnings=(CUT_SHORT,) if found[0].is_cut else (),
            nbest=alternatives,
        )


# A BiLSTM generator's outputs for a whole split.


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """The view `stored` is the MRS with its predications in the order that the corpus has."""
    torch.set_num_threads(threads)
    generator = load_generator(Path(model), choose_device(device))

    def source(row: Example) -> Source:
        if view == "stored":
            return generator.source(graph_in_view(row, "mrs"), stored_positions(row))
        return generator.source(graph_in_view(row, view))

    def generate(rows: list[Example]) -> list[Generation]:
        return generator.generate(list(map(source, rows)), Search(**search))

    write_outputs(examples, output, generate, tracks_nodes=False)


# The dev score that says when training has levelled off, and which weights to keep.


def dev_scorer(dev: StrPath, generator: Generator) -> Callable[[], dict[str, float]]:
    """Greedy, for speed, and in the order that the generator is trained on."""
    is_stored = generator.preparation.order == "stored"
    return text_scorer(
        dev,
        ["graph", "stored"],
        lambda row: generator.source(
            Graph.from_json(row["graph"]), stored_positions(row) if is_stored else None
        ),
        lambda sources: generator.generate(sources, Search(beam=1)),
    )


# What a generator would score if it wrote each anonymized reference without a fault.


def score_ceilings(
    model: StrPath, examples: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Restore the placeholders from the reference's own words, and from the graph alone."""
    generator = load_generator(Path(model))
    split_hyphens, usual = generator.preparation.split_words, generator.vocabulary.forms
    items = read_items(examples, ["text", "graph", "stored"])
    own, guessed = [""] * len(items), [""] * len(items)
    for i, item in enumerate(items):
        if not has_failed(item):
            line = generator.source(graph_with_spans(item)).line
            tokens, forms = anonymize(item["text"], line, split_hyphens=split_hyphens)
            own[i] = restore(tokens, forms)
            guessed[i] = restore(tokens, guess_forms(tokens, line.placeholders, usual))
    references, failed = [item["text"] for item in items], sum(map(has_failed, items))
    subsets = [
        Subset(name, len(items), failed, score_texts(texts, references))
        for name, texts in (("own forms", own), ("graph only", guessed))
    ]
    write_subsets(subsets, model, output, labels)
