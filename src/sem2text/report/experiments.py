"""What the report needs to know of each experiment that its scores do not say."""

from typing import NamedTuple

from sem2text.data.sources import SAMPLE
from sem2text.pipeline.corpus_entries import Entry
from sem2text.pipeline.dependencies import corpora_used


class Experiment(NamedTuple):
    name: str
    corpus: str
    formalism: str
    is_synthetic: bool
    trains_weights: bool
    model: str  # its folder
    # Only a seq2seq has these: its kind of variables, and the kinds of order that it meets.
    variables: str
    trained_on: list[str]
    orders: dict[str, str]  # for each scored order: stored, shuffled, counting or ordering


def describe(name: str, config: Entry, model: str) -> Experiment:
    experiments = config["experiments"]
    entry = experiments[name]
    sources = {config["corpora"][corpus]["source"] for corpus in corpora_used([name], experiments)}
    is_seq2seq = entry["system"] == "seq2seq"
    orders = [order for orders in entry["score"].values() for order in orders if is_seq2seq]

    def kind(order: str) -> str:
        plain = order.partition("-")[0]
        return experiments[order]["system"] if order in experiments else plain

    return Experiment(
        name=name,
        corpus=entry["corpus"],
        formalism=entry["formalism"],
        is_synthetic=bool(sources & {"sample", SAMPLE}),
        trains_weights=entry["weights"] == name,
        model=model,
        variables=entry["preparation"]["variables"] if is_seq2seq else "",
        trained_on=list(map(kind, entry.get("train_on", ()))),
        orders={order: kind(order) for order in orders},
    )
