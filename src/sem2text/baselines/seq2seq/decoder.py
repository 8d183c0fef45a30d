"""An LSTM decoder with global attention and input feeding, and the copying of See et al. (2017)."""

from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn

from sem2text.baselines.seq2seq.settings import Architecture
from sem2text.devices import full_precision
from sem2text.training.dropout import NO_DROPOUT, Dropout


class Memory(NamedTuple):
    states: Tensor  # [items, nodes, width]
    mask: Tensor  # [items, 1, nodes]: 0, or -inf for padding

    def attend(self, queries: Tensor) -> tuple[Tensor, Tensor]:
        """From [items, rows, width]: the weight of each node, and the states' weighted sum."""
        weights = torch.baddbmm(self.mask, queries, self.states.mT).softmax(-1)
        return weights, weights @ self.states


class Step(NamedTuple):
    """Rows are hypotheses: the same number for each item, side by side."""

    state: list[Tensor]  # the output, then h and c of each layer, all [rows, width]
    attention: Tensor  # [rows, nodes]
    switch_inputs: Tensor  # [rows, 2 width + embedding]

    @property
    def output(self) -> Tensor:
        return self.state[0]


class Decoder(nn.Module):
    def __init__(self, sizes: Architecture, pieces: int) -> None:
        super().__init__()
        width, embedding = sizes.width, sizes.embedding_width
        self.embedding = nn.Embedding(pieces, embedding)
        widths = [embedding + width] + [width] * (sizes.layers - 1)
        self.layers = nn.ModuleList(nn.Linear(inputs + width, 4 * width) for inputs in widths)
        self.query = nn.Linear(width, width, bias=False)  # "general" attention
        self.combine = nn.Linear(2 * width, width, bias=False)
        # Not Linear layers, which Muon would train: it suits neither a table nor a vector.
        self.piece_weights = nn.Parameter(torch.randn(pieces, width) * width**-0.5)
        self.piece_bias = nn.Parameter(torch.zeros(pieces))
        self.switch_weights = nn.Parameter(torch.zeros(2 * width + embedding))
        self.switch_bias = nn.Parameter(torch.zeros(()))

    def start(self, rows: int) -> list[Tensor]:
        zeros = self.query.weight.new_zeros(rows, self.query.in_features)
        return [zeros] * (1 + 2 * len(self.layers))

    def step(
        self,
        embedded: Tensor,
        state: list[Tensor],
        memory: Memory,
        dropout: Dropout = NO_DROPOUT,
    ) -> Step:
        inputs, new_state = [embedded, state[0]], []
        for layer, h, c in zip(self.layers, state[1::2], state[2::2], strict=True):
            gates, u = layer(torch.cat([*inputs, h], 1)).tensor_split([3 * h.shape[1]], 1)
            i, f, o = gates.sigmoid().chunk(3, 1)
            cell = torch.addcmul(f * c, i, u.tanh())
            hidden = o * cell.tanh()
            new_state += [hidden, cell]
            inputs = [dropout(hidden)]
        queries = self.query(hidden).unflatten(0, (len(memory.states), -1))
        attention, context = memory.attend(queries)
        seen = torch.cat([context.flatten(0, 1), hidden], 1)
        output = dropout(self.combine(seen).tanh())
        return Step([output, *new_state], attention.flatten(0, 1), torch.cat([seen, embedded], 1))

    def piece_scores(self, outputs: Tensor) -> Tensor:
        return torch.addmm(self.piece_bias, outputs, self.piece_weights.T)

    def generating(self, switch_inputs: Tensor) -> Tensor:
        """See et al.'s p_gen: the probability of choosing from the vocabulary, and not copying."""
        return (switch_inputs @ self.switch_weights + self.switch_bias).sigmoid()


class Unrolled(NamedTuple):
    outputs: Tensor  # [steps, items, width]
    attention: Tensor  # [steps, items, nodes]
    seen: Tensor  # [steps, items, 2 width]: the context, and the last layer's h


def unroll(decoder: Decoder, embedded: Tensor, memory: Memory, dropout: Dropout) -> Unrolled:
    """`Decoder.step` over whole texts, from the piece before each step: [steps, items, embedding].

    The gradient is written out. Autograd spends most of a step on small operations, and on adding
    up gradients of the weights and of the encoder's states. Here each is one product for all steps.
    """
    width, (first, *others) = decoder.query.in_features, cast(list[nn.Linear], decoder.layers)
    for_piece, for_state = first.weight.tensor_split([embedded.shape[2]], 1)
    # What each layer's gates get that does not depend on earlier steps.
    given = [nn.functional.linear(embedded, for_piece, first.bias).to(embedded.dtype)]
    given += [layer.bias.expand_as(given[0]) for layer in others]
    weights = [for_state, *(layer.weight for layer in others)]
    noise = dropout(embedded.new_ones(len(weights), *embedded.shape[:2], width))
    fixed = (*memory, noise, decoder.query.weight, decoder.combine.weight)
    with full_precision(embedded.device):
        return Unrolled(*_Unroll.apply(*fixed, *given, *weights))  # type: ignore[no-untyped-call]


