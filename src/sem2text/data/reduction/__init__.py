"""Redwoods graphs reduced to what a DRS holds, to teach a DRS generator English."""

import sys
from collections import Counter

import pyarrow as pa

from sem2text.data.reduction.boxes import add_boxes, to_drs
from sem2text.data.reduction.concepts import add_concepts, add_unsaid_words
from sem2text.data.reduction.logic import check_logic
from sem2text.data.reduction.roles import add_roles
from sem2text.data.reduction.sentence import Sentence, UnfitError
from sem2text.drs.checks import check
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.lang.tokens import tokenize
from sem2text.mrs.graph import Graph
from sem2text.parquet import DRS_EXAMPLES, Row, read_batches, table_writer


def write_reduced(train: StrPath, output: StrPath) -> None:
    """Write MRS examples as DRS examples. Those that are left out are counted by cause."""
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
    """The DRS and its text, which lacks any quotation marks. May raise UnfitError."""
    sentence = Sentence(graph, text)
    for step in (add_concepts, add_roles, add_boxes, add_unsaid_words):
        step(sentence)
    drs = to_drs(sentence)
    check_logic(sentence, drs)
    try:
        check(drs)
    except InputError:
        raise UnfitError("no well-formed DRS") from None
    return drs, sentence.text


def _reduced_row(row: Row, texts: set[str]) -> Row:
    if row["graph"] is None:
        raise UnfitError("no graph")
    drs, text = reduce_graph(Graph.from_json(row["graph"]), row["text"])
    if text in texts:
        raise UnfitError("a repeated text")
    texts.add(text)
    return row | {"text": text, "tokens": tokenize(text), "drs": drs.to_json(), "error": None}
