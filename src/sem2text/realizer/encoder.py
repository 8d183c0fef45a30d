"""The encoder, a Transformer over unordered nodes, and the layers that the decoder shares."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.devices import send
from sem2text.realizer.batches import MAX_DISTANCE, Batch
from sem2text.realizer.runtime import MASKED
from sem2text.realizer.settings import Architecture
from sem2text.training.dropout import Dropout

RELATION_WIDTH = 48


def norm(values: Tensor) -> Tensor:
    return F.layer_norm(values, values.shape[-1:])


def linear(inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=False)


def table(rows: int, width: int, scale: float) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, width) * scale)


def look_up(rows: Tensor, ids: Tensor) -> Tensor:
    """`rows[ids]`, with a much quicker backward pass."""
    return rows.index_select(0, ids.flatten()).view(*ids.shape, rows.shape[1])


def look_up_columns(columns: Tensor, ids: Tensor) -> Tensor:
    """`columns[:, ids]`, the quicker layout for a table of many short entries."""
    return columns.gather(1, ids.reshape(1, -1).expand(len(columns), -1)).view(-1, *ids.shape)


def split_heads(values: Tensor, heads: int) -> Tensor:
    """[B, N, heads * size] to [B, heads, N, size]"""
    return torch.unflatten(values, -1, (heads, -1)).transpose(1, 2).contiguous()


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
    """Three of [B, heads, length, size] and a bias on the scores give [B, length, width]."""
    scores = torch.add(bias, queries @ keys.mT, alpha=queries.shape[-1] ** -0.5)
    return (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)


class FeedForward(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.up = linear(width, hidden)
        self.down = linear(hidden, width)

    def forward(self, stream: Tensor, dropout: Dropout) -> Tensor:
        return dropout.add(stream, self.down(self.up(norm(stream)).relu()))


class Encoder(nn.Module):
    def __init__(self, sizes: Architecture, features: int, labels: int) -> None:
        super().__init__()
        self.features = table(features, sizes.embedding_width, 0.1)
        self.project = linear(sizes.embedding_width, sizes.width)
        # Distances, then the labels three times: as either side's branch, and as a link.
        distances = (MAX_DISTANCE + 1) ** 2
        self.relation_starts = [0, *(distances + i * labels for i in range(3))]
        self.relation_parts = table(distances + 3 * labels, RELATION_WIDTH, 0.3)
        self.layers = nn.ModuleList(_Layer(sizes) for _ in range(sizes.encoder_layers))

    def forward(self, batch: Batch[Tensor], dropout: Dropout) -> tuple[Tensor, Tensor]:
        """Vectors for the nodes [B, N, width], and for the batch's distinct relations."""
        bags = F.embedding_bag(batch.features, self.features, batch.feature_offsets, mode="sum")
        stream = dropout(norm(self.project(bags))).unflatten(0, batch.present.shape)
        parts = batch.relations + send(self.relation_starts, stream.device)
        relations = look_up(self.relation_parts, parts.T).sum(0).relu() * 3
        padding = torch.where(batch.present, 0.0, MASKED)[:, None, None]
        for layer in self.layers:
            stream = layer(stream, relations, batch.pairs, padding, dropout)
        return norm(stream), relations


class _Layer(nn.Module):
    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.heads = sizes.heads
        self.relation_bias = table(sizes.heads, RELATION_WIDTH, 0.1)
        self.project = linear(sizes.width, 3 * sizes.width)
        self.merge = linear(sizes.width, sizes.width)
        self.feed_forward = FeedForward(sizes.width, sizes.feed_forward)

    def forward(
        self, stream: Tensor, relations: Tensor, pairs: Tensor, padding: Tensor, dropout: Dropout
    ) -> Tensor:
        bias = look_up_columns(self.relation_bias @ relations.T, pairs).transpose(0, 1) + padding
        projected = self.project(norm(stream)).chunk(3, -1)
        queries, keys, values = (split_heads(part, self.heads) for part in projected)
        stream = dropout.add(stream, self.merge(attend(queries, keys, values, bias)))
        result: Tensor = self.feed_forward(stream, dropout)
        return result
