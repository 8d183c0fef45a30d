"""Sentences to examples by ACE's best parse of each, and a count of what it parsed."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.ace.client import PARSE, GuardedAce, one_line
from sem2text.ace.install import is_stand_in
from sem2text.ace.settings import Ace
from sem2text.data.splits import without_spans
from sem2text.data.treebanks import SCHEMA, UNREADABLE, make_example
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.mrs.profiles import ProfileItem
from sem2text.parquet import read_batches, read_column, table_writer

_BATCH = 500
_SCRAMBLING_SEED = 0


def parse_shard(
    sentences: StrPath,
    output: StrPath,
    executable: StrPath,
    grammar: StrPath,
    name: str,
    ace: dict[str, Any],
) -> None:
    """Write a row for every sentence, in order, with the cause in `error` if it has no MRS."""
    started = time.monotonic()
    outcomes: Counter[str] = Counter()
    with (
        closing(GuardedAce(PARSE, executable, grammar, Ace(**ace))) as parser,
        table_writer(output, SCHEMA) as writer,
    ):
        writer.add_key_value_metadata({"ace": parser.version.line})
        for batch in read_batches(sentences, ["id", "text"], rows=_BATCH):
            rows = [_parse(parser, row["id"], row["text"], name) for row in batch.to_pylist()]
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))
            outcomes.update(row.get("error", "parsed").partition(":")[0] for row in rows)
            seconds = time.monotonic() - started
            print(f"{sentences}: {dict(outcomes)} in {seconds:.0f} s", file=sys.stderr)


def _parse(parser: GuardedAce, number: int, text: str, name: str) -> dict[str, Any]:
    sentence = one_line(text)  # spans count the characters that ACE is sent
    mrs, error = parser.ask(sentence)
    row = make_example(ProfileItem(number, sentence, mrs), name, _SCRAMBLING_SEED)
    return row | {"error": error} if error else row


def write_coverage(shards: Sequence[StrPath], output: StrPath) -> None:
    """Write how many sentences ACE parsed, and why not the others. `coverage` is a percentage."""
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


def write_test_set(shards: Sequence[StrPath], output: StrPath) -> None:
    """Write the parsed sentences as a test split, as for the AMR set of Hajdik et al.'s Table 4.

    An MRS that we cannot read stays, and scores as failed.
    """
    items = 0
    with table_writer(output, SCHEMA) as writer:
        for batch in (batch for shard in shards for batch in read_batches(shard)):
            rows = [
                row | {"graph": row["graph"] and without_spans(row["graph"])}
                for row in batch.to_pylist()
                if row["error"] in (None, UNREADABLE)
            ]
            writer.write_table(pa.Table.from_pylist(rows, SCHEMA))
            items += len(rows)
        if not items:
            raise InputError(f"{output}: ACE parsed no sentence, so there is nothing to test on")
    print(f"{output}: {items} items", file=sys.stderr)
