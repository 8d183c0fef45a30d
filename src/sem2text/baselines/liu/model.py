"""A trained encoder-decoder: DRSs or their trees in, texts out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.pieces import to_tokens
from sem2text.baselines.liu.source import WORD_MARK, Source, to_source
from sem2text.baselines.liu.vocabulary import Vocabulary, words_of
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.search import CUT_SHORT, like_sized, search
from sem2text.baselines.seq2seq.settings import Preparation, Search
from sem2text.drs.arranging import renumber
from sem2text.drs.relative import to_relative
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_tree
from sem2text.generation import Alternative, Generation
from sem2text.lang.tokens import detokenize

# A text has about one word for seven nodes. This bound only stops a decoder that loops.
_SPARE_PIECES, _NODES_PER_PIECE = 15, 3


class Written(NamedTuple):
    tokens: list[str]
    score: float
    is_cut: bool


@dataclass
class Generator:
    network: Network
    vocabulary: Vocabulary
    preparation: Preparation
    needs_order: bool = False  # whether its folder holds an ordering model that it should be given

    def generate_drss(
        self, drss: Sequence[DRS], search: Search, nbest: int = 1
    ) -> list[Generation]:
        """The conditions are read in the order that they have."""
        trees = [to_tree(renumber(drs)) for drs in drss]
        if self.preparation.variables == "relative":
            trees = list(map(to_relative, trees))
        sources = self.sources(trees)
        found = self.write(sources, replace(search, beam=max(search.beam, nbest)))
        return [self._describe(*item, nbest) for item in zip(sources, found, strict=True)]

    def sources(self, trees: Sequence[Sequence[str]]) -> list[Source]:
        return [to_source(tree, self.network.sizes.encoder) for tree in trees]

    def write(self, sources: Sequence[Source], settings: Search) -> list[list[Written]]:
        """Each source's texts, best first."""
        vocabulary = self.vocabulary
        results: list[list[Written]] = [[] for _ in sources]
        for group in like_sized([len(source.labels) for source in sources], settings.beam):
            items = [vocabulary.encode(sources[i]) for i in group]
            limits = [_SPARE_PIECES + item.tree_size // _NODES_PER_PIECE for item in items]
            found = search(self.network, collate(items, self.network.device), limits, settings)
            for i, item, hypotheses in zip(group, items, found, strict=True):
                for score, ids, is_cut in hypotheses:
                    pieces = vocabulary.decode(ids, item.words)
                    tokens = to_tokens(pieces, sources[i].names, vocabulary.cased)
                    results[i].append(Written(tokens, score, is_cut))
        return results

    def _describe(self, source: Source, found: list[Written], nbest: int) -> Generation:
        scores: dict[str, float] = {}
        for tokens, score, _ in found:
            scores.setdefault(detokenize(tokens), round(score, 3))
        alternatives = tuple(Alternative(*scored) for scored in scores.items())
        heads = self.vocabulary.unknown_heads(source)
        words = [w for w in words_of(source) if WORD_MARK + w not in self.vocabulary.label_ids]
        warnings = [CUT_SHORT] if found[0].is_cut else []
        if heads:
            warnings.append(f"the model does not know {', '.join(heads)}, so meaning may be lost")
        return Generation(
            *alternatives[0],
            unknown=(*heads, *sorted(words)),
            warnings=tuple(warnings),
            nbest=alternatives[:nbest],
        )
