"""Real Snakemake runs of a toy workflow, killed at chosen points."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

TOY = Path(__file__).with_name("toy")
COMMAND = [sys.executable, "-m", "sem2text", "run", "--snakefile", TOY / "Snakefile"]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(TOY), prepend=os.pathsep)


@contextmanager
def started(*arguments, fault=""):
    with subprocess.Popen(
        [*COMMAND, *arguments],
        env=os.environ | {"FAULT": fault},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def run(*arguments, fault="", status=0):
    with started(*arguments, fault=fault) as process:
        terminal, _ = process.communicate(timeout=300)
    assert process.returncode == status, terminal
    return terminal


def busy_job(process):
    while not Path("job.pid").exists():
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.02)
    return psutil.Process(int(Path("job.pid").read_text()))


def hidden_files():
    return list(Path("results").glob(".*"))


def test_a_killed_job_costs_no_old_output_and_is_not_taken_for_done():
    model, scores = Path("results/model/training.json"), Path("results/scores")
    run()
    run("--config", "width=2", fault="killed while writing", status=1)
    assert (model.read_text(), scores.read_text()) == ("1", "1")
    run("--config", "width=2", fault="killed while scoring", status=1)
    assert (model.read_text(), scores.read_text()) == ("2", "1")
    run("--config", "width=2")
    assert scores.read_text() == "2"
    assert not hidden_files()


def test_a_model_that_was_written_is_not_trained_again_unless_that_is_forced():
    assert "from step 0" in run(fault="killed after writing", status=1)
    assert "from step 0" not in run()
    assert Path("results/scores").read_text() == "1"
    assert "from step 0" in run("--forcerun", "train")


def test_a_live_run_is_protected_and_a_dead_one_needs_no_unlocking():
    with started(fault="busy while writing") as process:
        busy_job(process)
        left = hidden_files()
        assert "cannot be locked" in run(status=1)
        assert hidden_files() == left != []
        process.kill()
        # The output ends only when Snakemake, the job and its worker have all let go of it.
        process.communicate(timeout=300)
    assert list(Path(".snakemake/locks").iterdir())
    run()
    assert not hidden_files()


def test_the_workers_of_a_killed_job_do_not_hold_up_the_run():
    with started(fault="busy while writing") as process:
        busy_job(process).kill()
        process.communicate(timeout=300)
    assert process.returncode == 1


def test_sigterm_does_not_hang_the_scheduler():
    assert "Will exit after finishing" in run(fault="SIGTERM while scheduling", status=1)


def test_a_disk_that_is_full_from_the_start_gets_a_message(tmp_path):
    limited = ["bash", "-c", 'ulimit -f 100; exec "$@"', "-", *COMMAND]
    process = subprocess.run(limited, capture_output=True, text=True, check=False)
    assert process.returncode == 1
    assert f"sem2text: {tmp_path}: cannot be written" in process.stderr
    assert "Traceback" not in process.stderr
