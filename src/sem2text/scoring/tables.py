"""A model's outputs to a table of scores, and such tables to the published CSV."""

import csv
from collections.abc import Iterable, Mapping, Sequence

import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.files import StrPath, atomic
from sem2text.scoring.metrics import Score, score_texts
from sem2text.scoring.rows import (
    SCHEMA,
    Item,
    Subset,
    has_failed,
    output_texts,
    read_items,
    write_subsets,
)

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_DECIMALS = {"tau": 3, "p_value": 3, "parameters": 0}  # every other number has two


def score_outputs(
    outputs: StrPath,
    model: StrPath,
    output: StrPath,
    labels: Mapping[str, str],
    subsets: Mapping[str, Sequence[str]],
) -> None:
    """Write a row for each metric, on all items and on each subset of profiles that has some.

    `labels` gives the columns experiment, system, corpus, split and input.
    """
    if "all" in subsets:
        raise InputError("a subset cannot be named 'all': that name stands for every item")
    items = read_items(outputs, ["profile", "reference", "text", "missing", "repeated"])
    groups = {"all": items} | {
        name: [item for item in items if item["profile"] in profiles]
        for name, profiles in subsets.items()
    }
    scored = [
        Subset(name, len(members), sum(map(has_failed, members)), _score_items(members))
        for name, members in groups.items()
        if members
    ]
    write_subsets(scored, model, output, labels)


def write_csv(score_files: Iterable[StrPath], output: StrPath) -> None:
    """Join tables of scores, in the order given."""
    with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(SCHEMA.names)
        for path in score_files:
            for row in pq.read_table(path).to_pylist():
                decimals = {"value": _DECIMALS.get(row["metric"], 2)}
                writer.writerow(_cell(row[name], decimals.get(name, 2)) for name in SCHEMA.names)


def _score_items(items: list[Item]) -> list[Score]:
    faulty = sum(bool(has_failed(item) or item["missing"] or item["repeated"]) for item in items)
    return [
        *score_texts(output_texts(items), [item["reference"] for item in items]),
        Score("said_once", 100 * (len(items) - faulty) / len(items), ""),
    ]


def _cell(value: object, decimals: int) -> object:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    if isinstance(value, str) and value.startswith(_FORMULA_OPENINGS):
        return f"'{value}"  # or a spreadsheet would evaluate it
    return value
