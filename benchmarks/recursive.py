"""The tree encoders one node at a time, written straight from the papers' equations.

Nothing is generated with these: tests and a benchmark hold the batched encoders against them.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from sem2text.baselines.liu.network import TreeEncoder

State = tuple[Tensor, Tensor]  # h and c
Cell = Callable[[Tensor, State, State], State]


class Node(NamedTuple):
    number: int  # its row among the inputs
    children: list["Node"]


def sibling(cell: Any, x: Tensor, before: State, last_child: State) -> State:
    """Liu et al. (2021), equations 1 to 6."""
    (h_s, c_s), (h_p, c_p) = before, last_child
    x_u, x_i, x_o, x_s, x_p = cell.input(x).chunk(5)
    h_u, h_i, h_o = cell.both(torch.cat([h_s, h_p])).chunk(3)
    u, i, o = torch.tanh(x_u + h_u), torch.sigmoid(x_i + h_i), torch.sigmoid(x_o + h_o)
    f_s = torch.sigmoid(x_s + cell.forget_sibling(h_s))
    f_p = torch.sigmoid(x_p + cell.forget_child(h_p))
    c = i * u + f_s * c_s + f_p * c_p
    return o * torch.tanh(c), c


def child_sum(cell: Any, x: Tensor, *children: State) -> State:
    """Tai et al. (2015), equations 2 to 8."""
    x_u, x_i, x_o, x_f = cell.input(x).chunk(4)
    h_u, h_i, h_o = cell.summed(sum(h for h, _ in children)).chunk(3)
    c = torch.sigmoid(x_i + h_i) * torch.tanh(x_u + h_u)
    for h_k, c_k in children:
        c = c + torch.sigmoid(x_f + cell.forget(h_k)) * c_k
    return torch.sigmoid(x_o + h_o) * torch.tanh(c), c


def nary(cell: Any, x: Tensor, *children: State) -> State:
    """Tai et al. (2015), equations 9 to 14."""
    x_u, x_i, x_o, x_f = cell.input(x).chunk(4)
    h_u, h_i, h_o, *h_f = cell.both(torch.cat([h for h, _ in children])).chunk(5)
    c = torch.sigmoid(x_i + h_i) * torch.tanh(x_u + h_u)
    for h_fk, (_, c_k) in zip(h_f, children, strict=True):
        c = c + torch.sigmoid(x_f + h_fk) * c_k
    return torch.sigmoid(x_o + h_o) * torch.tanh(c), c


_EQUATIONS: dict[str, Callable[..., State]] = {
    "Sibling": sibling,
    "ChildSum": child_sum,
    "Nary": nary,
}


def encode(encoder: TreeEncoder, kind: str, root: Node, inputs: Tensor) -> Tensor:
    """[nodes, embedding] to [nodes, width]. ChildSum and Nary want a binary tree."""
    equations = _EQUATIONS[kind]
    rise: Callable[..., State] = _rise_sibling if kind == "Sibling" else _rise
    fall: Callable[..., State] = _fall_sibling if kind == "Sibling" else _fall
    zero = inputs.new_zeros(encoder.half_width)
    for up, down in zip(encoder.up, encoder.down, strict=True):
        rising = _Pass(partial(equations, up), inputs.unbind(), (zero, zero), {})
        falling = _Pass(partial(equations, down), inputs.unbind(), (zero, zero), {})
        rise(rising, root, rising.nothing)
        fall(falling, root, falling.nothing, falling.nothing)
        inputs = torch.cat([rising.states(), falling.states()], 1)
    return inputs


class _Pass(NamedTuple):
    cell: Cell
    inputs: tuple[Tensor, ...]
    nothing: State
    outputs: dict[int, Tensor]

    def visit(self, node: Node, first: State, second: State) -> State:
        state = self.cell(self.inputs[node.number], first, second)
        self.outputs[node.number] = state[0]
        return state

    def states(self) -> Tensor:
        return torch.stack([self.outputs[number] for number in range(len(self.inputs))])


def _rise_sibling(run: _Pass, node: Node, before: State) -> State:
    last_child = run.nothing
    for child in node.children:
        last_child = _rise_sibling(run, child, last_child)
    return run.visit(node, before, last_child)


def _fall_sibling(run: _Pass, node: Node, after: State, parent: State) -> State:
    state = run.visit(node, after, parent)
    after, parent = run.nothing, state
    for child in reversed(node.children):
        after, parent = _fall_sibling(run, child, after, parent), run.nothing
    return state


def _rise(run: _Pass, node: Node, nothing: State) -> State:
    children = [_rise(run, child, nothing) for child in node.children]
    return run.visit(node, *[*children, nothing, nothing][:2])


def _fall(run: _Pass, node: Node, as_left: State, as_right: State) -> State:
    state = run.visit(node, as_left, as_right)
    for child, slots in zip(
        node.children, [(state, run.nothing), (run.nothing, state)], strict=False
    ):
        _fall(run, child, *slots)
    return state


def parse(tokens: list[str]) -> tuple[Node, list[str]]:
    """A tree without concepts, whose senses would be leaves of their own, and its labels."""
    labels: list[str] = []

    def children(rest: Iterator[str]) -> Iterator[Node]:
        while (token := next(rest, ")")) != ")":
            labels.append(token)
            yield Node(len(labels) - 1, list(children(rest)) if token.endswith("(") else [])

    (root,) = children(iter(tokens))
    return root, labels
