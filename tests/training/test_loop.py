from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

from sem2text.errors import ModelError
from sem2text.training.batching import shards_forever
from sem2text.training.gradients import Task
from sem2text.training.loop import fit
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


def test_bfloat16_on_a_cpu_rounds_the_products_but_not_the_weights(tmp_path):
    exact, rounded = regression(), regression()
    fit(exact, SETTINGS, tmp_path / "exact", 2)
    fit(rounded, replace(SETTINGS, cpu_bfloat16=True), tmp_path / "rounded", 2)
    weights, others = exact.network[0].weight, rounded.network[0].weight
    assert others.dtype == torch.float32
    assert 0 < (weights - others).abs().max() < 0.05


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


def scripted(scores, dies_at=None):
    """A task whose dev scores are given, and the weights that it had at each."""
    task, weights = regression(dies_at=dies_at), []

    def evaluate():
        weights.append(task.network[0].weight.detach().clone())
        return {"dev": scores[len(weights) - 1]}

    return task._replace(evaluate=evaluate), weights


def test_patience_stops_at_a_plateau_and_keeps_the_best_weights_across_a_resume(tmp_path):
    settings = replace(SETTINGS, evaluations=12, patience=3, min_gain=0.5)
    scores = [1, 3, 2, 5, 5.2, 4, 5.1, 9]
    task, weights = scripted(scores)
    state = fit(task, settings, tmp_path / "unbroken", 1)
    assert (state.steps, state.has_levelled_off(settings)) == (35, True)
    assert torch.equal(task.network[0].weight, weights[4])
    with pytest.raises(KilledError):
        fit(scripted(scores, dies_at=60)[0], settings, tmp_path / "broken", 1)
    resumed, _ = scripted(scores[6:])
    assert fit(resumed, settings, tmp_path / "broken", 1).steps == 35
    assert torch.equal(resumed.network[0].weight, weights[4])


def test_the_papers_recipe_equals_torchs_adam_with_clipping_and_step_decay(tmp_path):
    recipe = {"optimizer": "adam", "beta2": 0.999, "learning_rate": 0.1, "max_gradient_norm": 2.0}
    recipe |= {"weight_decay": 0, "decay_share": 0, "average_share": 0, "warmup_steps": 4}
    recipe |= {"decay_rate": 0.5, "start_decay_steps": 8, "decay_steps": 3}
    task, plain = regression(), regression()
    fit(task, Training(steps=12, batch_tokens=999, **recipe), tmp_path / "checkpoint", 1)
    adam, norms = torch.optim.Adam(plain.network.parameters()), []
    for step, share in enumerate([0.25, 0.5, 0.75, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0.25, 0.25]):
        parts = [plain.loss(next(plain.shards), 2 * step + k) for k in range(2)]
        adam.zero_grad()
        (sum(loss for loss, _ in parts) / sum(tokens for _, tokens in parts)).backward()
        norms.append(nn.utils.clip_grad_norm_(plain.network.parameters(), 2.0))
        adam.param_groups[0]["lr"] = 0.1 * share
        adam.step()
    assert min(norms) < 2 < max(norms)
    torch.testing.assert_close(task.network.state_dict(), plain.network.state_dict())


def test_a_run_resumed_without_dev_scores_spends_its_budget_and_keeps_its_last_weights(tmp_path):
    settings = replace(SETTINGS, evaluations=12, patience=3)
    with pytest.raises(KilledError):
        fit(scripted([5, 4, 3], dies_at=34)[0], settings, tmp_path / "broken", 1)
    resumed, plain = regression()._replace(evaluate=dict), regression()
    state = fit(resumed, settings, tmp_path / "broken", 1)
    fit(plain, SETTINGS, tmp_path / "plain", 1)
    assert (state.steps, state.dev_scores, len(state.history)) == (60, [5, 4, 3], 12)
    assert torch.equal(resumed.network[0].weight, plain.network[0].weight)


def test_a_diverged_run_leaves_the_checkpoint_of_its_last_sound_step(tmp_path, capsys):
    task = regression()

    def loss(shard, seed):
        value, tokens = task.loss(shard, seed)
        return value * (torch.nan if seed >= 14 else 1), tokens

    with pytest.raises(ModelError, match="diverged at step 7"):
        fit(task._replace(loss=loss), SETTINGS, tmp_path / "checkpoint", 1)
    fit(regression(), SETTINGS, tmp_path / "checkpoint", 1)
    assert "resuming after step 7" in capsys.readouterr().err
