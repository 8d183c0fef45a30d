"""What goes into a training set. Each class is a section of an experiment in the config."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Data:
    share: float = 1.0  # of the gold items; a smaller share is a part of every larger one
    gold: bool = True  # false trains on silver alone
    silver_per_gold: float = 2.0  # in an epoch; the side that is short of this is repeated
    seed: int = 0


@dataclass(frozen=True)
class DrsData(Data):
    swaps: float = 0.0  # new pairs per gold item, made by swapping words
    pretraining_items: int = 0  # 0 is all
    pretraining_max_words: int = 0  # 0 is any length
