"""Prepared data to a model folder."""

import sys
from pathlib import Path
from typing import Any

import numpy as np

from sem2text.files import StrPath, read_json
from sem2text.generators.realizer.dev_scores import dev_scorer
from sem2text.generators.realizer.folder import save_model
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.objective import Objective
from sem2text.generators.realizer.prepared import SETTINGS, read_prepared
from sem2text.generators.realizer.settings import Architecture, Training
from sem2text.training.batching import shards_forever
from sem2text.training.loop import Task
from sem2text.training.record import fingerprint
from sem2text.training.run import set_up, train_into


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
    data = read_prepared(prepared)
    network = Network(sizes, data.vocabulary)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(data.full)} sentences, {parameters} parameters", file=sys.stderr)

    nodes = np.array([len(example.nodes) for example in data.full])
    steps = np.array([len(example.steps) + 1 for example in data.full])
    shard_tokens = max(settings.batch_tokens // settings.shards, 1)
    task = Task(
        network,
        shards_forever(nodes, steps, shard_tokens, settings.seed),
        Objective(network, data, sizes),
        dev_scorer(dev, network, data.vocabulary),
        fingerprint(sorted(Path(prepared).glob("[!.]*")), network, sizes, settings),
    )
    preparation = read_json(Path(prepared, SETTINGS))
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_model(draft, network, data.vocabulary, sizes, preparation),
        resume=resume,
        threads=threads,
        epoch_tokens=int(steps.sum()),
    )
