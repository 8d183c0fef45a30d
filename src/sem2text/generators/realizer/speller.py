"""Given the node to say: its form, and then that form's case and space."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.generators.realizer.encoder import MASKED
from sem2text.generators.realizer.layers import linear, look_up, norm, table
from sem2text.generators.realizer.vocabulary import SHAPES

_FORM_WIDTH = 96
_SHAPE_WIDTH = 64


class Speller(nn.Module):
    def __init__(self, width: int, forms: int) -> None:
        super().__init__()
        self.from_state = linear(width, 2 * width)
        self.from_node = linear(width, 2 * width)
        self.narrow = linear(2 * width, _FORM_WIDTH + _SHAPE_WIDTH)
        self.forms = table(forms, _FORM_WIDTH, 0.05)
        self.form_bias = nn.Parameter(torch.zeros(forms))
        self.form_shapes = table(forms, _SHAPE_WIDTH, 0.3)
        self.shapes = table(SHAPES, _SHAPE_WIDTH, 0.1)

    def score_forms(self, states: Tensor, nodes: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities of the forms, and the context that `score_shapes` needs.

        `nodes` have been through `from_node`.
        """
        narrow = norm(self.narrow((self.from_state(states) + nodes).relu()))
        query, context = narrow.split([_FORM_WIDTH, _SHAPE_WIDTH], -1)
        logits = torch.where(allowed, F.linear(query, self.forms, self.form_bias), MASKED)
        return logits.log_softmax(-1), context

    def score_shapes(self, context: Tensor, forms: Tensor) -> Tensor:
        hidden = (context + look_up(self.form_shapes, forms)).relu()
        return F.linear(hidden, self.shapes).log_softmax(-1)
