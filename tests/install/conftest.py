import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Installation:
    """sem2text in a new virtual environment, and an empty folder to run it in."""

    def __init__(self, scratch, requirement):
        self.venv, self.folder = scratch / "venv", scratch / "my work"
        self.folder.mkdir()
        subprocess.run([sys.executable, "-m", "venv", self.venv], check=True)
        constraints = ["--constraint", ROOT / "constraints.txt"]
        self.call("pip", "install", "--no-compile", *constraints, requirement)
        [self.libraries] = self.venv.glob("lib/python*/site-packages")

    def call(self, program, *arguments, status=0, **variables):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(
            [self.venv / "bin" / program, *arguments],
            cwd=self.folder,
            env=env | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == status, done.stdout
        return done.stdout


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT]
    subprocess.run(build, check=True)
    [path] = folder.glob("*.whl")
    return path


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    return lambda requirement: Installation(tmp_path_factory.mktemp("install"), requirement)
