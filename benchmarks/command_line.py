"""How soon the commands answer, what a second process gains, and whether memory grows.

python benchmarks/command_line.py [results/examples/redwoods/test.parquet]
"""

import argparse
import random
import shlex
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import pyarrow.parquet as pq
from delphin import ace
from release import FIRST_RELEASE, environments
from reporting import in_turns, report

from sem2text.data.mrs_sample import sample_items
from sem2text.mrs.reading import read_item

SEM2TEXT = [sys.executable, "-m", "sem2text"]
SEM2TEXT_ACE = Path(sysconfig.get_path("scripts"), "sem2text-ace")
ONE_DRS = Path(__file__).parents[1] / "examples/modal.sbn"
_SAMPLING_SECONDS = 0.5

Row = dict[str, object]


class Usage(NamedTuple):
    seconds: float
    megabytes: float = 0  # the most that all its processes held at once, if it ran long enough


def measure(arguments: list[object], environment: dict[str, str]) -> Usage:
    command = [*SEM2TEXT, *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with (
        subprocess.Popen(command, env=environment, **quiet) as process,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not wait([ended], _SAMPLING_SECONDS).done:
            with suppress(psutil.Error):
                main = psutil.Process(process.pid)
                peak = max(peak, sum(p.memory_info().rss for p in [main, *main.children()]))
    status, end = ended.result()
    if status:
        sys.exit(f"{shlex.join(command)} failed with status {status}")
    return Usage(end - start, peak / 2**20)


def latencies(strings: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """The median and the 99th percentile of the seconds for one item, through PyDelphin."""
    seconds = []
    with ace.ACEGenerator(
        "mrs-en", executable=SEM2TEXT_ACE, env=environment, stderr=subprocess.DEVNULL
    ) as client:
        for mrs in strings:
            start = time.perf_counter()
            client.interact(mrs)
            seconds.append(time.perf_counter() - start)
    # The first also waits for the program to start.
    return statistics.median(seconds[1:]), statistics.quantiles(seconds[1:], n=100)[-1]


def write_items(path: Path, strings: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(f"{mrs}\n" for mrs in strings)
    return path


def summary(name: tuple[str, str, int], usages: list[Usage]) -> Row:
    seconds = [usage.seconds for usage in usages]
    return dict(zip(("command", "code", "items"), name, strict=True)) | {
        "rounds": len(usages),
        "median_seconds": round(statistics.median(seconds), 4),
        "least_seconds": round(min(seconds), 4),
        "most_seconds": round(max(seconds), 4),
        "median_peak_mb": round(statistics.median(u.megabytes for u in usages))
        if name[2] > 1
        else None,
    }


def run_all(folder: Path, options: argparse.Namespace) -> list[Row]:
    present, earlier = environments(options.against, folder)
    table = pq.read_table(options.examples, columns=["mrs"]).drop_null()["mrs"].to_pylist()
    random.Random(1).shuffle(table)
    real = [mrs for mrs in table if not read_item(mrs, "item").error][: options.sentences]
    one = write_items(folder / "one", [sample_items(1, 0)[0][1]])
    short: dict[tuple[str, str, int], Callable[[], Usage]] = {
        (name, code, 1): partial(measure, arguments, environment)
        for name, arguments in (
            ("generate MRS", ["generate", one]),
            ("generate DRS", ["generate", ONE_DRS]),
        )
        for code, environment in (("present", present), (options.against, earlier))
    }
    short["--help", "present", 0] = partial(measure, ["--help"], present)
    in_turns(short, 1)  # fills the disk's cache, and writes the bytecode
    usages = in_turns(short, options.runs)

    answers = in_turns({"ace": partial(latencies, real[:1001], present)}, options.rounds)["ace"]
    for name, seconds in zip(
        ("median", "99th percentile"), zip(*answers, strict=True), strict=True
    ):
        usages[f"sem2text-ace, {name}", "present", 1] = list(map(Usage, seconds))

    long = {}
    path = write_items(folder / "real", real)
    for jobs in (1, 2):
        name = f"generate Redwoods --jobs {jobs}"
        long[name, "present", len(real)] = partial(
            measure, ["generate", path, "--jobs", jobs], present
        )
    for size in options.items:
        path = write_items(folder / str(size), (mrs for _, mrs in sample_items(size, seed=0)))
        long["generate synthetic --jobs 2", "present", size] = partial(
            measure, ["generate", path, "--jobs", 2], present
        )
    return [summary(*pair) for pair in (usages | in_turns(long, options.rounds)).items()]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    test_split = "results/examples/redwoods/test.parquet"
    parser.add_argument("examples", type=Path, nargs="?", default=test_split, help="a split")
    parser.add_argument("--against", default=FIRST_RELEASE, metavar="COMMIT")
    parser.add_argument("--runs", type=int, default=11, help="of each short command")
    parser.add_argument("--rounds", type=int, default=3, help="of each long one")
    parser.add_argument("--sentences", type=int, default=8000, help="of the split")
    parser.add_argument("--items", type=int, nargs="+", default=[10_000, 100_000], help="synthetic")
    parser.add_argument("--output", type=Path, default="results/published/command_line.csv")
    options = parser.parse_args()
    if min(options.runs, options.rounds, options.sentences - 2, *options.items) < 1:
        parser.error("every count must be at least 1, and --sentences 3")
    if not options.examples.is_file():
        parser.error(
            f"{options.examples} is missing; the target `examples` of laptop.yaml makes it"
        )
    with TemporaryDirectory() as scratch:
        rows = run_all(Path(scratch), options)
    report(rows, options.output)


if __name__ == "__main__":
    main()
