"""The dev score that says when training has levelled off, and which weights to keep."""

from collections.abc import Callable

import pyarrow.parquet as pq

from sem2text.files import StrPath
from sem2text.generators.bilstm.model import Generator
from sem2text.generators.bilstm.settings import Search
from sem2text.generators.bilstm.source import stored_positions
from sem2text.mrs.graph import Graph
from sem2text.scoring.metrics import score_texts


def dev_scorer(dev: StrPath, generator: Generator) -> Callable[[], dict[str, float]]:
    """Greedy, for speed, and in the order that the generator is trained on."""
    rows = pq.read_table(dev).to_pylist()
    is_stored = generator.preparation.order == "stored"
    sources = [
        generator.source(
            Graph.from_json(row["graph"]), stored_positions(row) if is_stored else None
        )
        for row in rows
        if row["graph"]
    ]
    references, has_graph = [row["text"] for row in rows], [bool(row["graph"]) for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(generator.generate(sources, Search(beam=1)))
        texts = [next(results).text if is_read else "" for is_read in has_graph]
        return {f"dev_{score.metric}": score.value for score in score_texts(texts, references)}

    return evaluate
