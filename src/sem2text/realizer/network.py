"""The realizer's network, and its loss."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from sem2text.devices import full_precision
from sem2text.realizer.batches import Array, Batch
from sem2text.realizer.decoder import Decoder, History, Memory
from sem2text.realizer.encoder import Encoder, linear, look_up, norm, table
from sem2text.realizer.runtime import FORM_WIDTH, MASKED
from sem2text.realizer.settings import Architecture
from sem2text.realizer.vocabulary import SHAPES, UNKNOWN_LINK, Vocabulary
from sem2text.training.dropout import NO_DROPOUT, Dropout

NO_STEP = -1

_SHAPE_WIDTH = 64


def as_tensors(batch: Batch[Array]) -> Batch[Tensor]:
    return Batch(*map(torch.from_numpy, batch))


class FormChoices(NamedTuple):
    """The forms that some node of a batch can take: a small part of them all."""

    forms: Tensor
    penalties: Tensor  # [spellings, forms] 0 or MASKED

    @classmethod
    def of(cls, allowed_forms: Tensor, spellings: Tensor) -> tuple["FormChoices", Tensor]:
        """The choices for these spellings, and the spellings numbered as rows of `penalties`."""
        distinct, renumbered = spellings.unique(return_inverse=True)
        allowed = allowed_forms[distinct]
        forms = allowed.any(0).nonzero()[:, 0]
        return cls(forms, torch.where(allowed[:, forms], 0.0, MASKED)), renumbered


class Speller(nn.Module):
    """Given the node to say, chooses its form, and then that form's case and space."""

    def __init__(self, width: int, forms: int) -> None:
        super().__init__()
        self.from_state = linear(width, 2 * width)
        self.from_node = linear(width, 2 * width)
        self.narrow = linear(2 * width, FORM_WIDTH + _SHAPE_WIDTH)
        self.forms = table(forms, FORM_WIDTH, 0.05)
        self.form_shapes = table(forms, _SHAPE_WIDTH, 0.3)
        self.shapes = table(SHAPES, _SHAPE_WIDTH, 0.1)

    def score_forms(
        self, states: Tensor, nodes: Tensor, spellings: Tensor, choices: FormChoices
    ) -> tuple[Tensor, Tensor]:
        """Log-probabilities of `choices.forms`, and the context that `score_shapes` needs.

        `nodes` have been through `from_node`.
        """
        narrow = norm(self.narrow((self.from_state(states) + nodes).relu()))
        query, context = narrow.split([FORM_WIDTH, _SHAPE_WIDTH], -1)
        vectors = look_up(self.forms, choices.forms)
        logits = torch.addmm(look_up(choices.penalties, spellings), query, vectors.T)
        return logits.log_softmax(-1), context

    def score_shapes(self, context: Tensor, forms: Tensor) -> Tensor:
        hidden = (context + look_up(self.form_shapes, forms)).relu()
        return F.linear(hidden, self.shapes).log_softmax(-1)


class Targets(NamedTuple):
    """The right choices. Their shapes depend on the data, so training finds them on the CPU."""

    pointed: Tensor  # [B * (T + 1)] a node, N for the end, or NO_STEP
    rows: Tensor  # [steps] those of the above that have a node
    node: Tensor  # [steps] among all B * N
    form: Tensor  # [steps]
    shape: Tensor  # [steps]
    choices: FormChoices
    spellings: Tensor  # [steps] rows of `choices.penalties`

    @classmethod
    def of(cls, batch: Batch[Tensor], steps: Tensor, allowed_forms: Tensor) -> "Targets":
        width = batch.present.shape[1]
        steps = F.pad(steps, (0, 0, 0, 1), value=NO_STEP)
        is_step = steps[..., 0] != NO_STEP
        pointed = steps[..., 0].scatter(1, is_step.sum(1, keepdim=True), width)
        rows = is_step.flatten().nonzero()[:, 0]
        node, form, shape, _ = steps.flatten(0, 1)[rows].unbind(-1)
        node = node + rows // steps.shape[1] * width
        choices, spellings = FormChoices.of(allowed_forms, batch.spellings.flatten()[node])
        return cls(pointed.flatten(), rows, node, form, shape, choices, spellings)


class Network(nn.Module):
    allowed_forms: Tensor

    def __init__(self, sizes: Architecture, vocabulary: Vocabulary) -> None:
        super().__init__()
        labels = UNKNOWN_LINK + 1 + len(vocabulary.labels)
        self.encoder = Encoder(sizes, len(vocabulary.features), labels)
        self.decoder = Decoder(sizes, len(vocabulary.forms))
        self.speller = Speller(sizes.width, len(vocabulary.forms))
        self.register_buffer("allowed_forms", torch.from_numpy(vocabulary.allowed_forms), False)

    @property
    def device(self) -> torch.device:
        return self.allowed_forms.device

    def encode(self, batch: Batch[Tensor], dropout: Dropout = NO_DROPOUT) -> Memory:
        return self.decoder.memory_of(batch, *self.encoder(batch, dropout))

    def loss(
        self,
        batch: Batch[Tensor],
        steps: Tensor,
        dropout: Dropout = NO_DROPOUT,
        smoothing: float = 0.0,
        targets: Targets | None = None,
    ) -> Tensor:
        """The summed negative log-likelihood of steps [B, T, 4], padded with NO_STEP, and ends."""
        targets = targets or Targets.of(batch, steps, self.allowed_forms)
        memory = self.encode(batch, dropout)
        history = History.before_each(steps.clamp(min=0), batch.linked)
        states, pointer = self.decoder(memory, history, _Sentences(len(steps)), dropout)
        pointed, rows, node, form, shape, choices, spellings = targets
        loss = F.nll_loss(pointer.flatten(0, 1), pointed, ignore_index=NO_STEP, reduction="sum")

        form_scores, context = self.speller.score_forms(
            look_up(states, rows),
            look_up(self.speller.from_node(memory.nodes).flatten(0, 1), node),
            spellings,
            choices,
        )
        shape_scores = self.speller.score_shapes(context, form)
        loss = loss + F.nll_loss(
            form_scores, torch.searchsorted(choices.forms, form.contiguous()), reduction="sum"
        )
        if smoothing:  # `rows` leaves out the ends of sentences, whose loss is only scaled
            uniform = _uniform_loss(look_up(pointer.flatten(0, 1), rows))
            uniform = uniform + _uniform_loss(form_scores)
            loss = (1 - smoothing) * loss + smoothing * uniform
        return loss + F.nll_loss(shape_scores, shape, reduction="sum")


def _uniform_loss(scores: Tensor) -> Tensor:
    """The loss against a uniform choice among the open options, summed over the rows."""
    is_open = scores > MASKED / 2
    return -((scores * is_open).sum(1) / is_open.sum(1)).sum()


class _Sentences:
    """The layout of training: each graph's row of the grid is its sentence, step by step."""

    def __init__(self, graphs: int) -> None:
        self.graphs = graphs

    def to_rows(self, grid: Tensor) -> Tensor:
        return grid.flatten(0, 1)

    def to_grid(self, rows: Tensor) -> Tensor:
        return torch.unflatten(rows, 0, (self.graphs, -1))

    def recur(self, layer: int, lstm: nn.LSTM, rows: Tensor) -> Tensor:
        with full_precision(rows.device):
            return self.to_rows(lstm(self.to_grid(rows))[0])
