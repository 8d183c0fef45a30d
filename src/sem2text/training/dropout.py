"""Dropout that a seed repeats, whatever the other threads draw."""

import torch
from torch import Tensor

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
