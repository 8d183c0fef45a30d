"""Whole runs on the DRS sample, in a copy of the checkout whose code the tests may edit."""

import ast
import re
import shutil

import pyarrow.parquet as pq
import pytest
import yaml

from sem2text.io import read_json
from sem2text.report.tables import read_scores

SAMPLE = "drs-sample"
COLLECTING = {"collect_scores", "plot_bleu_by_size", "all"}
GENERATING = {"generate_from_trees", "score_generation", "compare_outputs", *COLLECTING}
ORDERING = {"order_split", "score_ordering", "write_trees", "write_relative", *GENERATING}


def test_every_system_is_scored_under_its_name_in_the_paper(checkout):
    rows = read_scores(checkout / "results/scores.csv").to_dict("records")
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
    rows = read_scores(checkout / "results/scores.csv").to_dict("records")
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


def test_another_ordering_model_is_only_copied_in(checkout):
    targets = ["download", "examples", "order", "tree", "relative", "prepare", "train", "generate"]
    change = "experiments={sample-sibling: {ordering: sample-counting, threads: 2}}"
    assert checkout.planned_rules(*targets, "--config", change) == {"assemble_model", "train"}


def test_another_beam_for_ordering_trains_nothing(checkout):
    change = "experiments={sample-bigraph: {search: {beam: 2}}}"
    assert checkout.planned_rules("--config", change) == ORDERING


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        (
            "scoring/ordering.py",
            {"score_ordering", "score_generation", "compare_outputs", *COLLECTING},
        ),
        ("mrs/graph.py", set()),
        ("baselines/liu/ordering/network.py", {"train_ordering", "assemble_model", *ORDERING}),
        ("baselines/seq2seq/search.py", {"train_seq2seq", "assemble_model", *GENERATING}),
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
    assert read_scores(published).to_dict("records")[-1]["experiment"] == "own"
    assert "'run=[own]'" in (tmp_path / "src/sem2text/models/own/README.md").read_text()

    before = published.read_text()
    (tmp_path / "results/scores/own/test/scrambled.parquet").write_text("damaged")
    assert "Error in rule publish_scores" in checkout.run("publish", *options, status=1)
    assert published.read_text() == before


def test_the_gmb_release_is_split_by_its_parts(checkout, gmb_zip, tmp_path):
    (tmp_path / "mirror/gmb-2.2.0").mkdir(parents=True)
    shutil.copy(gmb_zip, tmp_path / "mirror/gmb-2.2.0")

    terminal = checkout.run(
        *(
            "tree",
            "--directory",
            tmp_path,
            "--configfile",
            checkout / "workflow/configs/paper.yaml",
        ),
        *("--config", "mirror=mirror", "run=[paper-seq-ideal]"),
    )

    assert "no checksum is pinned" in terminal
    assert "train: 4 documents, but the paper has 7,970" in terminal
    tables = [
        "examples/gmb-2.2.0/test",
        "trees/gmb-2.2.0/dev/stored",
        "trees/gmb-2.2.0/train/stored",
    ]
    splits = [pq.read_table(tmp_path / f"results/{name}.parquet").to_pylist() for name in tables]
    names = [[row["tokens"][0] for row in rows if not row["error"]] for rows in splits]
    assert names == [["Eli", "Bo"], ["Cy", "Fay"], ["Dee", "Ada", "Gus", "Hal"]]


@pytest.mark.parametrize(
    ("stage", "own", "earlier"),
    [
        ("download", "write_drs_sample", None),
        ("examples", "read_meaning_bank", "write_drs_sample"),
        ("order", "keep_or_shuffle order_split", "train_ordering"),
        ("tree", "write_trees", "order_split"),
        ("relative", "write_relative", "write_trees"),
        ("prepare", "write_relative", "write_trees"),
        ("train", "train_counting train_ordering train_seq2seq", "read_meaning_bank"),
        ("generate", "generate_from_trees order_split", "train_seq2seq"),
        ("score", "score_ordering score_generation compare_outputs", "generate_from_trees"),
        ("report", "bootstrap_texts write_report", "score_generation"),
    ],
)
def test_a_stage_reruns_by_its_name(checkout, stage, own, earlier):
    rules = checkout.planned_rules("--forcerun", stage, apart_from=set())
    assert set(own.split()) <= rules
    assert not {earlier, "write_sample", "plot_learning_curves"} & rules


def test_forcing_a_stage_as_the_target_stops_there(checkout):
    assert checkout.planned_rules("tree", "--force") == {"write_trees", "tree"}


def test_every_rule_belongs_to_a_documented_stage(checkout):
    listed = checkout.run("--list-rules", "--configfile", "workflow/configs/laptop.yaml")
    source = (checkout / "workflow/rules/rerun.smk").read_text()
    stages = ast.literal_eval(re.search(r"STAGES = (\{.*?\})", source, re.DOTALL)[1])
    parts = {*" ".join(stages.values()).split()}
    assert sorted(re.findall(r"^\w+$", listed, re.MULTILINE)) == sorted(
        [*stages, *parts, "all", "docs", "fetch_ace"]
    )


def test_forcing_generate_keeps_a_learned_order_that_a_generator_reads(checkout):
    plan = checkout.run("--dry-run", "--forcerun", "generate")
    forced = re.findall(r"^    output: (.*)\n(?:    .*\n)*?    reason: Forced", plan, re.MULTILINE)
    assert "results/ordered/drs-sample/test/sample-counting.parquet" in forced
    assert "results/ordered/drs-sample/test/sample-bigraph.parquet" not in forced


@pytest.mark.parametrize(("stage", "is_left_out"), [("train", True), ("score", False)])
def test_earlier_scores_go_when_this_run_remakes_what_they_rest_on(checkout, stage, is_left_out):
    plan = checkout.run("--dry-run", "--forcerun", stage, "--config", "run=[sample-sibling]")
    left_out = re.findall(r"left out of the scores: (.*)", plan)
    assert left_out == (["sample-bigraph, sample-sibling-greedy"] if is_left_out else [])
