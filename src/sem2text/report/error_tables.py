"""The automatic counts of differences, by the bands of Table 5 of Hajdik et al. (2019)."""

from collections.abc import Mapping
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.report import hajdik_cited as cited
from sem2text.report.score_tables import markdown_table, read_scores

_COUNTS = "error-counts.csv"
_TOTALS = {
    "available": "Dev items in the band",
    "sampled": "Items sampled",
    "differences": "Differences",
}


def errors_table(published: StrPath) -> str:
    """For each experiment whose counts are published."""
    counts = {path.parent.name: path for path in sorted(Path(published).glob(f"*/{_COUNTS}"))}
    if not counts:
        raise InputError(f"{published}: no experiment has a published {_COUNTS}")
    return counts_table(counts)


def counts_table(counts: Mapping[str, StrPath]) -> str:
    """From each experiment's file of counts. The paper's were made by hand."""
    lines, bands = [], []
    for experiment, path in counts.items():
        rows = read_scores(path)
        bands = [row.pop("band") for row in rows]
        lines += [
            [
                f"`{experiment}`" if column == "available" else "",
                _TOTALS.get(column, f"Automatic kind: {column}"),
                *(f"{int(row[column]):,}" for row in rows),
            ]
            for column in rows[0]
        ]
    lines += [["Cited", name, *figures] for name, figures in cited.TABLE_5.items()]
    return markdown_table(["Model", "Count", *map(str.capitalize, bands)], lines, labels=2)
