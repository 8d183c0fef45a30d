"""The package as users get it: from a wheel or a git URL, away from the checkout."""

import csv
import subprocess
from pathlib import Path

import pytest

from sem2text.cli import main

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, install):
    """The git URL gives the latest commit, and the wheel the files as they are."""
    if request.param == "git":
        return install(f"git+{ROOT.as_uri()}")
    return install(request.getfixturevalue("wheel"))


def test_no_file_of_the_package_or_the_workflow_is_left_out(installed):
    def tracked(folder, *paths):
        listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", *paths]
        return subprocess.check_output(listing, cwd=folder, text=True).splitlines()

    workflow = tracked(ROOT, "Snakefile", "config.yaml", "envs", "workflow")
    files = tracked(ROOT / "src") + [f"sem2text/bundled/{path}" for path in workflow]
    assert "sem2text/models/mrs-en/weights.safetensors" in files
    assert [path for path in files if not (installed.libraries / path).is_file()] == []


@pytest.mark.parametrize("example", ["sentences.mrs", "sentences.clf"])
def test_it_generates_what_the_checkout_does(installed, example, capsys):
    path = str(ROOT / "examples" / example)
    assert main(["generate", path]) == 0
    assert installed.call("sem2text", "generate", path) == capsys.readouterr().out


def test_it_runs_the_pipeline(installed):
    short = "experiments={sample: {training: {steps: 20, evaluations: 1}, search: {beam: 1}}}"
    installed.call("sem2text", "run", "--config", "run=[sample, sample-counting]", short)
    with (installed.folder / "results/scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["experiment"] for row in rows} == {"sample", "sample-counting"}
    assert {row["failed"] for row in rows} == {"0"}


def test_it_finds_its_configs_and_profiles(installed):
    options = ["--configfile", "workflow/configs/paper.yaml", "--executor", "local"]
    options += ["--profile", "workflow/profiles/slurm"]
    plan = installed.call("sem2text", "run", "results/models/paper-bigraph", "--dry-run", *options)
    assert "runtime=1440" in plan
