"""Training examples to the realizer's inputs."""

import gc
import pickle
import random
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sem2text.errors import InputError
from sem2text.io import StrPath, atomic, write_json
from sem2text.lang.english import learn_articles
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import random_poorer_view
from sem2text.parquet import map_in_order, read_batches, read_column
from sem2text.realizer import prepared
from sem2text.realizer.alignment import align
from sem2text.realizer.forms import Step, literal_form, with_plain_article
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.settings import Preparation
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import Counts, Vocabulary
from sem2text.training.batching import COPIES, copies_of

_KEPT = "kept"

_View = tuple[Source, list[Step]]


def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], threads: int) -> None:
    """Align and count in one pass, then encode with the vocabulary in a second."""
    settings = Preparation(**preparation)
    with (
        atomic(folder) as draft,
        TemporaryDirectory(dir=draft.parent) as scratch,  # TMPDIR may be small, or in memory
        # The workers make millions of tuples and no cycles, so collecting would only slow them.
        ProcessPoolExecutor(threads, initializer=gc.disable) as pool,
    ):
        draft.mkdir()
        columns = ["id", "text", "graph", *(["eds"] if settings.poorer_views else [])]
        batches = enumerate(read_batches(train, columns))
        chunks = ((Path(scratch, str(number)), batch) for number, batch in batches)
        counts, outcomes, aligned = Counts(), [], []
        for chunk, counted, outcome in map_in_order(
            pool, partial(_align_chunk, settings), chunks, threads
        ):
            counts.update(counted)
            outcomes += outcome
            aligned += [chunk] if _KEPT in outcome else []
        tally = dict(Counter(outcomes))
        if not aligned:
            raise InputError(f"{train}: no sentence to train on ({tally})")
        articles = learn_articles(read_column(train, "text")) if settings.english_articles else {}
        vocabulary = counts.vocabulary(settings, articles)
        names = [prepared.FULL, *([prepared.POORER] if settings.poorer_views else [])]
        encoded = map_in_order(pool, partial(_encode_chunk, vocabulary), aligned, threads)
        _write_views([draft / name for name in names], encoded)
        copies = copies_of(train)[np.array([outcome == _KEPT for outcome in outcomes])]
        if (copies != 1).any():
            pq.write_table(pa.table({COPIES: copies}), draft / prepared.COPIES)
        write_json(draft / prepared.VOCABULARY, vocabulary.to_json())
        write_json(draft / prepared.SETTINGS, asdict(settings))
    sizes = f"{len(vocabulary.features)} features, {len(vocabulary.forms)} forms"
    print(f"sentences: {tally}; {sizes}", file=sys.stderr)


def _align_chunk(
    settings: Preparation, chunk: tuple[Path, pa.RecordBatch]
) -> tuple[Path, Counts, list[str]]:
    """Store the examples' sources and steps at the path, and tell what became of each example."""
    path, batch = chunk
    counts = Counts()
    outcomes, aligned = [], []
    for row in batch.to_pylist():
        outcome, views = _align_example(row, settings)
        outcomes.append(outcome)
        for number, view in enumerate(views):
            counts.add(*view, repeat=number > 0)
        if views:
            aligned.append(pickle.dumps(views))
    with pa.output_stream(path, compression="zstd") as file:
        pickle.dump(aligned, file)
    return path, counts, outcomes


def _align_example(row: dict[str, Any], settings: Preparation) -> tuple[str, list[_View]]:
    if not row["graph"]:
        return "no graph", []
    graph = settings.visible(Graph.from_json(row["graph"]))
    source = to_source(graph)
    steps = align(source.nodes, row["text"], english_tokens=settings.english_tokens)
    if not 0 < len(steps) <= settings.max_steps:
        return "too long" if steps else "empty", []
    if settings.english_articles:
        steps = [with_plain_article(source.nodes[step.node], step) for step in steps]
    views = [(source, steps)]
    if settings.poorer_views:
        rng = random.Random(f"{settings.seed} {row['id']} {row['text']}")
        eds = settings.visible(Graph.from_json(row["eds"]))
        poorer = to_source(random_poorer_view(graph, eds, rng))
        views.append((poorer, _transfer(steps, source, poorer)))
    return _KEPT, views


def _transfer(steps: list[Step], source: Source, view: Source) -> list[Step]:
    """The same words, from the same nodes at their positions in another view."""
    position = {node.id: i for i, node in enumerate(view.nodes)}
    moved = []
    for step in steps:
        node = source.nodes[step.node]
        if node.id in position:
            moved.append(step._replace(node=position[node.id]))
        else:
            moved.append(step._replace(node=0, form=literal_form(step.form.spell(node.stem))))
    return moved


def _encode_chunk(vocabulary: Vocabulary, chunk: Path) -> list[pa.Table]:
    """A table for each view."""
    with pa.input_stream(chunk, compression="zstd") as file:
        sentences = map(pickle.loads, pickle.loads(file.read()))
    encoded = ([vocabulary.encode(*view) for view in views] for views in sentences)
    return [prepared.to_table(view) for view in zip(*encoded, strict=True)]


def _write_views(paths: list[Path], chunks: Iterable[list[pa.Table]]) -> None:
    with ExitStack() as stack:
        writers = [
            stack.enter_context(pq.ParquetWriter(path, prepared.SCHEMA, compression="zstd"))
            for path in paths
        ]
        for tables in chunks:
            for writer, table in zip(writers, tables, strict=True):
                writer.write_table(table)
