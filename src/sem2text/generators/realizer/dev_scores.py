"""Scores on the dev set while training goes on. They are reported, and decide nothing."""

from collections.abc import Callable

import pyarrow.parquet as pq

from sem2text.files import StrPath
from sem2text.generators.realizer.model import Realizer
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.settings import Preparation, Search
from sem2text.generators.realizer.vocabulary import Vocabulary
from sem2text.mrs.graph import Graph
from sem2text.scoring.metrics import score_texts


def dev_scorer(
    dev: StrPath, network: Network, vocabulary: Vocabulary, preparation: Preparation | None = None
) -> Callable[[], dict[str, float]]:
    realizer = Realizer(network, vocabulary, preparation)
    rows = pq.read_table(dev, columns=["text", "graph"]).to_pylist()
    sources = [realizer.source_of(Graph.from_json(row["graph"])) for row in rows if row["graph"]]
    references = [row["text"] for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(realizer.realize(sources, Search()))
        texts = [next(results).text if row["graph"] else "" for row in rows]
        return {f"dev_{score.metric}": score.value for score in score_texts(texts, references)}

    return evaluate
