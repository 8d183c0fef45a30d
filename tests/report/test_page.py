"""Which tables the report shows, here for published scores, which have no intervals."""

import re
from html import unescape

import pytest

from sem2text.pipeline.plan import Plan
from sem2text.report.page import write_report
from sem2text.report.tables import read_scores
from sem2text.scoring.tables import SCHEMA
from tests.report.conftest import ROOT, TABLES

PUBLISHED = read_scores(ROOT / "results/published/scores.csv")[SCHEMA.names]


@pytest.fixture
def experiments(resolve):
    plan = Plan(resolve("laptop"))
    return {name: plan.describe(name)._replace(model="gone") for name in plan.experiments}


@pytest.fixture
def report(tmp_path):
    def report(experiments, scores, tables=TABLES, costs=()):
        scores.to_csv(tmp_path / "scores.csv", index=False)
        page, figures = tmp_path / "report.html", tmp_path / "figures"
        files = (tmp_path / "scores.csv", [], [], [], [])
        write_report(experiments, *files, {"write_report": []}, costs, page, figures, tables=tables)
        return page.read_text(encoding="utf-8")

    return report


def scores_of(name):
    return PUBLISHED[PUBLISHED["experiment"] == name]


def lines_in(html):
    rows = re.findall("<tr.*?>(<td.*?)</tr>", html)
    cells = (re.findall("<td.*?>(.*?)</td>", row) for row in rows)
    return [[unescape(re.sub("<.*?>", "", cell)) for cell in row] for row in cells]


def tables_in(page):
    section = page.partition('id="tables"')[2].partition("</section>")[0]
    parts = (part.partition("</h3>") for part in section.split("<h3>")[1:])
    return {unescape(title): lines_in(table) for title, _, table in parts}


def test_only_the_samples_are_synthetic(experiments):
    for name, experiment in experiments.items():
        assert experiment.is_synthetic == name.startswith("sample")


def test_a_generator_is_placed_by_its_kind_as_the_docs_place_it_by_name(report, experiments):
    pairs = {"ideal-world": "liu-table-3", "real-world": "liu-table-4", "drs-test": "liu-table-5"}
    tables = {
        name: TABLES[name] | {"title": name, "report": True, "per_corpus": False}
        for name in (*pairs, *pairs.values())
    }
    scores = PUBLISHED[PUBLISHED["corpus"] == "pmb-2.2.0"]
    shown = tables_in(report(experiments.values(), scores, tables))
    for by_name, by_kind in pairs.items():
        found = [[label.partition(" (")[0], *cells] for label, *cells in shown[by_kind]]
        cited = [line for line in shown[by_name] if line[2]]
        assert len(cited) >= 3
        assert [line for line in cited if line not in found] == []


@pytest.mark.parametrize(
    ("splits", "cited"),
    [(["dev", "test"], ["59.47 / 0.85", ""]), (["test"], ["59.47 / 0.85 on dev"])],
)
def test_an_ordering_model_of_any_name_stands_beside_the_papers(report, experiments, splits, cited):
    scores = scores_of("pmb-sigraph").assign(experiment="mine")
    mine = experiments["pmb-sigraph"]._replace(name="mine")
    (lines,) = tables_in(report([mine], scores[scores["split"].isin(splits)])).values()
    assert [line[-1] for line in lines] == cited


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("bilstm-stored", ["Table 1"]),
        ("realizer-wsj", ["Table 2"]),
        ("realizer-all-attributes", ["Table 3"]),
        ("gmb-counting", ["Table 2"]),
        ("seq-ideal", ["Table 3"]),
        ("graph", ["Table 4", "Table 5"]),
    ],
)
def test_one_experiment_gets_only_the_tables_that_it_fills(report, experiments, name, tables):
    titles = tables_in(report([experiments[name]], scores_of(name)))
    assert re.findall(r"Table \d", " ".join(titles)) == tables


@pytest.mark.parametrize(("formalism", "corpus"), [("mrs", "gmbh-letters"), ("drs", "bank")])
def test_a_users_corpus_goes_by_its_formalism_and_not_its_name(
    report, experiments, formalism, corpus
):
    experiment = experiments["mrs-en"]._replace(formalism=formalism, corpus=corpus)
    titles = tables_in(report([experiment], scores_of("mrs-en").assign(corpus=corpus)))
    assert any("Hajdik" in title for title in titles) == (formalism == "mrs")


def test_a_users_table_and_a_score_without_an_interval_are_shown(report, experiments):
    where = {"split": "dev", "subset": "all", "input": "scrambled"}
    mine = {"where": where, "columns": {"<b>": "<i>{bleu}"}}
    costs = [["a", 1, 9000, "x", 150, 512.4], ["b", 1, 2.24, "y", 2.24, None]]
    page = report([experiments["mrs-en"]], scores_of("mrs-en"), {"mine": mine}, costs)
    bleu = scores_of("mrs-en").query(
        "subset == 'all' and input == 'scrambled' and metric == 'bleu'"
    )
    on_dev, on_test = bleu["value"]
    assert tables_in(page) == {"mine": [[f"<i>{on_dev}"]]}
    summary, *_, first, second = lines_in(page)
    assert summary[:7] == [
        "mrs-en",
        on_test,
        "BLEU (cased, 13a)",
        "test",
        "scrambled",
        "redwoods",
        "realizer",
    ]
    assert first == ["a", "x", "2.5 min", "1", "2.5 h ", "512 MB "]
    assert second == ["b", "y", "2.2 s", "1", "2.2 s ", ""]
