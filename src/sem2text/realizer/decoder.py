"""The decoder: from what has been said, which node comes next.

Tensors here are [B, T, ...]. T counts time steps in training, and hypotheses in the search.
"""

from typing import NamedTuple, Protocol

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.devices import full_precision, send
from sem2text.realizer.batches import Batch
from sem2text.realizer.encoder import (
    RELATION_WIDTH,
    FeedForward,
    attend,
    linear,
    look_up,
    look_up_columns,
    norm,
    split_heads,
    table,
)
from sem2text.realizer.runtime import ENTRY_WIDTH, FIRST_STEP, GATES, MASKED, NEVER, RECENCY_BOUNDS
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import BRACKET_STATES, SHAPES, SILENT
from sem2text.training.dropout import Dropout

# For each node: said (2), its subtree untouched, open or complete (3), open subtrees that going
# there would abandon (3), untouched ones it would enter (4), when a neighbour was said (5).
_NODE_STATES = 2 * 3 * 3 * 4 * 5


class History(NamedTuple):
    """What a sentence has said so far."""

    step: Tensor  # [B, T, 4] the previous step: node, form, shape, open brackets
    last: Tensor  # [B, T] the last node said
    said: Tensor  # [B, T, N]
    age: Tensor  # [B, T, N] how many nodes have been said since a neighbour was

    @classmethod
    def start(cls, graphs: int, nodes: int, device: torch.device) -> "History":
        zeros = torch.zeros(graphs, 1, nodes, dtype=torch.long, device=device)
        step = send(FIRST_STEP, device).expand(graphs, 1, -1)
        return cls(step, zeros[..., 0], zeros.bool(), zeros + NEVER)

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
        last_neighbour = (_rows_of(linked, nodes) * clock).cummax(1).values
        return cls(
            steps, last, said, torch.where(last_neighbour > 0, clock - last_neighbour, NEVER)
        )

    def after(self, step: Tensor, linked: Tensor) -> "History":
        node = step[..., 0]
        is_node = (node > 0)[..., None]
        return History(
            step,
            torch.where(node > 0, node, self.last),
            self.said | (F.one_hot(node, linked.shape[1]).bool() & is_node),
            (self.age + is_node).masked_fill(_rows_of(linked, node), 0),
        )


class Progress(NamedTuple):
    """How far a sentence has got through its graph, and which phrases are open."""

    states: Tensor  # [B, T, N] below _NODE_STATES
    untouched: Tensor  # [B, T, N] 1.0 where nothing of the node's subtree is said
    summaries: Tensor  # [B, T, 4, N] weights for four mixtures of nodes


def measure_progress(history: History, covers: Tensor, expected: Tensor) -> Progress:
    """Describe each subtree. It is complete once its `expected` nodes [B, N] are said."""
    said = history.said.float()
    unsaid = expected[:, None] * (1 - said)
    touched = (said @ covers.mT).sign()
    is_open = touched * (unsaid @ covers.mT).sign()
    above_last = _rows_of(covers.mT, history.last)
    open_above = is_open * above_last
    abandoned = open_above.sum(-1, keepdim=True) - open_above @ covers
    untouched = 1 - touched
    entered = untouched @ covers
    subtree = 2 * touched - is_open
    states = ((said * 3 + subtree) * 3 + abandoned.clamp(max=2)) * 4 + entered.clamp(max=3)
    recency = torch.bucketize(history.age, send(RECENCY_BOUNDS, said.device))

    # In pre-order, the innermost of nested subtrees comes last.
    position = torch.arange(said.shape[-1], device=said.device)
    innermost = (open_above * position).amax(-1, keepdim=True)
    just_completed = above_last * (touched - is_open)
    summaries = [
        (position == history.step[..., :1]).float(),
        (position == innermost).float(),
        just_completed * (just_completed.sum(-1, keepdim=True) + 1).rsqrt(),
        unsaid * (unsaid.sum(-1, keepdim=True) * 2 + 1).rsqrt(),
    ]
    return Progress(states.long() * 5 + recency, untouched, torch.stack(summaries, 2))


