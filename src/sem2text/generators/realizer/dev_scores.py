"""Scores on the dev set while training goes on. They are reported, and decide nothing."""

from collections.abc import Callable

from sem2text.files import StrPath
from sem2text.generators.dev_texts import text_scorer
from sem2text.generators.realizer.model import Realizer
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.settings import Preparation, Search
from sem2text.generators.realizer.vocabulary import Vocabulary
from sem2text.mrs.graph import Graph


def dev_scorer(
    dev: StrPath, network: Network, vocabulary: Vocabulary, preparation: Preparation | None = None
) -> Callable[[], dict[str, float]]:
    realizer = Realizer(network, vocabulary, preparation)
    return text_scorer(
        dev,
        ["graph"],
        lambda row: realizer.source_of(Graph.from_json(row["graph"])),
        lambda sources: realizer.realize(sources, Search()),
    )
