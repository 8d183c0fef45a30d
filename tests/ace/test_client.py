import random
import re
import subprocess
import sys
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from delphin import tsdb

from sem2text.ace.client import GENERATE, MAX_SENTENCE_BYTES, PARSE, GuardedAce, has_tokens_of
from sem2text.ace.install import HOW_TO_GET
from sem2text.ace.settings import Ace
from sem2text.errors import InputError

CAUSES = {
    "skip": "no result",
    "ram": "RAM limit",
    "timeout": "timeout",
    "odd-error": "other error: negative lexical chart length",
    "crash-before": "crash",
    "crash-within": "crash",
    "crash-after": "crash",
    "garbled": "garbled answer",
    "bad-bytes": "garbled answer",
    "unbalanced": "garbled answer",
    "twice": "answer out of step",
    "thrice": "answer out of step",
    "ram-after-result": None,
    "short-ending": None,
    "long-ending": None,
    "chatter": None,
}
both_tasks = pytest.mark.parametrize("task", [PARSE, GENERATE], ids=["parse", "generate"])


def guarded(task, stand_in, **settings):
    return closing(GuardedAce(task, stand_in.executable, stand_in.grammar, Ace(**settings)))


def outcomes(task, stand_in, names, **settings):
    """For each name, the cause of its failure; any result must be the right one."""
    causes = []
    with guarded(task, stand_in, **settings) as ace:
        for name in names:
            pair = (f"{name} left.", stand_in.mrs(name))
            item, expected = pair if task is PARSE else reversed(pair)
            result, error = ace.ask(item)
            assert result == (None if error else expected)
            causes.append(error)
    return causes


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def have_ended(stand_in):
    processes = [Path("/proc", line.split()[1], "stat") for line in stand_in.logged("hanging")]
    assert processes
    try:
        return all(not p.exists() or ") Z " in p.read_text() for p in processes)
    except OSError:  # it ended just now
        return False


@both_tasks
def test_each_fault_costs_at_most_its_own_item(stand_in, task):
    faulty = {f"N{'x' * number}": fault for number, fault in enumerate(CAUSES)}
    stand_in.knows("Ann", "Bo", **faulty)
    names = [*faulty, *["Ann", "Bo"] * len(faulty)]
    random.Random(0).shuffle(names)
    found = outcomes(task, stand_in, [*names, "Ann"])
    assert found == [*(CAUSES.get(faulty.get(name)) for name in names), None]


@pytest.mark.parametrize(
    ("task", "fault"), [(PARSE, "hang-within"), (PARSE, "hang-after"), (GENERATE, "hang-before")]
)
def test_a_hang_costs_its_own_item(stand_in, task, fault):
    stand_in.knows("Ann", Bo=fault)
    assert outcomes(task, stand_in, ["Bo", "Ann"], watchdog_seconds=0.4) == ["hang", None]


def test_the_limit_on_realizations_holds_for_each_item(stand_in):
    names = ["Ann", "Bo", "Cy"] * 4
    assert outcomes(GENERATE, stand_in.knows(*set(names)), names, realizations=2) == [None] * 12
    assert len(stand_in.logged("-g")) == 1


def test_a_realization_may_hold_quotes(stand_in):
    stand_in.knows(entries=[{"text": '"Ann" left.', "mrs": stand_in.mrs("Ann")}])
    with guarded(GENERATE, stand_in) as ace:
        assert ace.ask(stand_in.mrs("Ann")) == ('"Ann" left.', None)


def test_closed_output_is_not_waited_for(stand_in):
    stand_in.knows("Ann", Bo="hang-closed")
    assert outcomes(GENERATE, stand_in, ["Bo", "Ann"]) == ["crash", None]


@both_tasks
def test_a_chance_crash_costs_nothing(stand_in, task, tmp_path):
    stand_in.knows("Ann", Bo={"fault": "crash-within", "once": str(tmp_path / "crashed")})
    assert outcomes(task, stand_in, ["Bo", "Ann"]) == [None, None]
    assert len(stand_in.logged("-g")) == 2


def test_an_answer_with_other_tokens_is_refused(stand_in):
    stand_in.knows("Ann", Bo="other-sentence")
    assert outcomes(PARSE, stand_in, ["Bo", "Ann"]) == ["answer out of step", None]


def test_the_tokens_of_a_real_ace_are_recognised(mirror):
    profile = tsdb.Database(mirror / "redwoods-2025/cb")
    texts = dict(profile.select_from("item", ["i-id", "i-input"]))
    parses = [
        ({":p-input": tokens}, texts[item])
        for item, tokens in profile.select_from("parse", ["i-id", "p-input"])
        if tokens
    ]
    assert len(parses) > 700
    assert all(has_tokens_of(response, text) for response, text in parses)
    shifted = sum(has_tokens_of(response, text) for (response, _), (_, text) in pairwise(parses))
    assert shifted < 0.15 * len(parses)


