"""The ordering network: a BiLSTM over words, a GCRN over nodes, and a pointer network."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence

from sem2text.baselines.liu.gcrn import GCRN
from sem2text.baselines.liu.ordering.batches import Batch
from sem2text.baselines.liu.ordering.graph import EDGE_LABELS
from sem2text.baselines.liu.ordering.settings import Architecture
from sem2text.devices import full_precision, send
from sem2text.training.dropout import NO_DROPOUT, Dropout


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
