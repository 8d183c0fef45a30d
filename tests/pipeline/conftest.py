import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import yaml
from snakemake.utils import update_config

from sem2text.pipeline.config import resolve_config
from sem2text.pipeline.launch import workflow_root
from sem2text.scoring.tables import SCHEMA

METRICS = ("bleu", "chrf", "exact_match", "said_once")
REPORTING = {"bootstrap_texts", "bootstrap_orders", "write_report"}


@pytest.fixture
def scores(tmp_path):
    """A scores.csv in which each group of four metrics has values of its own."""
    groups = ["dev,all,scrambled", "test,all,scrambled", "test,news,scrambled"]
    groups += ["test,all,scrambled eds", "test,news,scrambled eds"]
    lines = [",".join(SCHEMA.names)]
    lines += [
        f"toy,realizer,bank,{group},{metric},{tens}{ones}.50,1200,3,9.00,abacus,tok:13a"
        for tens, group in enumerate(groups, 1)
        for ones, metric in enumerate(METRICS)
    ]
    path = tmp_path / "scores.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


class Checkout:
    """A copy of the checkout, whose code the tests may edit."""

    def __init__(self, root, run):
        self.root = root
        for name in ("src", "workflow", "envs"):
            shutil.copytree(workflow_root() / name, root / name)
        shutil.copy(workflow_root() / "Snakefile", root)
        self.config = yaml.safe_load((workflow_root() / "config.yaml").read_text())
        assert run in [*self.config["run"], None]
        (root / "config.yaml").write_text(yaml.safe_dump(self.config | {"run": [run or "sample"]}))
        self.first_terminal = run and self.run()

    def __truediv__(self, path):
        return self.root / path

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "sem2text", "run", "--cores", "2", *arguments],
            cwd=self.root,
            env=os.environ | {"PYTHONPATH": str(self.root / "src")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments, status=0):
        with self.start(*arguments) as process:
            terminal, _ = process.communicate()
        assert process.returncode == status, terminal
        return terminal

    def planned_rules(self, *arguments, apart_from=REPORTING):
        """The report follows every stage. If it alone is to be written again, `all` shows that."""
        plan = self.run("--dry-run", *arguments)
        return set(re.findall(r"^(?:local)?rule (\w+):$", plan, re.MULTILINE)) - apart_from

    @contextmanager
    def appended(self, path, text):
        original = (self / path).read_text(encoding="utf-8")
        (self / path).write_text(original + text, encoding="utf-8")
        try:
            yield
        finally:
            (self / path).write_text(original, encoding="utf-8")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, request):
    """A copy that has run the part of the default run, if any, that the file names in SAMPLE."""
    return Checkout(tmp_path_factory.mktemp("a checkout"), request.module.SAMPLE)


@pytest.fixture
def resolve():
    """The checked config, after some YAML or one of our own files is merged into config.yaml."""

    def resolved(override):
        root = workflow_root()
        if override in {"laptop", "paper"}:
            override = (root / f"workflow/configs/{override}.yaml").read_text()
        config = yaml.safe_load((root / "config.yaml").read_text())
        update_config(config, yaml.safe_load(override))
        return resolve_config(config, root / "workflow/schemas/config.schema.yaml")

    return resolved
