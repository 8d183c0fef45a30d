"""Examples from several sources, mixed into one table to train on."""

import hashlib
import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.data import treebanks
from sem2text.data.logic import logic_rows
from sem2text.data.rewrites import rewritten_rows
from sem2text.data.settings import DrsData
from sem2text.data.swaps import swapped_rows
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.lang.sentences import HeldOut
from sem2text.parquet import BATCH_ROWS, DRS_EXAMPLES, Row, read_batches, read_column, table_writer
from sem2text.training.batching import COPIES

_ORIGIN = "origin"
SCHEMA = treebanks.SCHEMA.append(pa.field(COPIES, pa.int32()))
_DRS_SCHEMA = DRS_EXAMPLES.append(pa.field(COPIES, pa.int32())).append(
    pa.field(_ORIGIN, pa.string())
)

_KEPT = ""  # in place of a cause of removal
_SPANS = re.compile(r"\[\d+,\d+\],?")


def write_training_set(
    train: StrPath,
    held_out: Sequence[StrPath],
    output: StrPath,
    counts: StrPath,
    data: Mapping[str, Any],
    silver: Sequence[StrPath] = (),
    also: Sequence[StrPath] = (),
    pretraining: Sequence[StrPath] = (),
    distilled: Sequence[StrPath] = (),
    profiles: Sequence[str] | None = None,
) -> None:
    """Write the rows to train on, each with its copies in an epoch, and counts of the others.

    `data` has the fields of `Data` or `DrsData`. One pass chooses the rows and a second copies
    them, so the graphs are never all in memory.
    """
    settings, is_drs = DrsData(**data), "drs" in pq.read_schema(train).names
    # Of two equal rows, the one whose origin comes first here is kept.
    tables = {"gold": [train, *also] if settings.gold else [], "silver": list(silver)}
    if is_drs:
        tables |= {"distilled": list(distilled), "pretraining": list(pretraining)}
    elif distilled or pretraining:
        raise InputError(f"{train}: distilled and pretraining items are only for DRSs")
    _check(settings, tables, is_drs)

    row_filter = _Filter(held_out, is_drs)
    is_kept, removed = {}, {}
    for origin, paths in tables.items():
        causes = _causes_of_removal(origin, paths, row_filter, settings, profiles)
        is_kept[origin] = causes == _KEPT
        removed[origin] = dict(sorted(Counter(causes[~is_kept[origin]]).items()))
        if paths and not is_kept[origin].any():
            files = f"{paths[0]}" + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
            raise InputError(f"{files}: no {origin} item to train on (removed: {removed[origin]})")
    kept = {origin: int(is_kept[origin].sum()) for origin in tables}
    in_epoch = kept | _epoch_sizes(kept["gold"], kept["silver"], settings.silver_per_gold)

    schema = _DRS_SCHEMA if is_drs else SCHEMA
    batches: Iterable[pa.RecordBatch] = chain.from_iterable(
        _copied(paths, origin, _copies(in_epoch[origin], is_kept[origin], settings.seed), schema)
        for origin, paths in tables.items()
    )
    makers = {}
    if is_drs or settings.swaps:
        makers["swapped"] = swapped_rows if is_drs else rewritten_rows, settings.swaps
    if settings.logic:
        makers["logic"] = logic_rows, settings.logic
    more: list[Row] = []
    for origin, (make, per_gold) in makers.items():
        made = make(
            compress(_rows(tables["gold"], schema.names), is_kept["gold"]),
            round(per_gold * kept["gold"]),
            settings.seed,
            lambda row: row_filter.cause(row) == _KEPT,
        )
        kept[origin] = in_epoch[origin] = len(made)
        more += [row | {COPIES: 1, _ORIGIN: origin} for row in made]
    batches = _renumbered(batches, more) if is_drs else chain(batches, _batched(more, schema))
    with table_writer(output, schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
    reached = in_epoch["silver"] / in_epoch["gold"] if settings.gold else None
    summary = kept | {"removed": removed, "in_epoch": in_epoch, "silver_per_gold": reached}
    write_json(counts, summary)
    print(summary, file=sys.stderr)


def _check(settings: DrsData, tables: Mapping[str, Sequence[StrPath]], is_drs: bool) -> None:
    if not 0 < settings.share <= 1:
        raise InputError(f"data.share is {settings.share}; it must be above 0 and at most 1")
    if tables["silver"] and settings.gold and not 0 < settings.silver_per_gold < math.inf:
        raise InputError(f"data.silver_per_gold is {settings.silver_per_gold}; it must be above 0")
    if not tables["silver"] and not settings.gold:
        raise InputError("data.gold is false and there is no silver data: nothing to train on")
    for name in ("swaps", "logic", "pretraining_items", "pretraining_max_words"):
        if not 0 <= (value := getattr(settings, name)) < math.inf:
            raise InputError(f"data.{name} is {value}; it must be 0 or more")
    for name in ("swaps", "logic"):
        if getattr(settings, name) and not settings.gold:
            raise InputError(f"data.{name} makes pairs from gold items, and data.gold is false")
    if settings.logic and not is_drs:
        raise InputError("data.logic is only for DRSs")
    for path in chain(*tables.values()):
        if is_drs and "drs" not in pq.read_schema(path).names:
            raise InputError(f"{path}: it has no column of DRSs, so it is no table of DRS examples")


class _Filter:
    """Finds the rows that are unusable or held out, and the DRS pairs that it has met before."""

    def __init__(self, held_out: Sequence[StrPath], is_drs: bool) -> None:
        self._is_drs = is_drs
        self._held_out = HeldOut(text for path in held_out for text in read_column(path, "text"))
        self._seen: set[bytes] = set()

    def cause(self, row: Row) -> str:
        if not self._is_drs and row["error"]:
            return "no graph"
        if self._is_drs and row["drs"] is None:
            return "no DRS"
        if self._is_drs and not (row["text"] or "").strip():
            return "no text"
        if row["text"] in self._held_out:
            return "text is held out"
        if self._is_drs:  # the releases of a meaning bank repeat each other
            pair = f"{row['text']}\n{_SPANS.sub('', row['drs'])}"
            digest = hashlib.blake2b(pair.encode(), digest_size=16).digest()
            if digest in self._seen:
                return "duplicate"
            self._seen.add(digest)
        return _KEPT


def _causes_of_removal(
    origin: str,
    paths: Sequence[StrPath],
    row_filter: _Filter,
    settings: DrsData,
    profiles: Sequence[str] | None,
) -> NDArray[np.object_]:
    """Why each row of the tables is removed, or `_KEPT`."""
    causes = np.full(sum(pq.read_metadata(path).num_rows for path in paths), _KEPT, object)
    if origin == "gold" and paths and profiles is not None:
        names = [name for path in paths for name in read_column(path, "profile")]
        causes[~np.isin(names, profiles)] = "other profile"
        if absent := sorted({*profiles} - {*names}):
            print(f"{paths[0]}: no item is from {', '.join(absent)}", file=sys.stderr)
    if origin == "gold":  # drawn before the filter, so that what is held out cannot change the draw
        drawn = np.random.default_rng(settings.seed).permutation(np.flatnonzero(causes == _KEPT))
        causes[drawn[round(settings.share * len(drawn)) :]] = "outside the share"
    longest = settings.pretraining_max_words if origin == "pretraining" else 0
    for number, row in enumerate(_rows(paths, ["text", "error", "drs"])):
        is_long = longest and len((row["text"] or "").split()) > longest
        causes[number] = causes[number] or ("too long" if is_long else row_filter.cause(row))
    if origin == "pretraining" and settings.pretraining_items:
        rng = np.random.default_rng([settings.seed, 2])
        drawn = rng.permutation(np.flatnonzero(causes == _KEPT))
        causes[drawn[settings.pretraining_items :]] = "not drawn"
    return causes


def _rows(paths: Sequence[StrPath], columns: Sequence[str]) -> Iterator[Row]:
    for path in paths:
        for batch in read_batches(path, columns):
            yield from batch.to_pylist()


def _epoch_sizes(gold: int, silver: int, silver_per_gold: float) -> dict[str, int]:
    """Reach the ratio by repeating the side that is short of it, so that no item is lost."""
    if gold and silver:
        if silver < gold * silver_per_gold:
            silver = round(gold * silver_per_gold)
        else:
            gold = round(silver / silver_per_gold)
    return {"gold": gold, "silver": silver}


def _copies(total: int, is_kept: NDArray[np.bool_], seed: int) -> NDArray[np.int32]:
    """Share `total` evenly among the kept rows. A random few of them get one more."""
    rows = np.flatnonzero(is_kept)
    each, left_over = divmod(total, max(len(rows), 1))
    copies = is_kept * np.int32(each)
    copies[np.random.default_rng([seed, 1]).choice(rows, left_over, replace=False)] += 1
    return copies


def _copied(
    paths: Sequence[StrPath], origin: str, copies: NDArray[np.int32], schema: pa.Schema
) -> Iterator[pa.RecordBatch]:
    """The rows that have copies. A column that a table lacks is null."""
    for path in paths:
        for batch in read_batches(path, schema.names):
            own, copies = copies[: len(batch)], copies[len(batch) :]
            found = dict(zip(batch.schema.names, batch.columns, strict=True))
            found |= {COPIES: own, _ORIGIN: [origin] * len(batch)}
            columns = [found.get(field.name, pa.nulls(len(batch), field.type)) for field in schema]
            if own.any():
                yield pa.record_batch(columns, schema=schema).filter(own > 0)


def _renumbered(batches: Iterable[pa.RecordBatch], more: list[Row]) -> Iterator[pa.RecordBatch]:
    """Give DRS examples new ids, since each source numbers its own."""
    rows = chain(chain.from_iterable(batch.to_pylist() for batch in batches), more)
    return _batched((row | {"id": number} for number, row in enumerate(rows, 1)), _DRS_SCHEMA)


def _batched(rows: Iterable[Row], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    rest = iter(rows)
    while batch := list(islice(rest, BATCH_ROWS)):
        yield pa.RecordBatch.from_pylist(batch, schema)
