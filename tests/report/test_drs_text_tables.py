import pytest

from sem2text.errors import InputError
from sem2text.pipeline.launch import workflow_root
from sem2text.report import drs_text_tables
from sem2text.report.docs import TABLES
from sem2text.report.score_tables import read_scores


def run(labels, bleu, minutes="4.00", **p_values):
    """`labels` has the experiment, system, corpus, split and input."""
    columns = ("experiment", "system", "corpus", "split", "input")
    row = dict(zip(columns, labels.split(maxsplit=4), strict=True))
    row |= {"items": "1200", "failed": "1", "train_minutes": minutes}
    values = {("all", "bleu"): bleu, ("all", "chrf"): "80.00", ("all", "exact_match"): "40.00"}
    values |= {(f"vs {name}", "p_value"): p for name, p in p_values.items()}
    return [row | {"subset": s, "metric": m, "value": value} for (s, m), value in values.items()]


PAIRS = run("drs-en realizer pmb-4.0.0 dev minimal pairs", "")[0] | {"subset": "tense"}
SCORES = [
    *run("drs-mlm given pmb-4.0.0 test stored", "70.00", minutes=""),
    *run("drs-en realizer pmb-4.0.0 dev scrambled", "60.00"),
    *run("drs-en realizer pmb-4.0.0 test scrambled", "64.00", **{"drs-mlm+stored": "0.001"}),
    PAIRS | {"metric": "accuracy", "value": "97.50"},
    PAIRS | {"metric": "references_accepted", "value": "99.00"},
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
TREE = [
    *run("tree Sibling pmb-2.2.0 test stored", "61.00"),
    *run("tree Sibling pmb-2.2.0 test scrambled pmb-bigraph", "53.00"),
]


def lines_of(name):
    lines = TABLES[name](SCORES + TREE).replace("`", "").splitlines()[2:]
    return [" ".join(line.replace("|", "").split()).replace(" 80.00 40.00", "") for line in lines]


@pytest.mark.parametrize(
    ("name", "lines"),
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
        ("minimal-pairs", "drs-en dev tense 1,200 97.50 99.00"),
    ],
)
def test_each_table_has_its_own_runs(name, lines):
    assert lines_of(name) == [line.strip() for line in lines.splitlines()]


def test_the_headline_is_not_chosen_on_test():
    expected = ["drs-en scrambled 64.00", "drs-t5 stored 71.00", "drs-mlm stored 70.00"]
    assert lines_of("drs-headline") == expected


@pytest.mark.parametrize("name", drs_text_tables.TABLES)
def test_a_table_without_scores_is_refused(name):
    with pytest.raises(InputError, match="there are no"):
        TABLES[name](TREE)


def test_the_other_tables_do_not_change():
    published = workflow_root() / "results/published/scores.csv"
    if not published.exists():
        pytest.skip("no scores are published")
    scores = read_scores(published)
    more = [*scores, *SCORES, *run("mrs-t5 pretrained redwoods test scrambled", "50.00")]
    for name in TABLES.keys() - drs_text_tables.TABLES.keys():
        assert TABLES[name](more) == TABLES[name](scores), name
