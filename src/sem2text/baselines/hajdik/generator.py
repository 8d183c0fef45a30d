"""A trained BiLSTM generator: graphs in, texts out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from sem2text.baselines.hajdik.anonymize import anonymize, guess_forms, restore
from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.settings import Architecture, Preparation, Search
from sem2text.baselines.hajdik.source import Source, graph_with_spans, to_source, to_tokens
from sem2text.baselines.hajdik.vocabulary import Strings, Vocabulary, words_of
from sem2text.baselines.seq2seq.search import CUT_SHORT, Hypothesis, search_items
from sem2text.generation import Generation, Generator, SearchSettings, scored_texts
from sem2text.io import StrPath
from sem2text.model_folder import load_weights, loading
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import StoredGraph
from sem2text.scoring.metrics import score_texts
from sem2text.scoring.tables import Subset, has_failed, read_items, write_subsets

_TOKENS_PER_PIECE = 2  # for the limit on length; a text has about one piece for three tokens


class BilstmGenerator(Generator):
    def __init__(self, network: Network, vocabulary: Vocabulary, preparation: Preparation) -> None:
        self.network, self.vocabulary, self.preparation = network, vocabulary, preparation
        self._frequent = frozenset(vocabulary.frequent_unknowns)

    def source(self, graph: Graph | StoredGraph) -> Source:
        return to_source(graph, self.preparation, self._frequent)

    def generate(
        self, graphs: Sequence[Graph | StoredGraph], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        sources, settings = list(map(self.source, graphs)), Search(**search)
        settings = replace(settings, beam=max(settings.beam, nbest))
        items = [self.vocabulary.encode(s).encoded(words_of(s)) for s in map(Strings.of, sources)]
        found = search_items(self.network, items, _TOKENS_PER_PIECE, settings)
        return [
            self._describe(source, item.words, hypotheses, nbest)
            for source, item, hypotheses in zip(sources, items, found, strict=True)
        ]

    def _describe(
        self, source: Source, words: list[str], found: list[Hypothesis], nbest: int
    ) -> Generation:
        vocabulary, placeholders = self.vocabulary, source.line.placeholders

        def text_of(ids: list[int]) -> str:
            tokens = to_tokens(vocabulary.decode(ids, words), placeholders)
            return restore(tokens, guess_forms(tokens, placeholders, vocabulary.forms))

        alternatives = scored_texts(((text_of(ids), score) for score, ids, _ in found), nbest)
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


def load(folder: Path, device: str | torch.device = "cpu") -> BilstmGenerator:
    with loading(folder) as (description, stored):
        preparation, vocabulary = Preparation(**description["preparation"]), Vocabulary(**stored)
        network = load_weights(folder, Network(Architecture(**description["model"]), vocabulary))
    return BilstmGenerator(network.to(device), vocabulary, preparation)


def score_round_trip(
    model: StrPath, examples: StrPath, output: StrPath, labels: Mapping[str, str]
) -> None:
    """Score the anonymized references, restored from their own words and from the graph alone."""
    generator = load(Path(model))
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
