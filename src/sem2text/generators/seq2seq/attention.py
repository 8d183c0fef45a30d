"""The encoder's states, and the decoder's attention over them."""

from typing import Any, NamedTuple

import torch
from torch import Tensor


class Memory(NamedTuple):
    states: Tensor  # [items, nodes, width]
    mask: Tensor  # [items, 1, nodes]: 0, or -inf for padding

    def attend(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """From [items, rows, width]: the weight of each node, and the states' weighted sum."""
        weights = torch.baddbmm(self.mask, queries, self.states.mT).softmax(-1)
        return weights, weights @ self.states


class TrainingMemory:
    """The same, with one gradient of the states for all steps.

    Autograd would build and add up two tensors as large as all the states at every step.
    """

    def __init__(self, memory: Memory) -> None:
        self._factors: list[tuple[Tensor, Tensor]] = []
        self.states, self.mask = _Collect.apply(memory.states, self._factors), memory.mask

    def attend(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        weights, context = _Attend.apply(queries, self.states, self.mask, self._factors)
        return weights, context


class _Attend(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, queries: Tensor, states: Tensor, mask: Tensor, factors: list[Any]
    ) -> tuple[Tensor, Tensor]:
        weights, context = Memory(states, mask).attend(queries)
        ctx.factors = factors
        ctx.save_for_backward(queries, states, weights)
        return weights, context

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        queries, states, weights = ctx.saved_tensors
        by_weights, by_context = gradients
        by_scores = weights * torch.baddbmm(by_weights, by_context, states.mT)
        by_scores -= weights * by_scores.sum(-1, keepdim=True)
        ctx.factors += [(weights.detach(), by_context), (by_scores, queries.detach())]
        return by_scores @ states, None, None, None


class _Collect(torch.autograd.Function):
    """Autograd comes here after every step that used the states."""

    @staticmethod
    def forward(ctx: Any, states: Tensor, factors: list[Any]) -> Tensor:
        ctx.factors = factors
        ctx.set_materialize_grads(False)
        return states.view_as(states)

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> tuple[Tensor, None]:
        by_node, by_width = (torch.cat(parts, 1) for parts in zip(*ctx.factors, strict=True))
        ctx.factors.clear()
        return by_node.mT @ by_width, None
