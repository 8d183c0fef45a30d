"""A small finished run, made by the real scorers from invented outputs."""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from sem2text.io import write_json, write_text
from sem2text.report.page import write_report
from sem2text.report.run import Experiment
from sem2text.scoring.bootstrap import bootstrap_texts
from sem2text.scoring.tables import score_outputs, write_csv
from sem2text.training.evaluation import OUTPUTS

ROOT = Path(__file__).parents[2]
TABLES = yaml.safe_load((ROOT / "workflow/tables.yaml").read_text(encoding="utf-8"))["tables"]
WORDS = ["the", "a", "otter", "heron", "swims", "dives", "near", "under", "old", "bridge", "and"]
# As a treebank of a programming manual might have them.
MARKUP = 'Type <script>document.title = "ran"</script> & <img src=x> </p> in x|y.'
PROFILES = ("news", "_<b>$5 & $6</b>")


def invented_items(count, error_rate, seed=0):
    """The references are the same for every seed."""
    references, errors = Random(0), Random(seed)
    items = []
    for number in range(count):
        words = references.choices(WORDS, k=references.randint(4, 12))
        said = [errors.choice(WORDS) if errors.random() < error_rate else word for word in words]
        items.append(
            {
                "id": number,
                "profile": PROFILES[number % 3 == 0],
                "reference": " ".join(words) + ".",
                "text": " ".join(said) + ".",
                "missing": [] if said == words else ["x1"],
                "repeated": [],
            }
        )
    return items


class Scored(NamedTuple):
    model: str
    outputs: str
    scores: str
    intervals: str


def score(folder, name, items, corpus="bank", subsets=None):
    paths = (f"{folder}/{stage}/{name}/test/mrs.parquet" for stage in Scored._fields[1:])
    files = Scored(f"{folder}/models/{name}", *paths)
    write_json(f"{files.model}/training.json", {"train_minutes": 2.0, "hardware": "<abacus>"})
    history = "minutes,steps,train_loss,dev_bleu\n1,10,2.5,\n2,20,1.5,40\n"
    write_text(f"{files.model}/history.csv", history)
    write_text(files.outputs, "")
    pq.write_table(pa.Table.from_pylist(items, OUTPUTS), files.outputs)
    labels = {"experiment": name, "system": "realizer", "corpus": corpus}
    labels |= {"split": "test", "input": "scrambled"}
    score_outputs(files.outputs, files.model, files.scores, labels, subsets or {})
    bootstrap_texts(files.outputs, files.scores, files.intervals, subsets or {})
    return files


@pytest.fixture(scope="session")
def page(tmp_path_factory):
    """`careful` and `hasty` on one corpus of MRSs, and `toy` on a synthetic one of DRSs."""
    folder = tmp_path_factory.mktemp("run")
    careful, hasty = invented_items(6, 0), invented_items(6, 0.3)
    careful[0] |= {"reference": MARKUP, "text": MARKUP}
    hasty[0] |= {"reference": MARKUP, "text": MARKUP.replace("Type", "<i>Write")}
    hasty[1] |= {"text": None, "error": "no <u>top</u>"}
    runs = {
        ("careful", "bank", "mrs", False): careful,
        ("hasty", "bank", "mrs", False): hasty,
        ("toy", "boxes", "drs", True): invented_items(1, 0.3),
    }
    files = [score(folder, name, items, corpus) for (name, corpus, *_), items in runs.items()]
    write_text(f"{files[0].model}/history.csv", "minutes,dev_bleu\n3,60\n")  # as a reranker's
    write_csv([each.scores for each in files], folder / "scores.csv")
    experiments = [
        Experiment(*fields, fields[1] == "bank", each.model, "", [], {})
        for fields, each in zip(runs, files, strict=True)
    ]
    write_report(
        experiments=json.loads(json.dumps(experiments)),
        scores=folder / "scores.csv",
        intervals=[each.intervals for each in files],
        outputs=[each.outputs for each in files],
        error_counts=[],
        by_nodes=[],
        rules={"write_report": ["train"], "train": []},
        costs=[["train", 2, 150.0, "careful", 90.0, 512.4], ["convert", 1, 0.2, "<i>", 0.2, None]],
        page=folder / "report.html",
        figures=folder / "figures",
        tables=TABLES,
    )
    return folder / "report.html"
