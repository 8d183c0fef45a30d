"""The report in a whole run of one ordering model, which trains no network."""

import re
from zipfile import ZipFile

import pytest

from tests.pipeline.conftest import Checkout

RUN = ("--config", "run=[sample-counting]")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("a checkout"), None)
    (checkout / "results/benchmarks/train").mkdir(parents=True)
    (checkout / "results/benchmarks/train/earlier.tsv").write_text("s\tmax_rss\n9000\t9000\n")
    checkout.terminal = checkout.run(*RUN)
    return checkout


def test_a_run_ends_in_the_page(checkout):
    page = (checkout / "results/report.html").read_text()
    assert "This run's scores mean nothing." in page
    assert "Table 2: ordering, on drs-sample" in page
    assert re.search("Model.*Split.*Position.*Cited: accuracy", page), "columns keep their order"
    assert "14.38 / 0.57 on dev" in page
    assert "not comparable" in page
    assert "No experiment of this run writes texts." in page
    assert "<td><code>train</code></td><td>sample-counting</td>" in page
    assert "earlier" not in page


def test_the_graph_has_the_rules_that_ran(checkout):
    ran = set(re.findall(r"^(?:local)?rule (\w+):$", checkout.terminal, re.MULTILINE))
    drawn = re.findall(r">(\w+)</text>", (checkout / "results/figures/rules.svg").read_text())
    assert set(drawn) == ran - {"all"}


def test_a_new_style_sheet_writes_only_the_page_again(checkout):
    with checkout.appended("src/sem2text/report/page.css", "p { color: red; }\n"):
        planned = checkout.planned_rules("report", *RUN, apart_from=set())
    assert planned == {"write_report", "report"}


def test_snakemakes_own_report_has_the_page_and_its_figures(checkout):
    checkout.run("--report", "packed.zip", *RUN)
    with ZipFile(checkout / "packed.zip") as archive:
        packed = {archive.read(name) for name in archive.namelist()}
    for name in ("report.html", "figures/rules.svg"):
        assert (checkout / "results" / name).read_bytes() in packed
