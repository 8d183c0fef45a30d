"""Liu et al.'s encoders, under the shared decoder."""

from typing import Any

import torch
from torch import Tensor, nn

from sem2text.baselines.liu.gcrn import GCRN
from sem2text.baselines.liu.vocabulary import Vocabulary
from sem2text.baselines.seq2seq.batches import PADDING, Batch
from sem2text.baselines.seq2seq.decoder import Decoder
from sem2text.baselines.seq2seq.network import EncoderDecoder, SequenceEncoder
from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.devices import full_precision
from sem2text.training.dropout import Dropout

_GATES = 5


def _run_levels(
    cell: tuple[Tensor, Tensor], reads: Tensor, level_sizes: list[int], downward: bool
) -> Tensor:
    """Run an LSTM whose nodes each read two others, one level of a whole batch at a time.

    All the tree encoders are this recurrence, with different ties among the weights:
        u, i, o, f1, f2 = inputs + weights [h1; h2]
        c = σ(i) tanh(u) + σ(f1) c1 + σ(f2) c2
        h = σ(o) tanh(c)
    A cell's inputs, [nodes, 5 d], and weights, [5 d, 2 d], give the states, [nodes, d]. Nodes are
    sorted by level. `reads` is [nodes, 2], and holds `nodes` for an empty slot.
    """
    inputs, weights = cell[0].to(cell[1].dtype), cell[1]
    with full_precision(reads.device):
        states: Tensor = _Levels.apply(inputs, weights, reads, level_sizes, downward)  # type: ignore[no-untyped-call]
    return states


def _by_level(sizes: list[int], reverse: bool, *tensors: Tensor) -> list[tuple[Tensor, ...]]:
    levels = list(zip(*(tensor.split(sizes) for tensor in tensors), strict=True))
    return levels[::-1] if reverse else levels


class _Levels(torch.autograd.Function):
    """Both passes, written out: autograd would make a gradient of all states for each level."""

    @staticmethod
    def forward(
        ctx: Any, inputs: Tensor, weights: Tensor, reads: Tensor, sizes: list[int], downward: bool
    ) -> Tensor:
        nodes, width = len(inputs), inputs.shape[1] // _GATES
        gates = inputs.clone()
        states, cells = inputs.new_zeros(2, nodes + 1, width).unbind()  # a last row for no node
        transposed = weights.T.contiguous()
        for g, read, h, c in _by_level(sizes, downward, gates, reads, states[:-1], cells[:-1]):
            sources = read.view(-1)
            g.addmm_(states.index_select(0, sources).view(-1, 2 * width), transposed)
            g[:, width:].sigmoid_()
            u, i, o, f1, f2 = g.split(width, 1)
            c1, c2 = cells.index_select(0, sources).view(-1, 2, width).unbind(1)
            torch.mul(i, u.tanh_(), out=c).addcmul_(f1, c1).addcmul_(f2, c2)
            torch.tanh(c, out=h).mul_(o)
        ctx.save_for_backward(weights, reads, gates, states, cells)
        ctx.sizes, ctx.downward = sizes, downward
        return states[:-1]

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, Tensor, None, None, None]:
        weights, reads, gates, states, cells = ctx.saved_tensors
        nodes, width = outer.shape
        gates = gates.view(nodes, _GATES, width)
        u, i, o, forget = gates[:, 0], gates[:, 1], gates[:, 2], gates[:, 3:]
        squashed = cells[:-1].tanh()
        # What c, or for `o` what h, gains from each gate. Each level scales its rows in place.
        d_gates = torch.addcmul(gates, gates, gates, value=-1)
        torch.addcmul(i, i * u, u, value=-1, out=d_gates[:, 0])
        d_gates[:, 1] *= u
        d_gates[:, 2] *= squashed
        d_gates[:, 3:] *= cells.index_select(0, reads.view(-1)).view(nodes, 2, width)
        h_by_c = torch.addcmul(o, states[:-1], squashed, value=-1)
        d_states, d_cells = torch.zeros_like(states), torch.zeros_like(cells)
        d_states[:-1] = outer
        rows = (d_gates, reads, d_states[:-1, None], d_cells[:-1, None], h_by_c[:, None], forget)
        for d_g, read, d_h, d_c, slope, f in _by_level(ctx.sizes, not ctx.downward, *rows):
            sources = read.view(-1)
            d_c.addcmul_(d_h, slope)
            d_g.mul_(torch.cat([d_c, d_c, d_h, d_c, d_c], 1))
            d_cells.index_add_(0, sources, (f * d_c).view(-1, width))
            d_states.index_add_(0, sources, (d_g.flatten(1) @ weights).view(-1, width))
        d_inputs = d_gates.flatten(1)
        read_states = states.index_select(0, reads.view(-1)).view(nodes, -1)
        return d_inputs, d_inputs.T @ read_states, None, None, None


