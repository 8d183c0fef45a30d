"""“Your own corpus” in docs/config.md, followed as a new user would."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pyarrow.parquet as pq
import pytest

from sem2text.ace.raw_text import read_plain
from sem2text.cli import main
from sem2text.data.meaning_banks import write_examples
from sem2text.io import read_json

PAGE = (Path(__file__).parents[3] / "docs/config.md").read_text(encoding="utf-8")


@pytest.fixture
def folder(example, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(example, tmp_path / "my corpus"))
    return Path.cwd()


def session(name):
    """The page's commands for this config, and what the second one prints."""
    pattern = rf"```console\n\$ ([^\n]* {name}\.yaml)\n\$ (.*?)\n(.*?)```"
    run, generate, printed = re.search(pattern, PAGE, re.DOTALL).groups()
    return [sys.executable, "-m", *shlex.split(run)], shlex.split(generate)[1:], printed


def test_the_page_shows_the_treebanks_config(example):
    assert f"```yaml\n{(example / 'german.yaml').read_text()}```" in PAGE


def test_the_treebank_gives_a_model_that_writes_german(folder, capsys):
    run, generate, printed = session("german")
    # Scoring the test split alone, and nothing along the way, saves a third of the time.
    less = "experiments={german: {score: {test: [mrs]}, training: {evaluations: 0}}}"
    subprocess.run([*run, "--config", less], check=True)
    with Path("results/scores.csv").open(encoding="utf-8") as scores:
        (bleu,) = (row for row in csv.DictReader(scores) if row["metric"] == "bleu")
    assert float(bleu["value"]) > 70
    assert main(generate) == 0
    assert capsys.readouterr().out.startswith(printed)


def test_the_meaning_bank_is_prepared_with_dutch_words(folder):
    run, _, _ = session("dutch")
    subprocess.run(["prepare" if word == "score" else word for word in run], check=True)
    vocabulary = read_json("results/prepared/dutch/vocabulary.json")
    assert (vocabulary["stems"]["n dog"], vocabulary["articles"]) == ("hond", {})


def test_a_meaning_bank_as_editors_save_it(folder):
    def examples(name):
        parts = dict.fromkeys(
            ("train", "dev", "test"), ({"path": "dutch.sbn", "texts": "dutch.txt"},)
        )
        write_examples(parts, name, {"dev": 0.1, "test": 0.1}, "nl", plain_spaces=True)
        return [
            row for split in parts for row in pq.read_table(f"{name}/{split}.parquet").to_pylist()
        ]

    clean = examples("clean")
    assert sorted(row["id"] for row in clean) == list(range(1, 121))
    for file, space in ((folder / "dutch.sbn", " "), (folder / "dutch.txt", "\xa0")):
        text = normalize("NFD", file.read_text(encoding="utf-8")).replace(" ", space)
        assert "\u0308" in text
        file.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert examples("saved") == clean


def test_raw_text_has_its_accents_composed():
    assert [found.text for found in read_plain([(1, "Zoe\u0308 left.\n")])] == ["Zoë left."]
