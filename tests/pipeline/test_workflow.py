"""Whole runs on the MRS sample, in a copy of the checkout whose code the tests may edit."""

import os
import re
import shutil
import signal
import time

import pytest
import yaml

from sem2text.io import read_json
from sem2text.report.tables import read_scores

SAMPLE = "sample"
BOTH = ("--config", "run=[sample, sample-bilstm]")
SCORING = {"score_outputs", "collect_scores", "all"}
DECODING = {"generate_split", *SCORING}
PAIRS = "score_minimal_pairs"  # it generates too, with the default search
TRAINING = {"train_model", "plot_learning_curves", PAIRS, *DECODING}
PREPARING = {"prepare_inputs", *TRAINING}


def test_the_sample_is_scored_and_not_published(checkout):
    rows = read_scores(checkout / "results/scores.csv").to_dict("records")
    bleu = {(row["split"], row["input"]): row["value"] for row in rows if row["metric"] == "bleu"}
    assert list(bleu) == [("dev", "scrambled"), ("test", "scrambled"), ("test", "scrambled eds")]
    assert float(bleu["test", "scrambled"]) > 50
    assert {row["failed"] for row in rows} == {"0"}
    assert not (checkout / "results/published").exists()


def test_training_reports_to_the_terminal_and_to_its_log(checkout):
    progress = (checkout / "results/logs/train/sample.log").read_text()
    assert progress
    assert progress in checkout.first_terminal


def test_the_workflow_passes_snakemakes_linter(checkout):
    assert "good condition" in checkout.run("--lint")


@pytest.mark.parametrize(
    ("setting", "rules"),
    [
        ("threads=1", set()),
        ("experiments={sample: {search: {beam: 2}}}", DECODING),
        ("experiments={sample: {training: {seed: 1}}}", TRAINING),
        ("experiments={sample: {preparation: {seed: 1}}}", PREPARING),
        ("corpora={sample: {subsets: {one: [sample-test]}}}", SCORING),
        (
            "corpora={sample: {dev: [sample-test], test: [sample-dev]}}",
            {"split_corpus", *PREPARING},
        ),
    ],
)
def test_a_setting_reruns_its_stage_and_what_follows(checkout, setting, rules):
    assert checkout.planned_rules("--config", setting) == rules


@pytest.mark.parametrize(
    ("module", "addition", "rules"),
    [
        ("io.py", "# A comment.\n", set()),
        ("mrs/reading/items.py", "EDITED = True\n", set()),
        ("realizer/drs/source.py", "EDITED = True\n", set()),
        ("scoring/metrics.py", "EDITED = True\n", {"plot_learning_curves", PAIRS, *SCORING}),
        ("realizer/search.py", "EDITED = True\n", {PAIRS, *DECODING}),
        ("realizer/train.py", "EDITED = True\n", TRAINING),
        ("realizer/alignment.py", "EDITED = True\n", PREPARING),
    ],
)
def test_code_reruns_its_stage_and_what_follows(checkout, module, addition, rules):
    with checkout.appended(f"src/sem2text/{module}", addition):
        assert checkout.planned_rules() == rules


@pytest.mark.parametrize(
    ("module", "old", "new"),
    [
        ("search.py", "import numpy as np\n", "import numpy as np\nimport cmath\n"),
        ("settings.py", "step_bonus: float = 0.5", "step_bonus: float = 0.25"),
    ],
)
def test_the_search_counts_as_training_code_only_under_patience(checkout, module, old, new):
    script = """
import json, sys, yaml
from sem2text.pipeline.config import resolve_config
from sem2text.pipeline.plan import Plan
config = yaml.safe_load(open("config.yaml"))
config["experiments"]["patient"] = {"corpus": "sample", "training": {"patience": 2}}
plan = Plan(resolve_config(config))
print(plan.train("sample").code, plan.train("patient").code)
"""
    before = checkout.python(script).split()
    with checkout.edited(f"src/sem2text/realizer/{module}", lambda code: code.replace(old, new)):
        after = checkout.python(script).split()
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, False]


def test_training_resumes_after_a_kill(checkout, tmp_path):
    checkout = checkout.copy(tmp_path / "checkout")
    tiny = checkout.config["experiments"]["sample"]
    killed = tiny | {"training": tiny["training"] | {"steps": 30, "checkpoint_minutes": 0}}
    config = tmp_path / "killed.yaml"
    config.write_text(yaml.safe_dump({"run": ["killed"], "experiments": {"killed": killed}}))
    with checkout.start("train", "--configfile", config) as process:
        while not any(checkout.root.glob("results/checkpoints/killed/*/*.safetensors")):
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)

    assert "resuming after step" in checkout.run("train", "--configfile", config)
    assert (checkout / "results/models/killed/weights.safetensors").exists()


