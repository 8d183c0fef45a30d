"""Taking a benchmark's figures, and writing them."""

import csv
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from tabulate import tabulate

from sem2text.hardware import describe_hardware
from sem2text.io import atomic

_Name = TypeVar("_Name")
_Figure = TypeVar("_Figure")


def in_turns(
    runs: Mapping[_Name, Callable[[], _Figure]], rounds: int
) -> dict[_Name, list[_Figure]]:
    """Each run's figures. Taking turns spreads any drift in the machine's speed."""
    figures: dict[_Name, list[_Figure]] = {name: [] for name in runs}
    for number in range(1, rounds + 1):
        for name, run in runs.items():
            figures[name].append(run())
            print(f"round {number}, {name}: {figures[name][-1]}", file=sys.stderr)
    return figures


def report(rows: Sequence[Mapping[str, object]], output: Path) -> None:
    """Print the rows, and write them as CSV with the hardware beside each."""
    hardware = describe_hardware()
    print(tabulate(rows, headers="keys"), hardware, sep="\n")
    with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, [*rows[0], "hardware"], lineterminator="\n")
        writer.writeheader()
        writer.writerows({**row, "hardware": hardware} for row in rows)
