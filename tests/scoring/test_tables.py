import csv

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sacrebleu

from sem2text.errors import InputError
from sem2text.io import write_json
from sem2text.scoring.tables import score_outputs, write_csv

HEADER = (
    "experiment,system,corpus,split,subset,input,metric,value,items,failed,train_minutes,"
    "hardware,signature"
)
LABELS = {"experiment": "e", "system": "s", "corpus": "c", "split": "test", "input": "mrs"}


def item(profile, reference, text, error=None, missing=(), repeated=()):
    texts = {"profile": profile, "reference": reference, "text": text, "error": error}
    return texts | {"missing": list(missing), "repeated": list(repeated)}


ITEMS = [
    item("news", "The pilot found a key.", "The pilot found a key."),
    item("news", "Two old cats sleep.", "Two cats sleep.", missing=["_old_a_1"]),
    item("mail", "We saw the park.", "We saw the park park.", repeated=["_park_n_1"]),
    item("mail", "She sold the house.", "She sold the house.", error="too many nodes"),
    item("chat", "They waited.", None, error="unreadable MRS"),
]


@pytest.fixture
def scores(tmp_path):
    def write_scores(items=ITEMS, labels=LABELS, subsets=None, name="scores.parquet"):
        outputs, model = tmp_path / "outputs.parquet", tmp_path / "model"
        pq.write_table(pa.Table.from_pylist(items), outputs)
        write_json(model / "training.json", {"train_minutes": 1.5, "hardware": "Chip, 2 cores"})
        score_outputs(outputs, model, tmp_path / name, labels, subsets or {})
        return tmp_path / name

    return write_scores


def read_csv(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_every_item_is_scored_and_a_failure_is_empty(scores):
    rows = pq.read_table(scores()).to_pylist()
    outputs = [item["text"] for item in ITEMS[:3]] + ["", ""]
    references = [[item["reference"] for item in ITEMS]]
    assert {row["metric"]: row["value"] for row in rows} == {
        "bleu": sacrebleu.corpus_bleu(outputs, references).score,
        "chrf": sacrebleu.corpus_chrf(outputs, references).score,
        "exact_match": 20,
        "said_once": 20,
        "coverage": 60,
    }
    assert {(row["subset"], row["items"], row["failed"]) for row in rows} == {("all", 5, 2)}


def test_subsets_select_profiles_and_one_without_items_has_no_rows(scores):
    subsets = {"press": ["news"], "letters": ["mail", "chat"], "fiction": ["novels"]}
    rows = pq.read_table(scores(subsets=subsets)).to_pylist()
    assert [
        (row["subset"], row["items"], row["failed"], row["value"])
        for row in rows
        if row["metric"] == "said_once"
    ] == [("all", 5, 2, 20), ("press", 2, 0, 50), ("letters", 3, 2, 0)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"subsets": {"all": ["news"]}}, "named 'all'"), ({"items": []}, "no items")],
)
def test_what_cannot_be_scored_is_refused(scores, arguments, message):
    with pytest.raises(InputError, match=message):
        scores(**arguments)


def test_the_csv_joins_tables_under_the_published_columns(scores, tmp_path):
    dev = scores(labels=LABELS | {"split": "dev"}, name="dev.parquet")
    write_csv([dev, scores()], tmp_path / "scores.csv")
    lines = (tmp_path / "scores.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0] == HEADER
    assert lines[-2] == 'e,s,c,test,all,mrs,said_once,20.00,5,2,1.50,"Chip, 2 cores",'
    assert [row["split"] for row in read_csv(tmp_path / "scores.csv")] == ["dev"] * 5 + ["test"] * 5


@pytest.mark.parametrize("name", ["=1+1", "+icons", "-properties", "@home"])
def test_a_label_is_never_a_formula(scores, tmp_path, name):
    write_csv([scores(labels=LABELS | {"experiment": name})], tmp_path / "scores.csv")
    assert read_csv(tmp_path / "scores.csv")[0]["experiment"] == f"'{name}"


def test_a_failed_write_keeps_the_old_csv(scores, tmp_path):
    (tmp_path / "scores.csv").write_text("old")
    with pytest.raises(FileNotFoundError):
        write_csv([scores(), tmp_path / "absent.parquet"], tmp_path / "scores.csv")
    assert (tmp_path / "scores.csv").read_text() == "old"
