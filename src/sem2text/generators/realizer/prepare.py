"""Training examples to the realizer's inputs."""

import gc
import pickle
import random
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

from sem2text.errors import InputError
from sem2text.files import StrPath, atomic, write_json
from sem2text.generators.realizer import prepared
from sem2text.generators.realizer.alignment import align
from sem2text.generators.realizer.articles import learn_articles
from sem2text.generators.realizer.counts import Counts
from sem2text.generators.realizer.forms import Step, literal_form
from sem2text.generators.realizer.mrs_source import to_source
from sem2text.generators.realizer.rendering import with_plain_article
from sem2text.generators.realizer.settings import Preparation
from sem2text.generators.realizer.source import Source
from sem2text.generators.realizer.vocabulary import Vocabulary
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import random_poorer_view

_CHUNK = 1000


def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], workers: int) -> None:
    """Align and count in one pass, then encode with the vocabulary in a second."""
    settings = Preparation(**preparation)
    with atomic(folder) as draft, TemporaryDirectory() as scratch:
        draft.mkdir()
        table = pq.read_table(train, columns=["id", "text", "graph", "eds"])
        chunks = [Path(scratch, str(i)) for i in range(0, len(table), _CHUNK)]
        for chunk in chunks:
            pq.write_table(table.slice(int(chunk.name), _CHUNK), chunk)
        articles = learn_articles(table["text"].to_pylist()) if settings.english_articles else {}
        counts = Counts()
        outcomes: Counter[str] = Counter()
        # The workers make millions of tuples and no cycles, so collecting would only slow them.
        with ProcessPoolExecutor(workers, initializer=gc.disable) as pool:
            for counted, outcome in pool.map(partial(_align_chunk, settings), chunks):
                counts.update(counted)
                outcomes += outcome
            if not outcomes["kept"]:
                raise InputError(f"{train}: no sentence to train on ({dict(outcomes)})")
            vocabulary = counts.vocabulary(settings, articles)
            tables = list(pool.map(partial(_encode_chunk, vocabulary), chunks))
        for name, parts in zip(
            (prepared.FULL, prepared.POORER), zip(*tables, strict=True), strict=True
        ):
            pq.write_table(pa.concat_tables(parts), draft / name, compression="zstd")
        write_json(draft / prepared.VOCABULARY, vocabulary.to_json())
        write_json(draft / prepared.SETTINGS, asdict(settings))
    sizes = f"{len(vocabulary.features)} features, {len(vocabulary.forms)} forms"
    print(f"sentences: {dict(outcomes)}; {sizes}", file=sys.stderr)


def _align_chunk(settings: Preparation, chunk: Path) -> tuple[Counts, Counter[str]]:
    """Replace a chunk's examples by their sources and steps."""
    counts = Counts()
    outcomes: Counter[str] = Counter()
    aligned = []
    for row in pq.read_table(chunk).to_pylist():
        graph, eds = Graph.from_json(row["graph"]), Graph.from_json(row["eds"])
        source = to_source(graph)
        steps = align(source.nodes, row["text"])
        if not 0 < len(steps) <= settings.max_steps:
            outcomes["too long" if steps else "empty"] += 1
            continue
        outcomes["kept"] += 1
        if settings.english_articles:
            steps = [with_plain_article(source.nodes[step.node], step) for step in steps]
        rng = random.Random(f"{settings.seed} {row['id']} {row['text']}")
        poorer = to_source(random_poorer_view(graph, eds, rng))
        poorer_steps = _transfer(steps, source, poorer)
        counts.add(source, steps)
        counts.add(poorer, poorer_steps, repeat=True)
        aligned.append(pickle.dumps(((source, steps), (poorer, poorer_steps))))
    chunk.write_bytes(pickle.dumps(aligned))
    return counts, outcomes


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


def _encode_chunk(vocabulary: Vocabulary, chunk: Path) -> tuple[pa.Table, pa.Table]:
    full, poorer = [], []
    for views in map(pickle.loads, pickle.loads(chunk.read_bytes())):
        full.append(vocabulary.encode(*views[0]))
        poorer.append(vocabulary.encode(*views[1]))
    return prepared.to_table(full), prepared.to_table(poorer)
