"""The pieces that the encoder and the decoder share."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.training.dropout import NO_DROPOUT as NO_DROPOUT
from sem2text.training.dropout import Dropout as Dropout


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
