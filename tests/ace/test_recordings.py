"""What ACE 0.9.34 really printed, read by the client and compared with the stand-in."""

import json
import re
import shlex
import subprocess

import pytest

from sem2text.ace.client import GENERATE, PARSE, _generator_options, _read_answer
from sem2text.ace.settings import Ace
from sem2text.mrs.reading import read_file


@pytest.fixture
def recordings(cases):
    return cases / "ace-0.9.34"


def lines_of(path):
    return path.read_text().splitlines()


def test_the_generators_answers_are_read(recordings):
    lines = iter(lines_of(recordings / "generate-notes.stdout"))
    graphs = lines_of(recordings / "graphs.mrs")
    answers = [_read_answer(GENERATE.read(lines), GENERATE.field) for _ in graphs]
    chased, handed = "The dog chased a cat.", "The cigarette was handed by Abrams to Browne."
    assert [result or error for result, error in answers] == [
        *("It rained.", chased, "not in the grammar", handed, "no result", "no result"),
        *("Did Browne arrive?", handed, chased),
    ]
    assert not any(lines)


def test_the_generator_is_started_as_it_was_recorded(recordings):
    commands = dict(line.split("\t") for line in lines_of(recordings / "commands.tsv"))
    recorded = shlex.split(commands["generate-notes"])[3:-2]
    options = _generator_options(Ace(), (0, 9, 34))
    assert sorted(options[: len(recorded)]) == sorted(recorded)
    assert "--tsdb-stdout" not in options


def test_the_parsers_answers_are_read(recordings):
    lines = iter(lines_of(recordings / "parse-tsdb.stdout"))
    parsed = []
    for sentence in lines_of(recordings / "sentences.txt"):
        response = PARSE.read(lines)
        assert PARSE.is_answer_to(response, sentence)
        parsed.append(_read_answer(response, PARSE.field).result is not None)
    assert parsed == [True, True, False, True, False, True]


@pytest.mark.parametrize("name", ["parse", "parse-tsdb"])
def test_the_parsers_output_is_an_input(recordings, name):
    items = read_file(recordings / f"{name}.stdout")
    assert [item.error is None for item in items] == [True, True, False, True, False, True]


def outline(output):
    """The texts of an output in their places, with its notes and counts of readings."""
    return [
        re.findall(r'\(:surface \. "([^"]*)"|\(:readings \. (\d+)', line) or line.split("(:")[0]
        for line in output.splitlines()
    ]


@pytest.mark.parametrize(
    "name", ["generate", "generate-notes", "generate-tsdb", "generate-tsdb-n5"]
)
def test_the_stand_in_answers_as_ace_did(recordings, stand_in, name):
    graphs = lines_of(recordings / "graphs.mrs")
    answers = (recordings / "generate.stdout").read_text()
    texts = [answer.split("\n")[:-1] for answer in re.findall(r"((?:.+\n)*)\n", answers)]
    # The stand-in looks only at predicates, which ACE's two failures share with the first graph.
    for failed in (4, 5):
        graphs[failed] = graphs[failed].replace("rain", "hail")
    entries = [
        {"text": t, "mrs": m}
        for m, own in dict(zip(graphs, texts, strict=True)).items()
        for t in own
    ]
    stand_in.grammar.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
    commands = dict(line.split("\t") for line in lines_of(recordings / "commands.tsv"))
    command = [stand_in.executable, "-g", stand_in.grammar, *shlex.split(commands[name])[3:-2]]
    done = subprocess.run(
        command, input="\n".join(graphs), capture_output=True, text=True, check=True
    )
    recorded = (recordings / f"{name}.stdout").read_text()
    # ACE had no ranking model, so the order of an item's texts means nothing.
    assert sorted(map(str, map(sorted, outline(done.stdout)))) == sorted(
        map(str, map(sorted, outline(recorded)))
    )
    assert list(map(bool, outline(done.stdout))) == list(map(bool, outline(recorded)))
