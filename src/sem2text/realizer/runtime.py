"""What the search asks of a network, and the facts that NumPy's and torch's code share."""

from typing import NamedTuple, Protocol

import numpy as np

from sem2text.realizer.batches import Array, Batch
from sem2text.realizer.vocabulary import SHAPES

MASKED = -1e4  # added to the score of what is ruled out
FIRST_STEP = (0, 0, SHAPES, 0)  # node, form, shape, open brackets
FORMS_TRIED = 3

NEVER = 1 << 20  # the age of a node with no neighbour said
RECENCY_BOUNDS = (0, 1, 3, NEVER - 1)
GATES = 6  # biases of the pointer that the decoder's state weighs
ENTRY_WIDTH = 64
FORM_WIDTH = 96

_LEAST_LIVE_SHARE = 0.75  # of the grid's graphs, below which the finished ones are dropped


class Beams:
    """The live hypotheses, as rows in the order of their graphs.

    Attention needs them as a grid [graphs, hypotheses], whose empty cells repeat some live row.
    """

    def __init__(self, graph: Array, before: "Beams | None" = None) -> None:
        self.graph = graph  # [R] each row's position in the batch
        is_first = np.ones(len(graph), np.bool_)
        is_first[1:] = graph[1:] != graph[:-1]
        self.starts = is_first.nonzero()[0]
        live = graph[self.starts]
        self.in_grid: Array = before.in_grid if before else live
        self.kept: Array | None = None  # if the grid has shrunk: which of its graphs stay
        if len(live) < _LEAST_LIVE_SHARE * len(self.in_grid):
            self.kept, self.in_grid = self.in_grid.searchsorted(live), live
        self.group = is_first.cumsum() - 1  # [R] positions in `starts`
        rank = np.arange(len(graph)) - self.starts[self.group]
        width = int(rank.max()) + 1
        self.cells = self.in_grid.searchsorted(graph) * width + rank
        self.row_at = np.zeros((len(self.in_grid), width), np.int64)
        self.row_at.flat[self.cells] = np.arange(len(graph))


class Spellings(NamedTuple):
    """The likeliest forms of C nodes, with log-probabilities."""

    forms: Array  # [C, FORMS_TRIED] or fewer
    form_scores: Array  # likewise, and about MASKED for a form that is ruled out
    shape_scores: Array  # [C, FORMS_TRIED, SHAPES]


class Decoding(Protocol):
    """A network's state while it says one batch."""

    def point(self, beams: Beams, parents: Array, steps: Array) -> Array:
        """Take steps [R, 4] from earlier rows, and score each node and the end: [R, N + 1]."""

    def spell(self, rows: Array, nodes: Array) -> Spellings:
        """How each of these rows would say its node."""


class Runtime(Protocol):
    def start(self, batch: Batch[Array]) -> Decoding: ...
