"""Redwoods graphs reduced to what a DRS holds, to teach a DRS generator English."""

import sys
from collections import Counter

import pyarrow as pa

from sem2text.data.reduction import events, lexicon, nouns, roles
from sem2text.data.reduction.sentence import Sentence, UnfitError, trim
from sem2text.drs.checks import check
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.lang.tokens import tokenize
from sem2text.mrs.graph import Graph
from sem2text.parquet import DRS_EXAMPLES, Row, read_batches, table_writer

_MAX_WORDS = 30  # longer sentences seldom survive, and are unlike the PMB's

# First the referents, then what links them, then the boxes.
_STEPS = (
    nouns.add_dates,
    nouns.add_names,
    nouns.add_nouns,
    nouns.add_pronouns,
    nouns.add_numbers,
    events.add_predicates,
    events.add_tenses,
    roles.add_arguments,
    roles.add_links,
    roles.add_degrees,
    roles.add_prepositions,
    events.add_operators,
    events.add_connectives,
    events.add_quantifiers,
)


def write_reduced(train: StrPath, output: StrPath) -> None:
    """Write MRS examples as DRS examples. Those with no faithful DRS are counted by cause."""
    left_out: Counter[str] = Counter()
    texts: set[str] = set()
    with table_writer(output, DRS_EXAMPLES) as writer:
        for batch in read_batches(train, ["id", "profile", "text", "graph"]):
            if "graph" not in batch.schema.names:
                raise InputError(f"{train}: it has no graphs, so it is no table of MRS examples")
            rows = []
            for row in batch.to_pylist():
                try:
                    rows.append(_reduced_row(row, texts))
                except UnfitError as error:
                    left_out[str(error)] += 1
            writer.write_table(pa.Table.from_pylist(rows, DRS_EXAMPLES))
    print({"kept": len(texts), "left out": dict(left_out.most_common())}, file=sys.stderr)


def reduce_graph(graph: Graph, text: str) -> tuple[DRS, str]:
    """The DRS and its text, which lacks any opening interjection. May raise UnfitError."""
    sentence = Sentence(*trim(graph, text))
    if any(item.kind == "unknown" for item in sentence.items):
        raise UnfitError("no clause")
    for step in _STEPS:
        step(sentence)
    if sentence.top.head not in sentence.fronts:
        raise UnfitError("no clause")
    for item in sentence.items:
        if item not in sentence.done and item.kind != "nominalization":
            raise UnfitError("a predicate with no counterpart")
    if any(word.text not in lexicon.SILENT for word in sentence.free_words()):
        raise UnfitError("a word with no counterpart")
    try:
        drs = sentence.draft.to_drs()
        check(drs)
    except InputError:
        raise UnfitError("a word that SBN cannot spell") from None
    return drs, sentence.text


def _reduced_row(row: Row, texts: set[str]) -> Row:
    if row["graph"] is None:
        raise UnfitError("no graph")
    if len(row["text"].split()) > _MAX_WORDS:
        raise UnfitError("too long")
    drs, text = reduce_graph(Graph.from_json(row["graph"]), row["text"])
    if text in texts:
        raise UnfitError("a repeated text")
    texts.add(text)
    return row | {"text": text, "tokens": tokenize(text), "drs": drs.to_json(), "error": None}
