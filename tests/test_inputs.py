"""Several files, folders, gzip and pipes; ids in results; and output that cannot be written."""

import csv
import gzip
import json
import os
import pty
import re
import select
import subprocess
import sys
import termios
import threading
from pathlib import Path

import pytest

import sem2text
from sem2text import console
from sem2text.cli import main
from sem2text.data.mrs_sample import write_sample
from sem2text.mrs.profiles import read_profile

COMMAND = [sys.executable, "-m", "sem2text"]
RAIN, RAINED = "{e1: e1:_rain_v_1{e SF prop, TENSE past}[]}\n", "It rained."
DIVE, DIVED = "otter.n.01 dive.v.01 Agent -1 Time +1 time.n.08 TPR now\n", "The otter dived."


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=None):
        for name, content in (files or {}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(list(map(str, arguments)))
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err.splitlines()

    return run


def test_several_files_keep_their_order_each_with_its_own_model(run):
    files = {"a.eds": f"#s9\n{RAIN}{RAIN}", "b.sbn.gz": gzip.compress(DIVE.encode()), "c.eds": RAIN}
    status, lines, messages = run(
        "generate", "a.eds", "b.sbn.gz", "--json", "absent", "c.eds", files=files
    )
    rows = [(row["file"], row["id"], row["text"]) for row in map(json.loads, lines)]
    assert rows == [
        ("a.eds", "s9", RAINED), ("a.eds", "2", RAINED), ("b.sbn.gz", "1", DIVED),
        ("absent", None, ""), ("c.eds", "1", RAINED),
    ]  # fmt: skip
    assert (status, messages) == (1, ["sem2text: absent: No such file or directory"])


def test_a_folder_is_read_in_the_order_of_its_numbers(run):
    files = {"in/10.eds": RAIN.replace("past", "fut"), "in/2.eds": RAIN, "in/3.eds": ""}
    files |= {"in/README": "Weather.", "in/.hidden": "x", "in/more/1.eds": RAIN}
    status, lines, messages = run("generate", "in", files=files)
    assert (status, lines) == (1, [RAINED, "", "It will rain.", RAINED])
    assert {message.split(": ")[-2] for message in messages} == {"in/3.eds", "in/README"}
    with pytest.warns(UserWarning, match="README: passed over"):
        assert [result.text for result in sem2text.load().generate_file("in")] == lines


def test_a_folder_of_profiles_gives_their_items_with_their_ids(run, tmp_path):
    write_sample(tmp_path / "bank")
    for name in ("sample-train", "sample-test"):
        (tmp_path / "bank" / name).rename(tmp_path / name)
    rows = list(map(json.loads, run("generate", "bank", "--json", "--jobs", 1)[1]))
    expected = [str(item.id) for item in read_profile("bank/sample-dev")]
    assert [(row["file"], row["id"]) for row in rows] == [("bank/sample-dev", i) for i in expected]


def test_a_cut_gzip_file_keeps_the_items_before_the_cut(run):
    status, lines, (message,) = run(
        "generate", "a.gz", files={"a.gz": gzip.compress(RAIN.encode() * 3)[:-6]}
    )
    assert (status, lines) == (1, [RAINED] * 3)
    assert message.startswith("sem2text: a.gz: it cannot be unpacked")


@pytest.mark.parametrize(("text", "said"), [(RAIN, RAINED), (DIVE, DIVED)])
def test_a_named_pipe_may_start_slowly(run, tmp_path, text, said):
    def write():
        with (tmp_path / "pipe").open("wb", buffering=0) as pipe:
            for piece in (
                "\ufeff".encode()[:2],
                "\ufeff".encode()[2:],
                b"% wait\n",
                *re.findall(b"(?s).{1,5}", text.encode()),
            ):
                pipe.write(piece)
                threading.Event().wait(0.01)

    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=write, daemon=True).start()
    assert run("generate", "pipe") == (0, [said], [])


