import csv
import math

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.errors import InputError
from sem2text.io import write_json
from sem2text.scoring.bootstrap import compare_outputs
from sem2text.scoring.metrics import score_tokens
from sem2text.scoring.tables import score_generation, score_ordering, write_csv

LABELS = {"experiment": "toy", "system": "Seq", "corpus": "bank", "split": "dev", "input": "stored"}
TEXT = "The old ferry left at noon ."


def output(text=TEXT, reference=TEXT, nodes=20, error=None):
    tokens = {"tokens": text.split(), "reference_tokens": reference.split()}
    return {"text": text, "reference": reference, "nodes": nodes, "error": error} | tokens


@pytest.fixture
def scored(tmp_path):
    """Run a scorer on tables of items, and give the rows of the CSV by subset and metric."""
    training = {"train_minutes": 9.0, "hardware": "abacus", "parameters": 12345}
    write_json(tmp_path / "model/training.json", training)

    def scored(scorer, *tables, **labels):
        paths = [tmp_path / f"{i}.parquet" for i in range(len(tables))]
        for path, items in zip(paths, tables, strict=True):
            pq.write_table(pa.Table.from_pylist(items), path)
        scorer(*paths, tmp_path / "model", tmp_path / "scores.parquet", LABELS | labels)
        write_csv([tmp_path / "scores.parquet"], tmp_path / "scores.csv")
        rows = csv.DictReader((tmp_path / "scores.csv").read_text().splitlines())
        return {(row["subset"], row["metric"]): row for row in rows}

    return scored


def summary(row):
    return row["value"], row["items"], row["failed"]


def test_token_bleu_ignores_case_and_splits_no_token():
    # `u.s.,` stays one wrong token, and the output is one token short.
    score = score_tokens([["A", "b", "c", "d", "e", "u.s.,"]], [[*"abcde", "u.s.", ","]])
    precisions = 5 / 6 * 4 / 5 * 3 / 4 * 2 / 3
    assert score.value == pytest.approx(100 * math.exp(1 - 7 / 6) * precisions**0.25)
    assert "case:lc|eff:no|tok:none|smooth:none" in score.signature


def test_token_bleu_is_not_smoothed():
    assert score_tokens([list("abcxe")], [list("abcde")]).value == 0


def test_token_bleu_needs_a_reference_for_each_output():
    with pytest.raises(InputError, match="2 outputs against 1"):
        score_tokens([["a"], ["b"]], [["a"]])


def test_a_failure_counts_as_empty_output(scored):
    rows = scored(score_generation, [output(TEXT.upper()), output(), output(error="too large")])
    assert summary(rows["all", "bleu_lower"]) == (f"{100 * math.exp(1 - 3 / 2):.2f}", "3", "1")
    assert rows["all", "exact_match"]["value"] == "33.33"
    assert float(rows["all", "bleu"]["value"]) < float(rows["all", "bleu_lower"]["value"])
    assert rows["all", "parameters"]["value"] == "12345"


@pytest.mark.parametrize(
    ("sizes", "bands"),
    [
        (range(21, 31), {"21-22": 2, "23-24": 2, "25-26": 2, "27-28": 2, "29-30": 2}),
        ([4000, 90, 700, 700, 700], {"90-90": 1, "91-700": 3, "701-4000": 1}),
        ([None, 20], {"20-20": 1}),
        ([None], {}),
    ],
)
def test_size_bands_share_out_the_items(scored, sizes, bands):
    rows = scored(score_generation, [output(nodes=size) for size in sizes])
    found = {subset: int(row["items"]) for (subset, _), row in rows.items() if subset != "all"}
    assert found == {f"nodes {band}": count for band, count in bands.items()}


def test_each_band_is_scored_alone(scored):
    rows = scored(score_generation, [output("No .", nodes=90), output(nodes=20)])
    assert rows["nodes 20-20", "bleu_lower"]["value"] == "100.00"
    assert rows["nodes 21-90", "bleu_lower"]["value"] == "0.00"


def test_ordering_with_and_without_lone_conditions(scored):
    positions = [[[0], [1, 0]], None, [[0, 1, 3, 2]]]
    items = [{"positions": boxes, "error": None if boxes else "a cycle"} for boxes in positions]
    rows = scored(score_ordering, items)
    assert {key: summary(row) for key, row in rows.items()} == {
        ("all", "accuracy"): ("42.86", "3", "1"),
        ("all", "box_accuracy"): ("33.33", "3", "1"),
        ("all", "tau"): ("0.222", "3", "1"),
        ("all", "parameters"): ("12345", "3", "1"),
        ("several conditions", "accuracy"): ("33.33", "2", "1"),
        ("several conditions", "box_accuracy"): ("0.00", "2", "1"),
        ("several conditions", "tau"): ("-0.167", "2", "1"),
    }
    assert rows["all", "tau"]["train_minutes"] == "9.00"


def test_the_bootstrap_tells_a_steady_gain_from_a_lucky_one(scored):
    def wrong_at(places):
        return [output(TEXT.replace("noon", "six") if i in places else TEXT) for i in range(40)]

    def p_value(ours, theirs):
        (row,) = scored(compare_outputs, wrong_at(ours), wrong_at(theirs), subset="vs seq").values()
        assert (row["subset"], row["metric"], row["items"]) == ("vs seq", "p_value", "40")
        return float(row["value"])

    assert p_value([], range(30)) == 0.001
    assert p_value(range(10), range(10, 21)) > 0.2
    assert p_value(range(10), range(10)) == 1


def test_outputs_for_other_items_are_not_compared(scored):
    with pytest.raises(InputError, match="not outputs for the same items"):
        scored(compare_outputs, [output()], [output(reference="Hi .")], subset="vs seq")