class SiblingCell(nn.Module):
    """Equations 1 to 6. Each forget gate sees the input and its own slot."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(inputs, 5 * width)
        self.both = nn.Linear(2 * width, 3 * width, bias=False)
        self.forget_sibling = nn.Linear(width, width, bias=False)
        self.forget_child = nn.Linear(width, width, bias=False)

    def forward(self, values: Tensor) -> tuple[Tensor, Tensor]:
        forget = torch.block_diag(self.forget_sibling.weight, self.forget_child.weight)
        return self.input(values), torch.cat([self.both.weight, forget])


class ChildSumCell(nn.Module):
    """Tai et al. (2015): the children are summed, and their forget gates share all weights."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(inputs, 4 * width)
        self.summed = nn.Linear(width, 3 * width, bias=False)
        self.forget = nn.Linear(width, width, bias=False)

    def forward(self, values: Tensor) -> tuple[Tensor, Tensor]:
        forget = torch.block_diag(self.forget.weight, self.forget.weight)
        weights = torch.cat([self.summed.weight.repeat(1, 2), forget])
        return _forget_twice(self.input(values)), weights


class NaryCell(nn.Module):
    """Tai et al. (2015): gates have weights for each child. Forget gates share the input's."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(inputs, 4 * width)
        self.both = nn.Linear(2 * width, 5 * width, bias=False)

    def forward(self, values: Tensor) -> tuple[Tensor, Tensor]:
        return _forget_twice(self.input(values)), self.both.weight


def _forget_twice(gates: Tensor) -> Tensor:
    return torch.cat([gates, gates.chunk(4, 1)[-1]], 1)


_CELLS = {"Sibling": SiblingCell, "ChildSum": ChildSumCell, "Nary": NaryCell}


class TreeEncoder(nn.Module):
    """A bidirectional tree LSTM. The way down follows the same links, with other weights."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        cell, self.half_width = _CELLS[sizes.encoder], sizes.width // 2
        widths = [sizes.embedding_width] + [sizes.width] * (sizes.layers - 1)
        self.up = nn.ModuleList(cell(inputs, self.half_width) for inputs in widths)
        self.down = nn.ModuleList(cell(inputs, self.half_width) for inputs in widths)

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        for up, down in zip(self.up, self.down, strict=True):
            values = dropout(values)
            upward = _run_levels(up(values), batch.below, batch.level_sizes, downward=False)
            downward = _run_levels(down(values), batch.above, batch.level_sizes, downward=True)
            values = torch.cat([upward, downward], 1)
        return batch.padded(values)


class GraphEncoder(nn.Module):
    """The GCRN, which reads the tree as a graph."""

    def __init__(self, sizes: Architecture, edge_labels: int) -> None:
        super().__init__()
        self.widen = nn.Linear(sizes.embedding_width, sizes.width)
        self.gcrn = GCRN(edge_labels, sizes.embedding_width, sizes.width, sizes.graph_steps)

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        inputs = self.widen(dropout(values)).to(values.dtype).tanh()
        sizes = (batch.places != PADDING).sum(1)
        states, _ = self.gcrn(inputs, batch.edges.T.contiguous(), batch.items, sizes)
        return batch.padded(dropout(states))


class Network(EncoderDecoder):
    def __init__(self, sizes: Architecture, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.sizes = sizes
        self.embedding = nn.Embedding(vocabulary.label_count, sizes.embedding_width)
        if sizes.encoder == "Graph":
            self.encoder = GraphEncoder(sizes, vocabulary.edge_count)
        else:
            self.encoder = SequenceEncoder(sizes) if sizes.encoder == "Seq" else TreeEncoder(sizes)
        self.decoder = Decoder(sizes, vocabulary.piece_count)
