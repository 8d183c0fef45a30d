"""Gold and silver examples, mixed into one table to train on."""

import math
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sem2text.data import examples
from sem2text.data.settings import Data
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, write_json
from sem2text.parquet import read_batches, read_column
from sem2text.training.batching import COPIES

SCHEMA = examples.SCHEMA.append(pa.field(COPIES, pa.int32()))

# What becomes of a row.
_FATES = ("kept", "other profile", "outside the share", "no graph", "text is held out")
_KEPT, _OTHER_PROFILE, _OUTSIDE_SHARE, _NO_GRAPH, _HELD_OUT = range(len(_FATES))


def write_training_set(
    train: StrPath,
    held_out: Sequence[StrPath],
    silver: Sequence[StrPath],
    output: StrPath,
    counts: StrPath,
    profiles: Sequence[str] | None,
    data: dict[str, Any],
) -> None:
    """Decide each row's fate from its text in one pass, and copy the graphs in a second."""
    settings = Data(**data)
    check_mix(settings, silver)
    texts = {text for path in held_out for text in read_column(path, "text")}
    tables = {"gold": [train] if settings.gold else [], "silver": list(silver)}
    fates = {side: _fates(paths, texts) for side, paths in tables.items()}
    if settings.gold:
        _choose_gold(fates["gold"], train, profiles, settings)
    kept = {side: int((fates[side] == _KEPT).sum()) for side in tables}
    removed = {side: _removed(fates[side]) for side in tables}
    for side, paths in tables.items():
        check_not_empty(side, paths, kept[side], removed[side])
    in_epoch = epoch_sizes(kept["gold"], kept["silver"], settings.silver_per_gold)

    with atomic(output) as draft, pq.ParquetWriter(draft, SCHEMA, compression="zstd") as writer:
        for side, paths in tables.items():
            copies = spread_copies(in_epoch[side], fates[side] == _KEPT, settings.seed)
            for batch in _with_copies(paths, copies):
                writer.write_batch(batch)
    reached = in_epoch["silver"] / in_epoch["gold"] if settings.gold else None
    summary = kept | {"removed": removed, "in_epoch": in_epoch, "silver_per_gold": reached}
    write_json(counts, summary)
    print(summary, file=sys.stderr)


def check_mix(settings: Data, silver: Sequence[StrPath]) -> None:
    if not 0 < settings.share <= 1:
        raise InputError(f"data.share is {settings.share}; it must be above 0 and at most 1")
    if silver and settings.gold and not 0 < settings.silver_per_gold < math.inf:
        raise InputError(f"data.silver_per_gold is {settings.silver_per_gold}; it must be above 0")
    if not silver and not settings.gold:
        raise InputError("data.gold is false and there is no silver data: nothing to train on")


def check_not_empty(
    side: str, paths: Sequence[StrPath], kept: int, removed: Mapping[str, int]
) -> None:
    if paths and not kept:
        files = f"{paths[0]}" + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
        raise InputError(f"{files}: no {side} item to train on (removed: {dict(removed)})")


def outside_share(rows: NDArray[np.int64], settings: Data) -> NDArray[np.int64]:
    drawn = np.random.default_rng(settings.seed).permutation(rows)
    return drawn[round(settings.share * len(drawn)) :]


def _fates(paths: Sequence[StrPath], held_out: set[str]) -> NDArray[np.int8]:
    fates = (
        _NO_GRAPH if error else _HELD_OUT if text in held_out else _KEPT
        for path in paths
        for text, error in zip(read_column(path, "text"), read_column(path, "error"), strict=True)
    )
    return np.fromiter(fates, np.int8)


def _choose_gold(
    fates: NDArray[np.int8], train: StrPath, profiles: Sequence[str] | None, settings: Data
) -> None:
    """The share is drawn from all items of the profiles, so what is held out cannot change it."""
    if profiles is not None:
        names = list(read_column(train, "profile"))
        fates[~np.isin(names, profiles)] = _OTHER_PROFILE
        if absent := sorted({*profiles} - {*names}):
            print(f"{train}: no item is from {', '.join(absent)}", file=sys.stderr)
    fates[outside_share(np.flatnonzero(fates != _OTHER_PROFILE), settings)] = _OUTSIDE_SHARE


def _removed(fates: NDArray[np.int8]) -> dict[str, int]:
    return {_FATES[fate]: n for fate, n in sorted(Counter(fates[fates != _KEPT].tolist()).items())}


def epoch_sizes(gold: int, silver: int, silver_per_gold: float) -> dict[str, int]:
    """The side that is short of the ratio grows, so that no item is lost."""
    if gold and silver:
        if silver < gold * silver_per_gold:
            silver = round(gold * silver_per_gold)
        else:
            gold = round(silver / silver_per_gold)
    return {"gold": gold, "silver": silver}


def spread_copies(total: int, is_kept: NDArray[np.bool_], seed: int) -> NDArray[np.int32]:
    """Share `total` evenly among the kept rows. Lots decide which of them get one more."""
    rows = np.flatnonzero(is_kept)
    each, left_over = divmod(total, max(len(rows), 1))
    copies = is_kept * np.int32(each)
    copies[np.random.default_rng([seed, 1]).choice(rows, left_over, replace=False)] += 1
    return copies


def _with_copies(paths: Sequence[StrPath], copies: NDArray[np.int32]) -> Iterator[pa.RecordBatch]:
    for path in paths:
        for batch in read_batches(path, examples.SCHEMA.names):
            own, copies = copies[: len(batch)], copies[len(batch) :]
            columns = [
                batch[name] if name in batch.schema.names else pa.nulls(len(batch), kind)
                for name, kind in zip(examples.SCHEMA.names, examples.SCHEMA.types, strict=True)
            ]
            if own.any():
                yield pa.record_batch([*columns, own], schema=SCHEMA).filter(own > 0)
