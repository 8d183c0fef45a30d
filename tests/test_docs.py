"""The examples in the docs do what the docs say, and what the docs name exists."""

import os
import re
import shutil
import sysconfig
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import sem2text
from sem2text.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
(RELEASED,) = ROOT.glob("tests/released/*/results")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def python_examples(page):
    return re.findall(r"```python\n(.*?)```", read(page), re.DOTALL)


def anchors(page):
    """The page's headings, as GitHub makes anchors of them."""
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readmes_examples():
    pattern = r"<<'END'\n(.*?)\nEND\n(.*?)\n"
    examples = re.findall(pattern, read("README.md"), re.DOTALL)
    for model, (given, printed) in zip(["mrs-en", "drs-en"], examples, strict=True):
        assert sem2text.load(model).generate([given])[0].text == printed


def test_the_readmes_use_of_pydelphin(monkeypatch, capsys):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    (example,) = python_examples("README.md")
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def test_the_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(python_examples("docs/usage.md")[0], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("It was raining.")


def test_the_ordering_example_puts_the_subject_first(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(python_examples("docs/usage.md")[1], {})
    printed = capsys.readouterr().out
    # The file has these in another order.
    places = [printed.index(word) for word in ["girl", "open", "window", "marisol", "buy", "tele"]]
    assert places == sorted(places)


def test_the_examples_of_convert(tmp_path, capsys):
    pattern = r"\$ sem2text convert - --to (\w+) <<'END'\n(.*?)\nEND\n(.*?\n)"
    examples = re.findall(pattern, read("docs/usage.md"), re.DOTALL)
    assert len(examples) == 2
    for notation, given, printed in examples:
        (tmp_path / "input").write_text(given)
        assert main(["convert", str(tmp_path / "input"), "--to", notation]) == 0
        assert capsys.readouterr().out == printed


def test_the_pandas_example(tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "outputs/realizer", tmp_path / "results/outputs/sample")
    shutil.copy(ROOT / "results/published/scores.csv", tmp_path / "results")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(python_examples("docs/artifacts.md")[0], names)
    assert 0 < len(names["wrong"]) <= len(names["outputs"])
    assert "mrs-en" in set(names["bleu"]["experiment"])


def test_every_stored_column_is_described():
    columns = {name for path in RELEASED.rglob("*.parquet") for name in pq.read_schema(path).names}
    assert columns - set(re.findall(r"`(\w+)`", read("docs/artifacts.md"))) == set()


@each_page
def test_every_link_resolves(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_source_file_that_is_named_exists(page):
    folders = [ROOT, ROOT / "src/sem2text", ROOT / "benchmarks"]
    for name in re.findall(r"[`\s]([\w/]+\.(?:py|smk))\b", read(page)):
        assert any((folder / name).exists() for folder in folders), name
