"""The loss on a shard of the training boxes, with all the noise that training adds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from sem2text.baselines.liu.ordering.batches import Batch, Numbers, split_by_cost
from sem2text.baselines.liu.ordering.network import Choices
from sem2text.baselines.liu.ordering.network_orderer import NetworkOrderer
from sem2text.baselines.liu.ordering.nodes import BoxNodes
from sem2text.devices import send, send_all
from sem2text.training.batching import Shard
from sem2text.training.dropout import Dropout
from sem2text.training.task import ShardObjective

_CHUNK_FLOATS = 1 << 27  # about what the backward pass may hold at once

# The vectors that the backward pass keeps for a node and an edge, in each step of the GCRN.
_NODE_VECTORS, _EDGE_VECTORS = 25, 3


class Chunk(NamedTuple):
    batch: Batch
    order: Tensor
    choices: Choices
    dropout_seed: int


class Objective(ShardObjective[list[Chunk]]):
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
