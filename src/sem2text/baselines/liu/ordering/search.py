"""Beam search for the likeliest order of each box."""

import numpy as np
import torch
from torch import Tensor

from sem2text.baselines.liu.ordering.batches import Batch, EncodedBoxes, split_by_cost
from sem2text.baselines.liu.ordering.network import Network

_CHUNK_FLOATS = 1 << 21
_DECODER_VECTORS = 8  # what a hypothesis holds besides its candidates

# Nodes that look alike tie, and rounding, which varies with the batch, must not choose between
# them. This cost for each pair that leaves the canonical order does.
_INVERSION_COST = 1e-4


@torch.inference_mode()
def find_orders(network: Network, boxes: EncodedBoxes, beam: int) -> list[list[int]]:
    """Boxes of one size go together, so that nothing is padded."""
    orders = [[0] for _ in boxes.sizes]
    costs = beam * (boxes.sizes + _DECODER_VECTORS) + boxes.edge_counts
    for size in np.unique(boxes.sizes[boxes.sizes > 1]):
        alike = np.flatnonzero(boxes.sizes == size)
        for chunk in split_by_cost(alike, costs[alike], _CHUNK_FLOATS / network.sizes.width):
            found = _search(network, boxes.batch(chunk, network.device), beam)
            for number, order in zip(chunk, found.tolist(), strict=True):
                orders[number] = order
    return orders


def _search(network: Network, batch: Batch, beam: int) -> Tensor:
    inputs, keys, state = network.encode(batch)
    boxes = len(batch.sizes)
    size = len(inputs) // boxes
    ranks = torch.arange(size, device=network.device)
    box_numbers = torch.arange(boxes, device=network.device)[:, None]

    # A row for each hypothesis, box by box. It splits the box's nodes into placed and free.
    free = box_numbers * size + ranks  # [hypotheses, size - step]
    placed = free[:, :0]  # [hypotheses, step]
    scores = keys.new_zeros(boxes, 1)
    read = network.start.expand(boxes, -1)
    for left in range(size, 1, -1):
        outputs, state = network.decoder(read[None], state)
        candidates = keys.index_select(0, free.flatten()).view(*free.shape, -1)
        gains = network.point(candidates, network.query(outputs[0])[:, None]).log_softmax(1)
        extended = (scores.view(-1, 1) + gains - _INVERSION_COST * ranks[:left]).view(boxes, -1)
        scores, best = extended.topk(min(beam, extended.shape[1]))
        best = (best + box_numbers * extended.shape[1]).flatten()
        parents, columns = best // left, best % left

        chosen = free.flatten()[best]
        placed = torch.cat([placed[parents], chosen[:, None]], 1)
        free = free[parents].gather(1, ranks[: left - 1] + (ranks[: left - 1] >= columns[:, None]))
        state = state[0].index_select(1, parents), state[1].index_select(1, parents)
        read = inputs.index_select(0, chosen)
    return torch.cat([placed, free], 1).view(boxes, -1, size)[:, 0] % size
