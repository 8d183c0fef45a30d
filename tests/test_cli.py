import json
import subprocess
import sys
from pathlib import Path

import pytest

from sem2text.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = [sys.executable, "-m", "sem2text"]
FIRST, SECOND = (EXAMPLES / "sentences.mrs").read_text().split("\n\n")[:2]
TEXTS = ["Marisol did not sell the old telescope.", "The bridge was painted by Okonkwo."]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err

    return run


def test_a_bad_item_keeps_its_line(run, tmp_path):
    path = tmp_path / "in.mrs"
    path.write_text(f"{FIRST}\n[ LTOP: h0 RELS: < [ oops\n{SECOND}")
    status, lines, messages = run("generate", path)
    assert (status, lines) == (1, [TEXTS[0], "", TEXTS[1]])
    assert f"{path}, item 2" in messages


def test_strict_fails_only_the_item_with_a_warning(run, tmp_path):
    sound = "{e1: e1:_rain_v_1{e SF prop, TENSE past}[]}"
    loose = "{e1: e1:unknown[ARG x2] x2:_emu_n_1[] _1:_a_q[BV x2] e3:_rain_v_1[]}"
    path, page = tmp_path / "in.eds", tmp_path / "page.html"
    path.write_text(f"{sound}\n{loose}\n{sound}")
    status, lines, _ = run("generate", path)
    assert (status, all(lines)) == (0, True)
    status, strict, messages = run("generate", path, "--strict")
    assert (status, strict) == (1, [lines[0], "", lines[2]])
    assert "item 2" in messages
    assert "strict mode: the graph is disconnected" in messages
    assert run("explain", path, "--strict", "-o", page) == (1, [], messages)


def test_aces_output_keeps_a_line_for_a_skip(run):
    path = EXAMPLES / "ace-output.txt"
    answers = [line[:4] for line in path.read_text().splitlines() if line[:5] in ("SENT:", "SKIP:")]
    status, lines, _ = run("generate", path)
    assert (status, ["SENT" if line else "SKIP" for line in lines]) == (1, answers)


def test_readings_without_their_sentence_lines_need_a_format(run, tmp_path):
    path = tmp_path / "filtered.mrs"
    one_line = [" ".join(item.partition("\n")[2].split()) for item in (FIRST, SECOND)]
    path.write_text("".join(f"{mrs} ;  (1 root 0.5 0 1)\n" for mrs in one_line))
    status, _, messages = run("generate", path)
    assert status == 1
    assert "name the format" in messages
    assert run("generate", path, "--format", "simplemrs") == (0, TEXTS, "")
    assert run("generate", path, "--format", "ace") == (0, TEXTS[:1], "")


def test_json_has_the_same_keys_for_successes_and_failures(run):
    results = [
        json.loads(line) for line in run("generate", EXAMPLES / "ace-output.txt", "--json")[1]
    ]
    promised = {"text", "score", "alignment", "missing", "repeated", "unknown", "error"}
    assert {result["error"] is None for result in results} == {True, False}
    assert all(result.keys() >= promised for result in results)
    assert results[0]["alignment"][0].keys() == {"start", "end", "node", "predicate"}


def test_alternatives_share_their_items_line(run):
    status, lines, _ = run("generate", EXAMPLES / "sentences.mrs", "--nbest", 3)
    assert (status, lines[0].split("\t")[0]) == (0, TEXTS[0])
    assert len(lines) == 4
    assert {0} < {line.count("\t") for line in lines} <= {0, 1, 2}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.mrs"], "absent.mrs"),
        (["empty.mrs"], "empty.mrs"),
        (["good.mrs", "--model", "absent"], "absent: no such model folder"),
        (["good.mrs", "--model", "."], "not a complete model folder"),
        (["good.mrs", "--device", "abacus"], "cannot use the device"),
    ],
)
def test_what_stops_the_command_gets_one_message(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("empty.mrs").touch()
    Path("good.mrs").write_text(FIRST)
    status, lines, messages = run("generate", *arguments)
    assert (status, lines, messages.count("\n")) == (1, [], 1)
    assert message in messages


def test_score(run, tmp_path):
    (tmp_path / "outputs").write_text(f"{TEXTS[0]}\n\n")
    (tmp_path / "references").write_text("\n".join(TEXTS))
    status, lines, _ = run("score", tmp_path / "outputs", tmp_path / "references")
    assert (status, [line.split("\t")[0] for line in lines]) == (0, ["bleu", "chrf", "exact_match"])
    assert "tok:13a" in lines[0]
    assert lines[2].split("\t")[1] == "50.00"


def test_a_pipe_is_answered_while_it_is_still_open():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "generate", "-"], text=True, **pipes) as process:
        for item, text in zip((FIRST, SECOND), TEXTS, strict=True):
            print(item, end="\n\n\n", file=process.stdin, flush=True)
            assert process.stdout.readline() == text + "\n"
    assert process.returncode == 0


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "generate", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert imported.isdisjoint({"torch", "numpy", "delphin", "snakemake", "sacrebleu"})


@pytest.mark.parametrize(
    ("notation", "verb"), [("penman", "/ _paint_v_1 "), ("LINEAR", "_paint_v_1￨")]
)
def test_convert_keeps_a_line_for_a_bad_graph(run, tmp_path, notation, verb):
    path = tmp_path / "in.mrs"
    path.write_text(f"[ LTOP: h0 RELS: < [ oops\n{SECOND}")
    status, (empty, line), messages = run("convert", path, "--to", notation)
    assert (status, empty) == (1, "")
    assert verb in line
    assert f"{path}, item 1" in messages


def test_a_passive_survives_penman(run, tmp_path):
    _, lines, _ = run("convert", EXAMPLES / "sentences.mrs", "--to", "penman")
    (tmp_path / "graphs").write_text("\n".join(lines))
    linear = run("convert", EXAMPLES / "sentences.mrs", "--to", "linear")
    assert "parg_d" in linear[1][1]
    assert run("convert", tmp_path / "graphs", "--to", "linear")[:2] == linear[:2]


def test_convert_names_the_notations_for_a_drs(run):
    status, lines, messages = run("convert", EXAMPLES / "sentences.clf", "--to", "penman")
    assert (status, lines) == (1, [])
    assert "holds DRSs" in messages


def test_convert_keeps_every_node_of_a_disconnected_graph(run, tmp_path):
    (tmp_path / "in.eds").write_text("{e1: e1:_rain_v_1[] x2:_emu_n_1[] _1:_a_q[BV x2]}")
    status, lines, messages = run("convert", tmp_path / "in.eds", "--to", "linear")
    expected = "( _rain_v_1 UNLINKED ( _emu_n_1 RSTR-of ( _a_q ) ) )"
    assert (status, [line.replace("￨_", "") for line in lines]) == (0, [expected])
    assert "warning" in messages
