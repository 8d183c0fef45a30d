"""Markdown tables of the rows of a scores.csv."""

import csv
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tabulate import tabulate

from sem2text.errors import InputError
from sem2text.files import StrPath

Row = dict[str, str]

_METRICS = {"bleu": "BLEU", "chrf": "chrF", "exact_match": "Exact %", "said_once": "Said once %"}


def read_scores(path: StrPath) -> list[Row]:
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def headline_table(scores: Sequence[Row]) -> str:
    """Each model on the scrambled test set and on its subsets."""
    rows = [row for row in scores if row["split"] == "test" and row["input"] == "scrambled"]
    return _table(rows, "Test set", lambda row: row["subset"])


def views_table(scores: Sequence[Row]) -> str:
    """Each model on the whole test set, by the view of the graphs that it was given."""
    rows = [row for row in scores if row["split"] == "test" and row["subset"] == "all"]
    return _table(rows, "Input", lambda row: row["input"].partition(" ")[2] or "mrs")


TABLES = {"headline": headline_table, "views": views_table}


def _table(rows: Iterable[Row], heading: str, label: Callable[[Row], str]) -> str:
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in rows:
        items, failed = (f"{int(row[column]):,}" for column in ("items", "failed"))
        line = lines.setdefault((f"`{row['experiment']}`", label(row), items, failed), {})
        line[row["metric"]] = row["value"]
    if not lines:
        raise InputError("there are no test scores to make a table of")
    table: str = tabulate(
        [[*key, *(values.get(metric, "") for metric in _METRICS)] for key, values in lines.items()],
        headers=["Model", heading, "Items", "Failed", *_METRICS.values()],
        tablefmt="pipe",
        disable_numparse=True,
        colalign=["left"] * 2 + ["right"] * (2 + len(_METRICS)),
    )
    return table
