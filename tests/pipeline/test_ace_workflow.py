"""Silver data, ACE's generator and a parsed test set, through the stand-in for ACE."""

import bz2
import gzip
import json
import platform
import shutil
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml

from sem2text.ace.install import IMAGE, PROGRAM
from sem2text.data import mrs_sample
from sem2text.io import read_json
from sem2text.report.tables import read_scores

SAMPLE = None
STAND_IN = Path(__file__).parents[1] / "ace/stand_in.py"
CONFIG = """
run: [realizer, bilstm, grammar, on-amr]
ace: {executable: my tools/ace, grammar: my tools/erg.dat}
silver:
  news: {files: [raw/*.gz], shards: 2}
  release: {files: [release], format: amr, shards: 1}
corpora:
  bank: {train: [bank/sample-train], dev: [bank/sample-dev], test: [bank/sample-test]}
  amr: {source: silver, test: [release]}
experiments:
  realizer: &learner
    corpus: bank
    threads: 1
    data: {silver: news}
    model: {width: 16, heads: 2, encoder_layers: 1, decoder_layers: 1, embedding_width: 8}
    training: {steps: 2, batch_tokens: 100, shards: 1, evaluations: 0}
    search: {beam: 1}
    score: {test: [mrs]}
    overlap: grammar
  bilstm:
    <<: *learner
    system: bilstm
    data: {silver: news, gold: false}
    model: {width: 16, layers: 1, embedding_width: 8}
    compare_with: [grammar]
  grammar: {corpus: bank, system: ace}
  on-amr: {corpus: amr, weights: realizer}
"""
OPTIONS = ("--configfile", "silver.yaml")
UNKNOWN = "No grammar knows this one."


@pytest.fixture(scope="module")
def study(checkout):
    """ACE knows 6 of the 10 test sentences. One of those, and one of the AMRs', is raw text too."""
    sizes = {"sample-train": 40, "sample-dev": 5, "sample-test": 10}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mrs_sample, "PROFILE_SIZES", sizes)
        mrs_sample.write_sample(checkout / "bank")
    test, news, amrs = (mrs_sample.sample_items(n, seed) for n, seed in [(6, 2), (20, 3), (4, 4)])
    for folder in ("my tools", "raw", "release"):
        (checkout / folder).mkdir()
    shutil.copy(STAND_IN, checkout / "my tools/ace")
    entries = [json.dumps({"text": text, "mrs": mrs}) for text, mrs in test + news + amrs]
    (checkout / "my tools/erg.dat").write_text("\n".join(entries) + "\n")
    raw = [*(text for text, _ in [*news, test[0], amrs[0]]), UNKNOWN]
    (checkout / "raw/news.gz").write_bytes(gzip.compress("\n".join(raw).encode()))
    blocks = [f"# ::snt {text}\n(t / thing)\n" for text in [*dict(amrs), UNKNOWN]]
    (checkout / "release/test.txt").write_text("\n".join(blocks))
    (checkout / "silver.yaml").write_text(yaml.safe_dump(yaml.safe_load(CONFIG)))
    checkout.run(*OPTIONS)
    return checkout


def scores(study, metric):
    rows = read_scores(study / "results/scores.csv").to_dict("records")
    return {(row["experiment"], row["subset"]): row for row in rows if row["metric"] == metric}


def test_silver_is_mixed_with_gold_and_without_what_its_model_is_tested_on(study):
    coverage = read_json(study / "results/silver/news/coverage.json")
    assert (coverage["sentences"], coverage["parsed"]) == (23, 22)
    mixed, alone = (
        read_json(study / f"results/training-sets/{name}/counts.json")
        for name in ("realizer", "bilstm")
    )
    assert (mixed["silver"], mixed["silver_per_gold"]) == (20, 2)
    assert (alone["gold"], alone["silver"]) == (0, 21)  # it is not tested on the AMRs


