"""A training set to the BiLSTM's inputs."""

import gc
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.baselines.hajdik import vocabulary as prepared
from sem2text.baselines.hajdik.anonymize import anonymize
from sem2text.baselines.hajdik.settings import Preparation
from sem2text.baselines.hajdik.source import to_pieces, to_source
from sem2text.baselines.hajdik.vocabulary import Counts, Strings, Vocabulary
from sem2text.baselines.seq2seq.encoded import frequent
from sem2text.errors import InputError
from sem2text.formalisms import MRSS
from sem2text.io import StrPath, atomic, write_json
from sem2text.mrs.graph import Graph
from sem2text.mrs.linearize import UNKNOWN_SUFFIX, unknown_word
from sem2text.parquet import map_in_order, read_batches
from sem2text.training.batching import COPIES, copies_of


def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], threads: int) -> None:
    """Three passes: count the unknown words, linearize and count the rest, and number it all."""
    settings = Preparation(**preparation)
    with (
        atomic(folder) as draft,
        TemporaryDirectory(dir=draft.parent) as scratch,
        ProcessPoolExecutor(threads, initializer=gc.disable) as pool,  # they make no cycles
    ):
        draft.mkdir()
        unknown: Counter[str] = Counter()
        for words in map_in_order(pool, _count_unknown, read_batches(train, ["graph"]), threads):
            unknown.update(words)
        known = frozenset(frequent(unknown, settings.min_count))

        batches = enumerate(read_batches(train, ["text", "graph", "stored"]))
        chunks = ((Path(scratch, str(number)), batch) for number, batch in batches)
        counts, paths, kept = Counts(), [], []
        linearize_chunk = partial(_linearize_chunk, settings, known)
        for path, counted, fitting in map_in_order(pool, linearize_chunk, chunks, threads):
            counts.update(counted)
            paths.append(path)
            kept += fitting
        if not any(kept):
            raise InputError(
                f"{train}: no item has a graph and {settings.max_tokens} tokens or less"
            )

        vocabulary = counts.vocabulary(settings, known)
        with pq.ParquetWriter(
            draft / prepared.ITEMS, prepared.SCHEMA, compression="zstd"
        ) as writer:
            for table in map_in_order(pool, partial(_encode_chunk, vocabulary), paths, threads):
                writer.write_table(table)
        pq.write_table(pa.table({COPIES: copies_of(train)[kept]}), draft / prepared.COPIES)
        write_json(draft / prepared.VOCABULARY, vocabulary.to_json())
        write_json(draft / prepared.SETTINGS, asdict(settings))
    sizes = {name: len(entries) for name, entries in vars(vocabulary).items()}
    print(f"kept {sum(kept)} of {len(kept)} items; {sizes}", file=sys.stderr)


def _count_unknown(batch: pa.RecordBatch) -> Counter[str]:
    graphs = (text for text in batch["graph"].to_pylist() if text and UNKNOWN_SUFFIX in text)
    nodes = (node for graph in graphs for node in Graph.from_json(graph).nodes)
    return Counter(filter(None, map(unknown_word, nodes)))


def _linearize_chunk(
    settings: Preparation, known: frozenset[str], chunk: tuple[Path, pa.RecordBatch]
) -> tuple[Path, Counts, list[bool]]:
    """Store the items at the path, and tell which of them were kept."""
    path, batch = chunk
    counts = Counts()
    items = [_linearize(row, settings, known, counts) for row in batch.to_pylist()]
    with pa.output_stream(path, compression="zstd") as file:
        file.write(json.dumps(list(filter(None, items))).encode())
    return path, counts, list(map(bool, items))


def _linearize(
    row: dict[str, Any], settings: Preparation, known: frozenset[str], counts: Counts
) -> Strings | None:
    if not row["graph"]:
        return None
    view = "stored" if settings.order == "stored" else MRSS.scrambled
    source = to_source(MRSS.from_row(row, view), settings, known)
    text = anonymize(row["text"], source.line, split_hyphens=settings.split_words)
    if max(len(source.words), len(text.tokens)) > settings.max_tokens:
        return None
    pieces = to_pieces(text.tokens, set(filter(None, source.words)), settings.split_words)
    item = Strings.of(source, pieces)
    counts.add(item)
    counts.placeholders.update(source.line.placeholders)
    counts.forms.add(text, source.line.placeholders)
    return item


def _encode_chunk(vocabulary: Vocabulary, chunk: Path) -> pa.Table:
    with pa.input_stream(chunk, compression="zstd") as file:
        items = json.loads(file.read())
    return prepared.to_table([vocabulary.encode(Strings(*item)) for item in items])
