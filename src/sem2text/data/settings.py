"""What goes into a training set. Each class is a section of an experiment in the config."""

from dataclasses import dataclass

from sem2text.training.settings import bounded


@dataclass(frozen=True)
class Data:
    # Of the gold items; a smaller share is a part of every larger one.
    share: float = bounded(1.0, gt=0, le=1)
    gold: bool = True  # false trains on silver alone
    # In an epoch; the side that is short of this is repeated.
    silver_per_gold: float = bounded(2.0, gt=0)
    seed: int = 0
    # New pairs per gold item, made by swapping words and rewriting verb groups.
    swaps: float = bounded(0.0, ge=0, allow_inf_nan=False)


@dataclass(frozen=True)
class DrsData(Data):
    # New English pairs per gold item, with quantifiers, connectives, modals, numbers and dates.
    logic: float = bounded(0.0, ge=0, allow_inf_nan=False)
    pretraining_items: int = 0  # 0 is all
    pretraining_max_words: int = 0  # 0 is any length
