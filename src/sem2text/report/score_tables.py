"""The rows of a scores.csv, and Markdown tables of those of MRS models."""

import csv
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from tabulate import tabulate

from sem2text.baselines.liu.ordering.settings import Edges
from sem2text.baselines.seq2seq.settings import Encoder
from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.scoring.rows import OVERLAP

Row = dict[str, str]

ORDERING_SYSTEMS = ("Counting", *get_args(Edges))
DRS_SYSTEMS = (*ORDERING_SYSTEMS, *get_args(Encoder))

_STUDIES = ("realizer-", "paper-", "amr-")  # how their names start
_MEANING_BANKS = ("pmb", "gmb", "drs-")  # how the names of DRS corpora start
TEXT_METRICS = {
    "bleu": "BLEU",
    "chrf": "chrF",
    "exact_match": "Exact %",
    "said_once": "Said once %",
}


class Table(str):
    """Markdown that keeps its cells, so that a page can show the same table."""

    headers: Sequence[str]
    lines: Sequence[Sequence[str]]
    labels: int


def read_scores(path: StrPath) -> list[Row]:
    with Path(path).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def headline_table(scores: Sequence[Row]) -> str:
    """Each model on the scrambled test set and on its subsets."""
    rows = [row for row in mrs_test_rows(scores) if row["input"] == "scrambled"]
    return _table(rows, "Test set", lambda row: row["subset"])


def views_table(scores: Sequence[Row]) -> str:
    """Each model on the whole test set, by the view of the graphs that it was given."""
    rows = [row for row in mrs_test_rows(scores) if row["subset"] == "all"]
    return _table(rows, "Input", lambda row: row["input"].partition(" ")[2] or "mrs")


def _of_products(table: Callable[[Sequence[Row]], str], scores: Sequence[Row]) -> str:
    """Without the baselines, and the realizers that are trained for one of the paper's tables."""
    return table(
        [
            row
            for row in scores
            if row["system"] == "realizer" and not row["experiment"].startswith(_STUDIES)
            if not is_on_drss(row)
        ]
    )


TABLES = {
    "headline": partial(_of_products, headline_table),
    "views": partial(_of_products, views_table),
}


def markdown_table(headers: Sequence[str], lines: Sequence[Sequence[str]], labels: int) -> Table:
    """The first `labels` columns are aligned left, and the figures after them right."""
    alignment = ["left"] * labels + ["right"] * (len(headers) - labels)
    table = Table(tabulate(lines, headers, "pipe", disable_numparse=True, colalign=alignment))
    table.headers, table.lines, table.labels = headers, lines, labels
    return table


def mrs_test_rows(scores: Sequence[Row]) -> list[Row]:
    return [row for row in scores if row["split"] == "test" and row["system"] not in DRS_SYSTEMS]


def is_on_drss(row: Row) -> bool:
    """A realizer's `system` is the same for both representations, so the corpus has to tell.

    Where the config is at hand, as in the report, a row is given its `formalism` instead.
    """
    if "formalism" in row:
        return row["formalism"] == "drs"
    return row["corpus"].startswith(_MEANING_BANKS)


def _table(rows: Iterable[Row], heading: str, label: Callable[[Row], str]) -> str:
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in rows:
        if row["metric"] not in TEXT_METRICS or row["subset"] == OVERLAP:
            continue  # a comparison with another system, which has a table of its own
        items, failed = (f"{int(row[column]):,}" for column in ("items", "failed"))
        line = lines.setdefault((f"`{row['experiment']}`", label(row), items, failed), {})
        line[row["metric"]] = row["value"]
    if not lines:
        raise InputError("there are no test scores to make a table of")
    return markdown_table(
        ["Model", heading, "Items", "Failed", *TEXT_METRICS.values()],
        [[*key, *(values.get(m, "") for m in TEXT_METRICS)] for key, values in lines.items()],
        labels=2,
    )
