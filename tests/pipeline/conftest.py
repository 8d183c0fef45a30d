import copy
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import yaml

from sem2text.pipeline.launch import workflow_root

REPORTING = {"bootstrap_texts", "bootstrap_orders", "write_report"}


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

    def copy(self, root):
        """Another checkout in the same state, for a test that runs more in it."""
        other = copy.copy(self)
        other.root = shutil.copytree(self.root, root, symlinks=True)
        return other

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

    def python(self, script):
        environment = os.environ | {"PYTHONPATH": str(self.root / "src")}
        command = [sys.executable, "-Bc", script]
        return subprocess.check_output(command, cwd=self.root, env=environment, text=True)

    def appended(self, path, text):
        return self.edited(path, lambda original: original + text)

    @contextmanager
    def edited(self, path, change):
        original = (self / path).read_text(encoding="utf-8")
        (self / path).write_text(change(original), encoding="utf-8")
        try:
            yield
        finally:
            (self / path).write_text(original, encoding="utf-8")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory, request):
    """A copy that has run the part of the default run, if any, that the file names in SAMPLE."""
    return Checkout(tmp_path_factory.mktemp("a checkout"), request.module.SAMPLE)
