"""Keeping the tables in the docs equal to the published scores."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sem2text.errors import InputError
from sem2text.io import StrPath, write_text
from sem2text.report.definitions import Table
from sem2text.report.tables import Definitions, make_table, read_error_counts, read_scores

# A table stops short of the next opening marker, so a lost end marker cannot swallow prose.
_TABLE = re.compile(
    r"^<!-- table: (?P<name>\S+) -->$(?P<body>(?:(?!<!-- table: ).)*?<!-- end -->)?",
    re.DOTALL | re.MULTILINE,
)


def update_docs(scores: StrPath, pages: Sequence[StrPath], *, tables: Definitions) -> None:
    """Rewrite each table between `<!-- table: NAME -->` and `<!-- end -->`, or none on an error."""
    counts = sorted(Path(scores).parent.glob("*/error-counts.csv"))
    sources = {"scores": read_scores(scores), "errors": read_error_counts(counts)}

    def fill(page: StrPath, marker: re.Match[str]) -> str:
        name = marker["name"]
        if name not in tables:
            raise InputError(f"{page}: unknown table {name!r}; choose from {', '.join(tables)}")
        if marker["body"] is None:
            raise InputError(f"{page}: table {name!r} has no <!-- end -->")
        table = Table.model_validate(tables[name])
        if table.source == "errors" and not counts:
            raise InputError(f"{page}: no experiment has a published error-counts.csv for {name!r}")
        cells = make_table(table, sources[table.source])
        if not (cells.has_scores or table.cited_lines):
            raise InputError(f"{page}: there are no scores for table {name!r} in {scores}")
        return f"<!-- table: {name} -->\n{cells.markdown()}\n<!-- end -->"

    updated = [_TABLE.sub(partial(fill, p), Path(p).read_text(encoding="utf-8")) for p in pages]
    for page, text in zip(pages, updated, strict=True):
        write_text(page, text)
