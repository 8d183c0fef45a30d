"""What can be checked of envs/ without building anything."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml

import sem2text
from sem2text.errors import InputError
from sem2text.pipeline.conda import environment_file, package_path

ROOT = Path(__file__).parents[2]
FOR_THE_SNAKEFILE = {"pyyaml", "snakemake", "typing-extensions"}


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0]


@pytest.mark.parametrize(("name", "unpinned"), [("cpu", set()), ("gpu", {"torch>=2.11"})])
def test_an_environment_has_the_projects_libraries_at_their_tested_versions(name, unpinned):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["pretrained"]
    text = (ROOT / f"envs/{name}.yaml").read_text().replace("pytorch-cpu", "torch")
    *from_conda, from_pip = yaml.safe_load(text)["dependencies"]
    libraries = {*from_conda, *from_pip["pip"]} - {"python=3.11", "pip"}

    assert set(map(name_of, libraries)) == set(map(name_of, needed)) - FOR_THE_SNAKEFILE
    assert libraries - set((ROOT / "constraints.txt").read_text().splitlines()) == unpinned


@pytest.mark.parametrize(
    ("value", "file"), [("", "envs/cpu.yaml"), ("GPU", "envs/gpu.yaml"), ("config.yaml",) * 2]
)
def test_the_variable_chooses_the_environment(monkeypatch, value, file):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("SEM2TEXT_ENVIRONMENT", value)
    assert environment_file(ROOT / "envs") == ROOT / file


def test_an_unknown_environment_is_refused(monkeypatch):
    monkeypatch.setenv("SEM2TEXT_ENVIRONMENT", "cuda")
    with pytest.raises(InputError, match="'cuda' is not cpu, gpu or a file"):
        environment_file(ROOT / "envs")


def test_jobs_are_shown_the_package_and_nothing_else(tmp_path):
    assert package_path(tmp_path) == package_path(tmp_path)
    [link] = package_path(tmp_path).iterdir()
    assert link.name == "sem2text"
    assert (link / "__init__.py").samefile(sem2text.__file__)
