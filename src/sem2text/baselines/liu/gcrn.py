"""The graph convolutional recurrent network of Liu et al. (2021), equations 9 to 12."""

import torch
from torch import Tensor, nn


class GCRN(nn.Module):
    """Passes gated messages along labelled edges, and keeps a state for each whole graph.

    A layer over a concatenation is kept as one layer for each part, so that each part is projected
    once for its label, node or graph, and not once for every edge.
    """

    def __init__(self, labels: int, label_width: int, width: int, steps: int) -> None:
        super().__init__()
        self.steps = steps
        self.labels = nn.Parameter(torch.randn(labels, label_width))
        self.gate_label = nn.Linear(label_width, width)
        self.gate_target = nn.Linear(width, width, bias=False)
        self.gate_source = nn.Linear(width, width, bias=False)
        self.node_words = nn.Linear(width, 3 * width)
        self.node_message = nn.Linear(width, 3 * width, bias=False)
        self.node_graph = nn.Linear(width, 3 * width, bias=False)
        self.node_state = nn.Linear(width, 3 * width)
        self.graph_input = nn.Linear(width, 3 * width)
        self.graph_state = nn.Linear(width, 3 * width)

    def forward(
        self, inputs: Tensor, edges: Tensor, owners: Tensor, sizes: Tensor
    ) -> tuple[Tensor, Tensor]:
        """From x [nodes, width] to the last h [nodes, width] and the last g [graphs, width].

        `edges` is [3, edges]: source, target, label. `owners` gives each node's graph.
        """
        sources, targets, labels = edges
        from_labels = self.gate_label(self.labels).index_select(0, labels)
        from_words = self.node_words(inputs)
        states, graphs = inputs, _means(inputs, owners, sizes)
        for _ in range(self.steps):
            gates = self.gate_target(states).index_select(0, targets)
            gates += self.gate_source(states).index_select(0, sources)
            gates += from_labels
            sent = gates.sigmoid_() * states.index_select(0, sources)
            messages = torch.zeros_like(states).index_add_(0, targets, sent)
            # Equation 11 as printed lacks the messages, without which no edge would matter.
            received = self.node_graph(graphs).index_select(0, owners)
            received += self.node_message(messages)
            received += from_words
            states = _gru(received, self.node_state(states), states)
            means = _means(states, owners, sizes)
            graphs = _gru(self.graph_input(means), self.graph_state(graphs), graphs)
        return states, graphs


def _means(values: Tensor, owners: Tensor, sizes: Tensor) -> Tensor:
    sums = values.new_zeros(len(sizes), values.shape[1]).index_add_(0, owners, values)
    return sums / sizes[:, None]


def _gru(from_input: Tensor, from_state: Tensor, state: Tensor) -> Tensor:
    """What torch's GRUCell does after its two projections, which may be in bfloat16."""
    input_reset, input_keep, input_new = from_input.to(state.dtype).chunk(3, 1)
    state_reset, state_keep, state_new = from_state.to(state.dtype).chunk(3, 1)
    new = torch.addcmul(input_new, (input_reset + state_reset).sigmoid_(), state_new).tanh_()
    return torch.lerp(new, state, (input_keep + state_keep).sigmoid_())
