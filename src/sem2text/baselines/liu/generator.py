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
from sem2text.baselines.seq2seq.search import CUT_SHORT, search_items
from sem2text.baselines.seq2seq.settings import Architecture, Preparation, Search
from sem2text.devices import start_job
from sem2text.drs.arranging import canonical_orders, renumber, reorder
from sem2text.drs.structure import DRS
from sem2text.drs.tree import count_nodes, to_relative, to_tree
from sem2text.formalisms import DRSS
from sem2text.generation import Generation, Generator, SearchSettings, scored_texts
from sem2text.io import StrPath
from sem2text.lang.tokens import detokenize
from sem2text.model_folder import ORDERING_FOLDER, load_weights, loading
from sem2text.parquet import Row
from sem2text.training.evaluation import write_outputs

_NODES_PER_PIECE = 3  # for the limit on length; a text has about one word for seven nodes


class Decoded(NamedTuple):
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
        found = self.decode(sources, replace(settings, beam=max(settings.beam, nbest)))
        return [self._describe(*item, nbest) for item in zip(sources, found, strict=True)]

    def sources(self, trees: Sequence[Sequence[str]]) -> list[Source]:
        return [to_source(tree, self.network.sizes.encoder) for tree in trees]

    def decode(self, sources: Sequence[Source], settings: Search) -> list[list[Decoded]]:
        """Each source's texts, best first."""
        vocabulary = self.vocabulary
        items = list(map(vocabulary.encode, sources))
        found = search_items(self.network, items, _NODES_PER_PIECE, settings)

        def tokens(ids: list[int], i: int) -> list[str]:
            pieces = vocabulary.decode(ids, items[i].words)
            return to_tokens(pieces, sources[i].names, vocabulary.cased)

        return [
            [Decoded(tokens(ids, i), score, is_cut) for score, ids, is_cut in hypotheses]
            for i, hypotheses in enumerate(found)
        ]

    def best_tokens(self, rows: list[Row], settings: Search) -> list[list[str]]:
        """The best text for each row of a table of trees. A row without a tree gets none."""
        found = iter(self.decode(self.sources([r["tree"] for r in rows if r["tree"]]), settings))
        return [next(found)[0].tokens if row["tree"] else [] for row in rows]

    def _describe(self, source: Source, found: list[Decoded], nbest: int) -> Generation:
        alternatives = scored_texts(((detokenize(d.tokens), d.score) for d in found), nbest)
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
