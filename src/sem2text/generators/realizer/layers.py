"""The pieces that the encoder and the decoder share."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_NOISE_ROWS = 8192


class Dropout:
    """Masks cut from one table of noise, since a CPU is slow to draw a number per element."""

    def __init__(self, noise: Tensor | None = None, seed: int = 0) -> None:
        self._noise = noise
        self._generator = torch.Generator().manual_seed(seed)

    @staticmethod
    def make_noise(width: int, rate: float) -> Tensor:
        return (torch.rand(_NOISE_ROWS * width) >= rate) / (1 - rate)

    def __call__(self, values: Tensor) -> Tensor:
        return values if self._noise is None else values * self._mask(self._noise, values)

    def add(self, stream: Tensor, update: Tensor) -> Tensor:
        if self._noise is None:
            return stream + update
        return torch.addcmul(stream, update, self._mask(self._noise, update))

    def _mask(self, noise: Tensor, values: Tensor) -> Tensor:
        size = values.numel()
        if size >= len(noise):
            noise = noise.repeat(size // len(noise) + 1)
        start = int(torch.randint(len(noise) - size, (), generator=self._generator))
        return noise[start : start + size].view(values.shape)


NO_DROPOUT = Dropout()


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
