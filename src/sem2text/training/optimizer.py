"""Muon for the weight matrices, AdamW for tables and vectors, and an average of the weights."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import torch
from torch import Tensor, nn
from torch.optim.adamw import adamw

from sem2text.training.settings import Training

_MOMENTUM = 0.93
_POLYNOMIAL = (3.4445, -4.775, 2.0315)  # Jordan et al. (2024)
_ITERATIONS = 4


def orthogonalize(matrix: Tensor) -> Tensor:
    """Push the singular values towards 1 by Newton-Schulz iteration.

    torch's own Muon does this in bfloat16, which most CPUs emulate. This runs in float32, and
    on the small Gram matrix, which also gives a tighter bound on the norm to start from.
    """
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalize(matrix.T).T
    a, b, c = _POLYNOMIAL
    gram = matrix @ matrix.T
    bound = gram.norm() + 1e-20
    gram /= bound
    product = None
    for remaining in reversed(range(_ITERATIONS)):
        factor = torch.addmm(gram, gram, gram, beta=b, alpha=c)
        factor.diagonal().add_(a)
        product = factor if product is None else factor @ product
        if remaining:
            gram = factor @ gram @ factor
    assert product is not None
    return product.mul_(bound.rsqrt()) @ matrix


class Optimizer:
    """Updates each parameter on its own, so that threads can share the work."""

    def __init__(self, network: nn.Module, settings: Training) -> None:
        self.settings = settings
        self.parameters = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self.matrices = {
            f"{prefix}.{name}"
            for prefix, module in network.named_modules()
            if isinstance(module, nn.Linear | nn.RNNBase)
            for name, parameter in module.named_parameters()
            if parameter.ndim == 2 and settings.optimizer == "muon"
        }
        self.state: dict[str, Tensor] = {}
        for name, parameter in self.parameters.items():
            self.state[f"average.{name}"] = parameter.detach().clone()
            for moment in ("first",) if name in self.matrices else ("first", "second"):
                self.state[f"{moment}.{name}"] = torch.zeros_like(parameter)

    def step(
        self, shards: Sequence[Sequence[Tensor]], step: int, rate: float, pool: Executor
    ) -> None:
        """Apply the sum of the shards' gradients. `step` counts from 1; `rate` is at most 1."""
        gradients = dict(zip(self.parameters, zip(*shards, strict=True), strict=True))
        largest_first = sorted(gradients, key=lambda name: -self.parameters[name].numel())
        update = partial(self._update, step=step, rate=rate)
        list(pool.map(update, largest_first, [gradients[name] for name in largest_first]))

    @torch.no_grad()
    def swap_average(self) -> None:
        """Put the averaged weights into the network. A second call puts its own back."""
        for name, parameter in self.parameters.items():
            average = self.state[f"average.{name}"]
            own = parameter.clone()
            parameter.copy_(average)
            average.copy_(own)

    @torch.no_grad()
    def _update(self, name: str, parts: Sequence[Tensor], step: int, rate: float) -> None:
        parameter, first = self.parameters[name], self.state[f"first.{name}"]
        gradient = sum(parts[1:], parts[0])
        if name in self.matrices:
            rate *= self.settings.matrix_learning_rate
            first.lerp_(gradient, 1 - _MOMENTUM)
            direction = orthogonalize(gradient.lerp(first, _MOMENTUM))
            stretch = max(1.0, parameter.shape[0] / parameter.shape[1]) ** 0.5
            parameter.mul_(1 - rate * self.settings.weight_decay).sub_(
                direction, alpha=rate * stretch
            )
        else:
            adamw(
                [parameter],
                [gradient.contiguous()],
                [first],
                [self.state[f"second.{name}"]],
                [],
                [parameter.new_full((), step - 1)],
                fused=True,
                amsgrad=False,
                beta1=self.settings.beta1,
                beta2=self.settings.beta2,
                lr=rate * self.settings.learning_rate,
                weight_decay=self.settings.weight_decay,
                eps=1e-8,
                maximize=False,
            )
        self.state[f"average.{name}"].lerp_(
            parameter, 1 / max(step * self.settings.average_share, 1)
        )