def test_awkward_sentences_need_no_restart(stand_in):
    longest = "é" * ((MAX_SENTENCE_BYTES - len(" left.")) // 2)
    stand_in.knows("Ann", "A ; b", longest, longest + "a")
    expected = {
        "Ann\nleft.\r\n": (stand_in.mrs("Ann"), None),
        "\ufeffAnn\0\u2028\tleft.": (stand_in.mrs("Ann"), None),
        " \n": (None, "blank"),
        "<DOC id=1>": (None, "starts with <DOC"),
        f"{longest} left.": (stand_in.mrs(longest), None),
        f"{longest}a left.": (None, "too long"),
        "a b c d e f": (None, "too many words"),
        "A ; b left.": (stand_in.mrs("A ; b"), None),
    }
    with guarded(PARSE, stand_in, max_words=5) as ace:
        assert {sentence: ace.ask(sentence) for sentence in expected} == expected
    assert len(stand_in.logged("-g")) == 1


def test_awkward_mrss_need_no_restart(stand_in):
    mrs = stand_in.knows("Ann").mrs("Ann")
    expected = {
        "": (None, "blank"),
        mrs[:-1]: (None, "unbalanced brackets"),
        "[ nonsense ]": (None, "no result"),
        mrs.replace(" ", "\n  "): ("Ann left.", None),
    }
    with guarded(GENERATE, stand_in) as ace:
        assert {item: ace.ask(item) for item in expected} == expected
    assert len(stand_in.logged("-g")) == 1


@both_tasks
@pytest.mark.parametrize(
    ("grammar", "message"),
    [
        ("erg.tdl := no image.", "crash.*It said: .*not a grammar image"),
        ('{"compiled_by": "0.9.25"}', "crash.*It said: version mismatch"),
        ('{"text": "It rained.", "mrs": "[ _rain_v_1 LBL: ]", "fault": "ram"}', "RAM limit"),
        ('{"text": "It rained.", "mrs": "[ _rain_v_1 LBL: ]", "fault": "crash-after"}', "crash"),
    ],
)
def test_a_bad_grammar_is_one_error(stand_in, task, grammar, message):
    stand_in.grammar.write_text(grammar)
    with pytest.raises(InputError, match=f"a grammar: .*0.9.34.*{message}"):
        guarded(task, stand_in)


def test_a_start_that_hangs_is_an_error(stand_in):
    stand_in.knows(entries=[{"text": "It rained.", "mrs": "", "fault": "hang-before"}])
    with pytest.raises(InputError, match=r"cannot parse 'It rained.' \(hang\)"):
        guarded(PARSE, stand_in, startup_seconds=0.2)


def test_a_failed_restart_stops_the_run(stand_in):
    with guarded(PARSE, stand_in.knows(Bo="crash-before")) as ace:
        stand_in.grammar.write_text("overwritten")
        with pytest.raises(InputError, match="not a grammar image"):
            ace.ask("Bo left.")


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("\x7fELF for another machine", "does not run here"),
        ("#!/bin/sh\necho 'an editor'", "no working ACE; -V gave 'an editor'"),
        ("#!/bin/sh\necho 'libboost is missing' >&2; exit 127", "libboost is missing"),
        ("#!/bin/sh\necho 'ACE version 0.9.22'", "older than 0.9.24"),
    ],
)
def test_a_wrong_program_is_one_error(stand_in, tmp_path, program, message):
    (tmp_path / "ace").write_text(program)
    (tmp_path / "ace").chmod(0o755)
    with pytest.raises(InputError, match=f"(?s){message}.*{re.escape(HOW_TO_GET)}"):
        GuardedAce(PARSE, tmp_path / "ace", stand_in.knows().grammar, Ace())


def test_a_program_in_the_working_folder_is_found(stand_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ace").symlink_to(stand_in.executable)
    stand_in.executable = "./ace"
    assert outcomes(PARSE, stand_in.knows("Ann"), ["Ann"]) == [None]


@pytest.mark.parametrize(
    ("task", "version", "before", "after"),
    [
        (PARSE, "0.9.34", "-n 1", " --max-words 70 --tsdb-notes --tsdb-stdout --report-labels"),
        (PARSE, "0.9.25", "-n 1", " --tsdb-notes --tsdb-stdout --report-labels"),
        (GENERATE, "0.9.34", "-e --tsdb-notes -n 5", ""),
    ],
)
def test_the_command_line(stand_in, monkeypatch, task, version, before, after):
    monkeypatch.setenv("STAND_IN_VERSION", version)
    outcomes(task, stand_in.knows(), [], timeout_seconds=9, chart_megabytes=100)
    limits = "--timeout 9 --max-chart-megabytes 100 --max-unpack-megabytes 1500"
    assert stand_in.logged("-g") == [f"-g {stand_in.grammar} {before} {limits}{after}"]


def ask_in_a_process(stand_in, sentence):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "import sys; from sem2text.ace.client import *\n"
        "with closing(GuardedAce(PARSE, *sys.argv[1:], Ace())) as ace:\n"
        f"    print(ascii(ace.ask({sentence!a}).result))"
    )
    command = [sys.executable, "-c", code, stand_in.executable, stand_in.grammar]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize("locale", ["C", "xx_XX.ISO-8859-1"])
def test_the_locale_has_no_effect(stand_in, monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setenv("PYTHONUTF8", "0")
    printed, _ = ask_in_a_process(stand_in.knows("Zoë李"), "Zoë李 left.").communicate()
    assert printed.strip() == ascii(stand_in.mrs("Zoë李"))


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
class TestNoOrphans:
    def test_after_the_watchdog(self, stand_in):
        stand_in.knows("Ann", Bo="hang-with-child")
        assert outcomes(PARSE, stand_in, ["Bo", "Ann"], watchdog_seconds=0.4) == ["hang", None]
        wait_until(lambda: have_ended(stand_in))

    @pytest.mark.parametrize("signal", [2, 9], ids=["Ctrl-C", "SIGKILL"])
    def test_after_a_signal(self, stand_in, signal):
        with ask_in_a_process(stand_in.knows(Bo="hang-with-child"), "Bo left.") as job:
            wait_until(lambda: len(stand_in.logged("hanging")) == 2)
            assert not have_ended(stand_in)
            job.send_signal(signal)
        wait_until(lambda: have_ended(stand_in))
