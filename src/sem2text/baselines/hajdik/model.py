"""A trained BiLSTM generator: graphs in, texts out."""

from collections.abc import Sequence
from dataclasses import replace

from sem2text.baselines.hajdik.anonymize import guess_forms, restore
from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.pieces import to_tokens
from sem2text.baselines.hajdik.settings import Preparation, Search
from sem2text.baselines.hajdik.source import Source, to_source
from sem2text.baselines.hajdik.vocabulary import Strings, Vocabulary, words_of
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.search import CUT_SHORT, Hypothesis, like_sized, search
from sem2text.generation import Alternative, Generation
from sem2text.mrs.graph import Graph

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