def test_own_profiles_go_all_the_way_to_a_shipped_model(checkout, tmp_path):
    splits = {split: f"my bank/{split}'s $(echo x);" for split in ("train", "dev", "test")}
    for split, folder in splits.items():
        shutil.copytree(checkout / f"results/corpora/sample/sample-{split}", tmp_path / folder)
    tiny = checkout.config["experiments"]["sample"]
    own = {
        "corpus": "own",
        "data": {"share": 0.5},
        "training": {"steps": 2, "evaluations": 1},
        "score": {"dev": ["mrs"], "test": ["mrs"]},
        "error_sheet": True,
    }
    config = {
        **{key: ["own"] for key in ("run", "publish", "ship")},
        "corpora": {"own": {split: [folder] for split, folder in splits.items()}},
        "learning_curves": ["own", "earlier", "never"],
        "experiments": dict.fromkeys(
            ["own", "earlier", "never"], tiny | own | {"search": {"beam": 1}}
        ),
    }
    published = tmp_path / "results/published"
    (published / "earlier").mkdir(parents=True)
    for name in ("history.csv", "training.json"):
        shutil.copy(checkout / f"results/models/sample/{name}", published / "earlier")
    (tmp_path / "own.yaml").write_text(yaml.safe_dump(config))
    (tmp_path / "docs").mkdir()
    for page in ("README.md", "docs/results.md"):
        (tmp_path / page).write_text("<!-- table: headline -->\n<!-- end -->\n")
    options = ("--directory", tmp_path, "--configfile", tmp_path / "own.yaml")

    checkout.run("all", "ship", "docs", *options)

    assert {
        row["experiment"] for row in read_scores(published / "scores.csv").to_dict("records")
    } == {"own"}
    names = {path.name for path in (published / "own").iterdir()}
    assert names == {"counts.json", "history.csv", "training.json", "error-counts.csv"}
    counts = read_json(published / "own/counts.json")
    gold = counts["training_set"]["gold"]
    assert gold == pytest.approx(counts["train"]["items"] / 2, abs=1)
    figure = (published / "dev-bleu-by-minutes.svg").read_text()
    assert [f">{name}, " in figure for name in config["learning_curves"]] == [True, True, False]
    assert [path.name for path in (tmp_path / "results/models").iterdir()] == ["own"]
    assert "`own`" in (tmp_path / "README.md").read_text()
    card = (tmp_path / "src/sem2text/models/own/README.md").read_text()
    assert "--configfile own.yaml" in card
    assert f"trained on {gold} items of that train split" in card
    assert checkout.planned_rules("all", "ship", "docs", *options) == set()
    with checkout.appended(tmp_path / splits["dev"] / "relations", "\n"):
        assert "convert_profile" in checkout.planned_rules(*options)


@pytest.fixture(scope="module")
def both(checkout, tmp_path_factory):
    """A copy of the first run, in which the BiLSTM has then run by itself."""
    second = checkout.copy(tmp_path_factory.mktemp("both") / "checkout")
    second.run("--config", "run=[sample-bilstm]")
    return second


def test_the_bilstm_is_compared_with_the_realizer(both):
    scores = {
        (row["split"], row["input"], row["subset"], row["metric"]): float(row["value"])
        for row in read_scores(both / "results/scores.csv").to_dict("records")
        if row["system"] == "bilstm"
    }
    assert scores["test", "scrambled", "all", "bleu"] > 10
    assert scores["test", "round trip", "own forms", "bleu"] > 99
    assert ("test", "scrambled", "vs sample", "p_value") in scores
    assert ">sample-bilstm, " in (both / "results/dev-bleu-by-minutes.svg").read_text()
    assert (both / "results/errors/sample-bilstm/sheet.csv").exists()


def test_a_second_run_does_nothing(both):
    assert "Nothing to be done" in both.run("--config", "run=[sample-bilstm]")


def experiments_in(checkout):
    return {
        row["experiment"] for row in read_scores(checkout / "results/scores.csv").to_dict("records")
    }


def test_a_second_experiment_keeps_the_first_in_the_scores_and_the_report(both):
    assert experiments_in(both) == {"sample", "sample-bilstm"}
    assert "scrambled eds" in (both / "results/report.html").read_text()  # the first's alone


def test_results_that_are_out_of_date_are_dropped_and_not_made_again(both, tmp_path):
    checkout = both.copy(tmp_path / "checkout")
    change = "experiments={sample-bilstm: {training: {seed: 1}}}"
    assert "train_model" not in checkout.run("results/scores.csv", "--config", change)
    assert experiments_in(checkout) == {"sample"}
    checkout.run("results/scores.csv")
    assert experiments_in(checkout) == {"sample", "sample-bilstm"}


def test_forcing_a_stage_leaves_the_experiments_of_other_runs_alone(both):
    plan = both.run("--dry-run", "--forcerun", "train")
    assert re.findall(r"^    output: results/models/(.*)", plan, re.MULTILINE) == ["sample"]


@pytest.mark.parametrize(
    ("system", "model"), [("realizer", "sample"), ("baselines/hajdik", "sample-bilstm")]
)
def test_a_networks_code_retrains_that_model_alone(both, system, model):
    with both.appended(f"src/sem2text/{system}/network.py", "EDITED = True\n"):
        plan = both.run("--dry-run", *BOTH)
    remade = re.findall(r"^    output: results/(?:models|outputs)/([\w-]+)", plan, re.MULTILINE)
    assert set(remade) == {model}
    assert f"output: results/models/{model}\n" in plan
