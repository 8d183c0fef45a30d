"""The tables and the figure that stand beside those of Hajdik et al. (2019)."""

import re
from xml.etree import ElementTree

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.errors import InputError
from sem2text.io import write_json, write_text
from sem2text.report.docs import TABLES, update_docs
from sem2text.report.plots import plot_learning_curves
from sem2text.report.score_tables import headline_table, read_scores, views_table
from sem2text.scoring.error_sheet import write_error_sheet


def lines(experiment, subset="all", given="scrambled", split="test", **values):
    system = experiment.split("-")[0].replace("toy", "realizer")
    return [
        f"{experiment},{system},bank,{split},{subset},{given},{metric},{value},1200,3,9.00,abacus,"
        for metric, value in values.items()
    ]


NEW_LINES = [
    *lines("toy", coverage=99.75),
    *lines("toy", "overlap", bleu=25, exact_match=26),
    *lines("toy", "vs bilstm", p_value=0.002),
    *lines("bilstm", split="dev", bleu=1),
    *lines("bilstm", bleu=50, exact_match=10, coverage=100),
    *lines("bilstm", "wsj", bleu=55),
    *lines("bilstm", given="scrambled eds", bleu=2),
    *lines("bilstm", "own forms", "round trip", bleu=99.9, exact_match=98),
    *lines("bilstm", "graph only", "round trip", bleu=95, exact_match=80),
    *lines("bilstm-stored", given="stored", bleu=60),
    *lines("bilstm-stored", "vs toy+mrs", "stored", p_value=0.001),
    *lines("ace", bleu=40, coverage=78.5),
    *lines("ace", "overlap", bleu=61, exact_match=15),
    *lines("realizer-silver", bleu=70),
    *lines("realizer-num-tense", bleu=63, exact_match=13),
    *lines("realizer-num-tense", "vs realizer-all-attributes", p_value=0.003),
    *lines("realizer-all-attributes", bleu=66, exact_match=16),
    *lines("realizer-all-attributes", "brown", bleu=64),
    *lines("realizer-wsj", bleu=57),
    *lines("realizer-wsj", "wsj", bleu=71),
    *lines("realizer-wsj", "brown", bleu=52),
    *lines("bilstm-amr-no-attributes", bleu=33),
]


@pytest.fixture
def mixed(scores):
    path = scores.with_name("mixed.csv")
    path.write_text(scores.read_text() + "\n".join(NEW_LINES) + "\n")
    return read_scores(path)


def cells(table):
    rows = [line for line in table.splitlines() if line.startswith("|")]
    return [re.sub(r" *\| *", "|", line)[1:-1] for line in rows[2:]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "hajdik-table-1",
            [
                "`toy`|scrambled|1,200|20.50||25|22.50|26|99.75|9.0|0.002 vs bilstm",
                "`bilstm`|scrambled|1,200|50|55||10||100|9.0|",
                "`bilstm-stored`|stored|1,200|60||||||9.0|0.001 vs toy",
                "`ace`|scrambled|1,200|40||61||15|78.5|9.0|",
                "`realizer-silver`|scrambled|1,200|70||||||9.0|",
                "Cited: Neural MRS (gold)|||66.11|73.12|69.27||24.09|100||",
                "Cited: Neural MRS (silver)|||75.43|81.76|77.13||25.82|100||",
                "Cited: Neural MRS (gold + silver)|||77.17|83.37|79.15||32.07|100||",
                "Cited: ACE (ERG)|||||62.05||15.08|78||",
                "Cited: DAG transducer (Ye et al., 2018)||||68.07||||100||",
            ],
        ),
        (
            "hajdik-table-2",
            [
                "WSJ|71||65.78|83.42",
                "Brown|52|64|45.00|76.99",
                "Wikipedia|||35.90|62.26",
                "Minutes of training|9.0|9.0||",
            ],
        ),
        (
            "hajdik-table-3",
            [
                "All attributes|`realizer-all-attributes`|66|72.06|16|9.0|",
                (
                    "No node attr except num, tense|`realizer-num-tense`|63|67.34|13|9.0|"
                    "0.003 vs realizer-all-attributes"
                ),
            ],
        ),
        (
            "hajdik-table-4",
            [
                "`bilstm-amr-no-attributes`|1,200|33|",
                "Cited: AMR, trained on gold||22.0|",
                "Cited: AMR, trained on gold + silver||33.8|",
                "Cited: DMRS - no attributes, trained on gold||40.1|",
                "Cited: DMRS - no attributes, trained on gold + silver||63.6|",
                "Cited: DMRS - all attributes, trained on gold||56.9|",
                "Cited: DMRS - all attributes, trained on gold + silver||75.8|",
            ],
        ),
        ("anonymization", ["`bilstm`|own forms|1,200|99.9|98", "`bilstm`|graph only|1,200|95|80"]),
    ],
)
def test_each_table_picks_its_own_rows(mixed, name, expected):
    assert cells(TABLES[name](mixed)) == expected


