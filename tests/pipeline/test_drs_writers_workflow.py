"""Runs of the systems that write text straight from DRSs, in a copy of the checkout."""

import re
import shutil

import pyarrow.parquet as pq
import yaml

from sem2text.io import read_json
from sem2text.report.tables import read_scores

SAMPLE = "sample-drs-realizer"
DISTIL = {"teacher": "t5", "corpora": ["drs-sample"], "items": 5}
STUDENT = {"corpus": "drs-sample", "data": {"pretrain_on": ["sample"], "distil": DISTIL}}
WITH_EXTRA = {
    "t5": {"corpus": "drs-sample", "system": "pretrained"},
    "t5-mrs": {"corpus": "sample", "system": "pretrained", "data": {}},
    "student": STUDENT,
    "classmate": STUDENT | {"training": {"seed": 1}},
    "ranked": {
        "corpus": "drs-sample",
        "system": "reranker",
        "candidates": SAMPLE,
        "scorers": ["t5"],
    },
}


def written(path, **config):
    path.write_text(yaml.safe_dump(config))
    return "--configfile", path


def test_the_realizer_learns_the_sample(checkout):
    rows = read_scores(checkout / "results/scores.csv").to_dict("records")
    assert {(row["system"], row["input"], row["failed"]) for row in rows} == {
        ("realizer", "scrambled", "0")
    }
    assert next(float(row["value"]) for row in rows if row["metric"] == "bleu") > 50


def test_an_edit_to_its_search_trains_nothing(checkout):
    with checkout.appended("src/sem2text/realizer/drs/generator.py", "EDITED = True\n"):
        rules = checkout.planned_rules("--config", f"run=[{SAMPLE}]")
    assert rules == {"generate_split", "score_texts", "collect_scores", "all"}


def test_experiments_share_what_is_reduced_distilled_and_trained(checkout, tmp_path):
    options = written(tmp_path / "c.yaml", run=list(WITH_EXTRA), experiments=WITH_EXTRA)
    plan = checkout.run("--dry-run", "train", *options)
    jobs = {rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", plan, re.MULTILINE)}
    once = ("reduce_to_drss", "select_for_teacher", "distil", "tune_reranker", "write_training_set")
    twice = ("fine_tune", "write_drs_training_set", "prepare_inputs", "train_model")
    assert [jobs[rule] for rule in once + twice] == [1] * len(once) + [2] * len(twice)


def test_only_a_target_that_needs_the_extra_asks_for_it(checkout, tmp_path):
    options = written(tmp_path / "c.yaml", run=["student"], experiments=WITH_EXTRA)
    hider = checkout / "src/sitecustomize.py"
    hider.write_text("import sys\nsys.modules['transformers'] = None\n")
    try:
        refusal = checkout.run(*options, status=1)
        assert "convert_profile" in checkout.planned_rules("examples", *options)
    finally:
        hider.unlink()
    assert "pip install '.[pretrained]'" in refusal
    assert "Traceback" not in refusal
    assert not (checkout / "results/training-sets").exists()


def test_a_corpus_that_is_only_trained_on_needs_no_dev_or_test(checkout, tmp_path):
    (tmp_path / "more.sbn").write_text("emu.n.01 run.v.01 Agent -1\n")
    (tmp_path / "more.txt").write_text("An emu runs.\n")
    options = written(
        tmp_path / "c.yaml",
        corpora={"more": {"train": [{"path": "more.sbn", "texts": "more.txt"}]}},
        experiments={SAMPLE: {"data": {"also": ["more"]}}},
    )
    table = f"results/training-sets/{SAMPLE}/train.parquet"

    checkout.run(table, "--directory", tmp_path, *options)

    assert "An emu runs." in pq.read_table(tmp_path / table)["text"].to_pylist()


def test_own_files_go_all_the_way_to_a_shipped_model(checkout, tmp_path):
    shutil.copytree(checkout / "results/corpora/drs-sample", tmp_path / "my bank")

    def corpus(**files):
        return {
            split: [{"path": f"my bank/{name}.txt", "texts": f"my bank/{name}.txt.raw"}]
            for split, name in files.items()
        }

    tiny = checkout.config["experiments"][SAMPLE]
    own = {"corpus": "own", "data": {"also": ["more"]}, "compare_with": ["rival+stored"]}
    options = written(
        tmp_path / "own.yaml",
        run=["own", "abroad", "rival"],
        publish=["own", "abroad", "rival"],
        ship=["own"],
        corpora={
            "own": corpus(train="train", dev="dev", test="test"),
            "more": corpus(train="test", dev="dev", test="dev"),
        },
        experiments={
            "own": tiny | own | {"training": tiny["training"] | {"steps": 2}},
            "abroad": {"weights": "own", "corpus": "more", "score": {"test": ["stored"]}},
            "rival": {
                "corpus": "own",
                "system": "given",
                "texts": {"test": "my bank/test.txt.raw"},
            },
        },
    )

    checkout.run("all", "ship", "--directory", tmp_path, *options)

    published = tmp_path / "results/published"
    scores = {
        (row["experiment"], row["input"], row["metric"]): float(row["value"])
        for row in read_scores(published / "scores.csv").to_dict("records")
    }
    assert scores["rival", "stored", "bleu"] == 100
    assert scores["own", "scrambled", "p_value"] < 0.05
    counts = read_json(published / "own/counts.json")
    assert counts["training_set"]["gold"] <= counts["train"]["items"]  # `more` is its test set
    card = " ".join((tmp_path / "src/sem2text/models/own/README.md").read_text().split())
    assert "| `abroad` | more | test | stored | 30 | 0 |" in card
    assert "`rival`" not in card
    assert "| `more` | Gold | test.txt |" in card
    assert "--configfile own.yaml" in card
