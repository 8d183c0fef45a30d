"""Settings of the training loop."""

from dataclasses import dataclass, field
from typing import Literal

LATER = "later"


def later(default: float) -> float:
    """A setting that older checkpoints lack, so that it tells runs apart only when it is set."""
    return field(default=default, metadata={LATER: True})


@dataclass(frozen=True)
class Training:
    minutes: float = 58.5  # the budget, unless `steps` is set
    steps: int = 0  # a budget in steps makes the run repeatable to the bit
    batch_tokens: int = 3000
    shards: int = 2  # parts of a batch; each has a thread to itself, and its own length
    matrix_learning_rate: float = 0.012  # Muon's
    learning_rate: float = 0.02  # AdamW's
    weight_decay: float = 0.05
    warmup_steps: int = 40
    decay_share: float = 0.8  # the last part of the budget, over which the rates fall to zero
    average_share: float = 0.05  # weights are averaged over about this last share of the steps
    checkpoint_minutes: float = 2.0
    evaluations: int = 4  # dev scores taken along the way, evenly spaced
    seed: int = 0
    optimizer: Literal["muon", "adam"] = "muon"  # `adam` leaves no weights to Muon
    beta1: float = 0.9
    beta2: float = 0.98
    batch_size: int = 0  # items in a batch, in place of `batch_tokens`; the realizer ignores it
    max_gradient_norm: float = 0.0  # of the loss per token; 0 clips nothing
    decay_rate: float = 1.0  # multiplies the rates at `start_decay_steps`, and every `decay_steps`
    start_decay_steps: int = 0
    decay_steps: int = 1
    patience: int = 0  # if set, stop after this many dev scores without a gain, and keep the best
    min_gain: float = 0.1  # a dev score must beat the last gain by this much to count as one
