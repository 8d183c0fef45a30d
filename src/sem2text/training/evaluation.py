"""Running a generator over a split: into a table of outputs, or for dev scores in training."""

import sys
import time
from collections.abc import Callable, Sequence

import pyarrow as pa

from sem2text.formalisms import Formalism, Row
from sem2text.generation import Generation, Generator, SearchSettings
from sem2text.io import StrPath
from sem2text.parquet import read_batches, table_writer

_STRINGS = pa.list_(pa.string())
# A system leaves null what it cannot tell. docs/artifacts.md describes the columns.
OUTPUTS = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("reference", pa.string()),
        ("text", pa.string()),
        ("error", pa.string()),
        ("reference_tokens", _STRINGS),
        ("tokens", _STRINGS),
        ("nodes", pa.int64()),
        ("missing", _STRINGS),
        ("repeated", _STRINGS),
        ("confidence", pa.float64()),
        ("warnings", _STRINGS),
    ]
)


def write_outputs(
    examples: StrPath,
    output: StrPath,
    convert: Callable[[list[Row]], list[Row]],
    batch_rows: int,
) -> None:
    """Write a row for every example, with the columns that `convert` gives for a batch of them."""
    started, count = time.monotonic(), 0
    with table_writer(output, OUTPUTS) as writer:
        for batch in read_batches(examples, rows=batch_rows):
            rows = batch.to_pylist()
            table = [
                {"id": row["id"], "profile": row["profile"], "reference": row["text"], **columns}
                for row, columns in zip(rows, convert(rows), strict=True)
            ]
            writer.write_table(pa.Table.from_pylist(table, OUTPUTS))
            count += len(rows)
            print(f"{count} items in {time.monotonic() - started:.0f} s", file=sys.stderr)


def write_generated(
    examples: StrPath,
    output: StrPath,
    formalism: Formalism,
    generate: Callable[[list[Row]], Sequence[Generation]],
    *,
    tracks_nodes: bool = False,
) -> None:
    """Write the outputs of `generate`, which sees the examples that have a graph."""

    def columns(example: Row, result: Generation) -> Row:
        nodes = {"missing": result.missing, "repeated": result.repeated} if tracks_nodes else {}
        own = formalism.output_columns(example, result.text)
        doubts = {"confidence": result.confidence, "warnings": result.warnings}
        return {"text": result.text, "error": result.error, **nodes, **own, **doubts}

    def convert(rows: list[Row]) -> list[Row]:
        results = iter(generate([row for row in rows if row[formalism.column]]))
        return [
            columns(row, next(results) if row[formalism.column] else Generation(error=row["error"]))
            for row in rows
        ]

    write_outputs(examples, output, convert, formalism.batch_rows)


def dev_scorer(
    dev: StrPath, generator: Generator, formalism: Formalism, order: str, search: SearchSettings
) -> Callable[[], dict[str, float]]:
    """A function that scores the generator as it then is. `order` is `stored` or `scrambled`."""
    from sem2text.scoring.metrics import score_texts  # training can do without sacrebleu

    view = order if order == "stored" else formalism.scrambled
    batches = read_batches(dev, ["id", "text", formalism.column, "stored"])
    rows = [row for batch in batches for row in batch.to_pylist()]
    graphs = [formalism.from_row(row, view) for row in rows if row[formalism.column]]
    references = [row["text"] for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(generator.generate(graphs, search))
        texts = [next(results).text if row[formalism.column] else "" for row in rows]
        return {f"dev_{score.metric}": score.value for score in score_texts(texts, references)}

    return evaluate
