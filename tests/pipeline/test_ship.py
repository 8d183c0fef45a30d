from dataclasses import asdict

import pytest

from sem2text.baselines.reranker.decoding import (
    Reranking,
    read_reranking,
    read_search,
    write_decoding,
)
from sem2text.errors import ModelError
from sem2text.io import write_json
from sem2text.pipeline.dependencies import drs_setup, shipped_reranker
from sem2text.pipeline.publish import MAX_BYTES, ship_model
from sem2text.realizer.settings import Search
from tests.report.conftest import TABLES


@pytest.fixture
def job(tmp_path, scores):
    training = {
        "train_minutes": 9.04,
        "hardware": "abacus",
        "parameters": 12345,
        "steps": 70,
        "tokens_per_second": 10.2,
        "peak_memory_mb": 300,
    }
    write_json(tmp_path / "toy/training.json", training)
    (tmp_path / "toy/weights.safetensors").write_bytes(b"weights")
    (tmp_path / "toy/.snakemake_timestamp").touch()
    write_json(tmp_path / "counts.json", {"train": {"items": 5000, "skipped": {"no result": 7}}})
    return {
        "model": tmp_path / "toy",
        "counts": tmp_path / "counts.json",
        "scores": scores,
        "folder": tmp_path / "package/toy",
        "corpus": {"source": "redwoods-2025", "format": "profiles", "train": ["hike", "trec"]},
        "command": "snakemake --configfile toy.yaml",
        "tables": TABLES,
    }


def test_the_model_is_copied_with_its_card(job):
    ship_model(**job)
    names = {path.name for path in job["folder"].iterdir()}
    assert names == {"README.md", "training.json", "weights.safetensors"}
    card = " ".join((job["folder"] / "README.md").read_text().split())
    for fact in (
        "12,345 parameters",
        "DELPH-IN Redwoods treebankers",
        "5,000 items from hike, trec",
        "no result, 7",
        job["command"],
        "9.0 minutes",
        "abacus",
        "20.50",
        "40.50",
        "tok:13a",
        "nodes are refused",
    ):
        assert fact in card


def test_the_search_and_the_tuned_weights_are_shipped_without_the_language_model(job, tmp_path):
    tuned = Reranking("some/model", 4, 2.0, 3, [1.0, 0.5, 2.0], 0.0)
    (tmp_path / "ranked/language-model-0").mkdir(parents=True)
    write_decoding(tmp_path / "ranked", {}, tuned)
    with job["scores"].open("a") as scores:
        scores.write("ranked,reranker,bank,test,all,scrambled,bleu,21.75,1200,3,9.00,abacus,x\n")
    ship_model(**job, search=asdict(Search(beam=9)), reranker=tmp_path / "ranked")
    assert read_search(job["folder"]) == {"beam": 9}
    assert read_reranking(job["folder"], "mrs") == tuned
    assert not (job["folder"] / "language-model-0").exists()
    card = " ".join((job["folder"] / "README.md").read_text().split())
    assert "with some/model. With them, test BLEU on scrambled input is 21.75." in card


def test_a_realizer_ships_with_the_reranker_that_the_option_can_stand_in_for(resolve):
    config = resolve("laptop")
    assert shipped_reranker("mrs-en", config) == "mrs-en-reranked"
    assert shipped_reranker("drs-stored", config) is None  # its reranker has a scorer


def test_a_large_model_is_refused_and_the_shipped_one_stays(job):
    ship_model(**job)
    (job["model"] / "weights.safetensors").write_bytes(bytes(MAX_BYTES))
    with pytest.raises(ModelError, match="too large to ship; the limit is 20 MB"):
        ship_model(**job)
    assert (job["folder"] / "weights.safetensors").read_bytes() == b"weights"


def score_as(job, system, rows):
    header = job["scores"].read_text().splitlines()[0]
    lines = [f"toy,{system},bank,{row},880,1,9.00,abacus," for row in rows]
    job["scores"].write_text("\n".join([header, *lines]))


