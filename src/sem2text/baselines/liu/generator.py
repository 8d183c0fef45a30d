"""A trained encoder-decoder: DRSs or their trees in, texts out."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import torch

from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.source import WORD_MARK, Source, to_source
from sem2text.baselines.liu.vocabulary import Vocabulary, to_tokens, words_of
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.search import CUT_SHORT, like_sized, search
from sem2text.baselines.seq2seq.settings import Architecture, Preparation, Search
from sem2text.devices import choose_device
from sem2text.drs.arranging import renumber
from sem2text.drs.structure import DRS
from sem2text.drs.tables import Row
from sem2text.drs.tree import count_nodes, to_relative, to_tree
from sem2text.generation import Alternative, Generation
from sem2text.io import StrPath, atomic, read_json
from sem2text.lang.tokens import detokenize
from sem2text.model_folder import (
    ORDERING_FOLDER,
    VOCABULARY,
    load_weights,
    opening,
    read_description,
    save_network,
)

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


# An encoder-decoder's model folder.


def save_generator(folder: Path, generator: Generator) -> None:
    save_network(
        folder,
        generator.network,
        generator.vocabulary.to_json(),
        generator="seq2seq",
        input="drs",
        model=asdict(generator.network.sizes),
        preparation=asdict(generator.preparation),
    )


def load_generator(folder: Path, device: str | torch.device = "cpu") -> Generator:
    with opening(folder):
        description = read_description(folder)
        sizes = Architecture(**description["model"])
        preparation = Preparation(**description["preparation"])
        vocabulary = Vocabulary(**read_json(folder / VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = load_weights(folder, Network(sizes, vocabulary))
    needs_order = sizes.encoder != "Graph" and (folder / ORDERING_FOLDER).is_dir()
    return Generator(network.to(device), vocabulary, preparation, needs_order)


# An encoder-decoder's outputs for a whole split.

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("reference", pa.string()),
        ("text", pa.string()),
        ("error", pa.string()),
        ("reference_tokens", pa.list_(pa.string())),
        ("tokens", pa.list_(pa.string())),
        ("nodes", pa.int64()),
    ]
)
_CHUNK = 2000


def generate_split(
    model: StrPath,
    trees: StrPath,
    output: StrPath,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every item. One without a tree gets empty text."""
    torch.set_num_threads(threads)
    generator = load_generator(Path(model), choose_device(device))
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for batch in pq.ParquetFile(trees).iter_batches(_CHUNK):
            rows = batch.to_pylist()
            sources = generator.sources([row["tree"] for row in rows if row["tree"]])
            results = iter(generator.write(sources, Search(**search)))
            table = [_row(row, next(results)[0].tokens if row["tree"] else []) for row in rows]
            writer.write_table(pa.Table.from_pylist(table, SCHEMA))


def _row(item: Row, tokens: list[str]) -> Row:
    return item | {
        "reference": item["text"],
        "reference_tokens": item["tokens"],
        "text": detokenize(tokens),
        "tokens": tokens,
        "nodes": count_nodes(item["tree"] or []),
    }


# The dev score that says when training has levelled off, and which weights to keep.


def dev_scorer(dev: StrPath, generator: Generator) -> Callable[[], dict[str, float]]:
    """Greedy, for speed."""
    from sem2text.scoring.metrics import score_tokens  # training can do without sacrebleu

    rows = pq.read_table(dev, columns=["tokens", "tree"]).to_pylist()
    sources = generator.sources([row["tree"] for row in rows if row["tree"]])
    references = [row["tokens"] for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(generator.write(sources, Search(beam=1)))
        outputs = [next(results)[0].tokens if row["tree"] else [] for row in rows]
        return {"dev_bleu_lower": score_tokens(outputs, references).value}

    return evaluate
