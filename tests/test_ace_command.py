"""`sem2text-ace`, through PyDelphin's own client."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path
from unittest.mock import patch

import pytest
from delphin import commands, itsdb
from delphin.codecs import simplemrs

with patch("locale.setlocale"):  # the import would set this process's locale
    from delphin import ace
import sem2text
from sem2text.cli import main
from sem2text.model_folder import find_model

PROGRAM = str(Path(sysconfig.get_path("scripts"), "sem2text-ace"))
LINES = (Path(__file__).parents[1] / "examples/sentences.mrs").read_text().splitlines()
GRAPHS = simplemrs.loads("\n".join(line for line in LINES if not line.startswith("#")))
SOLD, PAINTED = map(simplemrs.encode, GRAPHS[:2])
TEXTS = ["Marisol did not sell the old telescope.", "The bridge was painted by Okonkwo."]

pytestmark = pytest.mark.usefixtures("deadline")
both_modes = pytest.mark.parametrize("tsdbinfo", [True, False], ids=["tsdb", "plain"])


def texts(response):
    return [result.get("surface") or result["SENT"] for result in response["results"]]


def generator(*options, **keywords):
    return ace.ACEGenerator("mrs-en", [*options], executable=PROGRAM, **keywords)


def test_one_call_gives_a_text():
    assert ace.generate("mrs-en", SOLD, executable=PROGRAM).result(0)["surface"] == TEXTS[0]


@both_modes
def test_answers_stay_in_step_whatever_the_input(tsdbinfo):
    names = ["NOTE: tsdb parse: x", "(:results . x", 'WARNING: \\"Zoë\\" \\\\']
    odd = [SOLD.replace("Marisol", name) for name in names]
    unknown = SOLD.replace("_old_a_1", '"(:results . NOTE: tsdb parse: "')
    with generator(tsdbinfo=tsdbinfo) as client:
        for item, count in [
            *zip(odd, [1] * 3, strict=True),
            (unknown, 1),
            ("[ no ]", 0),
            (SOLD[:90] + "]]", 0),
        ]:
            assert len(client.interact(item)["results"]) == count, item
            assert texts(client.interact(PAINTED)) == TEXTS[1:]
        assert texts(client.interact(odd[2]))[0].startswith('WARNING: "Zoë" \\ ')
        assert texts(client.interact(simplemrs.encode(GRAPHS[0], indent=True))) == TEXTS[:1]
        assert client.run_info["grammar"] == "mrs-en"


@both_modes
def test_warnings_and_errors_reach_the_response_and_standard_error(tsdbinfo, capfd):
    with generator(tsdbinfo=tsdbinfo) as client:
        warned = client.interact(SOLD.replace("TENSE: past", "TENSE: future", 1))
        failed = client.interact("[ TOP: h0 RELS: < > ]")
    assert warned["WARNINGS"][0].startswith("unknown value future of TENSE")
    assert (failed["results"], failed["ERRORS"]) == ([], ["the graph is empty"])
    assert not tsdbinfo or failed["error"] == "the graph is empty"
    assert f"WARNING: {warned['WARNINGS'][0]}\n" in capfd.readouterr().err


@both_modes
def test_n_holds_for_each_item(tsdbinfo):
    results = sem2text.load().generate(GRAPHS, nbest=2)
    graph, expected = next(pair for pair in zip(GRAPHS, results, strict=True) if pair[1].nbest[1:])
    with generator("-n", "2", tsdbinfo=tsdbinfo) as client:
        found = [texts(client.interact(simplemrs.encode(graph))) for _ in range(3)]
    assert (found, len(expected.nbest)) == ([[text for text, _ in expected.nbest]] * 3, 2)


@both_modes
def test_every_flag_of_pydelphins_is_taken_and_what_is_lacking_is_said_once(tsdbinfo, capfd):
    values = {"--pcfg": os.devnull, "--udx": "all"}
    options = [
        word
        for action in ace._ace_argparser._actions[1:]
        for flag in action.option_strings
        for word in ([flag] if action.nargs == 0 else [flag, values.get(flag, "1")])
    ]
    with generator(*options, tsdbinfo=tsdbinfo) as client:
        assert [texts(client.interact(item)) for item in (SOLD, PAINTED)] == [TEXTS[:1], TEXTS[1:]]
    assert capfd.readouterr().err.count("gives no derivations") == 1


def test_each_line_is_answered_at_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([PROGRAM, "-g", "mrs-en", "-e"], **pipes) as process:
        for line, answer in [(SOLD[:70], ""), ("", ""), ("Hello", ""), (PAINTED, TEXTS[1])]:
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == answer + "\n"
        assert process.stdout.readline() == "\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-g", "mrs-en"], "cannot parse"),
        (["-g", "erg.dat", "-e"], "no such model folder"),
        (["-g", "drs-en", "-e"], "generates from DRSs"),
        (["-e", "-G", "x"], "unrecognized"),
    ],
)
def test_what_it_cannot_do_takes_one_line(arguments, cause):
    done = subprocess.run(
        [PROGRAM, *arguments], input=SOLD, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (255, "", 1)
    assert cause in done.stderr


def filled(profile):
    suite = itsdb.TestSuite(profile)
    surfaces = {row["parse-id"]: row["surface"] for row in suite["result"]}
    assert len(surfaces) == len(suite["result"])
    return {str(row["i-id"]): surfaces.get(row["parse-id"]) for row in suite["parse"]}


def generated(profile, capsys):
    main(["generate", str(profile), "--json", "--jobs", "1"])
    rows = map(json.loads, capsys.readouterr().out.splitlines())
    return {row["id"]: row["text"] or None for row in rows if "no parse" not in str(row["error"])}


def test_delphin_process_fills_a_real_profile_with_generates_texts(mirror, tmp_path, capsys):
    gold = mirror / "redwoods-2025" / "mrs"
    located = subprocess.check_output([PROGRAM, "--locate", "mrs-en"], text=True).strip()
    assert located == str(find_model("mrs-en") / "model.json")
    commands.process(
        located, tmp_path / "out", gold, generate=True, executable=PROGRAM, report_progress=False
    )
    assert filled(tmp_path / "out") == generated(gold, capsys)
    assert len(filled(tmp_path / "out")) > 100

    (tmp_path / "lines").write_text(
        "".join(f"{r.text}\n" for r in sem2text.load().generate_file(gold))
    )
    for outputs in ("out", "lines"):
        assert main(["score", str(tmp_path / outputs), str(gold)]) == 0
    scores = capsys.readouterr().out.splitlines()
    assert scores[:3] == scores[3:]
    assert float(scores[0].split("\t")[1]) > 80


def test_a_loaded_model_is_a_processor(mirror, tmp_path, capsys):
    gold = mirror / "redwoods-2025" / "mrs"
    commands.mkprof(tmp_path / "out", source=gold, quiet=True)
    itsdb.TestSuite(tmp_path / "out").process(sem2text.load("mrs-en"), source=itsdb.TestSuite(gold))
    assert filled(tmp_path / "out") == generated(gold, capsys) != {}
