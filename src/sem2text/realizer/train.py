"""Prepared data to a model folder."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sem2text.io import StrPath, read_json
from sem2text.realizer.dev_scores import dev_scorer
from sem2text.realizer.folder import save_model
from sem2text.realizer.network import Network
from sem2text.realizer.objective import Objective
from sem2text.realizer.prepared import (
    SETTINGS,
    read_epoch,
    read_prepared,
    read_pretraining,
    read_settings,
)
from sem2text.realizer.settings import Architecture, DrsPreparation, Training
from sem2text.training.batching import Shard, shards_forever
from sem2text.training.record import fingerprint
from sem2text.training.run import scores_if_installed, set_up, train_into
from sem2text.training.task import Task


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
    stored, preparation = read_json(Path(prepared, SETTINGS)), read_settings(prepared)
    representation = "drs" if isinstance(preparation, DrsPreparation) else "mrs"
    data = read_prepared(prepared)
    if sizes.poorer_share and data.poorer is data.full:
        if representation == "mrs":
            print("the data has no poorer views, so poorer_share is taken as 0", file=sys.stderr)
        sizes = replace(sizes, poorer_share=0.0)
    network = Network(sizes, data.vocabulary).to(place)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(data.full)} sentences, {parameters} parameters", file=sys.stderr)

    epoch = read_epoch(prepared)
    nodes, steps = data.full.sizes("nodes"), data.full.sizes("steps") + 1
    shard_tokens = max(settings.batch_tokens // settings.shards, 1)

    def shards_of(rows: NDArray[np.int64]) -> Iterator[Shard]:
        shards = shards_forever(nodes[rows], steps[rows], shard_tokens, settings.seed)
        return (rows[shard] for shard in shards)

    shards = shards_of(epoch)
    if isinstance(preparation, DrsPreparation) and preparation.pretraining_steps:
        opening = islice(shards, preparation.pretraining_steps * settings.shards)
        epoch = epoch[~read_pretraining(prepared)[epoch]]
        shards = chain(opening, shards_of(epoch))
    objective = Objective(network, data, sizes)
    task = Task(
        network,
        shards,
        objective.loss,
        scores_if_installed(lambda: dev_scorer(dev, network, data.vocabulary, preparation)),
        fingerprint(sorted(Path(prepared).glob("[!.]*")), network, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_model(
            draft, network, data.vocabulary, sizes, stored, representation
        ),
        resume=resume,
        threads=threads,
        epoch_tokens=int(steps[epoch].sum()),
    )
