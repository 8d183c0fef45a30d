"""Writing a benchmark's figures."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from tabulate import tabulate

from sem2text.hardware import describe_hardware
from sem2text.io import atomic


def report(rows: Sequence[Mapping[str, object]], output: Path) -> None:
    """Print the rows, and write them as CSV with the hardware beside each."""
    hardware = describe_hardware()
    print(tabulate(rows, headers="keys"), hardware, sep="\n")
    with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, [*rows[0], "hardware"], lineterminator="\n")
        writer.writeheader()
        writer.writerows({**row, "hardware": hardware} for row in rows)
