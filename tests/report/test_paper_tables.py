"""The report's tables on the published scores, against the tables that the docs get."""

import csv
import re
from pathlib import Path

import pytest
import yaml
from snakemake.utils import update_config

from sem2text.pipeline.config import resolve_config
from sem2text.report.docs import TABLES
from sem2text.report.experiments import describe
from sem2text.report.liu_tables import generation_table, ordering_table
from sem2text.report.paper_tables import ON_DRSS, ON_MRSS, paper_tables
from sem2text.report.run import Run
from sem2text.report.score_tables import read_scores

ROOT = Path(__file__).parents[2]
PUBLISHED = read_scores(ROOT / "results/published/scores.csv")
PLACED_BY_KIND = {"ideal-world": 3, "real-world": 4, "drs-test": 5}


@pytest.fixture(scope="module")
def experiments():
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    update_config(config, yaml.safe_load((ROOT / "workflow/configs/laptop.yaml").read_text()))
    config = resolve_config(config)
    return {name: describe(name, config, "") for name in config["experiments"]}


def titles(folder, experiments, rows):
    with (folder / "scores.csv").open("w", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    page = "".join(paper_tables(Run(experiments, folder / "scores.csv", []), {}))
    return re.findall(r"<h3>(.*?)</h3>", page)


def test_every_table_of_the_docs_has_its_place():
    assert set(TABLES) == {*ON_MRSS, *ON_DRSS, *PLACED_BY_KIND, "ordering-pmb", "ordering-gmb"}


def test_only_the_samples_are_synthetic(experiments):
    for name, experiment in experiments.items():
        assert experiment.is_synthetic == name.startswith("sample")


@pytest.mark.parametrize(("name", "number"), PLACED_BY_KIND.items())
def test_a_generator_is_placed_by_its_kind_as_the_docs_place_it_by_name(experiments, name, number):
    ours = generation_table(number, list(experiments.values()), PUBLISHED).lines
    found = [[label.partition(" (")[0], *cells] for label, *cells in ours]
    cited = [line for line in TABLES[name](PUBLISHED).lines if line[2]]
    assert len(cited) >= 3
    assert [line for line in cited if line not in found] == []


def test_an_ordering_model_of_any_name_stands_beside_the_papers():
    rows = [row | {"experiment": "mine"} for row in PUBLISHED if row["experiment"] == "pmb-sigraph"]
    assert [line[-1] for line in ordering_table(rows).lines] == ["59.47 / 0.85", ""]
    tested = [row for row in rows if row["split"] == "test"]
    assert [line[-1] for line in ordering_table(tested).lines] == ["59.47 / 0.85 on dev"]


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("bilstm-stored", ["Table 1"]),
        ("realizer-wsj", ["Table 2"]),
        ("gmb-counting", ["Table 2"]),
        ("seq-ideal", ["Table 3"]),
        ("graph", ["Table 4", "Table 5"]),
    ],
)
def test_one_experiment_gets_only_the_tables_that_it_fills(tmp_path, experiments, name, tables):
    rows = [row for row in PUBLISHED if row["experiment"] == name]
    found = titles(tmp_path, [experiments[name]], rows)
    assert re.findall(r"Table \d", " ".join(found)) == tables


@pytest.mark.parametrize(("formalism", "corpus"), [("mrs", "gmbh-letters"), ("drs", "bank")])
def test_a_users_corpus_goes_by_its_formalism_and_not_its_name(
    tmp_path, experiments, formalism, corpus
):
    experiment = experiments["mrs-en"]._replace(formalism=formalism, corpus=corpus)
    rows = [row | {"corpus": corpus} for row in PUBLISHED if row["experiment"] == "mrs-en"]
    found = titles(tmp_path, [experiment], rows)
    assert any("Hajdik" in title for title in found) == (formalism == "mrs")
