"""The reranker's settings. Each class is a section of an experiment in the config."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    language_models: Sequence[str] = ()  # causal models: names on the hub, or folders
    nbest: int = 12  # the realizer's texts to choose from
    margin: float = 6.0  # texts this far below the realizer's best, in nats, are not considered
    proposals: bool = True  # each pretrained generator adds its own best text to them
    tuning_items: int = 0  # tune on a fixed random sample of so many dev items; 0 takes all


@dataclass(frozen=True)
class Search:
    nbest: int = 0  # 0 takes the number that the weights were tuned for
