"""Keeping the tables in the docs equal to the published scores."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath, write_text
from sem2text.report import (
    drs_text_tables,
    generation_tables,
    hajdik_tables,
    ordering_tables,
    score_tables,
)
from sem2text.report.error_tables import errors_table
from sem2text.report.score_tables import Row, read_scores

TABLES: dict[str, Callable[[Sequence[Row]], str]] = {
    **score_tables.TABLES,
    **ordering_tables.TABLES,
    **generation_tables.TABLES,
    **hajdik_tables.TABLES,
    **drs_text_tables.TABLES,
}
# These are made of other files, in the folder that the scores are published in.
FOLDER_TABLES: dict[str, Callable[[StrPath], str]] = {"hajdik-table-5": errors_table}

# A table stops short of the next opening marker, so a lost end marker cannot swallow prose.
_TABLE = re.compile(
    r"^<!-- table: (?P<name>\S+) -->$(?P<body>(?:(?!<!-- table: ).)*?<!-- end -->)?",
    re.DOTALL | re.MULTILINE,
)


def update_docs(scores: StrPath, pages: Sequence[StrPath]) -> None:
    """Rewrite each table between `<!-- table: NAME -->` and `<!-- end -->`."""
    rows = read_scores(scores)
    updated = [with_tables(page, rows, Path(scores).parent) for page in pages]
    for page, text in zip(pages, updated, strict=True):
        write_text(page, text)


def with_tables(
    page: StrPath, scores: Sequence[Row], published: StrPath = "results/published"
) -> str:
    tables = {name: partial(table, scores) for name, table in TABLES.items()}
    tables |= {name: partial(table, published) for name, table in FOLDER_TABLES.items()}

    def fill(marker: re.Match[str]) -> str:
        name = marker["name"]
        if name not in tables:
            raise InputError(f"{page}: unknown table {name!r}; choose from {', '.join(tables)}")
        if marker["body"] is None:
            raise InputError(f"{page}: table {name!r} has no <!-- end -->")
        return f"<!-- table: {name} -->\n{tables[name]()}\n<!-- end -->"

    return _TABLE.sub(fill, Path(page).read_text(encoding="utf-8"))
