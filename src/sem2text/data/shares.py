"""Dev and test items drawn from the training files, for a corpus that comes in one piece."""

import hashlib
from collections.abc import Mapping

_ENDS = {"dev": 0.0, "test": 1.0}  # of the unit interval, so that one share never moves the other


def belongs_to(split: str, text: str, shares: Mapping[str, float]) -> bool:
    """Whether an item of the split's files is the split's own.

    The text alone decides, so duplicates stay together, and no item moves as the corpus grows.
    """
    place = int.from_bytes(hashlib.sha256(text.encode()).digest()[:4]) / 2**32
    drawn = [name for name, share in shares.items() if abs(place - _ENDS[name]) < share]
    return not drawn if split == "train" else split in drawn or split not in shares


def with_advice(problem: str, split: str, shares: Mapping[str, float]) -> str:
    return f"{problem}; raise its share, or add items" if split in shares else problem
