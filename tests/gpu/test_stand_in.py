"""Every model on a stand-in for a GPU, against the CPU. No test here runs CUDA itself."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

TRAINED = ["realizer", "drs-realizer", "bilstm", "sibling", "graph", "ordering", "pretrained"]


@pytest.fixture(scope="module")
def result_of(jobs, pretrained_jobs, tmp_path_factory):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("on_stand_in.py")],
        input=json.dumps(jobs | pretrained_jobs),
        cwd=tmp_path_factory.mktemp("stand-in"),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr

    def result(name):
        found = json.loads(done.stdout)[name]
        assert "error" not in found, found["error"]
        return found

    return result


@pytest.mark.parametrize("name", TRAINED)
def test_a_training_step_never_waits_for_the_device(result_of, name):
    assert result_of(name)["waits"] == []
    assert result_of(name)["waits_in_decoding"]  # so the stand-in does notice them


@pytest.mark.parametrize("name", TRAINED)
def test_the_gradient_in_bfloat16_is_near_that_in_float32(result_of, name):
    assert 1e-5 < result_of(name)["gradient_error"] < 0.1


@pytest.mark.parametrize("name", [*TRAINED, "reranker"])
def test_a_model_trained_there_decodes_alike_on_both(result_of, name):
    on_cpu, on_stand_in = result_of(name)["outputs"]
    assert on_cpu == on_stand_in
    assert [row["error"] for row in on_cpu] == [None, None]