class _Layer:
    """One LSTM layer's values at every step. It reads what is below it, and its own last h."""

    def __init__(self, given: Tensor, weight: Tensor, noise: Tensor) -> None:
        steps, items, width = noise.shape
        self.weight, self.noise = weight.contiguous(), noise  # the noise is on what it reads
        self.inputs = given.new_zeros(steps + 1, items, 2 * width)
        self.cells = given.new_zeros(steps + 1, items, width)
        self.gates, self.tanh_cell = given.clone().contiguous(), torch.empty_like(noise)
        below, hidden = self.inputs.chunk(2, 2)
        self.below = below.unbind()
        gates = (self.gates, self.gates[..., : 3 * width], *self.gates.chunk(4, 2))
        rest = (self.inputs[:-1], self.cells[:-1], self.cells[1:], self.tanh_cell, hidden[1:])
        self.views = list(zip(*gates, *rest, strict=True))
        self.transposed = self.weight.T.contiguous()

    def forward(self, step: int) -> Tensor:
        gates, sigmoids, i, f, o, u, inputs, *rest = self.views[step]
        old_cell, cell, tanh_cell, hidden = rest
        gates.addmm_(inputs, self.transposed)
        sigmoids.sigmoid_()
        torch.mul(f, old_cell, out=cell).addcmul_(i, u.tanh_())
        return torch.mul(o, torch.tanh(cell, out=tanh_cell), out=hidden)

    def start_backward(self) -> None:
        """Find the derivatives that do not depend on later steps, for all steps at once."""
        i, f, o, u = self.gates.chunk(4, 2)
        self.d_gates = torch.addcmul(self.gates, self.gates, self.gates, value=-1)
        d_i, d_f, d_o, d_u = self.d_gates.chunk(4, 2)
        d_i *= u
        d_f *= self.cells[:-1]
        d_o *= self.tanh_cell
        torch.addcmul(i, i * u, u, value=-1, out=d_u)
        h_by_cell = torch.addcmul(o, o * self.tanh_cell, self.tanh_cell, value=-1)
        self.views = list(zip(self.d_gates, h_by_cell, f, self.noise, strict=True))
        self.d_cell, self.d_hidden = torch.zeros_like(self.cells[:2])

    def backward(self, step: int, d_above: Tensor) -> Tensor:
        """From the gradient of its h, to that of what it read, before the noise."""
        d_gates, h_by_cell, f, noise = self.views[step]
        d_hidden = d_above + self.d_hidden
        d_cell = self.d_cell.addcmul_(d_hidden, h_by_cell)
        d_gates *= torch.cat([d_cell, d_cell, d_hidden, d_cell], 1)
        d_cell *= f
        d_below, self.d_hidden = (d_gates @ self.weight).chunk(2, 1)
        return torch.mul(d_below, noise)


class _Unroll(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, *tensors: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        states, mask, noise, query, combine, *rest = tensors
        count = len(noise)
        # The first layer reads the last step's output, so its noise is that of the step before.
        noises = [noise[0].roll(1, 0), *noise[1:]]
        layers = list(map(_Layer, rest[:count], rest[count:], noises))
        memory, (first, *others) = Memory(states, mask), layers
        records = []
        for step in range(noise.shape[1]):
            hidden = first.forward(step)
            for layer in others:
                torch.mul(hidden, layer.noise[step], out=layer.below[step])
                hidden = layer.forward(step)
            queries = hidden @ query.T
            attention, context = memory.attend(queries[:, None])
            seen = torch.cat([context[:, 0], hidden], 1)
            combined = (seen @ combine.T).tanh_()
            torch.mul(combined, noise[0, step], out=first.below[step + 1])
            records.append((queries, attention[:, 0], seen, combined))
        queries, attention, seen, combined = map(torch.stack, zip(*records, strict=True))
        ctx.layers = layers
        ctx.save_for_backward(states, noise, query, combine, queries, attention, seen, combined)
        return combined * noise[0], attention, seen

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        states, noise, query, combine, queries, attention, seen, combined = ctx.saved_tensors
        layers, width = ctx.layers, len(query)
        for layer in layers:
            layer.start_backward()
        d_outputs, slopes = gradients[0] * noise[0], 1 - combined**2
        d_fed = torch.zeros_like(combined[0])
        records = []
        for step in reversed(range(len(seen))):
            d_combined = (d_outputs[step] + d_fed).mul_(slopes[step])
            d_context, d_hidden = gradients[2][step].addmm(d_combined, combine).chunk(2, 1)
            weights = attention[step]
            d_scores = (d_context[:, None] @ states.mT)[:, 0].add_(gradients[1][step]) * weights
            d_scores.addcmul_(weights, d_scores.sum(1, keepdim=True), value=-1)
            d_queries = (d_scores[:, None] @ states)[:, 0]
            d_fed = d_hidden.addmm(d_queries, query)
            for layer in reversed(layers):
                d_fed = layer.backward(step, d_fed)
            records.append((d_combined, d_context, d_scores, d_queries))
        stacked = map(torch.stack, zip(*records[::-1], strict=True))
        d_combined, d_context, d_scores, d_queries = stacked
        by_node, by_width = torch.cat([attention, d_scores]), torch.cat([d_context, queries])
        return (
            by_node.permute(1, 2, 0) @ by_width.transpose(0, 1),
            None,
            None,
            _outer_sum(d_queries, seen[..., width:]),
            _outer_sum(d_combined, seen),
            *(layer.d_gates for layer in layers),
            *(_outer_sum(layer.d_gates, layer.inputs[:-1]) for layer in layers),
        )


def _outer_sum(rows: Tensor, columns: Tensor) -> Tensor:
    return rows.flatten(0, 1).T @ columns.flatten(0, 1)
