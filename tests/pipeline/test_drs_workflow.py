"""Whole runs on the DRS sample, in a copy of the checkout whose code the tests may edit."""

import shutil

import pytest
import yaml

from sem2text.files import read_json
from sem2text.pipeline.score_tables import read_scores

SAMPLE = "drs-sample"
COLLECTING = {"collect_scores", "plot_bleu_by_size", "all"}
GENERATING = {"generate_from_trees", "score_generation", "compare_outputs", *COLLECTING}
ORDERING = {"order_split", "score_ordering", "write_trees", "write_relative", *GENERATING}


def test_every_system_is_scored_under_its_name_in_the_paper(checkout):
    rows = read_scores(checkout / "results/scores.csv")
    assert {(row["experiment"], row["system"], row["input"]) for row in rows} == {
        ("sample-counting", "Counting", "scrambled"),
        ("sample-bigraph", "BiGraph", "scrambled"),
        ("sample-sibling", "Sibling", "scrambled sample-bigraph"),
        ("sample-sibling-greedy", "Sibling", "scrambled sample-bigraph"),
    }
    assert {row["failed"] for row in rows} == {"0"}
    assert "vs sample-sibling" in {row["subset"] for row in rows}
    assert "<svg" in (checkout / "results/bleu-by-size.svg").read_text()


def test_the_networks_learn_the_sample(checkout):
    rows = read_scores(checkout / "results/scores.csv")
    scores = {
        (r["experiment"], r["metric"]): float(r["value"]) for r in rows if r["subset"] == "all"
    }
    assert scores["sample-bigraph", "accuracy"] > 70
    assert scores["sample-sibling", "bleu_lower"] > 8


def test_a_generators_folder_holds_its_ordering_model(checkout):
    for name in ("sample-sibling", "sample-sibling-greedy"):
        folder = checkout / f"results/models/{name}"
        assert read_json(folder / "model.json")["generator"] == "seq2seq"
        assert read_json(folder / "ordering/model.json")["orderer"] == "network"
    assert not (checkout / "results/trained/sample-sibling-greedy").exists()


def test_the_named_targets_have_nothing_left_to_do(checkout):
    targets = ["download", "examples", "order", "tree", "relative", "prepare", "train", "generate"]
    assert checkout.planned_rules(*targets) == set()


@pytest.mark.parametrize(
    ("change", "rules"),
    [
        ("sample-sibling: {ordering: sample-counting, threads: 2}", {"assemble_model", "all"}),
        ("sample-bigraph: {search: {beam: 2}}", ORDERING),
    ],
)
def test_a_setting_reruns_its_stage_and_what_follows(checkout, change, rules):
    assert checkout.planned_rules("--config", f"experiments={{{change}}}") == rules


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        ("scoring/ordering.py", {"score_ordering", *GENERATING} - {"generate_from_trees"}),
        ("ordering/network.py", {"train_ordering", "assemble_model", *ORDERING}),
        ("generators/seq2seq/dev_scores.py", {"train_seq2seq", "assemble_model", *GENERATING}),
        ("drs/relative.py", {"write_relative", "train_seq2seq", "assemble_model", *GENERATING}),
    ],
)
def test_code_reruns_its_stage_and_what_follows(checkout, module, rules):
    with checkout.appended(f"src/sem2text/{module}", "EDITED = True\n"):
        assert checkout.planned_rules() == rules


def test_own_files_are_published_beside_the_rows_of_others(checkout, scores, tmp_path):
    shutil.copytree(checkout / "results/corpora/drs-sample", tmp_path / "my bank")
    corpus = {
        split: [{"path": f"my bank/{split}.txt", "texts": f"my bank/{split}.txt.raw"}]
        for split in ("train", "dev", "test")
    }
    config = {
        **{key: ["mine"] for key in ("run", "publish", "ship")},
        "groups": {"mine": ["own"]},
        "corpora": {"own": corpus},
        "experiments": {"own": {"corpus": "own", "system": "counting", "score": ["test"]}},
    }
    (tmp_path / "own.yaml").write_text(yaml.safe_dump(config))
    options = ("--directory", tmp_path, "--configfile", tmp_path / "own.yaml")
    published = tmp_path / "results/published/scores.csv"
    published.parent.mkdir(parents=True)
    shutil.copy(scores, published)

    checkout.run("all", "ship", *options)

    assert published.read_text().startswith(scores.read_text())
    assert read_scores(published)[-1]["experiment"] == "own"
    assert "'run=[own]'" in (tmp_path / "src/sem2text/models/own/README.md").read_text()

    before = published.read_text()
    (tmp_path / "results/scores/own/test/scrambled.parquet").write_text("damaged")
    assert "Error in rule publish_scores" in checkout.run("publish", *options, status=1)
    assert published.read_text() == before
