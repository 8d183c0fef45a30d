from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

from sem2text.errors import ModelError
from sem2text.training.batching import shards_forever
from sem2text.training.loop import Task, fit
from sem2text.training.settings import Training

SETTINGS = Training(
    steps=60, batch_tokens=32, warmup_steps=2, matrix_learning_rate=0.05, checkpoint_minutes=0
)


class KilledError(Exception):
    pass


def regression(run="a", dies_at=None, scale=1.0):
    torch.manual_seed(0)
    inputs = torch.randn(200, 6)
    targets = inputs @ torch.randn(6, 4) / 3 + 0.2
    network = nn.Sequential(nn.Linear(6, 4))

    def loss(shard, seed):
        if seed == dies_at:
            raise KilledError
        noise = torch.randn(len(shard), 6, generator=torch.Generator().manual_seed(seed)) / 100
        errors = network(inputs[shard] + noise) - targets[shard]
        return errors.square().sum() * scale, len(shard)

    def evaluate():
        return {"error": (network(inputs) - targets).square().mean().item()}

    ones = np.ones(200, int)
    return Task(network, shards_forever(ones, ones, 16, 0), loss, evaluate, run)


def test_it_learns_and_reports(tmp_path, capsys):
    task = regression()
    state = fit(task, SETTINGS, tmp_path / "checkpoint", 2)
    assert [entry["steps"] for entry in state.history] == [15, 30, 45, 60]
    assert task.evaluate()["error"] < 0.02 < state.history[0]["error"]
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("threads", [1, 2])
def test_a_resumed_run_ends_with_the_same_weights(tmp_path, capsys, threads):
    unbroken, resumed = regression(), regression()
    fit(unbroken, SETTINGS, tmp_path / "unbroken", 2)
    with pytest.raises(KilledError):
        fit(regression(dies_at=51), SETTINGS, tmp_path / "broken", threads)
    fit(resumed, SETTINGS, tmp_path / "broken", threads)
    assert "resuming after step 25" in capsys.readouterr().err
    assert all(map(torch.equal, resumed.network.parameters(), unbroken.network.parameters()))


def test_another_runs_checkpoint_is_not_resumed(tmp_path, capsys):
    fit(regression("a"), replace(SETTINGS, steps=3), tmp_path / "checkpoint", 1)
    assert fit(regression("b"), replace(SETTINGS, steps=2), tmp_path / "checkpoint", 1).steps == 2
    assert "resuming" not in capsys.readouterr().err


def test_a_damaged_checkpoint_is_reported_and_kept(tmp_path):
    (tmp_path / "checkpoint").write_text("rubbish")
    with pytest.raises(ModelError, match="damaged checkpoint"):
        fit(regression(), SETTINGS, tmp_path / "checkpoint", 1)
    assert (tmp_path / "checkpoint").read_text() == "rubbish"


def test_divergence_stops_the_run(tmp_path):
    with pytest.raises(ModelError, match="diverged"):
        fit(regression(scale=torch.nan), SETTINGS, tmp_path / "checkpoint", 1)
