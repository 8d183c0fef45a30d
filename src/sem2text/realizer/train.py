"""Prepared data to a model folder."""

import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from sem2text.devices import send_all
from sem2text.formalisms import DRSS, MRSS
from sem2text.io import StrPath, read_json
from sem2text.model_folder import save_network
from sem2text.realizer.batches import Batch, collate, pad
from sem2text.realizer.drs.generator import DrsRealizer
from sem2text.realizer.encoder import Dropout
from sem2text.realizer.generator import Realizer
from sem2text.realizer.network import NO_STEP, Network, Targets
from sem2text.realizer.prepared import (
    SETTINGS,
    Prepared,
    read_epoch,
    read_prepared,
    read_pretraining,
    read_settings,
)
from sem2text.realizer.settings import Architecture, DrsPreparation, Preparation, Training
from sem2text.realizer.vocabulary import Vocabulary
from sem2text.training.batching import Shard, shards_forever
from sem2text.training.evaluation import dev_scorer
from sem2text.training.gradients import Evaluate, ShardObjective, Task
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.record import fingerprint

# The loss on a shard of the training data, with all the noise that training adds.


class Sample(NamedTuple):
    batch: Batch
    steps: Tensor
    targets: Targets
    tokens: int


class Objective(ShardObjective[Sample]):
    def __init__(self, network: Network, data: Prepared, settings: Architecture) -> None:
        self.network, self.data, self.settings = network, data, settings
        self.noise = Dropout.make_noise(settings.width, settings.dropout).to(network.device)
        self.allowed_forms = network.allowed_forms.cpu()

    def prepare(self, shard: Shard, seed: int) -> Sample:
        rng = np.random.default_rng(seed)
        is_poorer = rng.random(len(shard)) < self.settings.poorer_share
        examples = [
            (self.data.poorer if poorer else self.data.full)[i]
            for i, poorer in zip(shard, is_poorer, strict=True)
        ]
        batch = self._hide_words(collate(examples), rng)
        steps = pad([example.steps for example in examples], NO_STEP)
        targets = Targets.of(batch, steps, self.allowed_forms)
        tokens = len(targets.rows) + len(steps)
        return send_all(Sample(batch, steps, targets, tokens), self.network.device)

    def loss(self, prepared: Sample, seed: int) -> tuple[Tensor, int]:
        batch, steps, targets, tokens = prepared
        dropout, smoothing = Dropout(self.noise, seed), self.settings.label_smoothing
        return self.network.loss(batch, steps, dropout, smoothing, targets), tokens

    def _hide_words(self, batch: Batch, rng: np.random.Generator) -> Batch:
        """Take all lexical features from some nodes, which then look like unseen words."""
        features, offsets = batch.features.numpy(), batch.feature_offsets.numpy()
        hidden = rng.random(len(offsets)) < self.settings.word_dropout
        hidden = hidden.repeat(np.diff(offsets, append=len(features)))
        kept = ~hidden | (features < self.data.vocabulary.first_lexical)
        before = np.concatenate([[0], kept.cumsum()])
        return batch._replace(
            features=batch.features.new_tensor(features[kept]),
            feature_offsets=batch.features.new_tensor(before[offsets]),
        )


# Prepared data to a model folder.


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
    formalism = "drs" if isinstance(preparation, DrsPreparation) else "mrs"
    data = read_prepared(prepared)
    if sizes.poorer_share and data.poorer is data.full:
        if formalism == "mrs":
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
        scores_if_installed(lambda: _dev_scorer(dev, network, data.vocabulary, preparation)),
        fingerprint(sorted(Path(prepared).glob("[!.]*")), network, sizes, settings),
        objective.prepare,
    )
    train_into(
        folder,
        task,
        settings,
        save=lambda draft: save_model(draft, network, data.vocabulary, sizes, stored, formalism),
        resume=resume,
        threads=threads,
        epoch_tokens=int(steps[epoch].sum()),
    )


def save_model(
    folder: Path,
    network: Network,
    vocabulary: Vocabulary,
    sizes: Architecture,
    preparation: dict[str, Any],
    formalism: str = "mrs",
) -> None:
    save_network(
        folder,
        network,
        vocabulary.to_json(),
        generator="realizer",
        input=formalism,
        model=asdict(sizes),
        preparation=preparation,
    )


def _dev_scorer(
    dev: StrPath,
    network: Network,
    vocabulary: Vocabulary,
    preparation: Preparation | DrsPreparation,
) -> Evaluate:
    if isinstance(preparation, DrsPreparation):
        generator = DrsRealizer(network, vocabulary, preparation)
        return dev_scorer(dev, generator, DRSS, preparation.order, {})
    return dev_scorer(dev, Realizer(network, vocabulary, preparation), MRSS, "scrambled", {})
