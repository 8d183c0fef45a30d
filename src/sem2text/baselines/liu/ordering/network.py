"""The ordering network: a BiLSTM over words, a GCRN over nodes, and a pointer network."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from sem2text.baselines.liu.gcrn import GCRN
from sem2text.baselines.liu.ordering.batches import (
    EDGE_LABELS,
    Batch,
    EncodedBoxes,
    Vocabulary,
    split_by_cost,
)
from sem2text.baselines.liu.ordering.nodes import Node, Orderer
from sem2text.baselines.liu.ordering.settings import Architecture
from sem2text.devices import full_precision, send
from sem2text.model_folder import load_weights, loading, save_network
from sem2text.training.dropout import NO_DROPOUT, Dropout

_CHUNK_FLOATS = 1 << 21  # about what a search may hold at once
_DECODER_VECTORS = 8  # what a hypothesis holds besides its candidates

# Nodes that look alike tie, and rounding, which varies with the batch, must not choose between
# them. This cost for each pair that leaves the canonical order does.
_INVERSION_COST = 1e-4


class Encoding(NamedTuple):
    inputs: Tensor  # [nodes, width]: what the decoder reads once it has placed the node
    keys: Tensor  # [nodes, width]: the node's share of W[h; H] in equation 15
    state: tuple[Tensor, Tensor]  # each [1, boxes, width]: the decoder starts from the box's g


class Choices(NamedTuple):
    """The free nodes at each place. Their number depends on the data, so the CPU finds them."""

    longest: int  # box
    cells: Tensor  # [nodes]: each place's cell in a flat [longest, boxes]
    rows: Tensor  # [choices]: the place
    columns: Tensor  # [choices]: how much later the node belongs, so 0 for the right one

    @classmethod
    def of(cls, sizes: Tensor) -> "Choices":
        longest, owners = int(sizes.max()), torch.repeat_interleave(sizes)
        left = sizes.cumsum(0)[owners] - torch.arange(len(owners), device=sizes.device)
        free = torch.arange(longest, device=sizes.device) < left[:, None]
        return cls(longest, (sizes[owners] - left) * len(sizes) + owners, *free.nonzero().unbind(1))


class Network(nn.Module):
    def __init__(self, sizes: Architecture, words: int) -> None:
        super().__init__()
        self.sizes = sizes
        width = sizes.width
        self.embedding = nn.Embedding(words, sizes.embedding_width)
        self.bilstm = nn.LSTM(sizes.embedding_width, (width + 1) // 2, bidirectional=True)
        self.gcrn = GCRN(len(EDGE_LABELS), sizes.embedding_width, width, sizes.graph_steps)
        self.start = nn.Parameter(torch.zeros(width))
        self.decoder = nn.LSTM(width, width)
        self.key = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, width)
        self.pointer = nn.Parameter(torch.randn(width) / width**0.5)  # v of equation 15

    @property
    def device(self) -> torch.device:
        return self.start.device

    def encode(self, batch: Batch, dropout: Dropout = NO_DROPOUT) -> Encoding:
        words = dropout(self.embedding(batch.phrases))
        # Packing can sort, but would wait for a GPU as it copies the order there.
        lengths, by_length = batch.phrase_lengths.sort(descending=True)
        longest_first = words.index_select(0, send(by_length, self.device))
        with full_precision(self.device):
            _, (last, _) = self.bilstm(pack_padded_sequence(longest_first, lengths, True))
        last = last.index_select(1, send(by_length.argsort(), self.device))  # [2, phrases, half]
        phrases = torch.cat(last.unbind(), 1)[:, : self.sizes.width]
        inputs = dropout(phrases.index_select(0, batch.nodes))
        states, graphs = self.gcrn(inputs, batch.edges, batch.owners, batch.sizes)
        start = graphs[None], torch.zeros_like(graphs[None])
        states = dropout(states)
        return Encoding(states if self.sizes.read_states else inputs, self.key(states), start)

    def point(self, keys: Tensor, queries: Tensor) -> Tensor:
        """Equation 15 before its softmax. It overwrites `keys`, the largest tensor of all."""
        return keys.add_(queries).tanh_() @ self.pointer

    def loss(
        self,
        batch: Batch,
        order: Tensor,
        dropout: Dropout = NO_DROPOUT,
        choices: Choices | None = None,
    ) -> Tensor:
        """Minus the log of equation 14, summed over boxes. `order` lists the nodes box by box."""
        inputs, keys, state = self.encode(batch, dropout)
        longest, cells, rows, columns = choices or Choices.of(batch.sizes)
        boxes = len(batch.sizes)

        # Each step reads the node placed before it, and the first one reads the start vector.
        read = self.start.repeat((longest + 1) * boxes, 1)
        read.index_copy_(0, cells + boxes, inputs.index_select(0, order))
        with full_precision(self.device):
            outputs, _ = self.decoder(read[:-boxes].view(longest, boxes, -1), state)
        queries = self.query(dropout(outputs.flatten(0, 1).index_select(0, cells)))

        candidates = keys.index_select(0, order[rows + columns])
        scores = self.point(candidates, queries.index_select(0, rows))
        table = scores.new_full((len(order), longest), -torch.inf)
        table.index_put_((rows, columns), scores)
        return -table.log_softmax(1)[:, 0].sum()


@torch.inference_mode()
def find_orders(network: Network, boxes: EncodedBoxes, beam: int) -> list[list[int]]:
    """Beam search for each box's likeliest order. Boxes of one size go together, unpadded."""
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


class NetworkOrderer(Orderer):
    """An ordering network with its vocabulary."""

    def __init__(self, sizes: Architecture, vocabulary: Vocabulary) -> None:
        self.network = Network(sizes, len(vocabulary))
        self.vocabulary = vocabulary
        self.context = sizes.context

    @classmethod
    def load(cls, folder: Path, device: str | torch.device) -> "NetworkOrderer":
        with loading(folder) as (description, words):
            orderer = cls(Architecture(**description["model"]), Vocabulary(words))
            load_weights(folder, orderer.network)
        orderer.network.to(device)
        return orderer

    def save(self, folder: Path) -> None:
        stored = {"orderer": "network", "input": "drs", "model": self.network.sizes}
        save_network(folder, self.network, self.vocabulary.words, **stored)

    def encode(self, boxes: Sequence[Sequence[Node]]) -> EncodedBoxes:
        return EncodedBoxes(boxes, self.vocabulary, self.network.sizes.edges)

    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        return find_orders(self.network, self.encode(boxes), beam)