def _rows_of(matrices: Tensor, ids: Tensor) -> Tensor:
    """[B, N, M] and [B, T] give [B, T, M]."""
    return matrices.gather(1, ids[..., None].expand(-1, -1, matrices.shape[-1]))


class Memory(NamedTuple):
    """What the decoder needs of B encoded graphs."""

    nodes: Tensor  # [B, N, width]
    attention: Tensor  # [2 * layers, B, heads, N, size] keys and values
    pointer_keys: Tensor  # [B, N, width]
    entry_keys: Tensor  # [B, N, ENTRY_WIDTH]
    relation_bias: Tensor  # [layers * heads + GATES, distinct]
    padding: Tensor  # [B, 1, N]
    expected: Tensor  # [B, N]
    covers: Tensor
    pairs: Tensor

    def keep(self, graphs: Tensor) -> "Memory":
        shared = ("attention", "relation_bias")
        kept = {name: part[graphs] for name, part in self._asdict().items() if name not in shared}
        return self._replace(attention=self.attention[:, graphs], **kept)


class Layout(Protocol):
    """Attention needs a grid [B, T, ...]; all else runs on rows, one for each live cell."""

    def to_rows(self, grid: Tensor) -> Tensor: ...

    def to_grid(self, rows: Tensor) -> Tensor: ...

    def recur(self, layer: int, lstm: nn.LSTM, rows: Tensor) -> Tensor: ...


class Decoder(nn.Module):
    def __init__(self, sizes: Architecture, forms: int) -> None:
        super().__init__()
        width, self.heads = sizes.width, sizes.heads
        biases = sizes.decoder_layers * sizes.heads + GATES
        self.relation_bias = table(biases, RELATION_WIDTH, 0.1)
        self.state_bias = table(biases, _NODE_STATES, 0.1)
        self.keys_and_values = linear(width, 2 * sizes.decoder_layers * width)
        self.pointer_keys = linear(width, width + ENTRY_WIDTH)
        self.summaries = linear(4 * width, width)
        self.forms = table(forms, width, 0.3)
        self.shapes = table((SHAPES + 1) * BRACKET_STATES, width, 0.2)
        self.layers = nn.ModuleList(_Layer(sizes, i) for i in range(sizes.decoder_layers))
        self.entry_query = linear(width, ENTRY_WIDTH)
        self.controls = table(GATES + 1, width, 0.02)

    def memory_of(self, batch: Batch[Tensor], nodes: Tensor, relations: Tensor) -> Memory:
        attention = self.keys_and_values(nodes).unflatten(
            -1, (2 * len(self.layers), self.heads, -1)
        )
        pointer_keys, entry_keys = self.pointer_keys(nodes).split(
            [nodes.shape[-1], ENTRY_WIDTH], -1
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
            progress = measure_progress(history, memory.covers, memory.expected)
        bias = look_up_columns(memory.relation_bias, _rows_of(memory.pairs, history.last))
        bias = bias + look_up_columns(self.state_bias * 5, progress.states)
        *attention_biases, pointer_bias = bias.split([self.heads] * len(self.layers) + [GATES])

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
        gates, end = F.linear(grid, self.controls).split(GATES, -1)
        scores = grid @ memory.pointer_keys.mT * grid.shape[-1] ** -0.5 + memory.padding
        scores = scores + (pointer_bias * (gates.permute(2, 0, 1)[..., None] + 1) / GATES).sum(0)
        # Saying a node also begins every untouched phrase around it, and each adds a score.
        entries = layout.to_grid(self.entry_query(states)) @ memory.entry_keys.mT
        scores = scores + (entries * progress.untouched) @ memory.covers * ENTRY_WIDTH**-0.5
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
