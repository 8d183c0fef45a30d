"""Examples of DRSs from several sources, mixed into one table to train on."""

import hashlib
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.data.settings import DrsData
from sem2text.data.swaps import swapped_rows
from sem2text.data.training_set import (
    check_mix,
    check_not_empty,
    epoch_sizes,
    outside_share,
    spread_copies,
)
from sem2text.drs.tables import EXAMPLES, Row
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, write_json
from sem2text.parquet import BATCH_ROWS, read_batches, read_column
from sem2text.training.batching import COPIES

ORIGIN = "origin"
SCHEMA = EXAMPLES.append(pa.field(COPIES, pa.int32())).append(pa.field(ORIGIN, pa.string()))

_KEPT = "kept"
_SPANS = re.compile(r"\[\d+,\d+\],?")


def write_training_set(
    train: StrPath,
    held_out: Sequence[StrPath],
    also: Sequence[StrPath],
    silver: Sequence[StrPath],
    pretraining: Sequence[StrPath],
    distilled: Sequence[StrPath],
    output: StrPath,
    counts: StrPath,
    data: dict[str, Any],
) -> None:
    """Decide each row's fate in one pass, and copy those that are kept in a second."""
    settings = DrsData(**data)
    _check(settings, silver)
    # Of two equal rows, the one whose origin comes first here is kept.
    tables = {
        "gold": [train, *also] if settings.gold else [],
        "silver": list(silver),
        "distilled": list(distilled),
        "pretraining": list(pretraining),
    }
    sieve = _Sieve(held_out)
    fates = {origin: _fates(origin, paths, sieve, settings) for origin, paths in tables.items()}
    is_kept = {origin: np.array([f == _KEPT for f in fates[origin]], bool) for origin in tables}
    kept = {origin: int(is_kept[origin].sum()) for origin in tables}
    removed = {origin: Counter(f for f in fates[origin] if f != _KEPT) for origin in tables}
    for origin, paths in tables.items():
        check_not_empty(origin, paths, kept[origin], removed[origin])
    swapped = swapped_rows(
        compress(_rows(tables["gold"]), is_kept["gold"]),
        round(settings.swaps * kept["gold"]),
        settings.seed,
        lambda row: sieve.fate(row) == _KEPT,
    )
    kept["swapped"] = len(swapped)
    in_epoch = kept | epoch_sizes(kept["gold"], kept["silver"], settings.silver_per_gold)

    def mixed() -> Iterator[Row]:
        for origin, paths in tables.items():
            copies = spread_copies(in_epoch[origin], is_kept[origin], settings.seed)
            for row, times in zip(_rows(paths), copies.tolist(), strict=True):
                if times:
                    yield row | {COPIES: times, ORIGIN: origin}
        yield from (row | {COPIES: 1, ORIGIN: "swapped"} for row in swapped)

    _write(mixed(), output)
    reached = in_epoch["silver"] / in_epoch["gold"] if settings.gold else None
    causes = {origin: dict(sorted(counter.items())) for origin, counter in removed.items()}
    summary = kept | {"removed": causes, "in_epoch": in_epoch, "silver_per_gold": reached}
    write_json(counts, summary)
    print(summary, file=sys.stderr)


def bare_text(text: str) -> str:
    """Without case, spacing or punctuation, in which the PMB's releases differ."""
    return "".join(filter(str.isalnum, text.casefold()))


class _Sieve:
    """Lets through each pair once, unless its text is held out."""

    def __init__(self, held_out: Sequence[StrPath]) -> None:
        self._texts = {bare_text(t or "") for path in held_out for t in read_column(path, "text")}
        self._seen: set[bytes] = set()

    def fate(self, row: Row) -> str:
        if row["drs"] is None:
            return "no DRS"
        if not (row["text"] or "").strip():
            return "no text"
        if bare_text(row["text"]) in self._texts:
            return "text is held out"
        pair = f"{row['text']}\n{_SPANS.sub('', row['drs'])}"
        digest = hashlib.blake2b(pair.encode(), digest_size=16).digest()
        if digest in self._seen:
            return "duplicate"
        self._seen.add(digest)
        return _KEPT


def _check(settings: DrsData, silver: Sequence[StrPath]) -> None:
    check_mix(settings, silver)
    for name in ("swaps", "pretraining_items", "pretraining_max_words"):
        if not 0 <= (value := getattr(settings, name)) < math.inf:
            raise InputError(f"data.{name} is {value}; it must be 0 or more")
    if settings.swaps and not settings.gold:
        raise InputError("data.swaps makes pairs from gold items, and data.gold is false")


def _fates(origin: str, paths: Sequence[StrPath], sieve: _Sieve, settings: DrsData) -> list[str]:
    size = sum(pq.read_metadata(path).num_rows for path in paths)
    outside = set(outside_share(np.arange(size), settings).tolist()) if origin == "gold" else set()
    longest = (settings.pretraining_max_words if origin == "pretraining" else 0) or math.inf
    fates = []
    for number, row in enumerate(_rows(paths)):
        if number in outside:
            fates.append("outside the share")
        elif len((row["text"] or "").split()) > longest:
            fates.append("too long")
        else:
            fates.append(sieve.fate(row))
    if origin == "pretraining" and settings.pretraining_items:
        for number in _shuffled_kept(fates, settings.seed)[settings.pretraining_items :]:
            fates[number] = "not drawn"
    return fates


def _shuffled_kept(fates: Sequence[str], seed: int) -> NDArray[np.int64]:
    kept = np.flatnonzero([fate == _KEPT for fate in fates])
    return np.random.default_rng([seed, 2]).permutation(kept)


def _rows(paths: Sequence[StrPath]) -> Iterator[Row]:
    for path in paths:
        if "drs" not in pq.read_schema(path).names:
            raise InputError(f"{path}: it has no column of DRSs, so it is no table of DRS examples")
        for batch in read_batches(path, EXAMPLES.names):
            yield from batch.to_pylist()


def _write(rows: Iterator[Row], output: StrPath) -> None:
    """Each source numbers its own items, so the rows get new ids."""
    numbered = (row | {"id": number} for number, row in enumerate(rows, 1))
    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        while batch := list(islice(numbered, BATCH_ROWS)):
            writer.write_table(pa.Table.from_pylist(batch, SCHEMA))
