"""The items of a [incr tsdb()] profile, each with its one MRS."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from delphin import tsdb

from sem2text.errors import InputError
from sem2text.io import (
    UNDECODED,
    StrPath,
    naming_errors,
    open_input,
    read_chunks,
    split_lines,
    until_fault,
)

_TABLES = """
    CREATE TABLE parse (item TEXT PRIMARY KEY, parse TEXT);
    CREATE TABLE preference (parse TEXT, version INTEGER, result TEXT);
    CREATE TABLE result (parse TEXT, result TEXT, mrs TEXT);
    CREATE INDEX preference_by_parse ON preference (parse);
    CREATE INDEX result_by_parse ON result (parse);
"""
_CHOSEN_MRS = """
    WITH chosen AS (
        SELECT result FROM preference JOIN parse USING (parse) WHERE item = :item
        ORDER BY version DESC, preference.rowid DESC LIMIT 1
    )
    SELECT mrs FROM result JOIN parse USING (parse) WHERE item = :item
    ORDER BY result IN chosen DESC, result.rowid LIMIT 1
"""
_UNREADABLE = "not a readable [incr tsdb()] profile"
_READ_ERRORS = (tsdb.TSDBError, OSError, LookupError, ValueError)


class ProfileItem(NamedTuple):
    id: int
    text: str
    mrs: str | None


def read_profile(folder: StrPath, column: str = "mrs") -> Iterator[ProfileItem]:
    """Yield every item with that column of its preferred result, or else its first, or none."""
    with naming_errors(folder):
        yield from profile_items(Path(folder), column)


def profile_items(folder: Path, column: str = "mrs") -> Iterator[ProfileItem]:
    """Do as `read_profile` does, for a caller that names the folder in errors itself."""
    try:
        database = tsdb.Database(folder)
        # A nameless database is a temporary file, so memory does not grow with the profile.
        with closing(sqlite3.connect("", check_same_thread=False)) as index:
            _fill(index, database, column)
            for item, text in _rows(database, "item", "i-id", "i-input"):
                (mrs,) = index.execute(_CHOSEN_MRS, {"item": item}).fetchone() or (None,)
                yield ProfileItem(int(item), text, mrs or None)
    except KeyError as error:
        raise InputError(f"{_UNREADABLE}: `relations` lacks {error}") from error
    except _READ_ERRORS as error:
        raise InputError(f"{_UNREADABLE}: {error}") from error
    except sqlite3.OperationalError as error:
        raise InputError(f"cannot index it in the temporary folder: {error}") from error


def _fill(index: sqlite3.Connection, database: tsdb.Database, column: str) -> None:
    index.executescript(_TABLES)
    parses = _rows(database, "parse", "i-id", "parse-id")
    index.executemany("INSERT OR REPLACE INTO parse VALUES (?, ?)", parses)
    results = _rows(database, "result", "parse-id", "result-id", column)
    index.executemany("INSERT INTO result VALUES (?, ?, ?)", results)
    if "preference" in database.schema and any(database.path.glob("preference*")):
        rows = _rows(database, "preference", "parse-id", "t-version", "result-id")
        preferences = ((parse, int(version or 0), result) for parse, version, result in rows)
        index.executemany("INSERT INTO preference VALUES (?, ?, ?)", preferences)


def _rows(database: tsdb.Database, table: str, *columns: str) -> Iterator[tuple[str, ...]]:
    index = tsdb.make_field_index(database.schema[table])
    positions = [index[column] for column in columns]
    path = tsdb.get_path(database.path, table)
    with naming_errors(path.name), open_input(path) as file:
        chunks = until_fault(read_chunks(file, universal_newlines=False), UNDECODED)
        for line in split_lines(chunks):
            if line.strip():
                # Only the wanted fields are unescaped: a derivation is far longer than an MRS.
                fields = line.rstrip("\r\n").split(tsdb.FIELD_DELIMITER)
                if len(fields) > len(index) and "\r" in line.strip():
                    raise ValueError(f"the lines of `{table}` end in CR; save it with LF or CRLF")
                yield tuple(tsdb.unescape(fields[position]) for position in positions)
