"""Trains the realizer on a prepared folder of either formalism."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.parquet as pq
import torch
from numpy.typing import NDArray
from torch import Tensor

from sem2text.devices import send_all
from sem2text.formalisms import DRSS, MRSS
from sem2text.io import StrPath, read_json
from sem2text.model_folder import WEIGHTS, save_network
from sem2text.parquet import DiskRows
from sem2text.realizer.batches import Array, Batch, collate, pad
from sem2text.realizer.drs.generator import DrsRealizer
from sem2text.realizer.generator import Realizer
from sem2text.realizer.network import NO_STEP, Network, Targets, as_tensors
from sem2text.realizer.settings import Architecture, DrsPreparation, Preparation
from sem2text.realizer.torch_runtime import TorchRuntime
from sem2text.realizer.vocabulary import Encoded, Vocabulary
from sem2text.realizer.warm_start import copy_weights
from sem2text.training.batching import Shard, epoch_of, shards_forever
from sem2text.training.dropout import Dropout
from sem2text.training.evaluation import dev_scorer
from sem2text.training.gradients import Evaluate, ShardObjective
from sem2text.training.loop import scores_if_installed, set_up, train_into
from sem2text.training.prepared import (
    COPIES_TABLE,
    FULL,
    POORER,
    PRETRAINING,
    SETTINGS,
    VOCABULARY,
    prepared_files,
)
from sem2text.training.record import add_earlier_training, fingerprint, report_sizes
from sem2text.training.settings import Training

_WIDTHS = {"nodes": 6, "links": 3, "steps": 4}  # of the tables in `Encoded`


class Sentences:
    """One view of all sentences, read from disk as they are asked for."""

    def __init__(self, path: Path) -> None:
        self._rows = DiskRows(path)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: int) -> Encoded:
        features, *tables = self._rows[row]
        shaped = zip(tables, _WIDTHS.values(), strict=True)
        return Encoded(features, *(table.reshape(-1, width) for table, width in shaped))

    def sizes(self, table: str) -> NDArray[np.int64]:
        """How many nodes, links or steps each sentence has."""
        return self._rows.lengths(table) // _WIDTHS[table]


class Prepared(NamedTuple):
    settings: Preparation | DrsPreparation
    vocabulary: Vocabulary
    full: Sentences
    poorer: Sentences  # the same sentences, in the same order; `full` without `poorer_views`


def read_prepared(folder: StrPath) -> Prepared:
    values = read_json(Path(folder, SETTINGS))
    settings = DrsPreparation(**values) if "translate" in values else Preparation(**values)
    vocabulary = Vocabulary.from_json(read_json(Path(folder, VOCABULARY)))
    full = poorer = Sentences(Path(folder, FULL))
    if isinstance(settings, Preparation) and settings.poorer_views:
        poorer = Sentences(Path(folder, POORER))
    return Prepared(settings, vocabulary, full, poorer)


class Sample(NamedTuple):
    batch: Batch[Tensor]
    steps: Tensor
    targets: Targets
    tokens: int


class Objective(ShardObjective[Sample]):
    """The loss on a shard, with dropout, hidden words and poorer views."""

    network: Network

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
        batch = as_tensors(self._hide_words(collate(examples), rng))
        steps = torch.from_numpy(pad([example.steps for example in examples], NO_STEP))
        targets = Targets.of(batch, steps, self.allowed_forms)
        tokens = len(targets.rows) + len(steps)
        return send_all(Sample(batch, steps, targets, tokens), self.network.device)

    def loss(self, prepared: Sample, seed: int) -> tuple[Tensor, int]:
        batch, steps, targets, tokens = prepared
        dropout, smoothing = Dropout(self.noise, seed), self.settings.label_smoothing
        return self.network.loss(batch, steps, dropout, smoothing, targets), tokens

    def _hide_words(self, batch: Batch[Array], rng: np.random.Generator) -> Batch[Array]:
        """Take all lexical features from some nodes, which then look like unseen words."""
        features, offsets = batch.features, batch.feature_offsets
        hidden = rng.random(len(offsets)) < self.settings.word_dropout
        hidden = hidden.repeat(np.diff(offsets, append=len(features)))
        kept = ~hidden | (features < self.data.vocabulary.first_lexical)
        before = np.concatenate([[0], kept.cumsum()])
        return batch._replace(features=features[kept], feature_offsets=before[offsets])


def train(
    prepared: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
    device: str = "cpu",
    start_from: StrPath | None = None,
) -> None:
    """Train, going on from the checkpoint in `resume` if the same data and settings left one.

    `start_from` is the folder of a realizer whose weights are the first ones.
    """
    sizes, settings = Architecture(**model), Training(**training)
    place = set_up(settings, threads, device)
    data = read_prepared(prepared)
    preparation = data.settings
    formalism = "drs" if isinstance(preparation, DrsPreparation) else "mrs"
    if sizes.poorer_share and data.poorer is data.full:
        if formalism == "mrs":
            print("the data has no poorer views, so poorer_share is taken as 0", file=sys.stderr)
        sizes = replace(sizes, poorer_share=0.0)
    network = Network(sizes, data.vocabulary).to(place)
    origin = []
    if start_from:
        copy_weights(Path(start_from), network, data.vocabulary)
        origin = [Path(start_from, WEIGHTS)]
    report_sizes(len(data.full), "sentences", network)

    copies = Path(prepared, COPIES_TABLE)  # absent if an epoch shows each MRS once
    epoch = epoch_of(copies if copies.exists() else Path(prepared, FULL))
    nodes, steps = data.full.sizes("nodes"), data.full.sizes("steps") + 1
    shard_tokens = max(settings.batch_tokens // settings.shards, 1)

    def shards_of(rows: NDArray[np.int64]) -> Iterator[Shard]:
        shards = shards_forever(nodes[rows], steps[rows], shard_tokens, settings.seed)
        return (rows[shard] for shard in shards)

    shards = shards_of(epoch)
    if isinstance(preparation, DrsPreparation) and preparation.pretraining_steps:
        opening = islice(shards, preparation.pretraining_steps * settings.shards)
        epoch = epoch[~np.asarray(pq.read_table(copies)[PRETRAINING])[epoch]]
        shards = chain(opening, shards_of(epoch))
    task = Objective(network, data, sizes).task(
        shards,
        scores_if_installed(lambda: _dev_scorer(dev, network, data)),
        fingerprint([*prepared_files(prepared), *origin], network, sizes, settings),
    )

    def save(draft: Path) -> None:
        stored = {"generator": "realizer", "input": formalism, "model": sizes}
        save_network(draft, network, data.vocabulary.to_json(), **stored, preparation=preparation)
        if start_from:
            add_earlier_training(draft, Path(start_from))

    tokens = int(steps[epoch].sum())
    train_into(
        folder, task, settings, save=save, resume=resume, threads=threads, epoch_tokens=tokens
    )


def _dev_scorer(dev: StrPath, network: Network, data: Prepared) -> Evaluate:
    runtime = TorchRuntime(network)
    if isinstance(data.settings, DrsPreparation):
        generator = DrsRealizer(runtime, data.vocabulary, data.settings)
        return dev_scorer(dev, generator, DRSS, data.settings.order, {})
    return dev_scorer(dev, Realizer(runtime, data.vocabulary, data.settings), MRSS, "scrambled", {})