def test_the_shells_pipes_are_read():
    script = 'echo "$2" | "${@:3}" generate <(echo "$2") /dev/stdin <(sleep 0.3; echo "$1")'
    done = subprocess.run(
        ["bash", "-c", script, "-", RAIN, DIVE, *COMMAND], capture_output=True, check=True
    )
    assert done.stdout.decode().splitlines() == [DIVED, DIVED, RAINED]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("%%% by boxer\n:- multifile sem/3.\nsem(1,[],drs([],[])).", "Boxer's Prolog"),
        ("sem(1,[1001:[tok:'Bo']],drs([[]:B],[])).", "Boxer's Prolog"),
        ("([x,y],[emu(x), see(x,y)])", "NLTK's DRT"),
        ("DRS([x],[emu(x)])", "NLTK's DRT"),
        ("# ::snt Go.\n(g / go-02 :ARG0 (y / you))", "AMR"),
        (
            '{"id": "1", "flavor": 2, "framework": "amr", "tops": [0], "nodes": []}',
            "MRP of another",
        ),
        ("Dogs bark.", "unrecognised format: it starts with 'Dogs bark."),
    ],
)
@pytest.mark.parametrize("model", [(), ("--model", "drs-en")], ids=["any", "drs-en"])
def test_another_format_is_refused_once_with_what_is_read(run, text, name, model):
    status, lines, (message,) = run("generate", "in", *model, files={"in": f"{text}\n\n{text}\n"})
    assert (status, lines) == (1, [])
    assert name in message
    assert "sem2text reads MRS" in message


def test_format_names_ignore_case(run, resolve):
    assert run("generate", "in", "--format", "SBN", files={"in": DIVE})[1] == [DIVED]
    model = sem2text.load("drs-en")
    assert next(model.generate_file("in", format="Sbn")).text == DIVED
    assert model.generate([DIVE], format="SBN")[0].id == "1"
    config = resolve("corpora: {mine: {format: DRS, train: [{path: in, format: SBN}]}}")
    assert config["corpora"]["mine"]["parts"]["train"][0]["format"] == "sbn"


@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-"])
@pytest.mark.parametrize("command", ["generate -", "convert - --to linear"])
def test_output_that_cannot_be_written_gives_one_line(redirection, command):
    shell = ["sh", "-c", f'"$@" {command} {redirection}', "-", *COMMAND]
    done = subprocess.run(shell, input=RAIN, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.fullmatch("sem2text: the output cannot be written: [^\n]+\n", done.stderr)


def test_a_reader_that_has_had_enough_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "generate", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(RAIN.encode())
        process.stdin.flush()
        assert (process.wait(), process.stderr.read()) == (-13, b"")


def test_progress_shows_on_a_terminal_alone(monkeypatch, capsys):
    monkeypatch.setattr(console, "_PROGRESS_DELAY_SECONDS", 0)
    chunks = [[1, 2], [3]]
    assert (list(console.with_progress(chunks)), capsys.readouterr().err) == (chunks, "")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with os.fdopen(terminal, "w") as stream:
        monkeypatch.setattr(sys, "stderr", stream)
        assert list(console.with_progress(chunks)) == chunks
        stream.flush()
        shown = b""
        while select.select([screen], [], [], 0.2)[0]:
            shown += os.read(screen, 10_000)
    assert b"3 items" in shown


def test_the_cases_of_other_formats(run, cases):
    with (cases / "inputs/expected.tsv").open() as file:
        expected = {row["file"]: row["expected"] for row in csv.DictReader(file, delimiter="\t")}
    names = [
        "pmb.drs.xml",
        "pmb-document",
        "logon-export.txt",
        "eds.mrp",
        "fragmented.eds",
        "mrs.pl",
    ]
    names += ["unlinked-top.mrs", "role-order.mrs", "top-value.mrs", "old-native.eds"]
    status, lines, (warning,) = run("generate", *(cases / "inputs" / name for name in names))
    assert (status, lines) == (0, [expected[name].partition(" (")[0] for name in names])
    assert "fragmented.eds" in warning
