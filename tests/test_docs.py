"""The examples in the docs do what the docs say."""

import re
from pathlib import Path

import sem2text
from sem2text.cli import main

ROOT = Path(__file__).parents[1]


def test_the_readmes_examples():
    pattern = r"<<'END'\n(.*?)\nEND\n(.*?)\n"
    examples = re.findall(pattern, (ROOT / "README.md").read_text(), re.DOTALL)
    for model, (given, printed) in zip(["mrs-en", "drs-en"], examples, strict=True):
        assert sem2text.load(model).generate([given])[0].text == printed


def test_the_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", Path("docs/usage.md").read_text(), re.DOTALL)[1], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("It was raining.")


def test_the_ordering_example_puts_the_subject_first(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.findall(r"```python\n(.*?)```", Path("docs/usage.md").read_text(), re.DOTALL)[1], {})
    printed = capsys.readouterr().out
    # The file has these in another order.
    places = [printed.index(word) for word in ["girl", "open", "window", "marisol", "buy", "tele"]]
    assert places == sorted(places)


def test_the_examples_of_convert(tmp_path, capsys):
    pattern = r"\$ sem2text convert - --to (\w+) <<'END'\n(.*?)\nEND\n(.*?\n)"
    examples = re.findall(pattern, (ROOT / "docs/usage.md").read_text(), re.DOTALL)
    assert len(examples) == 2
    for notation, given, printed in examples:
        (tmp_path / "input").write_text(given)
        assert main(["convert", str(tmp_path / "input"), "--to", notation]) == 0
        assert capsys.readouterr().out == printed
