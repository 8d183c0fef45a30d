"""Prepared data to a model folder."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sem2text.baselines.hajdik.network import Network, Parts, save_generator
from sem2text.baselines.hajdik.settings import Architecture, Preparation
from sem2text.baselines.hajdik.vocabulary import COPIES, SETTINGS, VOCABULARY, Items, Vocabulary
from sem2text.baselines.seq2seq.encoded import Ids
from sem2text.baselines.seq2seq.network import Objective
from sem2text.io import StrPath, read_json
from sem2text.training.batching import Shard, epoch_of, shards_forever, sized_shards_forever
from sem2text.training.gradients import Evaluate, Task
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.record import fingerprint
from sem2text.training.settings import Training


def train(
    prepared: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Train, going on from the checkpoint in `resume` if the same data and settings left one."""
    sizes, settings = Architecture(**model), Training(**training)
    place = set_up(settings, threads, device)
    vocabulary = Vocabulary(**read_json(Path(prepared, VOCABULARY)))
    network, items = Network(sizes, vocabulary).to(place), Items(prepared)
    parts = Parts(network, vocabulary, Preparation(**read_json(Path(prepared, SETTINGS))))
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(items)} items, {parameters} parameters", file=sys.stderr)

    epoch = epoch_of(Path(prepared, COPIES))
    label_counts = items.count_labels(network.embedding.num_embeddings)
    objective = Objective(network, items, label_counts=label_counts)
    task = Task(
        network,
        (epoch[shard] for shard in _shards(items, epoch, settings)),
        objective.loss,
        scores_if_installed(lambda: _dev_scorer(dev, parts)),
        fingerprint([*sorted(Path(prepared).glob("[!.]*")), dev], network, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_generator(draft, parts),
        resume=resume,
        threads=threads,
        epoch_tokens=int(items.target_lengths[epoch].sum()),
    )


def _dev_scorer(dev: StrPath, parts: Parts) -> Evaluate:
    """These imports need penman and sacremoses, and training does not."""
    from sem2text.baselines.hajdik.generator import Generator, dev_scorer

    return dev_scorer(dev, Generator(*parts))


def _shards(items: Items, epoch: Ids, settings: Training) -> Iterator[Shard]:
    sources, targets = items.source_lengths[epoch], items.target_lengths[epoch]
    if settings.batch_size:
        size = max(settings.batch_size // settings.shards, 1)
        return sized_shards_forever(sources, size, settings.seed)
    tokens = max(settings.batch_tokens // settings.shards, 1)
    return shards_forever(sources, targets, tokens, settings.seed)
