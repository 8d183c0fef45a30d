"""How far a sentence has got through its graph: what is said, and which phrases are open.

Tensors here are [B, T, ...]. T counts time steps in training, and hypotheses in the search.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from sem2text.devices import send
from sem2text.realizer.vocabulary import SHAPES

# For each node: said (2), its subtree untouched, open or complete (3), open subtrees that going
# there would abandon (3), untouched ones it would enter (4), when a neighbour was said (5).
NODE_STATES = 2 * 3 * 3 * 4 * 5
_NEVER = 1 << 20
_RECENCY_BOUNDS = (0, 1, 3, _NEVER - 1)

FIRST_STEP = (0, 0, SHAPES, 0)


class History(NamedTuple):
    step: Tensor  # [B, T, 4] the previous step: node, form, shape, open brackets
    last: Tensor  # [B, T] the last node said
    said: Tensor  # [B, T, N]
    age: Tensor  # [B, T, N] how many nodes have been said since a neighbour was

    @classmethod
    def start(cls, graphs: int, nodes: int, device: torch.device) -> "History":
        zeros = torch.zeros(graphs, 1, nodes, dtype=torch.long, device=device)
        step = send(FIRST_STEP, device).expand(graphs, 1, -1)
        return cls(step, zeros[..., 0], zeros.bool(), zeros + _NEVER)

    @classmethod
    def before_each(cls, steps: Tensor, linked: Tensor) -> "History":
        """The history before each of T steps and after the last, all at once."""
        steps = torch.cat([send(FIRST_STEP, steps.device).expand(len(steps), 1, -1), steps], 1)
        nodes = steps[..., 0]
        is_node = nodes > 0
        times = torch.arange(steps.shape[1], device=steps.device)
        last = nodes.gather(1, (is_node * times).cummax(1).values)
        said = (F.one_hot(nodes, linked.shape[1]) * is_node[..., None]).cumsum(1) > 0
        clock = is_node.cumsum(1)[..., None]
        heard = (rows_of(linked, nodes) * clock).cummax(1).values
        return cls(steps, last, said, torch.where(heard > 0, clock - heard, _NEVER))

    def after(self, step: Tensor, linked: Tensor) -> "History":
        node = step[..., 0]
        is_node = (node > 0)[..., None]
        return History(
            step,
            torch.where(node > 0, node, self.last),
            self.said | (F.one_hot(node, linked.shape[1]).bool() & is_node),
            (self.age + is_node).masked_fill(rows_of(linked, node), 0),
        )


class Progress(NamedTuple):
    states: Tensor  # [B, T, N] below NODE_STATES
    untouched: Tensor  # [B, T, N] 1.0 where nothing of the node's subtree is said
    summaries: Tensor  # [B, T, 4, N] weights for four mixtures of nodes


def measure(history: History, covers: Tensor, expected: Tensor) -> Progress:
    """`expected` [B, N] marks the nodes without which a subtree is not complete."""
    said = history.said.float()
    owed = expected[:, None] * (1 - said)
    touched = (said @ covers.mT).sign()
    is_open = touched * (owed @ covers.mT).sign()
    above_last = rows_of(covers.mT, history.last)
    open_above = is_open * above_last
    abandoned = open_above.sum(-1, keepdim=True) - open_above @ covers
    untouched = 1 - touched
    entered = untouched @ covers
    subtree = 2 * touched - is_open
    states = ((said * 3 + subtree) * 3 + abandoned.clamp(max=2)) * 4 + entered.clamp(max=3)
    recency = torch.bucketize(history.age, send(_RECENCY_BOUNDS, said.device))

    # In pre-order, the innermost of nested subtrees comes last.
    position = torch.arange(said.shape[-1], device=said.device)
    innermost = (open_above * position).amax(-1, keepdim=True)
    just_completed = above_last * (touched - is_open)
    summaries = [
        (position == history.step[..., :1]).float(),
        (position == innermost).float(),
        just_completed * (just_completed.sum(-1, keepdim=True) + 1).rsqrt(),
        owed * (owed.sum(-1, keepdim=True) * 2 + 1).rsqrt(),
    ]
    return Progress(states.long() * 5 + recency, untouched, torch.stack(summaries, 2))


def rows_of(matrices: Tensor, ids: Tensor) -> Tensor:
    """[B, N, M] and [B, T] give [B, T, M]."""
    return matrices.gather(1, ids[..., None].expand(-1, -1, matrices.shape[-1]))
