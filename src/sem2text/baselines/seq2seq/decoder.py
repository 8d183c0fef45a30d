"""An LSTM decoder with global attention and input feeding, and the copying of See et al. (2017)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.training.dropout import NO_DROPOUT, Dropout


class Memory(NamedTuple):
    states: Tensor  # [items, nodes, width]
    mask: Tensor  # [items, 1, nodes]: 0, or -inf for padding

    def attend(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """From [items, rows, width]: the weight of each node, and the states' weighted sum."""
        weights = torch.baddbmm(self.mask, queries, self.states.mT).softmax(-1)
        return weights, weights @ self.states


class Step(NamedTuple):
    """Rows are hypotheses: the same number for each item, side by side."""

    state: list[Tensor]  # the output, then h and c of each layer, all [rows, width]
    attention: Tensor  # [rows, nodes]
    switch_inputs: Tensor  # [rows, 2 width + embedding]

    @property
    def output(self) -> Tensor:
        return self.state[0]


class Decoder(nn.Module):
    def __init__(self, sizes: Architecture, pieces: int) -> None:
        super().__init__()
        width, embedding = sizes.width, sizes.embedding_width
        self.embedding = nn.Embedding(pieces, embedding)
        widths = [embedding + width] + [width] * (sizes.layers - 1)
        self.layers = nn.ModuleList(nn.Linear(inputs + width, 4 * width) for inputs in widths)
        self.query = nn.Linear(width, width, bias=False)  # "general" attention
        self.combine = nn.Linear(2 * width, width, bias=False)
        # Not Linear layers, which Muon would train: it suits neither a table nor a vector.
        self.piece_weights = nn.Parameter(torch.randn(pieces, width) * width**-0.5)
        self.piece_bias = nn.Parameter(torch.zeros(pieces))
        self.switch_weights = nn.Parameter(torch.zeros(2 * width + embedding))
        self.switch_bias = nn.Parameter(torch.zeros(()))

    def start(self, rows: int) -> list[Tensor]:
        zeros = self.query.weight.new_zeros(rows, self.query.in_features)
        return [zeros] * (1 + 2 * len(self.layers))

    def step(
        self,
        embedded: Tensor,
        state: list[Tensor],
        memory: Memory,
        dropout: Dropout = NO_DROPOUT,
    ) -> Step:
        inputs, new_state = [embedded, state[0]], []
        for layer, h, c in zip(self.layers, state[1::2], state[2::2], strict=True):
            gates, update = layer(torch.cat([*inputs, h], 1)).tensor_split([3 * h.shape[1]], 1)
            keep, forget, show = gates.sigmoid().chunk(3, 1)
            cell = torch.addcmul(forget * c, keep, update.tanh())
            hidden = show * cell.tanh()
            new_state += [hidden, cell]
            inputs = [dropout(hidden)]
        queries = self.query(hidden).unflatten(0, (len(memory.states), -1))
        attention, context = memory.attend(queries)
        seen = torch.cat([context.flatten(0, 1), hidden], 1)
        output = dropout(self.combine(seen).tanh())
        return Step([output, *new_state], attention.flatten(0, 1), torch.cat([seen, embedded], 1))

    def piece_scores(self, outputs: Tensor) -> Tensor:
        return torch.addmm(self.piece_bias, outputs, self.piece_weights.T)

    def generating(self, switch_inputs: Tensor) -> Tensor:
        """See et al.'s p_gen: the probability of choosing from the vocabulary, and not copying."""
        return (switch_inputs @ self.switch_weights + self.switch_bias).sigmoid()
