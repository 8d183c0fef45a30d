"""How soon the command answers, and whether its memory grows with the input.

python benchmarks/command_line.py
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from reporting import report

from sem2text.data.mrs_sample import sample_items

SEM2TEXT = str(Path(sysconfig.get_path("scripts"), "sem2text"))
_CHUNK = 1000
_RSS_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Usage(NamedTuple):
    seconds: float
    peak_rss_mb: float


def measure(command: list[str]) -> Usage:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        # Unlike getrusage, wait4 gives this child's own peak, not the largest of all so far.
        _, status, resources = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"{shlex.join(command)} failed with status {os.waitstatus_to_exitcode(status)}")
    return Usage(seconds, resources.ru_maxrss / _RSS_UNITS_PER_MB)


def write_items(folder: Path, count: int) -> str:
    """Write in chunks: Linux counts this process's peak memory towards that of its children."""
    path = folder / f"{count}.mrs"
    with path.open("w", encoding="utf-8") as stream:
        for written in range(0, count, _CHUNK):
            items = sample_items(min(_CHUNK, count - written), seed=written)
            stream.writelines(f"{mrs}\n" for _, mrs in items)
    return str(path)


def summarize(command: str, items: int, usages: list[Usage]) -> dict[str, object]:
    return {
        "command": command,
        "items": items,
        "runs": len(usages),
        "median_seconds": round(statistics.median(usage.seconds for usage in usages), 3),
        "peak_rss_mb": round(max(usage.peak_rss_mb for usage in usages)),
    }


def run_all(folder: Path, model: str, runs: int, sizes: list[int]) -> list[dict[str, object]]:
    generate = [SEM2TEXT, "generate", "--model", model]
    starts = {
        ("python -c 'import torch'", 0): [sys.executable, "-c", "import torch"],
        ("sem2text --help", 0): [SEM2TEXT, "--help"],
        ("sem2text generate", 1): [*generate, write_items(folder, 1)],
    }
    # The commands take turns, and the first round only fills the disk cache.
    _, *rounds = [{name: measure(starts[name]) for name in starts} for _ in range(1 + runs)]
    rows = [summarize(*name, [usages[name] for usages in rounds]) for name in starts]
    for size in sizes:
        print(f"generating {size} items", file=sys.stderr)
        usage = measure([*generate, write_items(folder, size)])
        rows.append(summarize("sem2text generate", size, [usage]))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--model", default="mrs-en", help="a model's name or folder")
    parser.add_argument("--runs", type=int, default=7, help="of each short command")
    parser.add_argument("--items", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--output", type=Path, default="results/published/command_line.csv")
    options = parser.parse_args()
    if min(options.runs, *options.items) < 1:
        parser.error("--runs and --items must be at least 1")
    with TemporaryDirectory() as scratch:
        rows = run_all(Path(scratch), options.model, options.runs, options.items)
    report(rows, options.output)


if __name__ == "__main__":
    main()
