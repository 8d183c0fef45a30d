import numpy as np
import pytest

from sem2text.training.batching import filled_shards_forever, shards_forever, sized_shards_forever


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


def test_shards_by_count_and_by_length_cover_each_epoch_once():
    lengths = np.random.default_rng(0).integers(5, 50, 1000)
    for shards, measure, most in [
        (sized_shards_forever(lengths, 30, 0), len, 30),
        (filled_shards_forever(lengths, 400, 0), lambda shard: lengths[shard].sum(), 450),
    ]:
        epoch = []
        while sum(map(len, epoch)) < len(lengths):
            epoch.append(next(shards))
        assert sorted(np.concatenate(epoch)) == list(range(len(lengths)))
        assert 0.8 * most < np.mean(list(map(measure, epoch))) <= max(map(measure, epoch)) <= most
