"""The tables and the figure that are made of DRS scores."""

import re
from xml.etree import ElementTree

import pytest

from sem2text.errors import InputError
from sem2text.report.docs import TABLES
from sem2text.report.plots import plot_bleu_by_size
from sem2text.report.score_tables import read_scores


def lines(experiment, system, split, given, subset="all", **values):
    return [
        f"{experiment},{system},bank,{split},{subset},{given},{metric},{value},650,2,7.00,abacus,"
        for metric, value in values.items()
    ]


def ordering(experiment, system, split, accuracy, given="scrambled"):
    labels = (experiment, system, split, given)
    return [
        *lines(*labels, accuracy=accuracy, box_accuracy="50.00", tau="0.901", parameters=500_000),
        *lines(*labels, "several conditions", accuracy="60.00", box_accuracy="40.00", tau="0.802"),
    ]


def generation(experiment, split, given, bleu):
    labels = (experiment, "Sibling", split, given)
    return [
        *lines(*labels, bleu_lower=bleu, bleu=bleu - 1, parameters=3_000_000),
        *lines(*labels, "nodes 101-1500", bleu_lower=bleu - 5),
        *lines(*labels, "nodes 20-100", bleu_lower=bleu + 5),
    ]


DRS_LINES = [
    *ordering("pmb-bigraph", "BiGraph", "test", "72.00"),
    *ordering("pmb-bigraph", "BiGraph", "dev", "71.00"),
    *ordering("pmb-bigraph", "BiGraph", "dev", "99.00", "stored"),
    *ordering("gmb-bigraph", "BiGraph", "dev", "81.00"),
    *generation("sibling-ideal", "dev", "stored", 70),
    *generation("sibling", "dev", "scrambled pmb-bigraph", 61),
    *generation("sibling", "test", "scrambled pmb-bigraph", 62),
    *generation("sibling", "test", "stored", 68),
    *generation("graph", "test", "scrambled shuffled-1", 50),
    *lines("sibling", "Sibling", "test", "scrambled pmb-bigraph", "vs graph", p_value="0.004"),
    *generation("seq-random", "dev", "scrambled shuffled-1", 30),
]
for seed in range(1, 6):
    shuffle, p_value = f"scrambled shuffled-{seed}", f"0.0{seed % 3}1"
    DRS_LINES += generation("sibling-random", "dev", shuffle, 40 + seed)
    DRS_LINES += lines("sibling-random", "Sibling", "dev", shuffle, "vs seq", p_value=p_value)


@pytest.fixture
def mixed(scores):
    path = scores.with_name("mixed.csv")
    path.write_text(scores.read_text() + "\n".join(DRS_LINES) + "\n")
    return path


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "ordering-pmb",
            [
                "BiGraph|dev|71.00|50.00|0.901|60.00|40.00|0.802|0.50M|7.0|69.10 / 0.89",
                "BiGraph|test|72.00|50.00|0.901|60.00|40.00|0.802|0.50M|7.0|",
            ],
        ),
        (
            "ordering-gmb",
            ["BiGraph|dev|81.00|50.00|0.901|60.00|40.00|0.802|0.50M|7.0|69.10 / 0.89"],
        ),
        ("ideal-world", ["Sibling|70.00|74.22|69.00|2|3.00M|7.0|"]),
        (
            "real-world",  # Seq + Random has one shuffle of five, and is left out
            [
                "Sibling + Random|43.00 (2.50)|43.43 (0.26)|42.00 (2.50)|2|3.00M|7.0|0.021 vs seq",
                "Sibling + GraphOrder|61.00|58.73|60.00|2|3.00M + 0.50M|7.0 + 7.0|",
            ],
        ),
        (
            "drs-test",
            [
                "Graph|50.00|45.72|49.00|2|3.00M|7.0|",
                "Sibling + GraphOrder|62.00|59.26|61.00|2|3.00M + 0.50M|7.0 + 7.0|0.004 vs graph",
                "Sibling, stored order|68.00||67.00|2|3.00M|7.0|",
            ],
        ),
    ],
)
def test_each_table_picks_its_own_rows(mixed, scores, name, expected):
    table = TABLES[name](read_scores(mixed)).splitlines()
    assert [re.sub(r" *\| *", "|", line)[1:-1] for line in table[2:]] == expected
    with pytest.raises(InputError, match=r"there are no .*scores of"):
        TABLES[name](read_scores(scores))


@pytest.mark.parametrize("name", ["headline", "views"])
def test_mrs_tables_leave_drs_rows_out(mixed, scores, name):
    assert TABLES[name](read_scores(mixed)) == TABLES[name](read_scores(scores))


def test_the_figure_shows_scrambled_test_scores_and_is_repeatable(mixed, tmp_path):
    first, second = tmp_path / "first.svg", tmp_path / "second.svg"
    plot_bleu_by_size(mixed, first)
    plot_bleu_by_size(mixed, second)
    assert first.read_bytes() == second.read_bytes()
    texts = [element.text for element in ElementTree.parse(first).iterfind(".//{*}text")]
    assert [text for text in texts if "+" in text] == [
        "sibling + pmb-bigraph",
        "graph + shuffled-1",
    ]
    assert [text for text in texts if "–" in text] == ["20–100", "101–1,500"]


def test_no_figure_without_drs_scores(scores, tmp_path):
    with pytest.raises(InputError, match="no DRS generator has scores"):
        plot_bleu_by_size(scores, tmp_path / "figure.svg")
