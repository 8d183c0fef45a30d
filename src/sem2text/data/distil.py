"""Training pairs whose texts a fine-tuned generator wrote, for the realizer to learn from."""

import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from sem2text.baselines.pretrained.generator import load
from sem2text.devices import start_job
from sem2text.drs.arranging import renumber
from sem2text.drs.structure import CONCEPT, DRS, constant_text, split_sense
from sem2text.io import StrPath
from sem2text.lang.tokens import tokenize
from sem2text.parquet import DRS_EXAMPLES, read_batches, read_column, table_writer

# Releases and translations of one text differ in these.
_PLACEHOLDERS = frozenset({"entity", "female", "male", "person", "time"})


def write_distilled(
    model: StrPath,
    examples: Sequence[StrPath],
    output: StrPath,
    items: int,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
    held_out: Sequence[StrPath] = (),
) -> None:
    """Give a fixed random sample of `items` DRSs, or all if that is 0, the teacher's text.

    A DRS with the lemmas of a held-out one may be its translation, and is never drawn. An item
    with an error or a warning is left out.
    """
    teacher = load(Path(model), start_job(threads, device))
    barred = {_lemmas(drs) for table in held_out for drs in read_column(table, "drs") if drs}
    given = (drs for table in examples for drs in read_column(table, "drs") if drs)
    allowed = [number for number, drs in enumerate(given) if _lemmas(drs) not in barred]
    chosen = set(np.random.default_rng(0).permutation(allowed)[: items or None].tolist())
    numbers, written = count(), 0
    with table_writer(output, DRS_EXAMPLES) as writer:
        for batch in (batch for table in examples for batch in read_batches(table, rows=5000)):
            rows = [row for row in batch.to_pylist() if row["drs"] and next(numbers) in chosen]
            drss = [renumber(DRS.from_json(row["drs"])) for row in rows]  # the spans fit no more
            results = teacher.generate(drss, search)
            pairs = [
                row | {"text": result.text, "tokens": tokenize(result.text), "drs": drs.to_json()}
                for row, drs, result in zip(rows, drss, results, strict=True)
                if result.text and not result.warnings
            ]
            writer.write_table(pa.Table.from_pylist(pairs, DRS_EXAMPLES))
            written += len(pairs)
    print(f"{written} of {len(chosen)} DRSs got a text", file=sys.stderr)


def _lemmas(drs: str) -> frozenset[str]:
    conditions = (c for _, box in DRS.from_json(drs).walk() for c in box.conditions)
    concepts = (constant_text(c.arguments[-1]) for c in conditions if c.name == CONCEPT)
    return frozenset(split_sense(concept)[0] for concept in concepts) - _PLACEHOLDERS
