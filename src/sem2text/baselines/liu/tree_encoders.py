"""The bidirectional tree LSTMs: ChildSum and Nary (Tai et al. 2015), and Sibling."""

import torch
from torch import Tensor, nn

from sem2text.baselines.liu.levels import run_levels
from sem2text.baselines.seq2seq.batches import Batch
from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.training.dropout import Dropout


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
    """The two children are summed, and their forget gates share all weights."""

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
    """Every gate has weights for each child. The forget gates share those for the input."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(inputs, 4 * width)
        self.both = nn.Linear(2 * width, 5 * width, bias=False)

    def forward(self, values: Tensor) -> tuple[Tensor, Tensor]:
        return _forget_twice(self.input(values)), self.both.weight


def _forget_twice(gates: Tensor) -> Tensor:
    return torch.cat([gates, gates.chunk(4, 1)[-1]], 1)


CELLS = {"Sibling": SiblingCell, "ChildSum": ChildSumCell, "Nary": NaryCell}


class TreeEncoder(nn.Module):
    """On the way down, the same links are followed backwards, with other weights."""

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        cell, self.half_width = CELLS[sizes.encoder], sizes.width // 2
        widths = [sizes.embedding_width] + [sizes.width] * (sizes.layers - 1)
        self.up = nn.ModuleList(cell(inputs, self.half_width) for inputs in widths)
        self.down = nn.ModuleList(cell(inputs, self.half_width) for inputs in widths)

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        for up, down in zip(self.up, self.down, strict=True):
            values = dropout(values)
            rising = run_levels(up(values), batch.below, batch.level_sizes, downward=False)
            falling = run_levels(down(values), batch.above, batch.level_sizes, downward=True)
            values = torch.cat([rising, falling], 1)
        return batch.padded(values)
