"""Scores on the dev set while training goes on."""

from collections.abc import Callable

from sem2text.files import StrPath
from sem2text.generators import drs_tables
from sem2text.generators.dev_texts import text_scorer
from sem2text.generators.realizer.drs.model import DrsRealizer
from sem2text.generators.realizer.model import Realizer
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.settings import DrsPreparation, Preparation, Search
from sem2text.generators.realizer.vocabulary import Vocabulary
from sem2text.mrs.graph import Graph


def dev_scorer(
    dev: StrPath,
    network: Network,
    vocabulary: Vocabulary,
    preparation: Preparation | DrsPreparation | None = None,
) -> Callable[[], dict[str, float]]:
    if isinstance(preparation, DrsPreparation):
        model = DrsRealizer(network, vocabulary, preparation)
        return drs_tables.dev_scorer(
            dev, preparation.order, lambda drss: model.generate_drss(drss, Search())
        )
    realizer = Realizer(network, vocabulary, preparation)
    return text_scorer(
        dev,
        ["graph"],
        lambda row: realizer.source_of(Graph.from_json(row["graph"])),
        lambda sources: realizer.realize(sources, Search()),
    )
