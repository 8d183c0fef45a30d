"""A shard of sentences to examples, by ACE's best parse of each."""

import sys
import time
from collections import Counter
from contextlib import closing
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.ace.guard import GuardedAce
from sem2text.ace.protocol import one_line
from sem2text.ace.settings import Ace
from sem2text.ace.tasks import PARSE
from sem2text.data.examples import SCHEMA
from sem2text.data.redwoods import make_example
from sem2text.io import StrPath, atomic
from sem2text.mrs.profiles import ProfileItem
from sem2text.parquet import read_batches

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
        atomic(output) as draft,
        pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer,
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