def test_every_system_is_scored_on_what_aces_generator_covers(study):
    assert scores(study, "coverage")["grammar", "all"]["value"] == "60.00"
    bleu = scores(study, "bleu")
    overlap = {name: row["items"] for (name, subset), row in bleu.items() if subset == "overlap"}
    assert overlap == {"realizer": "6", "bilstm": "6", "grammar": "6"}
    assert ("bilstm", "vs grammar") in scores(study, "p_value")


def test_borrowed_weights_are_scored_on_the_parsed_sentences_of_a_release(study):
    assert read_json(study / "results/examples/amr/counts.json")["coverage"] == 80
    row = scores(study, "bleu")["on-amr", "all"]
    assert (row["corpus"], row["items"]) == ("amr", "4")
    outputs = pq.read_table(study / "results/outputs/on-amr/test/mrs.parquet")
    assert outputs["reference"].to_pylist() == list(dict(mrs_sample.sample_items(4, 4)))


def test_nothing_from_the_stand_in_is_published(study):
    selection = "publish=[grammar, on-amr]"
    terminal = study.run("publish", "--keep-going", *OPTIONS, "--config", selection, status=1)
    assert "grammar cannot be published: results/models/grammar comes from a stand-in" in terminal
    assert "on-amr cannot be published" in terminal
    assert not any(path.is_file() for path in (study / "results/published").rglob("*"))


def test_only_an_unfinished_shard_is_parsed_again_though_ace_has_moved(study, tmp_path):
    shutil.copytree(study / "my tools", study / "moved")
    moved = "ace={executable: moved/ace, grammar: moved/erg.dat}"
    shard = study / "results/silver/news/parsed/00001.parquet"
    shutil.move(shard, tmp_path)
    try:
        target = "results/silver/news/parsed/00000.parquet", str(shard.relative_to(study.root))
        plan = study.run(*target, "--dry-run", *OPTIONS, "--config", moved, "threads=1")
    finally:
        shutil.move(tmp_path / shard.name, shard)
    assert plan.count("rule parse_shard:") == 1
    assert "shard=00001" in plan


def test_another_grammar_parses_the_same_sentences_again(study):
    with study.appended("my tools/erg.dat", "{}\n"):
        assert study.planned_rules("silver", *OPTIONS) == {
            "parse_shard",
            "count_coverage",
            "silver",
        }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--config", "run=[hajdik-2019]"], "brew install"),
        (["sentences"], "silver.gigaword.files is empty: list your own gigaword files"),
    ],
)
def test_what_is_missing_gets_one_message_before_any_job(checkout, tmp_path, arguments, message):
    paper = checkout / "workflow/configs/paper.yaml"
    options = ("--directory", tmp_path, "--configfile", paper)
    terminal = checkout.run(*arguments, *options, status=1)
    assert terminal.count(message) == 1
    assert "Traceback" not in terminal
    assert not (tmp_path / "results").exists()


@pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="no ACE to fetch"
)
def test_a_fetched_ace_is_used_without_being_named(checkout, tmp_path):
    (tmp_path / "mirror/ace").mkdir(parents=True)
    with tarfile.open(tmp_path / "mirror" / PROGRAM["file"], "w:gz") as archive:
        archive.add(STAND_IN, "ace-0.9.34/ace")
    (tmp_path / "mirror" / IMAGE["file"]).write_bytes(bz2.compress(b"{}\n"))
    options = ("--directory", tmp_path, "--config", "mirror=mirror", "run=[grammar]")
    options += ("experiments={grammar: {corpus: sample, system: ace}}",)

    checkout.run("fetch_ace", *options)

    assert "generate_with_ace" in checkout.planned_rules(*options)


def test_the_papers_gold_experiments_need_neither_ace_nor_raw_text(checkout, tmp_path):
    options = ("--directory", tmp_path, "--configfile", checkout / "workflow/configs/paper.yaml")
    rules = checkout.planned_rules(*options, "--config", "run=[hajdik-gold]")
    assert {"write_training_set", "train_model", "compare_texts"} <= rules
