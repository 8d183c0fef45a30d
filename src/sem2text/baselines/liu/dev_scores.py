"""The dev score that says when training has levelled off, and which weights to keep."""

from collections.abc import Callable

import pyarrow.parquet as pq

from sem2text.baselines.liu.model import Generator
from sem2text.baselines.seq2seq.settings import Search
from sem2text.io import StrPath


def dev_scorer(dev: StrPath, generator: Generator) -> Callable[[], dict[str, float]]:
    """Greedy, for speed."""
    from sem2text.scoring.token_bleu import score_tokens  # training can do without sacrebleu

    rows = pq.read_table(dev, columns=["tokens", "tree"]).to_pylist()
    sources = generator.sources([row["tree"] for row in rows if row["tree"]])
    references = [row["tokens"] for row in rows]

    def evaluate() -> dict[str, float]:
        results = iter(generator.write(sources, Search(beam=1)))
        outputs = [next(results)[0].tokens if row["tree"] else [] for row in rows]
        return {"dev_bleu_lower": score_tokens(outputs, references).value}

    return evaluate