@pytest.mark.parametrize(
    ("name", "on_card"), [("headline", headline_table), ("views", views_table)]
)
def test_the_headline_and_model_cards_stay_as_they_are(mixed, scores, name, on_card):
    before = TABLES[name](read_scores(scores))
    assert TABLES[name](mixed) == before
    assert on_card([row for row in mixed if row["experiment"] == "toy"]) == before


@pytest.mark.parametrize("config", ["laptop", "paper"])
def test_our_experiments_appear_in_the_tables_of_their_groups(resolve, config):
    resolved = resolve(config)
    scores = [
        {"experiment": name, "system": experiment["system"], "split": "test", "subset": "all"}
        | {"input": "stored" if "stored" in experiment["score"]["test"] else "scrambled"}
        | {"corpus": experiment["corpus"]}
        | {"metric": "bleu", "value": "1", "items": "1", "failed": "0", "train_minutes": "1"}
        for name, experiment in resolved["experiments"].items()
        if experiment["system"] in ("realizer", "bilstm", "ace") and "sample" not in name
        if "test" in experiment["score"]
    ]

    def shown(table):
        return set(re.findall("`(.+?)`", TABLES[table](scores)))

    # laptop.yaml has `ace` in no group, so that its groups run without ACE.
    for table in ("hajdik-table-1", "hajdik-table-3", "hajdik-table-4"):
        assert shown(table) - {"ace"} == set(resolved["groups"].get(table, ()))
    every_domain = resolved["groups"]["hajdik-table-3"][0]
    assert shown("hajdik-table-2") == {*resolved["groups"]["hajdik-table-2"], every_domain}
    assert shown("headline") in ({"mrs-en", "mrs-en-60min"}, {"mrs-en-large"})


def test_table_5_shows_the_counts_that_the_sheet_was_written_with(scores, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- table: hajdik-table-5 -->\n<!-- end -->\n")
    with pytest.raises(InputError, match="no experiment has a published"):
        update_docs(scores, [page])
    reference = "The old pilot found a small key under the mat."
    item = {"id": 1, "profile": "news", "reference": reference, "error": None}
    outputs = tmp_path / "outputs.parquet"
    pq.write_table(pa.Table.from_pylist([item | {"text": reference.replace("The", "An")}]), outputs)
    write_error_sheet(outputs, tmp_path / "sheet.csv", tmp_path / "toy/error-counts.csv", 0)
    update_docs(scores, [page])
    table = cells(page.read_text())
    assert table[0].startswith("`toy`|Dev items in the band|")
    assert table[-1] == "Cited|Number of errors|39|76|123|238"
    assert [line for line in table if "kind" in line and line.endswith("|1")] == [
        "|Automatic kind: swapped|1|0|0|1"
    ]


def test_learning_curves_name_their_threads_and_are_repeatable(tmp_path):
    folders = {"realizer": tmp_path / "a", "bilstm": tmp_path / "b"}
    for threads, folder in enumerate(folders.values(), 1):
        write_json(folder / "training.json", {"threads": threads})
        write_text(folder / "history.csv", f"minutes,dev_bleu\n1.5,20\n{30 * threads},80.5\n")
    first, second = tmp_path / "first.svg", tmp_path / "second.svg"
    plot_learning_curves(folders, first)
    plot_learning_curves(folders, second)
    assert first.read_bytes() == second.read_bytes()
    texts = [element.text for element in ElementTree.parse(first).iterfind(".//{*}text")]
    assert texts[-2:] == ["realizer, 1 thread", "bilstm, 2 threads"]

    write_text(tmp_path / "b/history.csv", "minutes,dev_accuracy\n1,20\n")
    with pytest.raises(InputError, match=r"b/history\.csv: there is no dev_bleu"):
        plot_learning_curves(folders, first)
