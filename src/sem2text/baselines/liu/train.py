"""Trains an encoder-decoder of Liu et al. on tables of trees."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from sem2text.baselines.liu.generator import Seq2SeqGenerator
from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.source import Source, to_source
from sem2text.baselines.liu.vocabulary import Vocabulary, to_pieces, words_of
from sem2text.baselines.seq2seq.encoded import Encoded
from sem2text.baselines.seq2seq.network import Objective
from sem2text.baselines.seq2seq.settings import Architecture, Encoder, Preparation, Search
from sem2text.io import StrPath
from sem2text.model_folder import save_network
from sem2text.parquet import Row
from sem2text.training.batching import shards_for
from sem2text.training.gradients import Evaluate
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.record import fingerprint, report_sizes
from sem2text.training.settings import Training


def train(
    tables: Sequence[StrPath],
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    preparation: dict[str, Any],
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Train on `tables`, which hold the same items, each with the conditions in another order."""
    inputs, sizes = Preparation(**preparation), Architecture(**model)
    settings = Training(**training)
    place = set_up(settings, threads, device)
    orders = [_read(table, inputs.share) for table in tables]
    vocabulary, items = prepare(orders, inputs, sizes.encoder)
    network = Network(sizes, vocabulary).to(place)
    generator = Seq2SeqGenerator(network, vocabulary, inputs)
    report_sizes(len(items), "items", network)

    def save(draft: Path) -> None:
        stored = {"generator": "seq2seq", "input": "drs", "model": sizes}
        save_network(draft, network, vocabulary.to_json(), **stored, preparation=inputs)

    task = Objective(network, items, len(tables)).task(
        # A batch's tokens are the nodes of its trees, which far outnumber its words.
        shards_for(settings, np.array([item.tree_size for item in items])),
        scores_if_installed(lambda: _dev_scorer(dev, generator)),
        fingerprint([*tables, dev], network, inputs, sizes, settings),
    )
    tokens = sum(len(item.pieces) for item in items) // len(tables)
    train_into(
        folder, task, settings, save=save, resume=resume, threads=threads, epoch_tokens=tokens
    )


def prepare(
    orders: Sequence[Sequence[Row]], settings: Preparation, encoder: Encoder
) -> tuple[Vocabulary, list[Encoded]]:
    """Learn a vocabulary from the first order alone, or no word would be rare, and encode all."""

    def pair(row: Row) -> tuple[Source, list[str]]:
        source = to_source(row["tree"], encoder)
        return source, to_pieces(row["tokens"], words_of(source), settings.split_inflections)

    first = list(map(pair, orders[0]))
    vocabulary = Vocabulary.learn(
        [source for source, _ in first],
        (target for _, target in first),
        (row["tokens"] for row in orders[0]),
        settings.min_count,
    )
    items = [vocabulary.encode(*item) for item in first]
    items += [vocabulary.encode(*pair(row)) for rows in orders[1:] for row in rows]
    return vocabulary, items


def _read(table: StrPath, share: float) -> list[Row]:
    rows = [row for row in pq.read_table(table).to_pylist() if row["tree"]]
    kept = np.random.default_rng(0).permutation(len(rows))[: max(round(share * len(rows)), 1)]
    return [rows[i] for i in sorted(kept)]


def _dev_scorer(dev: StrPath, generator: Seq2SeqGenerator) -> Evaluate:
    """Lower-cased BLEU of a greedy search, which is quick."""
    from sem2text.scoring.metrics import score_tokens  # training can do without sacrebleu

    rows = pq.read_table(dev, columns=["tokens", "tree"]).to_pylist()

    def evaluate() -> dict[str, float]:
        outputs = generator.best_tokens(rows, Search(beam=1))
        return {"dev_bleu_lower": score_tokens(outputs, [row["tokens"] for row in rows]).value}

    return evaluate
