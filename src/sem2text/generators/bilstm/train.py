"""Prepared data to a model folder."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sem2text.corpora.training_set import epoch_of
from sem2text.files import StrPath, read_json
from sem2text.generators.bilstm.dev_scores import dev_scorer
from sem2text.generators.bilstm.folder import save_generator
from sem2text.generators.bilstm.model import Generator
from sem2text.generators.bilstm.network import Network
from sem2text.generators.bilstm.prepared import COPIES, SETTINGS, VOCABULARY, Items
from sem2text.generators.bilstm.settings import Architecture, Preparation
from sem2text.generators.bilstm.vocabulary import Vocabulary
from sem2text.generators.seq2seq.encoded import Ids
from sem2text.generators.seq2seq.objective import Objective
from sem2text.training.batching import Shard, shards_forever, sized_shards_forever
from sem2text.training.loop import Task
from sem2text.training.record import fingerprint
from sem2text.training.run import set_up, train_into
from sem2text.training.settings import Training


def train(
    prepared: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
) -> None:
    """Train, going on from the checkpoint in `resume` if the same data and settings left one."""
    sizes, settings = Architecture(**model), Training(**training)
    set_up(settings, threads)
    vocabulary = Vocabulary(**read_json(Path(prepared, VOCABULARY)))
    network, items = Network(sizes, vocabulary), Items(prepared)
    generator = Generator(network, vocabulary, Preparation(**read_json(Path(prepared, SETTINGS))))
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(items)} items, {parameters} parameters", file=sys.stderr)

    epoch = epoch_of(Path(prepared, COPIES))
    label_counts = items.count_labels(network.embedding.num_embeddings)
    task = Task(
        network,
        (epoch[shard] for shard in _shards(items, epoch, settings)),
        Objective(network, items, label_counts=label_counts),
        dev_scorer(dev, generator),
        fingerprint([*sorted(Path(prepared).glob("[!.]*")), dev], network, sizes, settings),
    )
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_generator(draft, generator),
        resume=resume,
        threads=threads,
        epoch_tokens=int(items.target_lengths[epoch].sum()),
    )


def _shards(items: Items, epoch: Ids, settings: Training) -> Iterator[Shard]:
    sources, targets = items.source_lengths[epoch], items.target_lengths[epoch]
    if settings.batch_size:
        size = max(settings.batch_size // settings.shards, 1)
        return sized_shards_forever(sources, size, settings.seed)
    tokens = max(settings.batch_tokens // settings.shards, 1)
    return shards_forever(sources, targets, tokens, settings.seed)
