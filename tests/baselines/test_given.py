import csv
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.baselines import given
from sem2text.data.meaning_banks import write_examples
from sem2text.drs.reading import read_item
from sem2text.errors import InputError
from sem2text.formalisms import DRSS
from sem2text.generation import Generation
from sem2text.parquet import DRS_EXAMPLES
from sem2text.scoring.bootstrap import compare_texts
from sem2text.scoring.tables import score_outputs, write_csv
from sem2text.training.evaluation import OUTPUTS, write_generated

LABELS = {"experiment": "x", "system": "given", "corpus": "pmb", "split": "dev", "input": "stored"}
TEXTS = ["The otter didn't dive today.", "An otter dives for a clam.", "This otter dived at noon."]

score_all = partial(score_outputs, subsets={})


@pytest.fixture
def examples(tmp_path):
    """The last one has no DRS."""
    drs = read_item("otter.n.01 dive.v.01 Agent -1", "an example").drs.to_json()
    rows = [
        {"id": i, "profile": "a.sbn", "text": text, "tokens": text.split(), "drs": drs}
        for i, text in enumerate(TEXTS, 1)
    ]
    rows[-1] |= {"drs": None, "error": "a cycle"}
    pq.write_table(pa.Table.from_pylist(rows, DRS_EXAMPLES), tmp_path / "examples.parquet")
    return tmp_path / "examples.parquet"


def outputs_of(text, examples):
    examples.with_name("texts.txt").write_bytes(text.encode())
    given.write_given(examples.with_name("texts.txt"), examples, examples.with_name("given.pq"))
    return examples.with_name("given.pq")


def scores_of(scorer, *tables, **labels):
    folder = tables[0].parent
    given.describe(folder / "model", "their GPUs")
    scorer(*tables, folder / "model", folder / "scores.parquet", LABELS | labels)
    write_csv([folder / "scores.parquet"], folder / "scores.csv")
    rows = csv.DictReader((folder / "scores.csv").read_text().splitlines())
    return {row["metric"]: row for row in rows}


def test_typography_and_our_own_reader_cost_a_given_system_nothing(examples):
    text = "\ufeff" + " \r\n".join(TEXTS).replace("'", "’") + "\r\n\r\n"
    scores = scores_of(score_all, outputs_of(text, examples))
    assert {scores[metric]["value"] for metric in ("bleu", "chrf", "exact_match")} == {"100.00"}
    assert "said_once" not in scores
    assert (scores["bleu"]["train_minutes"], scores["bleu"]["hardware"]) == ("", "their GPUs")


def test_an_empty_line_fails_in_its_place(examples):
    row = scores_of(score_all, outputs_of(f"{TEXTS[0]}\n\n{TEXTS[2]}", examples))["exact_match"]
    assert (row["value"], row["items"], row["failed"]) == ("66.67", "3", "1")


def test_each_item_needs_a_line(examples):
    with pytest.raises(InputError, match=r"texts.txt has 2 lines but .*examples.parquet has 3"):
        outputs_of("One.\nTwo.\n", examples)


def test_a_generator_that_tracks_nodes_is_scored_on_them(examples, tmp_path):
    results = [Generation(TEXTS[0]), Generation("It dives.", missing=('Pred(x1,"otter.n.01")',))]
    write_generated(examples, tmp_path / "ours.pq", DRSS, lambda _: results, tracks_nodes=True)
    scores = scores_of(score_all, tmp_path / "ours.pq")
    assert (scores["said_once"]["value"], scores["said_once"]["failed"]) == ("33.33", "1")


def test_texts_are_compared_with_those_of_a_seq2seq(examples, tmp_path):
    ours = outputs_of("\n".join(TEXTS), examples)
    rows = [row | {"text": "Otters.", "tokens": []} for row in pq.read_table(ours).to_pylist()]
    pq.write_table(pa.Table.from_pylist(rows, OUTPUTS), tmp_path / "theirs.pq")
    scores = scores_of(compare_texts, ours, tmp_path / "theirs.pq", subset="vs seq")
    assert scores["p_value"]["value"] == "0.001"


def test_drs_mlm_gets_the_bleu_that_sacrebleu_gives_its_file(mirror, tmp_path):
    corpus = mirror / "pmb-4.0.0-sbn"
    (tmp_path / "one.sbn").write_text("Otters dive.\totter.n.01 dive.v.01 Agent -1\n")
    (tmp_path / "two.sbn").write_text("Otters swim.\totter.n.01 swim.v.01 Agent -1\n")
    parts = {
        "train": [{"path": str(tmp_path / "one.sbn")}],
        "dev": [{"path": str(tmp_path / "two.sbn")}],
        "test": [{"path": str(corpus / "test.0"), "texts": str(corpus / "test.1")}],
    }
    write_examples(parts, tmp_path)
    texts = corpus / "drs-mlm-outputs/mdrs_en_XX_0.4.0"
    given.write_given(texts, tmp_path / "test.parquet", tmp_path / "given.pq")
    row = scores_of(score_all, tmp_path / "given.pq")["bleu"]
    assert (row["value"], row["items"], row["failed"]) == ("70.40", "1042", "0")
