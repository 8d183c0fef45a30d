"""A user's raw text to shards of sentences for ACE to parse."""

import hashlib
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa

from sem2text.ace.client import why_unparsable
from sem2text.ace.raw_text import (
    UNDECODABLE,
    Found,
    Lines,
    Skipped,
    list_files,
    matching_files,
    read_amr,
    read_gigaword,
    read_lines,
    read_plain,
)
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.parquet import table_writer

_ABOVE_ALL_KEYS = 1 << 63

SCHEMA = pa.schema([("id", pa.int64()), ("text", pa.string())])

_BATCH = 2000
_LETTER = re.compile(r"[^\W\d_]")

_Reader = Callable[[Lines], Iterator[Found]]


class Reservoir:
    """A uniform sample of a stream, kept on disk so that memory grows with neither of them.

    It keeps the `size` texts with the lowest seeded hashes, or all if `size` is 0.
    A repeated text has one hash and so one chance, and the order of the stream has no effect.
    With `as_listed`, each place in the stream has its own chance, and the order is kept.
    """

    def __init__(self, file: Path, size: int, seed: int, *, as_listed: bool) -> None:
        self._size, self._seed, self._as_listed = size, seed, as_listed
        self._bound = _ABOVE_ALL_KEYS
        self._stored = self.offered = 0
        self._database = sqlite3.connect(file)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE sample (key INTEGER PRIMARY KEY, place INTEGER, text TEXT)"
        )

    def offer(self, text: str) -> None:
        self.offered += 1
        identity = f"{self._seed} {self.offered if self._as_listed else text}"
        key = int.from_bytes(hashlib.blake2b(identity.encode(), digest_size=8).digest()) >> 1
        if key < self._bound:
            insert = "INSERT OR IGNORE INTO sample VALUES (?, ?, ?)"
            self._stored += self._database.execute(insert, (key, self.offered, text)).rowcount
            if self._size and self._stored >= 2 * self._size:
                self._trim()

    def finish(self) -> tuple[int, Iterator[str]]:
        """Return how many texts were drawn, and those texts."""
        if 0 < self._size < self._stored:
            self._trim()
        order = "place" if self._as_listed else "key"
        rows = self._database.execute(f"SELECT text FROM sample ORDER BY {order}")
        return self._stored, (text for (text,) in rows)

    def close(self) -> None:
        self._database.close()

    def _trim(self) -> None:
        first_too_many = "SELECT key FROM sample ORDER BY key LIMIT 1 OFFSET ?"
        (self._bound,) = self._database.execute(first_too_many, (self._size,)).fetchone()
        self._database.execute("DELETE FROM sample WHERE key >= ?", (self._bound,))
        self._stored = self._size


def sample_matching(files: Sequence[str], **arguments: Any) -> None:
    """Sample the files that match patterns: a command line has no room to list a large corpus."""
    sample_sentences(matching_files(files), **arguments)


def sample_sentences(
    files: Sequence[StrPath],
    folder: StrPath,
    format: str,  # noqa: A002
    sentences: int,
    shards: int,
    before_year: int,
    seed: int,
) -> None:
    """Write `shards` tables of even size, and counts.json. `sentences` 0 keeps all.

    Raw text gives distinct sentences in a random order. An AMR release is a test set, so it
    keeps its order, its duplicates and the sentences that ACE will refuse.
    """
    if shards < 1 or sentences < 0:
        raise InputError("`shards` must be at least 1, and `sentences` at least 0")
    read, is_test_set = _reader(format, before_year), format == "amr"
    paths, skipped = list_files(files), Skipped()
    Path(folder).mkdir(parents=True, exist_ok=True)
    try:
        with (
            TemporaryDirectory(dir=folder, prefix=".sample.") as scratch,
            closing(Reservoir(Path(scratch, "db"), sentences, seed, as_listed=is_test_set)) as kept,
        ):
            for path in paths:
                for text in _usable_sentences(path, read, skipped, is_test_set):
                    kept.offer(text)
            count, texts = kept.finish()
            if not count:
                names = ", ".join(map(str, files[:3])) + (" and more" if files[3:] else "")
                raise InputError(f"{names}: no usable sentence (skipped: {dict(skipped.counts)})")
            _write_shards(texts, count, Path(folder), shards)
    except sqlite3.OperationalError as error:
        raise InputError(f"{folder}: cannot keep the sample there: {error}") from error
    counts = {
        "files": len(paths),
        "read": kept.offered,
        "sampled": count,
        "skipped": dict(sorted(skipped.counts.items())),
    }
    write_json(Path(folder, "counts.json"), counts)
    print(counts, file=sys.stderr)
    if count < sentences:
        print(f"{sentences} sentences were asked for, but there are {count}", file=sys.stderr)


def _reader(name: str, before_year: int) -> _Reader:
    readers: dict[str, _Reader] = {
        "lines": read_plain,
        "gigaword": partial(read_gigaword, before_year=before_year),
        "amr": read_amr,
    }
    if name not in readers:
        raise InputError(f"unknown format {name!r}; choose from {', '.join(readers)}")
    if before_year and name != "gigaword":
        raise InputError(f"`before_year` needs the format gigaword: {name} has no dates")
    return readers[name]


def _usable_sentences(
    path: Path, read: _Reader, skipped: Skipped, is_test_set: bool
) -> Iterator[str]:
    found = None
    try:
        for found in read(read_lines(path)):
            if cause := found.cause or _why_unusable(found.text, is_test_set):
                skipped.add(path, found, cause)
            else:
                yield found.text
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if found is None:
        skipped.add(path, Found("line 1"), "empty file")


def _why_unusable(text: str, is_test_set: bool) -> str | None:
    if UNDECODABLE in text:
        return "not UTF-8"
    if is_test_set:
        return None
    return why_unparsable(text) or (None if _LETTER.search(text) else "no words")


def _write_shards(texts: Iterator[str], count: int, folder: Path, shards: int) -> None:
    for stale in folder.glob("[0-9]" * 5 + ".parquet"):
        stale.unlink()
    rows = ({"id": number, "text": text} for number, text in enumerate(texts, 1))
    each, left_over = divmod(count, shards)
    for shard in range(shards):
        own = islice(rows, each + (shard < left_over))
        with table_writer(folder / f"{shard:05}.parquet", SCHEMA) as writer:
            while batch := list(islice(own, _BATCH)):
                writer.write_table(pa.Table.from_pylist(batch, SCHEMA))
