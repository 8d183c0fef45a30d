"""Prepares a training set of MRSs for the realizer: aligns, counts and numbers it."""

import random
import sys
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

import pyarrow as pa

from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.lang.english import learn_articles
from sem2text.lang.lexicon import Lexicon, standard_lexicon
from sem2text.mrs.graph import Graph
from sem2text.mrs.views import random_poorer_view
from sem2text.parquet import read_batches, read_column
from sem2text.realizer.alignment import align
from sem2text.realizer.forms import Step, literal_form
from sem2text.realizer.inflection import with_inflections
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.rendering import with_plain_article
from sem2text.realizer.settings import Preparation
from sem2text.realizer.source import Source
from sem2text.realizer.vocabulary import Counts, Encoded, Vocabulary
from sem2text.training.batching import COPIES, copies_of
from sem2text.training.prepared import FULL, KEPT, POORER, to_table, two_passes, write_metadata

_View = tuple[Source, list[Step]]


def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], threads: int) -> None:
    """Align and count in one pass, then encode with the vocabulary in a second."""
    settings = Preparation(**preparation)
    columns = ["id", "text", "graph", *(["eds"] if settings.poorer_views else [])]
    lexicon = None
    if settings.is_english:
        lexicon = standard_lexicon().preferring(read_column(train, "text"))
    with two_passes(folder, threads) as passes:
        counts = Counts()
        convert = partial(_align, settings, lexicon)
        outcomes = passes.count(convert, counts, read_batches(train, columns))
        tally = dict(Counter(outcomes))
        if KEPT not in tally:
            raise InputError(f"{train}: no sentence to train on ({tally})")
        articles = learn_articles(read_column(train, "text")) if settings.english_articles else {}
        vocabulary = counts.vocabulary(settings, articles, lexicon)
        names = [FULL, POORER] if settings.poorer_views else [FULL]
        passes.write(partial(_encode, vocabulary), names, Encoded._fields)
        copies = copies_of(train)[[outcome == KEPT for outcome in outcomes]]
        table = {COPIES: copies} if (copies != 1).any() else None
        write_metadata(passes.draft, vocabulary, settings, table)
    sizes = f"{len(vocabulary.features)} features, {len(vocabulary.forms)} forms"
    print(f"sentences: {tally}; {sizes}", file=sys.stderr)


def _align(
    settings: Preparation, lexicon: Lexicon | None, row: dict[str, Any], counts: Counts
) -> tuple[str, list[_View]]:
    """The row's outcome, and its source and steps in each view."""
    if not row["graph"]:
        return "no graph", []
    graph = settings.visible(Graph.from_json(row["graph"]))
    source = to_source(graph)
    steps = align(source.nodes, row["text"], english_tokens=settings.english_tokens)
    if not 0 < len(steps) <= settings.max_steps:
        return "too long" if steps else "empty", []
    if settings.english_articles:
        steps = [with_plain_article(source.nodes[step.node], step) for step in steps]
    if lexicon:
        steps = with_inflections(source.nodes, steps, lexicon)
    views = [(source, steps)]
    counts.add(source, steps)
    if settings.poorer_views:
        rng = random.Random(f"{settings.seed} {row['id']} {row['text']}")
        eds = settings.visible(Graph.from_json(row["eds"]))
        poorer = to_source(settings.visible(random_poorer_view(graph, eds, rng)))
        views.append((poorer, _transfer(steps, source, poorer)))
        counts.add(*views[1], repeat=True)
    return KEPT, views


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


def _encode(vocabulary: Vocabulary, sentences: Iterable[list[_View]]) -> list[pa.Table]:
    """A table for each view."""
    encoded = ([vocabulary.encode(*view) for view in views] for views in sentences)
    return [to_table(view, Encoded._fields) for view in zip(*encoded, strict=True)]
