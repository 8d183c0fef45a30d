"""Several processes for one input, and a model among the caller's own processes and settings."""

import gc
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sem2text
from sem2text.chunks import in_chunks
from sem2text.cli import main
from sem2text.data.mrs_sample import sample_items
from sem2text.errors import InputError
from sem2text.workers import LEAST_SHARE, Workers

EXAMPLES = Path(__file__).parents[1] / "examples"
ITEMS = {
    "mrs-en": "{e1: e1:_rain_v_1{e SF prop, TENSE past}[]}",
    "drs-en": "otter.n.01 dive.v.01 Agent -1 Time +1 time.n.08 TPR now",
}
pytestmark = pytest.mark.usefixtures("deadline")


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    """Work that a worker can import. It dies at the number 13 if, or as often as, it is told to."""
    (tmp_path / "some_jobs.py").write_text(
        "import os, pathlib\n"
        "def work(items, deaths):\n"
        "    if 13 in items and (mark := next(pathlib.Path(deaths).glob('death*'), None)):\n"
        "        mark.unlink()\n"
        "        os.kill(os.getpid(), 9)\n"
        "    return [(item, os.getpid()) for item in items]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "some_jobs", raising=False)
    from some_jobs import work

    def run(items, deaths=0):
        for number in range(deaths):
            (tmp_path / f"death{number}").touch()
        chunks = in_chunks(items, 2 * LEAST_SHARE)
        for chunk in Workers(2).map(work, tmp_path, chunks, lambda item, cause: (item, cause)):
            yield from chunk

    return run


def test_a_large_input_is_shared_and_keeps_its_order(jobs):
    items, processes = zip(*jobs(range(1, 1201)), strict=True)
    assert items == tuple(range(1, 1201))
    assert len(set(processes) - {os.getpid()}) == 2


def test_a_small_input_starts_no_process(jobs):
    assert {process for _, process in jobs(range(2 * LEAST_SHARE - 1))} == {os.getpid()}


def test_results_come_before_the_input_is_read_far_and_at_every_pause(jobs):
    read = []

    def source():
        for item in [*range(1, 4 * LEAST_SHARE + 1), None, *range(1000, 9000)]:
            read.append(item)
            yield item

    for count, (item, _) in enumerate(jobs(source()), 1):
        assert len(read) - count <= 4 * LEAST_SHARE
        assert item >= 1000 or 1000 not in read


def test_what_was_read_comes_out_before_a_fault(jobs):
    def source():
        yield from range(450)
        raise InputError("it breaks off")

    found = []
    with pytest.raises(InputError, match="breaks off"):
        found.extend(item for item, _ in jobs(source()))
    assert found == list(range(450))


@pytest.mark.parametrize(("deaths", "lost"), [(1, 0), (2, LEAST_SHARE)])
def test_a_worker_that_dies_costs_no_item_in_silence(jobs, deaths, lost):
    items, outcomes = zip(*jobs(range(600), deaths), strict=True)
    assert items == tuple(range(600))
    assert sum("died twice, with status -9" in str(outcome) for outcome in outcomes) == lost


def test_the_command_prints_the_same_with_any_number_of_jobs(tmp_path, capfd):
    graphs = [mrs for _, mrs in sample_items(2 * LEAST_SHARE + 20, 1)]
    graphs[77] = "[ TOP: h0 RELS: < > ]"
    (tmp_path / "in.mrs").write_text("\n".join(graphs))
    printed = []
    for count in ("1", "2"):
        assert main(["generate", str(tmp_path / "in.mrs"), "--jobs", count]) == 1
        printed.append(capfd.readouterr())
    assert printed[0] == printed[1]
    assert (printed[0].out.count("\n"), "item 78" in printed[0].err) == (len(graphs), True)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
def test_no_worker_outlives_a_killed_command():
    command = [sys.executable, "-m", "sem2text", "generate", "-", "--jobs", "2"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(*[ITEMS["mrs-en"]] * 1000, sep="\n", file=process.stdin, flush=True)
        assert {process.stdout.readline() for _ in range(1000)} == {"It rained.\n"}
        parents = subprocess.check_output(["ps", "-A", "-o", "ppid="], text=True).split()
        assert parents.count(str(process.pid)) == 2
        process.send_signal(signal.SIGKILL)
        assert process.stderr.read() == ""  # which ends once every worker has


@pytest.mark.parametrize("name", ITEMS)
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_used_model_pickles_and_works_in_a_pool(name, method):
    model = sem2text.load(name)
    expected = model.generate([ITEMS[name]] * 2)
    assert pickle.loads(pickle.dumps(model)).generate([ITEMS[name]] * 2) == expected
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply(model.generate, [[ITEMS[name]] * 2]) == expected


def test_a_model_with_workers_still_works_on_both_sides_of_a_fork():
    model, items = sem2text.load("drs-en", jobs=2), [ITEMS["drs-en"]] * 2 * LEAST_SHARE
    expected = [result.text for result in model.generate(items)]

    def again():
        assert [result.text for result in model.generate(items)] == expected

    child = multiprocessing.get_context("fork").Process(target=again)
    child.start()
    again()
    child.join()
    assert child.exitcode == 0


@pytest.mark.parametrize("name", ITEMS)
def test_the_callers_settings_are_left_alone(name, monkeypatch):
    environment = dict(os.environ)
    for module, names in [(gc, "disable enable freeze set_threshold"), (sys, "setrecursionlimit")]:
        for function in names.split():
            monkeypatch.setattr(module, function, pytest.fail)
    assert sem2text.load(name).generate([ITEMS[name]])[0].text
    assert dict(os.environ) == environment


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", EXAMPLES / "sentences.mrs"],
        ["generate", EXAMPLES / "modal.sbn", "--nbest", "3"],
    ],
)
def test_generating_imports_no_torch(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "sem2text", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert imported.isdisjoint({"torch", "pyarrow", "pandas", "snakemake", "sacrebleu"})
