"""How close predicted orders of conditions are to the stored ones."""

from bisect import bisect
from collections.abc import Sequence
from statistics import fmean

from sem2text.errors import InputError


def score_positions(boxes: Sequence[Sequence[int]]) -> dict[str, float]:
    """Score boxes that list the stored position of each condition, in the predicted order.

    `accuracy` is the percentage of all conditions that stand where they were stored,
    `box_accuracy` that of boxes where all do, and `tau` the mean of Kendall's tau over boxes.
    """
    if not boxes:
        raise InputError("there are no boxes to score")
    in_place = [[stored == predicted for predicted, stored in enumerate(box)] for box in boxes]
    return {
        "accuracy": 100 * sum(map(sum, in_place)) / sum(map(len, boxes)),
        "box_accuracy": 100 * fmean(map(all, in_place)),
        "tau": fmean(map(_kendall_tau, boxes)),
    }


def _kendall_tau(positions: Sequence[int]) -> float:
    pairs = len(positions) * (len(positions) - 1) // 2
    if not pairs:
        return 1.0  # a lone condition cannot be out of order
    earlier: list[int] = []
    concordant = 0
    for position in positions:
        smaller = bisect(earlier, position)
        earlier.insert(smaller, position)
        concordant += smaller
    return 2 * concordant / pairs - 1
