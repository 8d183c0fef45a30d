"""How many sentences ACE parsed, and why not the others."""

import sys
from collections import Counter
from collections.abc import Sequence

import pyarrow.parquet as pq

from sem2text.ace.version import is_stand_in
from sem2text.io import StrPath, write_json
from sem2text.parquet import read_column


def write_coverage(shards: Sequence[StrPath], output: StrPath) -> None:
    """`coverage` is a percentage, and null if there are no sentences."""
    causes = Counter(
        error and error.partition(":")[0]
        for shard in shards
        for error in read_column(shard, "error")
    )
    sentences = causes.total()
    parsed = causes.pop(None, 0)
    versions = sorted({pq.read_metadata(s).metadata.get(b"ace", b"").decode() for s in shards})
    summary = {
        "sentences": sentences,
        "parsed": parsed,
        "coverage": round(100 * parsed / sentences, 2) if sentences else None,
        "failures": dict(sorted(causes.items())),
        "ace": ", ".join(versions),
        "stand_in": any(map(is_stand_in, versions)),
    }
    write_json(output, summary)
    print(summary, file=sys.stderr)
