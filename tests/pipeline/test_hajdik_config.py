"""paper.yaml against Hajdik et al. (2019), and against their scripts where the paper is silent."""

import pytest

APPENDIX_C = {
    "layers": 2,
    "width": 800,
    "embedding_width": 500,
    "attribute_width": 25,
    "dropout": 0.3,
    "optimizer": "adam",
    "learning_rate": 0.001,
    "beta1": 0.9,
    "beta2": 0.999,
    "beam": 5,
}
THEIR_SCRIPTS = {"max_gradient_norm": 5, "batch_size": 64, "max_words": 100_000, "max_tokens": 400}
NO_EXTRAS = {
    **dict.fromkeys(["warmup_steps", "weight_decay", "average_share", "decay_share"], 0),
    "word_dropout": 0,
    "label_smoothing": 0,
    "split_words": False,
    "decay_rate": 1,
}


@pytest.fixture
def config(resolve):
    return resolve("paper")


def test_every_bilstm_has_the_papers_settings_and_keeps_its_best_epoch(config):
    experiments = [e for e in config["experiments"].values() if e["corpus"] != "sample"]
    bilstms = [e for e in experiments if e["system"] == "bilstm"]
    assert len(bilstms) == 17
    for bilstm in bilstms:
        settings = bilstm["preparation"] | bilstm["model"] | bilstm["training"] | bilstm["search"]
        expected = APPENDIX_C | THEIR_SCRIPTS | NO_EXTRAS | {"evaluations": 30, "patience": 30}
        assert {key: settings[key] for key in expected} == expected


def test_silver_is_a_million_sentences_from_before_2000(config):
    gigaword = config["silver"]["gigaword"]
    assert (gigaword["sentences"], gigaword["before_year"]) == (1_000_000, 2000)


def test_a_mix_has_two_silver_items_for_each_gold_one_and_lasts_30_epochs(config):
    parsed = 1_000_000 * (1 - 0.103)
    on_mrss = [e for e in config["experiments"].values() if e["formalism"] == "mrs"]
    mixes = [e for e in on_mrss if e["data"] and e["data"]["silver"]]
    for mixed in (e for e in mixes if e["system"] == "bilstm"):
        assert mixed["data"]["mix"]["silver_per_gold"] == 2
        epoch = parsed * (1.5 if mixed["data"]["mix"]["gold"] else 1)
        assert mixed["training"]["steps"] * 64 / epoch == pytest.approx(30, abs=0.01)
    assert len(mixes) == 8


def rows(config, table):
    """The data, node attributes and edge features of the weights in each row."""
    found = []
    for name in config["groups"][f"hajdik-table-{table}"]:
        trained = config["experiments"][config["experiments"][name]["weights"]]
        data, preparation = trained["data"] or {}, trained["preparation"]
        assert preparation["order"] == "stored"
        found.append(
            (data.get("silver"), preparation["node_attributes"], preparation["edge_features"])
        )
    return found


def test_tables_2_to_4_have_the_papers_rows(config):
    whole = [(None, "all", True), ("gigaword", "all", True)]
    assert rows(config, 2) == whole
    ablated = [(None, "none", True), (None, "num-tense", True), (None, "all", False)]
    assert rows(config, 3) == [whole[0], *ablated]
    assert rows(config, 4) == [*whole, (None, "none", False), ("gigaword", "none", False)]
    for name in config["groups"]["hajdik-table-2"]:
        assert config["experiments"][name]["data"]["profiles"] == [f"wsj{n:02}" for n in range(20)]
