"""The decoder: from what has been said, which node comes next, and how it is spelled."""

from typing import NamedTuple, Protocol

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.devices import full_precision
from sem2text.realizer.batches import Batch
from sem2text.realizer.encoder import MASKED, RELATION_WIDTH
from sem2text.realizer.layers import (
    Dropout,
    FeedForward,
    attend,
    linear,
    look_up,
    look_up_columns,
    norm,
    split_heads,
    table,
)
from sem2text.realizer.progress import NODE_STATES, History, measure, rows_of
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import BRACKET_STATES, SHAPES, SILENT

_GATES = 6  # biases of the pointer that the decoder's state weighs
_ENTRY_WIDTH = 64


class Memory(NamedTuple):
    """What the decoder needs of B encoded graphs."""

    nodes: Tensor  # [B, N, width]
    attention: Tensor  # [2 * layers, B, heads, N, size] keys and values
    pointer_keys: Tensor  # [B, N, width]
    entry_keys: Tensor  # [B, N, _ENTRY_WIDTH]
    relation_bias: Tensor  # [layers * heads + _GATES, distinct]
    padding: Tensor  # [B, 1, N]
    expected: Tensor  # [B, N]
    covers: Tensor
    pairs: Tensor

    def keep(self, graphs: Tensor) -> "Memory":
        kept = {
            name: tensor[graphs] for name, tensor in self._asdict().items() if name not in _SHARED
        }
        return self._replace(attention=self.attention[:, graphs], **kept)


_SHARED = ("attention", "relation_bias")


class Layout(Protocol):
    """Attention needs a grid [B, T, ...]; all else runs on rows, one for each live cell."""

    def to_rows(self, grid: Tensor) -> Tensor: ...

    def to_grid(self, rows: Tensor) -> Tensor: ...

    def recur(self, layer: int, lstm: nn.LSTM, rows: Tensor) -> Tensor: ...


class Decoder(nn.Module):
    def __init__(self, sizes: Architecture, forms: int) -> None:
        super().__init__()
        width, self.heads = sizes.width, sizes.heads
        biases = sizes.decoder_layers * sizes.heads + _GATES
        self.relation_bias = table(biases, RELATION_WIDTH, 0.1)
        self.state_bias = table(biases, NODE_STATES, 0.1)
        self.keys_and_values = linear(width, 2 * sizes.decoder_layers * width)
        self.pointer_keys = linear(width, width + _ENTRY_WIDTH)
        self.summaries = linear(4 * width, width)
        self.forms = table(forms, width, 0.3)
        self.shapes = table((SHAPES + 1) * BRACKET_STATES, width, 0.2)
        self.layers = nn.ModuleList(_Layer(sizes, i) for i in range(sizes.decoder_layers))
        self.entry_query = linear(width, _ENTRY_WIDTH)
        self.controls = table(_GATES + 1, width, 0.02)

    def remember(self, batch: Batch, nodes: Tensor, relations: Tensor) -> Memory:
        attention = self.keys_and_values(nodes).unflatten(
            -1, (2 * len(self.layers), self.heads, -1)
        )
        pointer_keys, entry_keys = self.pointer_keys(nodes).split(
            [nodes.shape[-1], _ENTRY_WIDTH], -1
        )
        return Memory(
            nodes,
            attention.permute(2, 0, 3, 1, 4).contiguous(),
            pointer_keys,
            entry_keys,
            self.relation_bias @ relations.T,
            torch.where(batch.present, 0.0, MASKED)[:, None],
            (batch.duties != SILENT).float(),
            batch.covers,
            batch.pairs,
        )

    def forward(
        self, memory: Memory, history: History, layout: Layout, dropout: Dropout
    ) -> tuple[Tensor, Tensor]:
        """States as rows, and log-probabilities [B, T, N + 1] of each node and of ending."""
        with full_precision(memory.nodes.device):
            progress = measure(history, memory.covers, memory.expected)
        bias = look_up_columns(memory.relation_bias, rows_of(memory.pairs, history.last))
        bias = bias + look_up_columns(self.state_bias * 5, progress.states)
        *attention_biases, pointer_bias = bias.split([self.heads] * len(self.layers) + [_GATES])

        summaries = (progress.summaries.flatten(1, 2) @ memory.nodes).view(*history.last.shape, -1)
        _, form, shape, brackets = layout.to_rows(history.step).unbind(-1)
        stream = self.summaries(layout.to_rows(summaries)) + look_up(self.forms, form)
        stream = dropout(stream + look_up(self.shapes, shape * BRACKET_STATES + brackets))
        attention = memory.attention.unbind()
        for i, layer in enumerate(self.layers):
            padded = attention_biases[i].transpose(0, 1) + memory.padding[:, None]
            stream = layer(stream, *attention[2 * i : 2 * i + 2], padded, layout, dropout)
        states = norm(stream)

        grid = layout.to_grid(states)
        gates, end = F.linear(grid, self.controls).split(_GATES, -1)
        scores = grid @ memory.pointer_keys.mT * grid.shape[-1] ** -0.5 + memory.padding
        scores = scores + (pointer_bias * (gates.permute(2, 0, 1)[..., None] + 1) / _GATES).sum(0)
        # Saying a node also begins every untouched phrase around it, and each has its say.
        entries = layout.to_grid(self.entry_query(states)) @ memory.entry_keys.mT
        scores = scores + (entries * progress.untouched) @ memory.covers * _ENTRY_WIDTH**-0.5
        logits = torch.cat([scores.masked_fill(history.said, MASKED), end], -1)
        return states, logits.log_softmax(-1)


class _Layer(nn.Module):
    def __init__(self, sizes: Architecture, number: int) -> None:
        super().__init__()
        self.number = number
        self.heads = sizes.heads
        self.lstm = nn.LSTM(sizes.width, sizes.width, batch_first=True)
        self.query = linear(sizes.width, sizes.width)
        self.merge = linear(sizes.width, sizes.width)
        self.feed_forward = FeedForward(sizes.width, sizes.feed_forward)

    def forward(
        self,
        stream: Tensor,
        keys: Tensor,
        values: Tensor,
        bias: Tensor,
        layout: Layout,
        dropout: Dropout,
    ) -> Tensor:
        stream = dropout.add(stream, layout.recur(self.number, self.lstm, norm(stream)))
        queries = split_heads(layout.to_grid(self.query(norm(stream))), self.heads)
        attended = layout.to_rows(attend(queries, keys, values, bias))
        result: Tensor = self.feed_forward(dropout.add(stream, self.merge(attended)), dropout)
        return result
