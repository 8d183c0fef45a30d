"""Which examples go together, in an order that a resumed run can find again."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Shard = NDArray[np.int64]


def shards_forever(
    source_lengths: NDArray[Any], target_lengths: NDArray[Any], tokens: int, seed: int
) -> Iterator[Shard]:
    """Yield groups of like-sized examples, epoch after epoch.

    A group has about `tokens` targets. Groups cost about the same, so that no thread waits long.
    """
    costs = source_lengths + target_lengths
    budget = tokens * costs.sum() / target_lengths.sum()
    # Long sentences are costlier by the token: attention is quadratic, and their groups are thin.
    costs = costs * (1 + costs / 400)
    budget *= costs.sum() / (source_lengths + target_lengths).sum()
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        noisy = target_lengths + rng.uniform(0, 2, len(costs))
        # Target lengths rise and fall in turn, so that a group which spans two sizes pads little.
        bands = np.where(source_lengths < 24, source_lengths, 12 + source_lengths // 2)
        order = np.lexsort((np.where(bands % 2, noisy, -noisy), bands))
        totals = costs[order].cumsum()
        groups = max(round(totals[-1] / budget), 1)
        cuts = np.searchsorted(totals, totals[-1] * np.arange(1, groups) / groups)
        shards = [shard for shard in np.split(order, cuts) if len(shard)]
        yield from (shards[i] for i in rng.permutation(len(shards)))
