"""The table engine, on the bundled definitions and on a user's."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pydantic import ValidationError

from sem2text.report.definitions import Table
from sem2text.report.tables import make_table, read_error_counts, read_scores
from sem2text.scoring.error_sheet import write_error_sheet
from tests.report.conftest import ROOT, TABLES


def lines(experiment, subset="all", given="scrambled", split="test", **values):
    system = experiment.split("-")[0].replace("toy", "realizer")
    return [
        f"{experiment},{system},bank,{split},{subset},{given},{metric},{value},1200,3,9.00,abacus,"
        for metric, value in values.items()
    ]


HAJDIK_LINES = [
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


def drs_lines(experiment, system, split, given, subset="all", **values):
    return [
        f"{experiment},{system},bank,{split},{subset},{given},{metric},{value},650,2,7.00,abacus,"
        for metric, value in values.items()
    ]


def ordering(experiment, system, split, accuracy, given="scrambled"):
    labels = (experiment, system, split, given)
    return [
        *drs_lines(
            *labels, accuracy=accuracy, box_accuracy="50.00", tau="0.901", parameters=500_000
        ),
        *drs_lines(
            *labels, "several conditions", accuracy="60.00", box_accuracy="40.00", tau="0.802"
        ),
    ]


def generation(experiment, split, given, bleu):
    labels = (experiment, "Sibling", split, given)
    return [
        *drs_lines(*labels, bleu_lower=f"{bleu:.2f}", bleu=f"{bleu - 1:.2f}", parameters=3_000_000),
        *drs_lines(*labels, "nodes 101-1500", bleu_lower=bleu - 5),
        *drs_lines(*labels, "nodes 20-100", bleu_lower=bleu + 5),
    ]


LIU_LINES = [
    *ordering("pmb-bigraph", "BiGraph", "test", "72.00"),
    *ordering("pmb-bigraph", "BiGraph", "dev", "71.00"),
    *ordering("pmb-bigraph", "BiGraph", "dev", "99.00", "stored"),
    *ordering("gmb-bigraph", "BiGraph", "dev", "81.00"),
    *generation("sibling-ideal", "dev", "stored", 70),
    *generation("sibling", "dev", "scrambled pmb-bigraph", 61),
    *generation("sibling", "test", "scrambled pmb-bigraph", 62),
    *generation("sibling", "test", "stored", 68),
    *generation("graph", "test", "scrambled shuffled-1", 50),
    *drs_lines("sibling", "Sibling", "test", "scrambled pmb-bigraph", "vs graph", p_value="0.004"),
    *generation("seq-random", "dev", "scrambled shuffled-1", 30),
]
for seed in range(1, 6):
    shuffle, p_value = f"scrambled shuffled-{seed}", f"0.0{seed % 3}1"
    LIU_LINES += generation("sibling-random", "dev", shuffle, 40 + seed)
    LIU_LINES += drs_lines("sibling-random", "Sibling", "dev", shuffle, "vs seq", p_value=p_value)


def run(labels, bleu, minutes="4.00", **p_values):
    """`labels` has the experiment, system, corpus, split and input."""
    *names, given = labels.split(maxsplit=4)
    values = {("all", "bleu"): bleu, ("all", "chrf"): "80.00", ("all", "exact_match"): "40.00"}
    values |= {(f"vs {name}", "p_value"): p for name, p in p_values.items()}
    return [
        f"{','.join(names)},{subset},{given},{metric},{value},1200,1,{minutes},,"
        for (subset, metric), value in values.items()
    ]


TEXT_LINES = [
    *run("drs-mlm given pmb-4.0.0 test stored", "70.00", minutes=""),
    *run("drs-en realizer pmb-4.0.0 dev scrambled", "60.00"),
    *run("drs-en realizer pmb-4.0.0 test scrambled", "64.00", **{"drs-mlm+stored": "0.001"}),
    "drs-en,realizer,pmb-4.0.0,dev,tense,minimal pairs,accuracy,97.50,1200,1,4.00,,",
    "drs-en,realizer,pmb-4.0.0,dev,tense,minimal pairs,references_accepted,99.00,1200,1,4.00,,",
    *run("drs-swaps realizer pmb-4.0.0 dev scrambled", "61.25", **{"drs-en": "0.040"}),
    *run("drs-t5 pretrained pmb-4.0.0 dev stored", "68.00"),
    *run("drs-t5 pretrained pmb-4.0.0 test stored", "71.00", **{"drs-mlm": "0.200"}),
    *run("both reranker pmb-4.0.0 dev stored", "67.00", **{"drs-t5": "0.300"}),
    *run("both reranker pmb-4.0.0 test stored", "72.00", **{"drs-t5": "0.1", "drs-mlm": "0.020"}),
    *run("drs-en-long realizer pmb-5.1.0-long test scrambled", "30.00"),
    *run("drs-pmb2 realizer pmb-2.2.0 test scrambled", "62.00", **{"tree+pmb-bigraph": "0.001"}),
    *run("de-gold realizer pmb-de test scrambled", "20.00"),
    *run("de-mixed realizer pmb-de test scrambled", "35.00", **{"de-gold": "0.001"}),
    *run("de-mixed realizer pmb-de dev scrambled", "36.00"),
]
TREE_LINES = [
    *run("tree Sibling pmb-2.2.0 test stored", "61.00"),
    *run("tree Sibling pmb-2.2.0 test scrambled pmb-bigraph", "53.00"),
]


def with_lines(scores, lines):
    path = scores.with_name("more.csv")
    path.write_text(scores.read_text() + "".join(f"{line}\n" for line in lines))
    return read_scores(path)


def cells(table, scores):
    """`table` is a definition, or the name of a bundled one."""
    definition = Table.model_validate(TABLES[table] if isinstance(table, str) else table)
    return list(map("|".join, make_table(definition, scores).frame.to_numpy()))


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
                "All attributes|`realizer-all-attributes`|72.06|66|16|9.0|",
                (
                    "No node attr except num, tense|`realizer-num-tense`|67.34|63|13|9.0|"
                    "0.003 vs realizer-all-attributes on test"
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
def test_each_of_hajdiks_tables_picks_its_own_rows(scores, name, expected):
    assert cells(name, with_lines(scores, HAJDIK_LINES)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "ordering-pmb",
            [
                "BiGraph|dev|71.00|50.00|0.901|60.00|40.00|0.802|0.50M|7.0|69.10 / 0.89",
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
def test_each_of_lius_tables_picks_its_own_rows(scores, name, expected):
    assert cells(name, with_lines(scores, LIU_LINES)) == expected
    assert cells(name, read_scores(scores)) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "drs-pmb4",
            """drs-mlm stored 70.00 1
            drs-en scrambled 64.00 1 4.0 -6.00 0.001
            drs-t5 stored 71.00 1 4.0 +1.00 0.200
            both stored 72.00 1 4.0 +2.00 0.020""",
        ),
        (
            "drs-data",
            """drs-en scrambled 60.00 1 4.0
            drs-swaps scrambled 61.25 1 4.0 drs-en +1.25 0.040
            drs-t5 stored 68.00 1 4.0
            both stored 67.00 1 4.0 drs-t5 -1.00 0.300""",
        ),
        (
            "drs-other",
            """pmb-5.1.0-long drs-en-long scrambled 1,200 30.00 1 4.0
            pmb-2.2.0 drs-pmb2 scrambled 1,200 62.00 1 4.0 tree +9.00 0.001
            pmb-2.2.0 tree scrambled pmb-bigraph 1,200 53.00 1 4.0""",
        ),
        (
            "drs-languages",
            """German dev de-mixed 1,200 36.00 1 4.0
            German test de-gold 1,200 20.00 1 4.0
            German test de-mixed 1,200 35.00 1 4.0 de-gold +15.00 0.001""",
        ),
        (
            "drs-headline",  # its second line is the best on dev, not on test
            """drs-en scrambled 64.00
            drs-t5 stored 71.00
            drs-mlm stored 70.00""",
        ),
        ("minimal-pairs", "drs-en dev tense 1,200 97.50 99.00"),
    ],
)
def test_each_table_of_texts_from_drss_picks_its_own_rows(scores, name, expected):
    found = cells(name, with_lines(scores, TEXT_LINES + TREE_LINES))
    plain = [line.replace("`", "").replace("|80.00|40.00", "").replace("|", " ") for line in found]
    assert list(map(str.split, plain)) == list(map(str.split, expected.splitlines()))
    assert cells(name, with_lines(scores, TREE_LINES)) == []


@pytest.mark.parametrize("name", ["headline", "views"])
def test_the_headline_leaves_out_baselines_studies_and_drss(scores, name):
    mixed = with_lines(scores, HAJDIK_LINES + LIU_LINES + TEXT_LINES)
    assert cells(name, mixed) == cells(name, read_scores(scores)) != []


def test_other_generators_leave_the_papers_tables_as_they_are(scores):
    published = ROOT / "results/published/scores.csv"
    scores.write_text(published.read_text())
    more = with_lines(scores, [*TEXT_LINES, *run("t5 pretrained redwoods test scrambled", "50.00")])
    for name in ("hajdik-table-1", "hajdik-table-2", "hajdik-table-3", "ordering-pmb", "drs-test"):
        assert cells(name, more) == cells(name, read_scores(published)), name


@pytest.mark.parametrize("config", ["laptop", "paper"])
def test_our_experiments_appear_in_the_tables_of_their_groups(resolve, scores, config):
    resolved = resolve(config)
    rows = [
        f"{name},{entry['system']},{entry['corpus']},test,all,{given},bleu,1,1,0,1,,"
        for name, entry in resolved["experiments"].items()
        if entry["system"] in ("realizer", "bilstm", "ace") and "sample" not in name
        if "test" in entry["score"]
        for given in ["stored" if "stored" in entry["score"]["test"] else "scrambled"]
    ]
    frame = with_lines(scores, rows)

    def shown(name):
        markdown = make_table(Table.model_validate(TABLES[name]), frame).markdown()
        return set(markdown.split("`")[1::2]) - {"toy"}

    # laptop.yaml has `ace` in no group, so that its groups run without ACE.
    for table in ("hajdik-table-1", "hajdik-table-3", "hajdik-table-4"):
        assert shown(table) - {"ace"} == set(resolved["groups"].get(table, ()))
    every_domain = resolved["groups"]["hajdik-table-3"][0]
    assert shown("hajdik-table-2") == {*resolved["groups"]["hajdik-table-2"], every_domain}
    assert shown("headline") in ({"mrs-en"}, {"mrs-en-large"})


def test_table_3_has_our_dev_scores_beside_the_papers_if_there_are_any(scores):
    table = Table.model_validate(TABLES["hajdik-table-3"])
    on_test = lines("realizer-num-tense", bleu=63)
    on_dev = lines("realizer-num-tense", split="dev", bleu=68)
    shown = [
        list(make_table(table, with_lines(scores, rows)).frame.iloc[0].items())[2:-3]
        for rows in (on_test, on_dev + on_test)
    ]
    labelled = [("Cited (dev)", "67.34"), ("BLEU (test)", "63")]
    assert shown == [labelled, [("BLEU (dev)", "68"), *labelled]]


def test_table_5_shows_the_counts_that_the_sheet_was_written_with(tmp_path):
    reference = "The old pilot found a small key under the mat."
    item = {"id": 1, "profile": "news", "reference": reference, "error": None}
    outputs = tmp_path / "outputs.parquet"
    pq.write_table(pa.Table.from_pylist([item | {"text": reference.replace("The", "An")}]), outputs)
    write_error_sheet(outputs, tmp_path / "sheet.csv", tmp_path / "toy/error-counts.csv", 0)
    table = cells("hajdik-table-5", read_error_counts([tmp_path / "toy/error-counts.csv"]))
    assert table[0].startswith("`toy`|Dev items in the band|")
    assert table[-1] == "Cited|Number of errors|39|76|123|238"
    assert [line for line in table if "kind" in line and line.endswith("|1")] == [
        "|Automatic kind: swapped|1|0|0|1"
    ]


def test_a_new_table_is_one_entry(scores):
    mine = {
        "where": {"experiment": "t*", "split": "test", "subset": "all"},
        "columns": {
            "Input": "{view}",
            "BLEU": "{bleu} of {items}",
            "On news": {"text": "{chrf}", "subset": "news"},
            "On dev": {"text": "{bleu}", "split": "dev"},
            "Tau": {"text": "{tau}", "optional": True},
        },
    }
    expected = ["mrs|20.50 of 1,200|31.50|10.50", "eds|40.50 of 1,200|51.50|"]
    assert cells(mine, read_scores(scores)) == expected


def test_bars_braces_and_line_breaks_stay_in_their_cell(scores):
    table = Table(where={"split": "dev"}, columns={"a|b": "{{{bleu}}} |\n{chrf}\n"})
    heading, _, line = make_table(table, read_scores(scores)).markdown().splitlines()
    assert (heading.strip("| "), line.strip("| ")) == (r"a\|b", r"{10.50} \|<br>11.50")


@pytest.mark.parametrize("column", ["Model", {"text": "{tau}", "optional": True}])
def test_any_table_can_be_transposed(scores, column):
    table = {"columns": {"Model": column}, "transpose": True}
    assert not any(cells(table, read_scores(scores)))


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"colums": {}}, "colums"),
        ({"where": {"corpora": "x"}}, "where.corpora"),
        ({"columns": {"BLEU": "{blue}"}}, "unknown field {blue}"),
        ({"columns": {"BLEU": "{bleu:.1f}"}}, "takes no format; write {bleu}"),
        ({"columns": {"BLEU": "{bleu:{label.x}}"}}, "takes no format"),
        ({"columns": {"BLEU": "{bleu.real}"}}, "unknown field {bleu.real}"),
        ({"columns": {"BLEU": "{bleu"}}, "a brace lacks its partner"),
        ({"source": "errors", "rows": [{"mean_of": 1}]}, "mean_of is for scores"),
        ({"rows": [{"label": "{bleu}"}]}, "unknown field {bleu}"),
        ({"cited_lines": [["a", "b"]]}, "needs 1 cells"),
        ({"cited": {"Seq": 45.0}}, "valid string"),  # as a number it would lose its decimals
    ],
)
def test_a_faulty_definition_is_refused(entry, message):
    with pytest.raises(ValidationError, match=message):
        Table.model_validate({"columns": {"BLEU": "{bleu}"}} | entry)
