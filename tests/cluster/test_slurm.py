"""The sample pipeline on a real SLURM cluster of one node."""

import csv
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from sem2text.pipeline.launch import workflow_root

pytestmark = pytest.mark.slurm

RUN = [sys.executable, "-m", "sem2text", "run", "--cores", "2"]
PROFILE = "workflow/profiles/slurm"
# The test cluster keeps no accounts, so `sacct` knows nothing of its jobs.
POLLING = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "1"]
SAVE_EVERY_STEP = ["--config", "experiments={sample: {training: {checkpoint_minutes: 0}}}"]


class Cluster:
    def __init__(self, process):
        self.process = psutil.Process(process.pid)
        settings = [process.stdout.readline().strip() for _ in range(2)]
        assert all(settings), "the cluster did not start"
        self.env = os.environ | dict(zip(["SLURM_CONF", "PATH"], settings, strict=True))
        self.env.pop("SEM2TEXT_GPUS", None)

    def call(self, *command, cwd=None):
        done = subprocess.run(
            command, cwd=cwd, env=self.env, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def jobs(self, name):
        """The jobs of one rule and its wildcards, oldest first."""
        lines = self.call("scontrol", "--oneliner", "show", "jobs").splitlines()
        jobs = [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines]
        return [job for job in jobs if job.get("Comment") == f"rule_{name}"]


@pytest.fixture(scope="module")
def cluster():
    script = Path(__file__).with_name("with-cluster")
    command = [script, "sh", "-c", "printenv SLURM_CONF PATH; cat"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Cluster(process)


@pytest.fixture(scope="module")
def finished(cluster, tmp_path_factory):
    """The folder of a whole run, in which one training was cancelled halfway."""
    folder = tmp_path_factory.mktemp("a run")
    terminal, log = folder / "terminal.txt", folder / "results/logs/train/sample.log"
    command = [*RUN, "--profile", PROFILE, *POLLING, *SAVE_EVERY_STEP]
    env = cluster.env | {"SEM2TEXT_GPUS": "1"}
    with (
        terminal.open("w") as file,
        subprocess.Popen(command, cwd=folder, env=env, stdout=file, stderr=file) as run,
    ):
        while not (log.exists() and "dev_bleu" in log.read_text()):  # the first of two scores
            assert run.poll() is None, terminal.read_text()
            time.sleep(0.1)
        cluster.call("scancel", cluster.jobs("train_model_wildcards_sample")[0]["JobId"])
    assert run.returncode == 0, terminal.read_text()
    return folder


def test_the_cluster_listens_on_loopback_only(cluster):
    daemons = cluster.process.children()
    listening = [c for d in daemons for c in d.net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip[:4] for connection in listening] == ["127.", "127."]


def test_the_sample_is_scored(finished):
    with (finished / "results/scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {"sample", "sample-bilstm", "sample-sibling"} <= {row["experiment"] for row in rows}
    bleu = [
        row["value"] for row in rows if (row["experiment"], row["metric"]) == ("sample", "bleu")
    ]
    assert float(bleu[0]) > 50


def test_slurm_is_asked_for_each_rules_resources(cluster, finished):
    def asked(name):
        fields = ("CPUs/Task", "MinMemoryNode", "TimeLimit", "TresPerJob")
        return [tuple(map(job.get, fields)) for job in cluster.jobs(name)]

    assert asked("split_corpus_wildcards_sample") == [("1", "4000M", "01:00:00", None)]
    assert asked("train_model_wildcards_sample") == [
        ("2", "16000M", "1-00:00:00", "gres:gpu:1"),
        ("2", "32000M", "1-00:00:00", "gres:gpu:1"),
    ]
    assert asked("write_sample") == []


def test_nothing_is_left_to_do_off_the_cluster(cluster, finished):
    assert "Nothing to be done" in cluster.call(*RUN, "--dry-run", *SAVE_EVERY_STEP, cwd=finished)


def test_a_cancelled_training_resumes_to_the_same_weights(cluster, finished, tmp_path):
    states = [job["JobState"] for job in cluster.jobs("train_model_wildcards_sample")]
    assert states == ["CANCELLED", "COMPLETED"]
    log = (finished / "results/logs/train/sample.log").read_text()
    assert 99 <= int(re.search(r"resuming after step (\d+)", log)[1]) < 200

    cluster.call(*RUN, "results/models/sample", cwd=tmp_path)

    weights = "results/models/sample/weights.safetensors"
    assert (finished / weights).read_bytes() == (tmp_path / weights).read_bytes()


def test_a_copy_of_the_profile_serves_a_cluster_with_other_limits(cluster, tmp_path):
    copy = shutil.copytree(workflow_root() / PROFILE, tmp_path / "my-cluster") / "config.yaml"
    copy.write_text(copy.read_text().replace("# slurm_partition: NAME", "slurm_partition: other"))
    limits = ["--resources", "mem_mb=3000", "runtime=30"]
    tiny = "{corpus: drs-sample, system: ordering, training: {steps: 1, evaluations: 0}}"
    config = ["--config", f"experiments={{tiny: {tiny}}}"]

    options = ["--profile", "my-cluster", *POLLING, *limits, *config]
    cluster.call(*RUN, "results/trained/tiny", *options, cwd=tmp_path)

    [job] = cluster.jobs("train_ordering_wildcards_tiny")
    fields = ("Partition", "MinMemoryNode", "TimeLimit", "TresPerJob")
    assert tuple(map(job.get, fields)) == ("other", "3000M", "00:30:00", None)
