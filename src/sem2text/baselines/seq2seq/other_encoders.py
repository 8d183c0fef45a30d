"""The encoders that do not follow the tree: Seq reads it as a string, and Graph as a graph."""

import torch
from torch import Tensor, nn

from sem2text.baselines.liu.gcrn import GCRN
from sem2text.baselines.seq2seq.batches import PADDING, Batch
from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.devices import full_precision
from sem2text.training.dropout import Dropout


class SequenceEncoder(nn.Module):
    """A BiLSTM. Each row is mirrored by hand, as torch's packed sequences are slow on a CPU."""

    def __init__(self, sizes: Architecture, attribute_width: int = 0) -> None:
        super().__init__()
        widths = [sizes.embedding_width + attribute_width] + [sizes.width] * (sizes.layers - 1)
        self.rightward, self.leftward = (
            nn.ModuleList(nn.LSTM(inputs, sizes.width // 2, batch_first=True) for inputs in widths)
            for _ in range(2)
        )

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        items, longest = batch.places.shape
        lengths = (batch.places != PADDING).sum(1, keepdim=True)
        steps, rows = (torch.arange(n, device=values.device) for n in (longest, items))
        opposite = ((lengths - 1 - steps) % longest + longest * rows[:, None]).flatten()

        def mirrored(padded: Tensor) -> Tensor:
            return padded.flatten(0, 1).index_select(0, opposite).view(items, longest, -1)

        values = batch.padded(values)
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            values = dropout(values)
            with full_precision(values.device):
                both = rightward(values)[0], mirrored(leftward(mirrored(values))[0])
            values = torch.cat(both, 2)
        return values


class GraphEncoder(nn.Module):
    def __init__(self, sizes: Architecture, edge_labels: int) -> None:
        super().__init__()
        self.widen = nn.Linear(sizes.embedding_width, sizes.width)
        self.gcrn = GCRN(edge_labels, sizes.embedding_width, sizes.width, sizes.graph_steps)

    def forward(self, values: Tensor, batch: Batch, dropout: Dropout) -> Tensor:
        inputs = self.widen(dropout(values)).to(values.dtype).tanh()
        sizes = (batch.places != PADDING).sum(1)
        states, _ = self.gcrn(inputs, batch.edges.T.contiguous(), batch.items, sizes)
        return batch.padded(dropout(states))
