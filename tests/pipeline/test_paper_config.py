"""paper.yaml against the tables in the appendix of Liu, Cohen and Lapata (2021)."""

import numpy as np
import pytest

from sem2text.training.batching import filled_shards_forever

ADAM = {"optimizer": "adam", "learning_rate": 0.001, "beta1": 0.9, "beta2": 0.999}
NO_EXTRAS = {"weight_decay": 0, "average_share": 0, "decay_share": 0, "patience": 0}
TABLES_6_AND_7 = {
    **ADAM,
    **NO_EXTRAS,
    "embedding_width": 50,
    "width": 300,
    "graph_steps": 2,
    "beam": 64,
    "dropout": 0.5,
    "batch_size": 32,
    "max_gradient_norm": 5,
    "steps": 400_000,
    "warmup_steps": 40_000,
    "decay_rate": 0.3,
    "start_decay_steps": 200_000,
    "decay_steps": 20_000,
    "word_dropout": 0,
}
TABLES_8_AND_9 = {
    **ADAM,
    **NO_EXTRAS,
    "embedding_width": 300,
    "width": 512,
    "layers": 2,
    "beam": 5,
    "dropout": 0.5,
    "batch_size": 0,
    "batch_tokens": 30_000,
    "max_gradient_norm": 5,
    "steps": 30_000,
    "decay_rate": 0.5,
    "start_decay_steps": 8000,
    "decay_steps": 1000,
    "warmup_steps": 4000,
    "word_dropout": 0,
    "label_smoothing": 0,
}
TABLE_10 = {
    "embedding_width": [100, 150],
    "width": [100, 200],
    "graph_steps": [1, 3],
    "dropout": [0.2, 0.4, 0.6],
    "beam": [16, 32, 96],
}
TABLE_11 = {
    "embedding_width": [100, 200],
    "width": [128, 256],
    "layers": [1, 3],
    "dropout": [0.1, 0.2, 0.3, 0.4, 0.6],
    "beam": [1, 3, 10],
}


def settings(experiment):
    return experiment["model"] | experiment["training"] | experiment["search"]


def differences(experiment, table):
    return [
        (key, settings(experiment)[key]) for key in table if settings(experiment)[key] != table[key]
    ]


@pytest.mark.parametrize(
    ("system", "count", "table"), [("ordering", 4, TABLES_6_AND_7), ("seq2seq", 9, TABLES_8_AND_9)]
)
def test_every_network_has_the_papers_settings(resolve, system, count, table):
    config = resolve("paper")
    run = [config["experiments"][name] for name in config["run"]]
    networks = [experiment for experiment in run if experiment["system"] == system]
    assert [differences(experiment, table) for experiment in networks] == [[]] * count
    assert {experiment["corpus"] for experiment in networks} == {"gmb-2.2.0"}


@pytest.mark.parametrize(
    ("group", "base", "rows", "kind"),
    [
        ("table-10", TABLES_6_AND_7, TABLE_10, {"edges": "BiGraph"}),
        ("table-11", TABLES_8_AND_9, TABLE_11, {"encoder": "Sibling"}),
    ],
)
def test_each_row_of_a_sweep_changes_one_setting(resolve, group, base, rows, kind):
    config = resolve("paper")
    found = [
        differences(config["experiments"][name], base | kind) for name in config["groups"][group]
    ]
    assert found == [[], *([(key, value)] for key, values in rows.items() for value in values)]


def scored_kinds(generator, experiments):
    """Its splits and orders, with an ordering experiment reduced to its system."""
    return {
        (split, experiments[order]["system"] if order in experiments else order)
        for split, orders in generator["score"].items()
        for order in orders
    }


def test_the_two_configs_have_the_same_generators(resolve):
    laptop, paper = (resolve(name)["experiments"] for name in ("laptop", "paper"))
    generators = [
        name for name in laptop if laptop[name]["system"] == "seq2seq" and f"paper-{name}" in paper
    ]
    assert len(generators) == 9
    for name in generators:
        small, large = laptop[name], paper[f"paper-{name}"]
        assert small["model"]["encoder"] == large["model"]["encoder"]
        assert small["preparation"]["variables"] == large["preparation"]["variables"]
        assert small["train_on"] == large["train_on"]
        assert scored_kinds(small, laptop) == scored_kinds(large, paper)


def test_batches_of_long_documents_have_the_papers_size(resolve):
    training = resolve("paper")["experiments"]["paper-sibling"]["training"]
    sizes = np.random.default_rng(0).integers(300, 4000, 2000)
    shards = filled_shards_forever(sizes, training["batch_tokens"] // training["shards"], 0)
    batches = [sum(sizes[next(shards)].sum() for _ in range(training["shards"])) for _ in range(99)]
    assert np.mean(batches) == pytest.approx(30_000, rel=0.03)
