import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sacrebleu.metrics import BLEU, CHRF

from sem2text.io import write_json
from sem2text.scoring.bootstrap import bootstrap_orders, bootstrap_texts
from sem2text.scoring.tables import score_generation, score_ordering
from tests.report.conftest import PROFILES, invented_items, score

LABELS = dict.fromkeys(["experiment", "system", "corpus", "split", "input"], "x")


def by_subset_and_metric(path):
    return {(row["subset"], row["metric"]): row for row in pq.read_table(path).to_pylist()}


def assert_covers_every_score(intervals, scores):
    found = by_subset_and_metric(intervals)
    for key, row in by_subset_and_metric(scores).items():
        if row["metric"] != "parameters":
            assert found[key]["value"] == pytest.approx(row["value"])
            assert found[key]["items"] == row["items"]
            assert found[key]["low"] - 1e-9 <= row["value"] <= found[key]["high"] + 1e-9


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    items = invented_items(150, 0.1)
    items[3] |= {"text": None, "error": "unreadable"}
    return items, score(tmp_path_factory.mktemp("run"), "x", items, subsets={"press": ["news"]})


def test_every_score_gets_an_interval(scored):
    assert_covers_every_score(scored[1].intervals, scored[1].scores)


@pytest.mark.parametrize(("name", "metric"), [("bleu", BLEU), ("chrf", CHRF)])
def test_an_interval_is_as_wide_as_sacrebleus(scored, name, metric):
    items = [item for item in scored[0] if item["profile"] == "news"]
    texts, references = ([item[key] for item in items] for key in ("text", "reference"))
    theirs = metric().corpus_score(texts, [references], n_bootstrap=1000)
    ours = by_subset_and_metric(scored[1].intervals)["press", name]
    assert (ours["high"] - ours["low"]) / 2 == pytest.approx(theirs._ci, abs=1e-3)


def test_a_share_has_about_the_binomial_interval(scored):
    row = by_subset_and_metric(scored[1].intervals)["all", "exact_match"]
    error = 1.96 * (row["value"] * (100 - row["value"]) / row["items"]) ** 0.5
    expected = (row["value"] - error, row["value"] + error)
    assert (row["low"], row["high"]) == pytest.approx(expected, abs=1)


def test_bands_of_length_share_out_the_items(scored):
    items, files = scored
    bands = [r for r in pq.read_table(files.intervals).to_pylist() if "words" in r["subset"]]
    assert sum(row["items"] for row in bands) == len(items)
    longest = int(bands[0]["subset"].rpartition("-")[2])
    short = [item for item in items if len(item["reference"].split()) <= longest]
    texts, references = ([item[key] or "" for item in short] for key in ("text", "reference"))
    assert bands[0]["value"] == pytest.approx(BLEU().corpus_score(texts, [references]).score)


def test_profiles_stand_in_for_subsets_and_chinese_is_counted_in_characters(tmp_path):
    items = [
        {"id": 1, "profile": profile, "reference": "水獭在老桥下游泳。", "text": text}
        for profile, text in zip(
            PROFILES, ["水獭在老桥下游泳。", "水獭在老桥旁游泳。"], strict=True
        )
    ]
    files = score(tmp_path, "x", items)
    assert_covers_every_score(files.intervals, files.scores)
    found = by_subset_and_metric(files.intervals)
    assert {subset for subset, _ in found} == {
        *("all", "characters 9-9"),
        *(f"profile {profile}" for profile in PROFILES),
    }
    assert found["profile news", "bleu"]["value"] == pytest.approx(100)


@pytest.fixture
def scored_with(tmp_path):
    def scored_with(scorer, bootstrap, rows, **settings):
        table, scores, intervals = (tmp_path / f"{name}.parquet" for name in "abc")
        pq.write_table(pa.Table.from_pylist(rows), table)
        record = {"train_minutes": 1.0, "hardware": "abacus", "parameters": 7}
        write_json(tmp_path / "training.json", record)
        scorer(table, tmp_path, scores, LABELS)
        bootstrap(table, scores, intervals, **settings)
        assert_covers_every_score(intervals, scores)
        return by_subset_and_metric(intervals)

    return scored_with


def test_tokens_and_bands_of_nodes_get_intervals(scored_with):
    rows = [
        item
        | {"tokens": item["text"].upper().split(), "reference_tokens": item["reference"].split()}
        | {"nodes": 10 + item["id"] % 2, "error": None}
        for item in invented_items(12, 0.2)
    ]
    found = scored_with(score_generation, bootstrap_texts, rows, subsets={})
    assert found["nodes 11-11", "bleu_lower"]["items"] == 6


def test_the_boxes_of_a_drs_are_resampled_together(scored_with):
    """Box by box, 100 right ones and 100 wrong ones would give about 43 to 57."""
    drss = [[[0, 1]] * 100 + [[0]], [[2, 0, 1]] * 100]
    rows = [{"positions": boxes, "error": None} for boxes in drss]
    rows.append({"positions": None, "error": "unreadable"})
    row = scored_with(score_ordering, bootstrap_orders, rows)["several conditions", "box_accuracy"]
    assert (row["low"], row["value"], row["high"]) == (0, 50, 100)
