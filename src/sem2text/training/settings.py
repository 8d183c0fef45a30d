"""Settings of the training loop, and the kinds of field that all settings classes use."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

LATER = "later"

_Number = TypeVar("_Number", int, float)


def bounded(default: _Number, **bounds: Any) -> _Number:
    """A setting with bounds for the config, by pydantic's names for them, as in `gt=0`.

    A whole number needs no `ge=0`: no setting takes a negative one.
    """
    return field(default=default, metadata=bounds)


def later(default: float, **bounds: Any) -> float:
    """A setting that older checkpoints lack, so that it tells runs apart only when it is set."""
    return field(default=default, metadata={LATER: True, **bounds})


@dataclass(frozen=True)
class Training:
    minutes: float = bounded(58.5, gt=0)  # the budget, unless `steps` is set
    steps: int = 0  # a budget in steps makes the run repeatable to the bit
    batch_tokens: int = bounded(3000, gt=0)
    # Parts of a batch; each has a thread to itself, and its own length.
    shards: int = bounded(2, gt=0)
    matrix_learning_rate: float = bounded(0.012, ge=0)  # Muon's
    learning_rate: float = bounded(0.02, ge=0)  # AdamW's
    weight_decay: float = bounded(0.05, ge=0)
    warmup_steps: int = 40
    decay_share: float = 0.8  # the last part of the budget, over which the rates fall to zero
    average_share: float = 0.05  # weights are averaged over about this last share of the steps
    checkpoint_minutes: float = 2.0
    evaluations: int = 4  # dev scores taken along the way, evenly spaced
    seed: int = 0
    optimizer: Literal["muon", "adam"] = "muon"  # `adam` leaves no weights to Muon
    beta1: float = bounded(0.9, ge=0, lt=1)
    beta2: float = bounded(0.98, ge=0, lt=1)
    batch_size: int = 0  # items in a batch, in place of `batch_tokens`; the realizer ignores it
    max_gradient_norm: float = bounded(0.0, ge=0)  # of the loss per token; 0 clips nothing
    # Multiplies the rates at `start_decay_steps`, and every `decay_steps`.
    decay_rate: float = bounded(1.0, gt=0, le=1)
    start_decay_steps: int = 0
    decay_steps: int = bounded(1, gt=0)
    patience: int = 0  # if set, stop after this many dev scores without a gain, and keep the best
    # A dev score must beat the last gain by this much to count as one.
    min_gain: float = bounded(0.1, ge=0)
    cpu_bfloat16: bool = False  # as on a GPU; faster only on a CPU with AVX-512 BF16 or AMX
