"""A trained encoder-decoder: DRSs or their trees in, texts out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import torch

from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.ordering.nodes import Orderer
from sem2text.baselines.liu.ordering.orderer import load_orderer
from sem2text.baselines.liu.source import WORD_MARK, Source, to_source
from sem2text.baselines.liu.vocabulary import Vocabulary, to_tokens, words_of
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.search import CUT_SHORT, beam_search, search_batches
from sem2text.baselines.seq2seq.settings import Architecture, Preparation, Search
from sem2text.devices import start_job
from sem2text.drs.arranging import canonical_orders, renumber, reorder
from sem2text.drs.structure import DRS
from sem2text.drs.tables import Row
from sem2text.drs.tree import count_nodes, to_relative, to_tree
from sem2text.formalisms import DRSS
from sem2text.generation import Generation, Generator, SearchSettings, scored_texts
from sem2text.io import StrPath
from sem2text.lang.tokens import detokenize
from sem2text.model_folder import (
    ORDERING_FOLDER,
    load_weights,
    loading,
)
from sem2text.training.evaluation import write_outputs

# A text has about one word for seven nodes. This bound only stops a decoder that loops.
_SPARE_PIECES, _NODES_PER_PIECE = 15, 3


class Written(NamedTuple):
    tokens: list[str]
    score: float
    is_cut: bool


@dataclass
class Seq2SeqGenerator(Generator):
    network: Network
    vocabulary: Vocabulary
    preparation: Preparation
    orderer: Orderer | None = None

    def generate(
        self, graphs: Sequence[DRS], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        """Order the conditions, rename the variables, and write the texts."""
        orders = self.orderer.orders(graphs) if self.orderer else map(canonical_orders, graphs)
        trees = [to_tree(renumber(drs)) for drs in map(reorder, graphs, orders)]
        if self.preparation.variables == "relative":
            trees = list(map(to_relative, trees))
        sources, settings = self.sources(trees), Search(**search)
        found = self.write(sources, replace(settings, beam=max(settings.beam, nbest)))
        return [self._describe(*item, nbest) for item in zip(sources, found, strict=True)]

    def sources(self, trees: Sequence[Sequence[str]]) -> list[Source]:
        return [to_source(tree, self.network.sizes.encoder) for tree in trees]

    def write(self, sources: Sequence[Source], settings: Search) -> list[list[Written]]:
        """Each source's texts, best first."""
        vocabulary = self.vocabulary
        results: list[list[Written]] = [[] for _ in sources]
        for group in search_batches([len(source.labels) for source in sources], settings.beam):
            items = [vocabulary.encode(sources[i]) for i in group]
            limits = [_SPARE_PIECES + item.tree_size // _NODES_PER_PIECE for item in items]
            found = beam_search(self.network, collate(items, self.network.device), limits, settings)
            for i, item, hypotheses in zip(group, items, found, strict=True):
                for score, ids, is_cut in hypotheses:
                    pieces = vocabulary.decode(ids, item.words)
                    tokens = to_tokens(pieces, sources[i].names, vocabulary.cased)
                    results[i].append(Written(tokens, score, is_cut))
        return results

    def best_tokens(self, rows: list[Row], settings: Search) -> list[list[str]]:
        """The best text for each row of a table of trees. A row without a tree gets none."""
        found = iter(self.write(self.sources([r["tree"] for r in rows if r["tree"]]), settings))
        return [next(found)[0].tokens if row["tree"] else [] for row in rows]

    def _describe(self, source: Source, found: list[Written], nbest: int) -> Generation:
        alternatives = scored_texts(((detokenize(w.tokens), w.score) for w in found), nbest)
        heads = self.vocabulary.unknown_heads(source)
        words = [w for w in words_of(source) if WORD_MARK + w not in self.vocabulary.label_ids]
        warnings = [CUT_SHORT] if found[0].is_cut else []
        if heads:
            warnings.append(f"the model does not know {', '.join(heads)}, so meaning may be lost")
        return Generation(
            *alternatives[0],
            unknown=(*heads, *sorted(words)),
            warnings=tuple(warnings),
            nbest=alternatives,
        )


def load(folder: Path, device: str | torch.device = "cpu") -> Seq2SeqGenerator:
    with loading(folder) as (description, stored):
        sizes, vocabulary = Architecture(**description["model"]), Vocabulary(**stored)
        preparation = Preparation(**description["preparation"])
        network = load_weights(folder, Network(sizes, vocabulary))
    needs_order = sizes.encoder != "Graph" and (folder / ORDERING_FOLDER).is_dir()
    orderer = load_orderer(folder / ORDERING_FOLDER, device) if needs_order else None
    return Seq2SeqGenerator(network.to(device), vocabulary, preparation, orderer)


def generate_split(
    model: StrPath,
    trees: StrPath,
    output: StrPath,
    search: SearchSettings,
    threads: int,
    device: str = "cpu",
) -> None:
    """Write the outputs for a table of trees, which earlier stages have put in order."""
    generator = load(Path(model), start_job(threads, device))

    def convert(rows: list[Row]) -> list[Row]:
        return [
            {
                "text": detokenize(tokens),
                "error": row["error"],
                "reference_tokens": row["tokens"],
                "tokens": tokens,
                "nodes": count_nodes(row["tree"] or []),
            }
            for row, tokens in zip(rows, generator.best_tokens(rows, Search(**search)), strict=True)
        ]

    write_outputs(trees, output, convert, DRSS.batch_rows)
