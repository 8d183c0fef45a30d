"""Trains an ordering network on a table of examples."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from sem2text.baselines.liu.ordering.batches import Batch, Numbers, Vocabulary, split_by_cost
from sem2text.baselines.liu.ordering.network import Choices, Network, NetworkOrderer, find_orders
from sem2text.baselines.liu.ordering.nodes import (
    BoxNodes,
    canonical_boxes,
    stored_drss,
    training_boxes,
)
from sem2text.baselines.liu.ordering.settings import Architecture
from sem2text.devices import send, send_all
from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.scoring.ordering import score_positions
from sem2text.training.batching import Shard, shards_for
from sem2text.training.dropout import Dropout
from sem2text.training.gradients import Evaluate, ShardObjective
from sem2text.training.loop import set_up, train_into
from sem2text.training.record import fingerprint, report_sizes
from sem2text.training.settings import Training

_MAX_DEV_BOXES = 2000
_CHUNK_FLOATS = 1 << 27  # about what the backward pass may hold at once

# The vectors that the backward pass keeps for a node and an edge, in each step of the GCRN.
_NODE_VECTORS, _EDGE_VECTORS = 25, 3


class Chunk(NamedTuple):
    batch: Batch
    order: Tensor
    choices: Choices
    dropout_seed: int


class Objective(ShardObjective[list[Chunk]]):
    """The loss on a shard of boxes, in chunks that bound the memory."""

    network: Network

    def __init__(self, orderer: NetworkOrderer, boxes: Sequence[BoxNodes]) -> None:
        self.network = orderer.network
        self.boxes = orderer.encode([box.nodes for box in boxes])
        self.orders = [np.array(box.stored_order) for box in boxes]
        settings, sizes = self.network.sizes, self.boxes.sizes
        self.noise = Dropout.make_noise(settings.width, settings.dropout).to(self.network.device)
        graph_vectors = _NODE_VECTORS * sizes + _EDGE_VECTORS * self.boxes.edge_counts
        self.floats = settings.width * (settings.graph_steps * graph_vectors + sizes**2)

    def prepare(self, shard: Shard, seed: int) -> list[Chunk]:
        by_size = shard[np.argsort(self.boxes.sizes[shard], kind="stable")]
        chunks = split_by_cost(by_size, self.floats[by_size], _CHUNK_FLOATS)
        return [self._chunk(boxes, [seed, number]) for number, boxes in enumerate(chunks)]

    def loss(self, prepared: list[Chunk], seed: int) -> tuple[Tensor, int]:
        *earlier, last = prepared
        # All chunks but the last are computed again when the backward pass comes to them.
        losses = [
            checkpoint(self._loss, chunk, use_reentrant=False, preserve_rng_state=False)
            for chunk in earlier
        ]
        return torch.stack([*losses, self._loss(last)]).sum(), sum(len(c.order) for c in prepared)

    def _chunk(self, boxes: Numbers, seed: list[int]) -> Chunk:
        rng, device = np.random.default_rng(seed), self.network.device
        sizes = self.boxes.sizes[boxes]
        hidden = rng.random(sizes.sum()) < self.network.sizes.word_dropout
        order = np.concatenate([self.orders[i] for i in boxes])
        order += (sizes.cumsum() - sizes).repeat(sizes)
        return Chunk(
            self.boxes.batch(boxes, device, hidden),
            send(order, device),
            send_all(Choices.of(torch.from_numpy(sizes)), device),
            int(rng.integers(1 << 62)),
        )

    def _loss(self, chunk: Chunk) -> Tensor:
        dropout = Dropout(self.noise, chunk.dropout_seed)
        return self.network.loss(chunk.batch, chunk.order, dropout, chunk.choices)


def dev_scorer(dev: StrPath, orderer: NetworkOrderer) -> Evaluate:
    """A function that scores greedy orders. Its first score decides when training stops."""
    boxes = list(islice(_scrambled_boxes(dev, orderer.context), _MAX_DEV_BOXES))
    if not boxes:
        raise InputError(f"{dev}: no box has a condition, so there is no order to score")
    encoded = orderer.encode([box.nodes for box in boxes])

    def evaluate() -> dict[str, float]:
        orders = find_orders(orderer.network, encoded, beam=1)
        positions = [
            [box.positions[i] for i in order] for box, order in zip(boxes, orders, strict=True)
        ]
        return {f"dev_{name}": value for name, value in score_positions(positions).items()}

    return evaluate


def _scrambled_boxes(dev: StrPath, context: bool) -> Iterator[BoxNodes]:
    """The dev boxes, scrambled: the canonical order keeps like conditions as they came."""
    texts = list(enumerate(stored_drss(dev)))
    random.Random(0).shuffle(texts)
    for number, text in texts:
        drs, stored_at = scramble(DRS.from_json(text), f"dev {number}")
        for box in canonical_boxes(drs, context)[0]:
            yield box._replace(positions=[stored_at[box.label][i] for i in box.positions])


def train(
    train: StrPath,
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
    boxes = training_boxes(train, sizes.context)
    orderer = NetworkOrderer(sizes, Vocabulary.count((b.nodes for b in boxes), sizes.min_count))
    network = orderer.network.to(place)
    objective = Objective(orderer, boxes)
    report_sizes(len(boxes), "boxes", network)

    task = objective.task(
        shards_for(settings, objective.boxes.sizes, objective.boxes.sizes),  # conditions are tokens
        dev_scorer(dev, orderer),
        fingerprint([train, dev], network, sizes, settings),
    )
    tokens = int(objective.boxes.sizes.sum())
    train_into(
        folder,
        task,
        settings,
        save=orderer.save,
        resume=resume,
        threads=threads,
        epoch_tokens=tokens,
    )
