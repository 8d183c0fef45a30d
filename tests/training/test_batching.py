import numpy as np
import pytest

from sem2text.training.batching import shards_forever


def test_each_epoch_has_every_example_once_in_even_shards():
    rng = np.random.default_rng(0)
    sources = rng.integers(2, 50, 5000)
    targets = sources + rng.integers(0, 6, 5000)
    shards = shards_forever(sources, targets, 600, 0)
    epochs = [[], []]
    for epoch in epochs:
        while sum(map(len, epoch)) < 5000:
            epoch.append(next(shards))
        assert sorted(np.concatenate(epoch)) == list(range(5000))
        padded = [len(shard) * targets[shard].max() for shard in epoch]
        assert np.median(padded) == pytest.approx(600, rel=0.1)
        assert sum(padded) < 1.1 * targets.sum()
    assert epochs[0][0].tolist() != epochs[1][0].tolist()