@pytest.mark.parametrize(("system", "effort"), [("BiGraph", "70 steps"), ("Counting", "One pass")])
def test_the_card_of_an_ordering_model(job, resolve, system, effort):
    rows = ["dev,all,scrambled,accuracy,71.25", "dev,several conditions,scrambled,tau,0.876"]
    score_as(job, system, rows)
    if system == "Counting":
        record = {"train_minutes": 0.1, "hardware": "abacus", "parameters": 0}
        write_json(job["model"] / "training.json", record)
    corpus = resolve("corpora: {bank: {source: pmb-2.2.0}}")["corpora"]["bank"]
    ship_model(**job | {"corpus": corpus})
    card = " ".join((job["folder"] / "README.md").read_text().split())
    for fact in (
        f"ordering model, {system}",
        "the PMB team",
        "5,000 items from train.txt",
        job["command"],
        effort,
        "abacus",
        "| dev | 880 | 1 | 71.25 |",
        "| 0.876 |",
        "It refuses a box of more than",
    ):
        assert fact in card


def test_the_card_of_a_drs_realizer_credits_every_bank_that_it_learned_from(job, resolve):
    config = resolve("""
        corpora:
          bank: {source: pmb-2.2.0}
          mixed: {source: pmb-5.1.0, train: [pmb-3.0.0-clf/dev.txt, gmb-sentences/dev.input]}
          trees: {source: redwoods-2025, train: [hike], dev: [cb], test: [esd]}
        experiments:
          toy: {corpus: bank, data: {also: [mixed], pretrain_on: [trees]}}
    """)
    score_as(
        job, "realizer", ["test,all,scrambled,bleu,61.5", "dev,tense,minimal pairs,accuracy,98"]
    )
    sizes = {"gold": 1200, "silver": 0, "swapped": 0, "distilled": 0, "pretraining": 40}
    write_json(training_set := job["counts"].with_name("set.json"), sizes)
    ship_model(**job, training_set=training_set, drs_setup=drs_setup("toy", config))
    card = " ".join((job["folder"] / "README.md").read_text().split())
    for fact in (
        "Parallel Meaning Bank (`pmb-2.2.0`, `pmb-3.0.0-clf`,",
        "the GMB team",
        "DELPH-IN Redwoods treebankers",
        "| `trees` | Pretraining | hike |",
        "1,200 gold, 40 for pretraining. None has a text of `bank` dev, `bank` test.",
        job["command"],
        "abacus",
        "| test | scrambled | 880 | 1 | 61.5 |",
        "| dev | tense | 880 | 1 | 98 |",
    ):
        assert fact in card


def test_a_users_files_are_credited_and_their_names_stay_text(job, resolve):
    config = resolve("""
        corpora:
          bank: {format: sbn, train: [<b>_en.sbn], dev: 0.1, test: 0.1}
          trees: {train: [a|b, _*c]}
        experiments:
          toy: {corpus: bank, data: {pretrain_on: [trees]}}
    """)
    sizes = {"gold": 1200, "silver": 0, "swapped": 0, "distilled": 0, "pretraining": 40}
    write_json(training_set := job["counts"].with_name("set.json"), sizes)
    job |= {"corpus": config["corpora"]["bank"], "training_set": training_set}
    ship_model(**job, drs_setup=drs_setup("toy", config))
    card = " ".join((job["folder"] / "README.md").read_text().split())
    for fact in (
        "DRS files supplied by whoever trained this model. A treebank supplied",
        r"5,000 items from \<b>\_en.sbn.",
        r"| `trees` | Pretraining | a\|b, \_\*c |",
    ):
        assert fact in card


@pytest.mark.parametrize(
    ("rows", "message"),
    [([], "no published scores"), (["test,all,stored,bleu,9.00"], "is a DRS generator")],
)
def test_a_model_without_a_card_is_not_shipped(job, resolve, rows, message):
    score_as(job, "Sibling", rows)
    corpus = resolve("corpora: {bank: {source: pmb-2.2.0}}")["corpora"]["bank"]
    with pytest.raises(ModelError, match=message):
        ship_model(**job | {"corpus": corpus})
    assert not job["folder"].exists()
