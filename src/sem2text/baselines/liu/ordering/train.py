"""Examples to the folder of an ordering network."""

import sys
from collections.abc import Iterator
from typing import Any

from sem2text.baselines.liu.ordering.batches import Numbers
from sem2text.baselines.liu.ordering.corpus import training_boxes
from sem2text.baselines.liu.ordering.dev_scores import dev_scorer
from sem2text.baselines.liu.ordering.network_orderer import NetworkOrderer
from sem2text.baselines.liu.ordering.objective import Objective
from sem2text.baselines.liu.ordering.settings import Architecture
from sem2text.baselines.liu.ordering.vocabulary import Vocabulary
from sem2text.io import StrPath
from sem2text.training.batching import Shard, shards_forever, sized_shards_forever
from sem2text.training.record import fingerprint
from sem2text.training.run import set_up, train_into
from sem2text.training.settings import Training
from sem2text.training.task import Task


def train(
    examples: StrPath,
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
    boxes = training_boxes(examples, sizes.context)
    orderer = NetworkOrderer(sizes, Vocabulary.count((b.nodes for b in boxes), sizes.min_count))
    network = orderer.network.to(place)
    objective = Objective(orderer, boxes)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(boxes)} boxes, {parameters} parameters", file=sys.stderr)

    task = Task(
        network,
        _shards(objective.boxes.sizes, settings),
        objective.loss,
        dev_scorer(dev, orderer),
        fingerprint([examples, dev], network, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=orderer.save,
        resume=resume,
        threads=threads,
        epoch_tokens=int(objective.boxes.sizes.sum()),
    )


def _shards(sizes: Numbers, settings: Training) -> Iterator[Shard]:
    """A box is an item, and each of its conditions a token."""
    share = max((settings.batch_size or settings.batch_tokens) // settings.shards, 1)
    if settings.batch_size:
        return sized_shards_forever(sizes, share, settings.seed)
    return shards_forever(sizes, sizes, share, settings.seed)
