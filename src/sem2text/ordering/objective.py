"""The loss on a shard of the training boxes, with all the noise that training adds."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from sem2text.ordering.batches import Numbers, split_by_cost
from sem2text.ordering.network_orderer import NetworkOrderer
from sem2text.ordering.nodes import BoxNodes
from sem2text.training.batching import Shard
from sem2text.training.dropout import Dropout

_CHUNK_FLOATS = 1 << 27  # about what the backward pass may hold at once

# The vectors that the backward pass keeps for a node and an edge, in each step of the GCRN.
_NODE_VECTORS, _EDGE_VECTORS = 25, 3


class Objective:
    def __init__(self, orderer: NetworkOrderer, boxes: Sequence[BoxNodes]) -> None:
        self.network = orderer.network
        self.boxes = orderer.encode([box.nodes for box in boxes])
        self.orders = [np.array(box.stored_order) for box in boxes]
        settings, sizes = self.network.sizes, self.boxes.sizes
        self.noise = Dropout.make_noise(settings.width, settings.dropout).to(self.network.device)
        graph_vectors = _NODE_VECTORS * sizes + _EDGE_VECTORS * self.boxes.edge_counts
        self.floats = settings.width * (settings.graph_steps * graph_vectors + sizes**2)

    def __call__(self, shard: Shard, seed: int) -> tuple[Tensor, int]:
        by_size = shard[np.argsort(self.boxes.sizes[shard], kind="stable")]
        chunks = list(split_by_cost(by_size, self.floats[by_size], _CHUNK_FLOATS))
        *earlier, last = ((chunk, [seed, number]) for number, chunk in enumerate(chunks))
        # All chunks but the last are computed again when the backward pass comes to them.
        losses = [checkpoint(self._loss, *chunk, use_reentrant=False) for chunk in earlier]
        return torch.stack([*losses, self._loss(*last)]).sum(), int(self.boxes.sizes[shard].sum())

    def _loss(self, chunk: Numbers, seed: list[int]) -> Tensor:
        rng, device = np.random.default_rng(seed), self.network.device
        sizes = self.boxes.sizes[chunk]
        hidden = rng.random(sizes.sum()) < self.network.sizes.word_dropout
        order = np.concatenate([self.orders[i] for i in chunk])
        order += (sizes.cumsum() - sizes).repeat(sizes)
        return self.network.loss(
            self.boxes.batch(chunk, device, hidden),
            torch.as_tensor(order, device=device),
            Dropout(self.noise, int(rng.integers(1 << 62))),
        )
