"""A treebanked [incr tsdb()] profile to examples."""

import random
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinException

from sem2text.data.examples import NO_RESULT, SCHEMA, UNREADABLE
from sem2text.data.graph_columns import graph_columns
from sem2text.io import StrPath, atomic
from sem2text.lang.markup import clean
from sem2text.mrs.profiles import ProfileItem, read_profile

# Everywhere else in Redwoods, angle brackets are part of the text.
HTML_PROFILES = frozenset({"wlb03", "wnb03"})


def convert_profile(folder: StrPath, output: StrPath, seed: int) -> None:
    """Write one row for every item, with the cause in `error` if it has no usable MRS."""
    profile = Path(folder).name
    rows = [make_example(item, profile, seed) for item in read_profile(folder)]
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), draft, compression="zstd")
    skipped = sum("error" in row for row in rows)
    print(f"{profile}: {len(rows)} items, {skipped} without a usable MRS", file=sys.stderr)


def make_example(item: ProfileItem, profile: str, seed: int) -> dict[str, Any]:
    reference = clean(item.text, is_html=profile in HTML_PROFILES)
    row = {"id": item.id, "profile": profile, "text": reference.text}
    if item.mrs is None:
        return row | {"error": NO_RESULT}
    try:
        stored = simplemrs.decode(item.mrs)
        spans = [reference.span(ep.cfrom, ep.cto) if ep.cfrom >= 0 else None for ep in stored.rels]
        return row | graph_columns(stored, spans, random.Random(f"{seed} {profile} {item.id}"))
    except (PyDelphinException, LookupError, ValueError, StopIteration):
        return row | {"error": UNREADABLE}
