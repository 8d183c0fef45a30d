"""The items of a [incr tsdb()] profile, each with its one MRS."""

import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from delphin import tsdb

from sem2text.errors import InputError
from sem2text.files import StrPath


class ProfileItem(NamedTuple):
    id: int
    text: str
    mrs: str | None


def read_profile(folder: StrPath) -> Iterator[ProfileItem]:
    """Yield every item with its preferred result, or else its first, or else none."""
    try:
        yield from _join(tsdb.Database(Path(folder)))
    except (tsdb.TSDBError, OSError, EOFError, zlib.error, LookupError, ValueError) as error:
        raise InputError(f"{folder}: not a readable [incr tsdb()] profile: {error}") from error


def _join(database: tsdb.Database) -> Iterator[ProfileItem]:
    parse_of = {item: parse for parse, item in _rows(database, "parse", "parse-id", "i-id")}
    preferred = _preferred_results(database)
    has_results = {parse for (parse,) in _rows(database, "result", "parse-id")}
    # Results are the bulk of a profile. They are usually in item order, so few have to wait.
    groups = groupby(_rows(database, "result", "parse-id", "result-id", "mrs"), lambda r: r[0])
    waiting: dict[str, str] = {}
    for item, text in _rows(database, "item", "i-id", "i-input"):
        parse = parse_of.get(item, "")
        while parse in has_results and parse not in waiting:
            key, rows = next(groups)
            results = {result: mrs for _, result, mrs in rows}
            waiting[key] = results.get(preferred.get(key, ""), next(iter(results.values())))
        has_results.discard(parse)
        yield ProfileItem(int(item), text, waiting.pop(parse, None) or None)


def _preferred_results(database: tsdb.Database) -> dict[str, str]:
    if "preference" not in database.schema or not any(database.path.glob("preference*")):
        return {}
    rows = _rows(database, "preference", "parse-id", "t-version", "result-id")
    return {parse: result for parse, _, result in sorted(rows, key=lambda row: int(row[1] or 0))}


def _rows(database: tsdb.Database, table: str, *columns: str) -> Iterator[tuple[str, ...]]:
    index = tsdb.make_field_index(database.schema[table])
    positions = [index[column] for column in columns]
    with tsdb.open(database.path, table, encoding="utf-8-sig") as lines:
        for line in lines:
            if line.strip():
                # Only the wanted fields are unescaped: a derivation is far longer than an MRS.
                fields = line.rstrip("\r\n").split(tsdb.FIELD_DELIMITER)
                yield tuple(tsdb.unescape(fields[position]) for position in positions)
