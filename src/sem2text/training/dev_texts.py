"""A generator's scores on the dev set, taken again and again as it trains."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.parquet import read_batches

_Source = TypeVar("_Source")


def text_scorer(
    dev: StrPath,
    columns: Sequence[str],
    source_of: Callable[[dict[str, Any]], _Source],
    generate: Callable[[list[_Source]], Sequence[Generation]],
) -> Callable[[], dict[str, float]]:
    """Sources are made once, from these `columns`. An item without the first gets empty text."""
    from sem2text.scoring.metrics import score_texts  # training can do without sacrebleu

    rows = [row for batch in read_batches(dev, ["text", *columns]) for row in batch.to_pylist()]
    sources = [source_of(row) for row in rows if row[columns[0]]]
    references, has_graph = [row["text"] for row in rows], [bool(row[columns[0]]) for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(generate(sources))
        texts = [next(results).text if is_read else "" for is_read in has_graph]
        return {f"dev_{score.metric}": score.value for score in score_texts(texts, references)}

    return evaluate
