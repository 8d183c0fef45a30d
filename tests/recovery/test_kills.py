"""The sample pipeline, killed over and over, against a run that is left alone."""

import csv
import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle
from typing import NamedTuple

import psutil
import pyarrow.parquet as pq
import pytest
import yaml

from sem2text.pipeline.launch import workflow_root

pytestmark = pytest.mark.kills

SEED = int(os.environ.get("KILLS_SEED", "0"))
KILLS = 20
SPARE_KILLS = 2  # the last jobs may end before their turn comes
HANG_SECONDS = 3600
SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT)
# On the two milder signals, Snakemake alone lets its jobs finish.
BLOWS = [
    *((victim, number) for victim in ("job", "everything") for number in SIGNALS),
    *((victim, signal.SIGKILL) for victim in ("snakemake", "launcher")),
]


class Kill(NamedTuple):
    victim: str
    number: signal.Signals
    seconds: float  # of the job's CPU time, which the machine's load hardly changes


class Run:
    """One `sem2text run`. A job goes by its context, which names its files."""

    def __init__(self, folder, config):
        with (folder / "terminal.txt").open("a") as terminal:
            self.reader = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=terminal)
        self.launcher = psutil.Popen(
            [sys.executable, "-m", "sem2text", "run", "--cores", "2", "--configfile", config],
            cwd=folder,
            stdout=self.reader.stdin,
            stderr=subprocess.STDOUT,
            process_group=0,
        )

    def watch(self):
        """Yield the running jobs with their CPU times, until every process has ended."""
        deadline = time.monotonic() + HANG_SECONDS
        while self.launcher.poll() is None:
            if time.monotonic() > deadline:
                os.killpg(self.launcher.pid, signal.SIGKILL)
                pytest.fail("the run hangs")
            with suppress(psutil.Error):
                yield dict(self._jobs())
            time.sleep(0.1)
        self.reader.communicate(timeout=300)  # an orphan would hold the pipe open

    def _jobs(self):
        for process in self.launcher.children(recursive=True):
            command = process.cmdline()
            if "sem2text.pipeline.job" in command and process.parent().cmdline() != command:
                yield command[-1], (process, sum(process.cpu_times()[:2]))

    def strike(self, job, kill):
        if kill.victim == "everything":
            os.killpg(self.launcher.pid, kill.number)
        else:
            victims = {"job": job, "launcher": self.launcher, "snakemake": job.parent().parent()}
            victims[kill.victim].send_signal(kill.number)


def checkpoints(folder, context):
    return list((folder / json.loads(context)["resume"]).glob("*.safetensors"))


def is_training(context):
    return "resume" in json.loads(context)


def plan_kills(durations):
    """One kill in each training, and the others in any jobs that last long enough to aim at."""
    chance = random.Random(SEED)
    trainings = sorted(filter(is_training, durations))
    others = sorted(c for c, seconds in durations.items() if seconds > 0.3 and c not in trainings)
    shares = {context: chance.uniform(0.4, 0.7) for context in trainings}
    for context in chance.sample(others, KILLS + SPARE_KILLS - len(trainings)):
        shares[context] = chance.triangular(0, 1, 1)  # a job starts with its imports
    blows = cycle(chance.sample(BLOWS, len(BLOWS)))
    return {c: Kill(*next(blows), share * durations[c]) for c, share in shares.items()}


def run_until_killed(run, folder, plan, overdue):
    """The kills that landed. One whose job ended too soon falls on the next job."""
    landed, seen, is_dying = [], set(), False
    for jobs in run.watch():
        if is_dying:
            continue
        missed = (seen - set(jobs)) & set(plan)
        overdue += [plan.pop(context)._replace(seconds=0) for context in missed]
        seen = set(jobs)
        for context, (job, seconds) in jobs.items():
            if overdue and context not in plan:
                plan[context] = overdue.pop()
            if context not in plan or seconds < plan[context].seconds:
                continue
            if is_training(context) and not checkpoints(folder, context):
                continue
            with suppress(psutil.NoSuchProcess):
                run.strike(job, kill := plan[context])
                print(f"{kill.number.name} to {kill.victim} at {seconds:.1f} s of {context}")
                landed.append(plan.pop(context))
                if is_dying := kill.victim != "job":
                    break
    return landed


def outcome(results):
    weights = {p.relative_to(results): p.read_bytes() for p in results.rglob("*.safetensors")}
    texts = {p.relative_to(results): pq.read_table(p) for p in results.glob("outputs/*/*/*")}
    with (results / "scores.csv").open() as file:
        scores = [row | {"train_minutes": None} for row in csv.DictReader(file)]
    assert weights
    assert texts
    assert scores
    return weights, texts, scores, {path.relative_to(results) for path in results.rglob("*.*")}


def test_twenty_kills_change_no_weight_text_or_score(tmp_path):
    experiments = yaml.safe_load((workflow_root() / "config.yaml").read_text())["experiments"]
    often = {"training": {"checkpoint_minutes": 0.01}}
    networks = {name: often for name, entry in experiments.items() if "training" in entry}
    config, unbroken, broken = (tmp_path / name for name in ("often.yaml", "unbroken", "broken"))
    config.write_text(yaml.safe_dump({"experiments": networks}))
    unbroken.mkdir()
    broken.mkdir()

    run = Run(unbroken, config)
    durations = {context: s for jobs in run.watch() for context, (_, s) in jobs.items()}
    assert run.launcher.returncode == 0, (unbroken / "terminal.txt").read_text()

    plan, overdue, kills = plan_kills(durations), [], []
    while landed := run_until_killed(run := Run(broken, config), broken, plan, overdue):
        kills += landed
    assert run.launcher.returncode == 0, (broken / "terminal.txt").read_text()

    assert len(kills) >= KILLS
    for name in networks:
        assert "resuming after step" in (broken / f"results/logs/train/{name}.log").read_text()
    assert outcome(broken / "results") == outcome(unbroken / "results")
