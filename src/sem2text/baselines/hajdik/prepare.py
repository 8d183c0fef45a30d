"""Prepares a training set for the BiLSTM: linearizes, anonymizes, counts and numbers it."""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import pyarrow as pa

from sem2text.baselines.hajdik.anonymize import FormCounts, anonymize
from sem2text.baselines.hajdik.settings import Preparation
from sem2text.baselines.hajdik.source import to_pieces, to_source
from sem2text.baselines.hajdik.vocabulary import Arrays, Strings, Vocabulary
from sem2text.baselines.seq2seq.encoded import frequent
from sem2text.errors import InputError
from sem2text.formalisms import MRSS
from sem2text.io import StrPath
from sem2text.mrs.graph import Graph
from sem2text.mrs.linearize import UNKNOWN_SUFFIX, unknown_word
from sem2text.parquet import read_batches
from sem2text.training.batching import COPIES, copies_of
from sem2text.training.prepared import ITEMS, KEPT, to_table, two_passes, write_metadata

_COPYABLE_WEIGHT = 0.03  # a word that could have been copied has less need of the vocabulary


@dataclass
class Counts:
    labels: Counter[str] = field(default_factory=Counter)
    attributes: Counter[str] = field(default_factory=Counter)
    pieces: Counter[str] = field(default_factory=Counter)
    copyable: Counter[str] = field(default_factory=Counter)  # a part of `pieces`
    placeholders: set[str] = field(default_factory=set)
    forms: FormCounts = field(default_factory=FormCounts)

    def add(self, item: Strings) -> None:
        self.labels.update(item.labels)
        self.attributes.update(item.attributes)
        self.pieces.update(item.pieces)
        self.copyable.update(filter(set(item.words).__contains__, item.pieces))

    def update(self, other: "Counts") -> None:
        for name in ("labels", "attributes", "pieces", "copyable", "placeholders"):
            getattr(self, name).update(getattr(other, name))
        self.forms.counts.update(other.forms.counts)

    def vocabulary(self, settings: Preparation, frequent_unknowns: Iterable[str]) -> Vocabulary:
        def need(piece: str) -> float:
            return self.pieces[piece] - (1 - _COPYABLE_WEIGHT) * self.copyable[piece]

        pieces = sorted(frequent(self.pieces, settings.min_count), key=need, reverse=True)
        return Vocabulary(
            frequent(self.labels, settings.min_count),
            frequent(self.attributes, settings.min_count),
            pieces[: settings.max_words],
            sorted(self.placeholders),
            sorted(frequent_unknowns),
            self.forms.usual(),
        )


def prepare(train: StrPath, folder: StrPath, preparation: dict[str, Any], threads: int) -> None:
    """Three passes: count the unknown words, linearize and count the rest, and number it all."""
    settings = Preparation(**preparation)
    with two_passes(folder, threads) as passes:
        unknown: Counter[str] = Counter()
        for words in passes.map(_count_unknown, read_batches(train, ["graph"])):
            unknown.update(words)
        known = frozenset(frequent(unknown, settings.min_count))

        counts, batches = Counts(), read_batches(train, ["text", "graph", "stored"])
        outcomes = passes.count(partial(_linearize, settings, known), counts, batches)
        kept = [outcome == KEPT for outcome in outcomes]
        if not any(kept):
            raise InputError(
                f"{train}: no item has a graph and {settings.max_tokens} tokens or less"
            )

        vocabulary = counts.vocabulary(settings, known)
        passes.write(partial(_encode, vocabulary), [ITEMS], Arrays._fields)
        write_metadata(passes.draft, vocabulary, settings, {COPIES: copies_of(train)[kept]})
    sizes = {name: len(entries) for name, entries in vars(vocabulary).items()}
    print(f"kept {sum(kept)} of {len(kept)} items; {sizes}", file=sys.stderr)


def _count_unknown(batch: pa.RecordBatch) -> Counter[str]:
    graphs = (text for text in batch["graph"].to_pylist() if text and UNKNOWN_SUFFIX in text)
    nodes = (node for graph in graphs for node in Graph.from_json(graph).nodes)
    return Counter(filter(None, map(unknown_word, nodes)))


def _linearize(
    settings: Preparation, known: frozenset[str], row: dict[str, Any], counts: Counts
) -> tuple[str, Strings | None]:
    if not row["graph"]:
        return "no graph", None
    view = "stored" if settings.order == "stored" else MRSS.scrambled
    source = to_source(MRSS.from_row(row, view), settings, known)
    text = anonymize(row["text"], source.line, split_hyphens=settings.split_words)
    if max(len(source.words), len(text.tokens)) > settings.max_tokens:
        return "too long", None
    pieces = to_pieces(text.tokens, set(filter(None, source.words)), settings.split_words)
    item = Strings.of(source, pieces)
    counts.add(item)
    counts.placeholders.update(source.line.placeholders)
    counts.forms.add(text, source.line.placeholders)
    return KEPT, item


def _encode(vocabulary: Vocabulary, items: Iterable[Strings]) -> list[pa.Table]:
    return [to_table(list(map(vocabulary.encode, items)), Arrays._fields)]
