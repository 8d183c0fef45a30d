"""Scores on the dev set while training goes on."""

from collections.abc import Callable

from sem2text.io import StrPath
from sem2text.mrs.graph import Graph
from sem2text.realizer.drs.generator import DrsRealizer
from sem2text.realizer.generator import Realizer
from sem2text.realizer.network import Network
from sem2text.realizer.settings import DrsPreparation, Preparation, Search
from sem2text.realizer.vocabulary import Vocabulary
from sem2text.training import drs_tables
from sem2text.training.dev_texts import text_scorer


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
