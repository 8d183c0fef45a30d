"""What the SLURM profile asks for. These tests need neither SLURM nor its plugin."""

import re

import pytest
import yaml

from sem2text.pipeline.launch import run_workflow, workflow_root

PROFILE = "workflow/profiles/slurm"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_names_only_rules_that_exist(capfd):
    """Snakemake ignores other names, so a renamed rule would lose its GPU without a word."""
    assert run_workflow(["--list-rules"]) == 0
    profile = yaml.safe_load((workflow_root() / PROFILE / "config.yaml").read_text())
    assert set(profile["set-resources"]) <= set(capfd.readouterr().out.split())


def test_every_job_has_limits_and_the_networks_have_gpus(capfd, monkeypatch):
    monkeypatch.setenv("SEM2TEXT_GPUS", "4")
    assert run_workflow(["score", "--dry-run", "--profile", PROFILE, "--executor", "local"]) == 0
    plan = "".join(capfd.readouterr())
    rules = r"^(?:local)?rule (\w+):\n(?:    .*\n)*?    resources: (.*)"
    jobs = dict(re.findall(rules, plan, re.MULTILINE))
    assert all(re.search(r"mem_mb=\d", job) and "runtime=" in job for job in jobs.values())
    assert all(re.search(r"\bnodes=1\b", job) for job in jobs.values())
    gpus = {rule: re.search(r"gpu=(\d+)", job)[1] for rule, job in jobs.items() if "gpu=" in job}
    assert {rule: count for rule, count in gpus.items() if count != "0"} == {
        **dict.fromkeys(["train_model", "train_ordering", "train_seq2seq"], "4"),
        **dict.fromkeys(["generate_split", "order_split", "generate_from_trees"], "1"),
    }
