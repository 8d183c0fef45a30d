"""Tables of trees to a model folder."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from sem2text.baselines.liu.generator import Generator, dev_scorer, save_generator
from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.source import Source, to_source
from sem2text.baselines.liu.vocabulary import Vocabulary, to_pieces, words_of
from sem2text.baselines.seq2seq.encoded import Encoded
from sem2text.baselines.seq2seq.network import Objective
from sem2text.baselines.seq2seq.settings import Architecture, Encoder, Preparation
from sem2text.drs.tables import Row
from sem2text.io import StrPath
from sem2text.training.batching import Shard, filled_shards_forever, sized_shards_forever
from sem2text.training.gradients import Task
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.record import fingerprint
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
    """`tables` hold the same items, each with their conditions in another order."""
    inputs, sizes = Preparation(**preparation), Architecture(**model)
    settings = Training(**training)
    place = set_up(settings, threads, device)
    orders = [_read(table, inputs.share) for table in tables]
    vocabulary, items = prepare(orders, inputs, sizes.encoder)
    network = Network(sizes, vocabulary).to(place)
    generator = Generator(network, vocabulary, inputs)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(items)} items, {parameters} parameters", file=sys.stderr)

    objective = Objective(network, items, len(tables))
    task = Task(
        network,
        _shards(items, settings),
        objective.loss,
        scores_if_installed(lambda: dev_scorer(dev, generator)),
        fingerprint([*tables, dev], network, inputs, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_generator(draft, generator),
        resume=resume,
        threads=threads,
        epoch_tokens=sum(len(item.pieces) for item in items) // len(tables),
    )


def prepare(
    orders: Sequence[Sequence[Row]], settings: Preparation, encoder: Encoder
) -> tuple[Vocabulary, list[Encoded]]:
    """Words are counted in the first order alone, or none would seem rare."""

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


def _shards(items: Sequence[Encoded], settings: Training) -> Iterator[Shard]:
    """A batch's tokens are the nodes of its trees, which far outnumber its words."""
    sizes = np.array([item.tree_size for item in items])
    if settings.batch_size:
        size = max(settings.batch_size // settings.shards, 1)
        return sized_shards_forever(sizes, size, settings.seed)
    return filled_shards_forever(sizes, settings.batch_tokens // settings.shards, settings.seed)
