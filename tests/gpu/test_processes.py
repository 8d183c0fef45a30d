"""Two processes that gloo joins, as torchrun would start them, against one."""

import json
import os
import pkgutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from pyarrow.csv import read_csv
from safetensors.torch import load_file

from sem2text.errors import InputError
from sem2text.io import read_json
from sem2text.training import loop as run
from sem2text.training.settings import Training

# Three shards do not divide evenly. Patience needs the scores in both processes, and a budget in
# minutes needs one clock.
CHANGES = {
    "realizer": {"shards": 3, "steps": 4, "evaluations": 2},
    "ordering": {"steps": 9, "evaluations": 9, "patience": 2, "min_gain": 100},
    "graph": {"steps": 0, "minutes": 0.005, "evaluations": 0, "checkpoint_minutes": 0},
}


def train(job, changes, folder):
    arguments = job["arguments"] | {"training": job["arguments"]["training"] | changes}
    return job["train"], arguments | {"folder": f"{folder}/model", "resume": f"{folder}/resume"}


@pytest.fixture(scope="module")
def shared(jobs, tmp_path_factory):
    """The folder of what two processes trained."""
    folder = tmp_path_factory.mktemp("two")
    calls = [train(jobs[name], changes, folder / name) for name, changes in CHANGES.items()]
    # torchrun's agent holds this store for its processes. This one listens on loopback alone.
    listener = socket.create_server(("127.0.0.1", 0))
    host, port = listener.getsockname()
    _store = torch.distributed.TCPStore(host, port, None, True, master_listen_fd=listener.detach())
    shared = {"MASTER_ADDR": host, "MASTER_PORT": str(port), "WORLD_SIZE": "2"}
    shared |= {"TORCHELASTIC_RUN_ID": "test", "TORCHELASTIC_USE_AGENT_STORE": "True"}
    shared |= {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}
    processes = [
        subprocess.Popen(
            [sys.executable, Path(__file__).with_name("in_turn.py"), json.dumps(calls)],
            env=os.environ | shared | {"RANK": rank, "LOCAL_RANK": rank},
            cwd=folder,
        )
        for rank in "01"
    ]
    try:
        assert [process.wait(300) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()
    return folder


@pytest.mark.parametrize("name", ["realizer", "ordering"])
def test_two_processes_train_as_one_does(jobs, shared, tmp_path, name):
    function, arguments = train(jobs[name], CHANGES[name], tmp_path)
    pkgutil.resolve_name(function)(**arguments)
    one, two = tmp_path / "model", shared / name / "model"
    weights = [load_file(folder / "weights.safetensors") for folder in (one, two)]
    torch.testing.assert_close(*weights, atol=2e-4, rtol=2e-3)
    curves = [
        [
            {key: float(row[key]) for key in row if key != "minutes"}
            for row in read_csv(path).to_pylist()
        ]
        for path in (one / "history.csv", two / "history.csv")
    ]
    assert curves[1] == [pytest.approx(row, abs=1e-3) for row in curves[0]]
    assert read_json(two / "training.json")["steps"] == {"realizer": 4, "ordering": 3}[name]


def test_both_get_the_gradient_of_one_process(jobs, shared, tmp_path, monkeypatch):
    gradients = []
    monkeypatch.setattr(
        "sem2text.training.optimizer.Optimizer.step", lambda _, parts, *__: gradients.append(parts)
    )
    function, arguments = train(jobs["realizer"], {"shards": 3, "evaluations": 0}, tmp_path)
    pkgutil.resolve_name(function)(**arguments)
    expected = [sum(parts) for parts in zip(*gradients[0], strict=True)]
    assert len(gradients[0]) == 3
    for rank in "01":
        torch.testing.assert_close(list(torch.load(shared / f"{rank}.pt")["gradient"]), expected)


def test_they_keep_one_clock_and_the_same_weights(shared):
    first, second = (torch.load(shared / f"{rank}.pt") for rank in "01")
    assert first["rates"] == second["rates"]
    torch.testing.assert_close(first["weights"], second["weights"], atol=0, rtol=0)
    assert not (shared / "graph/resume/checkpoint.safetensors").exists()


def test_more_processes_than_shards_are_refused(monkeypatch):
    monkeypatch.setattr(run, "process_count", lambda: 3)
    with pytest.raises(InputError, match=r"training\.shards is 2, .* among 3 GPUs"):
        run.set_up(Training(shards=2), 1)
