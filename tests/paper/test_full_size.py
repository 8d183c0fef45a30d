"""paper.yaml: the plan for all its experiments, and one step of each network at its full size.

The steps are taken on the synthetic samples, so the vocabularies are smaller than a corpus's.
Flan-T5-large is downloaded (3 GB), and its step needs 16 GB of memory.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from safetensors import safe_open
from snakemake.utils import update_config

from sem2text.io import read_json
from sem2text.pipeline.config import resolve_config
from sem2text.pipeline.launch import workflow_root
from sem2text.systems import system_of

pytestmark = pytest.mark.full_size

ROOT = workflow_root()
PAPER = ROOT / "workflow/configs/paper.yaml"
STAND_IN = Path(__file__).parents[1] / "ace/stand_in.py"
SAMPLES = {"mrs": "sample", "drs": "drs-sample"}
# The only batch that is cut down. At the config's 1,000 tokens, a step on the CPU would not fit.
PRETRAINED_BATCH_TOKENS = 40


def paper_experiments():
    config, paper = (yaml.safe_load(path.read_bytes()) for path in (ROOT / "config.yaml", PAPER))
    update_config(config, paper)
    resolved = resolve_config(config)["experiments"]
    return {name: resolved[name] for name in paper["experiments"]}


def distinct_networks():
    """The first experiment with each network. Another rate of dropout makes no new one."""
    first = {}
    for name, entry in EXPERIMENTS.items():
        if "training" in system_of(entry).sections:
            kind = [entry["system"], entry["formalism"], entry["model"] | {"dropout": None}]
            first.setdefault(json.dumps(kind, sort_keys=True), name)
    return list(first.values())


EXPERIMENTS = paper_experiments()
DISTINCT = distinct_networks()


def run(folder, config, *arguments):
    (folder / "own.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "sem2text", "run", *arguments, "own.yaml"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return done.returncode, done.stdout


def test_a_dry_run_plans_the_scores_of_every_experiment(tmp_path):
    for name in ("erg.dat", "gigaword.txt", "amr.txt"):
        (tmp_path / name).write_text("{}\n")
    config = {
        "run": list(EXPERIMENTS),
        "ace": {"executable": str(STAND_IN), "grammar": "erg.dat"},
        "silver": {"gigaword": {"files": ["gigaword.txt"]}, "amr-test": {"files": ["amr.txt"]}},
    }
    status, plan = run(tmp_path, config, "--dry-run", "--configfile", PAPER)
    assert status == 0, plan
    assert set(re.findall(r"output: results/scores/([^/]+)/", plan)) == set(EXPERIMENTS)


def one_step(entry):
    training = entry["training"] | {"steps": 1, "evaluations": 0, "checkpoint_minutes": 1e6}
    if entry["system"] == "pretrained":
        training["batch_tokens"] = PRETRAINED_BATCH_TOKENS
    kept = {key: entry[key] for key in ("system", "preparation", "model") if key in entry}
    return kept | {"corpus": SAMPLES[entry["formalism"]], "training": training}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """From an experiment's name to its model folder. One job at a time, to bound the memory."""
    folder = tmp_path_factory.mktemp("full-size")
    experiments = {name: one_step(EXPERIMENTS[name]) for name in DISTINCT}
    experiments["reranker"] = {
        "corpus": "drs-sample",
        "system": "reranker",
        "candidates": "gmb-realizer",
        "scorers": ["drs-t5-large"],
        "model": EXPERIMENTS["drs-reranked-large"]["model"] | {"tuning_items": 2},
    }
    config = {"run": list(experiments), "experiments": experiments}
    _, terminal = run(folder, config, "train", "--cores", "1", "--keep-going", "--configfile")

    def model(name):
        assert (folder / "results/models" / name).exists(), terminal
        return folder / "results/models" / name

    return model


@pytest.mark.parametrize("name", DISTINCT)
def test_a_step_at_full_size_leaves_sound_weights(trained, name):
    """A loss that is not finite stops the job, and such a gradient spoils the weights."""
    folder = trained(name)
    assert read_json(folder / "model.json")["model"] == EXPERIMENTS[name]["model"]
    assert read_json(folder / "training.json")["steps"] == 1
    (weights,) = folder.rglob("*.safetensors")
    with safe_open(weights, "pt") as stored:
        assert all(stored.get_tensor(key).isfinite().all() for key in sorted(stored.keys()))


def test_the_reranker_is_tuned_with_parts_of_full_size(trained):
    record = read_json(trained("reranker") / "training.json")
    assert [scorer["name"] for scorer in record["scorers"]] == ["gmb-realizer", "drs-t5-large"]
    assert record["texts_per_item"] > 1
