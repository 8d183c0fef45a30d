"""Given the node to say: its form, and then that form's case and space."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.realizer.encoder import MASKED
from sem2text.realizer.layers import linear, look_up, norm, table
from sem2text.realizer.vocabulary import SHAPES

_FORM_WIDTH = 96
_SHAPE_WIDTH = 64


class FormChoices(NamedTuple):
    """The forms that some node of a batch can take: a small part of them all."""

    forms: Tensor
    penalties: Tensor  # [spellings, forms] 0 or MASKED

    @classmethod
    def of(cls, allowed_forms: Tensor, spellings: Tensor) -> tuple["FormChoices", Tensor]:
        """Also returns the spellings, numbered as the rows of `penalties`."""
        distinct, renumbered = spellings.unique(return_inverse=True)
        allowed = allowed_forms[distinct]
        forms = allowed.any(0).nonzero()[:, 0]
        return cls(forms, torch.where(allowed[:, forms], 0.0, MASKED)), renumbered


class Speller(nn.Module):
    def __init__(self, width: int, forms: int) -> None:
        super().__init__()
        self.from_state = linear(width, 2 * width)
        self.from_node = linear(width, 2 * width)
        self.narrow = linear(2 * width, _FORM_WIDTH + _SHAPE_WIDTH)
        self.forms = table(forms, _FORM_WIDTH, 0.05)
        self.form_shapes = table(forms, _SHAPE_WIDTH, 0.3)
        self.shapes = table(SHAPES, _SHAPE_WIDTH, 0.1)

    def score_forms(
        self, states: Tensor, nodes: Tensor, spellings: Tensor, choices: FormChoices
    ) -> tuple[Tensor, Tensor]:
        """Log-probabilities of `choices.forms`, and the context that `score_shapes` needs.

        `nodes` have been through `from_node`.
        """
        narrow = norm(self.narrow((self.from_state(states) + nodes).relu()))
        query, context = narrow.split([_FORM_WIDTH, _SHAPE_WIDTH], -1)
        vectors = look_up(self.forms, choices.forms)
        logits = torch.addmm(look_up(choices.penalties, spellings), query, vectors.T)
        return logits.log_softmax(-1), context

    def score_shapes(self, context: Tensor, forms: Tensor) -> Tensor:
        hidden = (context + look_up(self.form_shapes, forms)).relu()
        return F.linear(hidden, self.shapes).log_softmax(-1)
