"""Which examples go together, in an order that a resumed run can find again."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.io import StrPath
from sem2text.training.settings import Training

Shard = NDArray[np.int64]

COPIES = "copies"  # a column of a training set: how often the row occurs in an epoch

_BAND_RATIO = 1.1  # sources this close in length count as one size
_POOL_SHARDS = 8
_PAIRS_PER_TOKEN = 200  # attending to this many sources costs as much as the rest of a token


def shards_forever(
    source_lengths: NDArray[Any], target_lengths: NDArray[Any], tokens: int, seed: int
) -> Iterator[Shard]:
    """Yield groups of like-sized examples, epoch after epoch.

    A group has about `tokens` targets. With their padding, groups cost about the same, so that no
    thread waits long for another, and long sentences need no more memory than short ones.
    """
    budget = tokens * _cost(source_lengths, target_lengths).sum() / target_lengths.sum()
    bands = (np.log(source_lengths) / np.log(_BAND_RATIO)).astype(int)
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        noisy = target_lengths + rng.uniform(0, 2, len(bands))
        # Target lengths rise and fall in turn, so that a group which spans two bands pads little.
        order = np.lexsort((np.where(bands % 2, noisy, -noisy), bands))
        cuts = _cuts(source_lengths[order].tolist(), target_lengths[order].tolist(), budget)
        shards = np.split(order, list(cuts))
        yield from (shards[i] for i in rng.permutation(len(shards)))


def sized_shards_forever(lengths: NDArray[Any], size: int, seed: int) -> Iterator[Shard]:
    """Yield groups of `size` like-sized examples, epoch after epoch."""
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        # Sorting a few shards' worth at a time saves padding, and still mixes the lengths.
        for pool in np.array_split(
            rng.permutation(len(lengths)), max(len(lengths) // (size * _POOL_SHARDS), 1)
        ):
            order = pool[np.argsort(lengths[pool], kind="stable")]
            shards = np.array_split(order, -(-len(order) // size))
            yield from (shards[i] for i in rng.permutation(len(shards)))


def filled_shards_forever(lengths: NDArray[Any], tokens: int, seed: int) -> Iterator[Shard]:
    """Yield groups of like-sized examples whose lengths add up to about `tokens`."""
    for epoch in count():
        rng = np.random.default_rng([seed, epoch])
        order = np.argsort(lengths * rng.uniform(1, _BAND_RATIO, len(lengths)))
        groups = lengths[order].cumsum() // max(tokens, 1)
        shards = np.split(order, np.flatnonzero(np.diff(groups)) + 1)
        yield from (shards[i] for i in rng.permutation(len(shards)))


def _cuts(sources: list[int], targets: list[int], budget: float) -> Iterator[int]:
    start = widest = longest = 0
    for i, (source, target) in enumerate(zip(sources, targets, strict=True)):
        widest, longest = max(widest, source), max(longest, target)
        if i > start and (i - start + 1) * _cost(widest, longest) > budget:
            yield i
            start, widest, longest = i, source, target


def _cost(source: Any, target: Any) -> Any:
    return (source + target) * (1 + source / _PAIRS_PER_TOKEN)


def copies_of(path: StrPath) -> NDArray[np.int32]:
    """How often each row of a training set occurs in an epoch: once, if the table does not say."""
    with pq.ParquetFile(path) as table:
        if COPIES not in table.schema_arrow.names:
            return np.ones(table.metadata.num_rows, np.int32)
        return np.array(table.read([COPIES])[COPIES], np.int32)


def epoch_of(path: StrPath) -> NDArray[np.int64]:
    """The number of each row, as often as an epoch shows it."""
    copies = copies_of(path)
    return np.arange(len(copies)).repeat(copies)


def shards_for(
    settings: Training,
    sources: NDArray[Any],
    targets: NDArray[Any] | None = None,
    lengths: NDArray[Any] | None = None,
) -> Iterator[Shard]:
    """Yield shards of `batch_size` items, or else of `batch_tokens` tokens, epoch after epoch.

    The tokens are the targets, if those are given. Items are alike in `lengths`, or in `sources`.
    """
    share = max((settings.batch_size or settings.batch_tokens) // settings.shards, 1)
    if settings.batch_size:
        return sized_shards_forever(sources if lengths is None else lengths, share, settings.seed)
    if targets is None:
        return filled_shards_forever(sources, share, settings.seed)
    return shards_forever(sources, targets, share, settings.seed)
