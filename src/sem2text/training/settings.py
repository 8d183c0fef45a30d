"""Settings of the training loop."""

from dataclasses import dataclass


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
