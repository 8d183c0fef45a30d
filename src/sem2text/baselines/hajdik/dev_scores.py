"""The dev score that says when training has levelled off, and which weights to keep."""

from collections.abc import Callable

from sem2text.baselines.hajdik.model import Generator
from sem2text.baselines.hajdik.settings import Search
from sem2text.baselines.hajdik.source import stored_positions
from sem2text.io import StrPath
from sem2text.mrs.graph import Graph
from sem2text.training.dev_texts import text_scorer


def dev_scorer(dev: StrPath, generator: Generator) -> Callable[[], dict[str, float]]:
    """Greedy, for speed, and in the order that the generator is trained on."""
    is_stored = generator.preparation.order == "stored"
    return text_scorer(
        dev,
        ["graph", "stored"],
        lambda row: generator.source(
            Graph.from_json(row["graph"]), stored_positions(row) if is_stored else None
        ),
        lambda sources: generator.generate(sources, Search(beam=1)),
    )
