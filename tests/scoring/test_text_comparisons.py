"""Scores that need two systems' outputs: the overlap with ACE, and the paired bootstrap."""

import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sacrebleu.metrics import BLEU
from sacrebleu.significance import PairedTest

from sem2text.errors import InputError
from sem2text.io import write_json
from sem2text.scoring.bootstrap import bootstrap_texts, compare_texts, paired_bootstrap
from sem2text.scoring.metrics import token_metric
from sem2text.scoring.tables import score_outputs

REFERENCES = ["The pilot found a key.", 'She said "go home" twice.', "Cats sleep.", "We sold it."]


@pytest.fixture
def folder(tmp_path):
    write_json(tmp_path / "training.json", {"train_minutes": 0, "hardware": "abacus"})
    return tmp_path


def write_outputs(path, texts, references=REFERENCES, **columns):
    """As a system without alignments writes them. A text of None is a failure."""
    size = len(texts)
    table = {
        "id": list(range(size)),
        "profile": ["news"] * size,
        "reference": references[:size],
        "text": [text or "" for text in texts],
        "error": ["no realisation" if text is None else None for text in texts],
        "missing": [None] * size,
        "repeated": [None] * size,
    }
    pq.write_table(pa.table(table | columns), path)
    return path


def scored(folder, outputs, overlap, subsets=None):
    score_outputs(outputs, folder, folder / "scores", {}, subsets or {}, overlap)
    rows = pq.read_table(folder / "scores").to_pylist()
    return {(row["subset"], row["metric"]): (row["value"], row["items"]) for row in rows}


def compared(folder, outputs, baseline):
    compare_texts(outputs, baseline, folder, folder / "p", {"subset": "vs other"})
    [row] = pq.read_table(folder / "p").to_pylist()
    return row


def test_every_system_is_scored_on_what_ace_covers(folder):
    ace = write_outputs(folder / "ace", [*REFERENCES[:2], None, " "])
    ours = write_outputs(folder / "ours", [None, *REFERENCES[1:]])
    own, other = scored(folder, ace, ace), scored(folder, ours, ace)
    assert own["all", "coverage"] == own["all", "exact_match"] == (50, 4)
    assert own["all", "bleu"][0] < own["overlap", "bleu"][0] == pytest.approx(100)
    assert other["all", "coverage"] == (75, 4)
    assert other["overlap", "coverage"] == other["overlap", "exact_match"] == (50, 2)
    assert {metric for _, metric in other} == {"bleu", "chrf", "exact_match", "coverage"}


def test_an_empty_overlap_has_no_rows(folder):
    ace = write_outputs(folder / "ace", [None] * 4)
    assert {subset for subset, _ in scored(folder, ace, ace)} == {"all"}


def test_a_users_subset_cannot_hide_the_overlap(folder):
    ace = write_outputs(folder / "ace", REFERENCES)
    with pytest.raises(InputError, match="named 'overlap'"):
        scored(folder, ace, ace, {"overlap": ["news"]})


@pytest.mark.parametrize("score", [scored, compared])
@pytest.mark.parametrize(
    ("size", "columns", "message"),
    [
        (3, {}, "they have 4 and 3 rows"),
        (4, {"id": [0, 1, 3, 2]}, "the id of row 3 is 2 in one and 3"),
        (4, {"profile": ["mail"] * 4}, "the profile of row 1"),
        (4, {"reference": REFERENCES[::-1]}, "the reference of row 1"),
    ],
)
def test_outputs_for_other_items_are_refused(folder, score, size, columns, message):
    ours = write_outputs(folder / "ours", REFERENCES)
    theirs = write_outputs(folder / "theirs", REFERENCES[:size], **columns)
    with pytest.raises(InputError, match=f"ours and .*theirs are not .* same items: {message}"):
        score(folder, ours, theirs)


def test_case_counts_in_a_comparison_and_the_style_of_quotes_does_not(folder):
    references = REFERENCES * 10
    plain, curly, upper = (
        write_outputs(folder / name, list(map(change, references)), references)
        for name, change in [
            ("plain", str),
            ("curly", lambda text: text.replace('"go home"', "“go  home”")),
            ("upper", str.upper),
        ]
    )
    assert compared(folder, curly, plain)["value"] == 1
    row = compared(folder, upper, plain)
    assert (row["subset"], row["metric"], row["value"]) == ("vs other", "p_value", 1 / 1001)


@pytest.mark.parametrize("metric", [BLEU, token_metric])
@pytest.mark.parametrize("size", [7, 60])
def test_the_p_value_and_signature_are_sacrebleus(metric, size):
    draw = random.Random(size)
    words = ["The", "the", "a", "cat", "dog", "saw,", "fed", "old", "park", "in."]
    references = [" ".join(draw.choices(words, k=draw.randint(3, 14))) for _ in range(size)]
    ours, theirs = (
        [" ".join(word for word in text.split() if draw.random() < 0.85) for text in references]
        for _ in range(2)
    )
    test = PairedTest([("theirs", theirs), ("ours", ours)], {"BLEU": metric()}, [references], "bs")
    signatures, results = test()
    score = paired_bootstrap(metric(), ours, theirs, references)
    assert 0.01 < score.value == results["BLEU"][1].p_value
    assert score.signature == str(signatures["BLEU"])


@pytest.mark.parametrize(
    "texts", [["A cat sat on a mat.", "", "No, it is not so at all"], ["", "", ""], ["A", "z", "N"]]
)
@pytest.mark.parametrize("others", [{}, dict.fromkeys(["tokens", "nodes", "missing", "repeated"])])
def test_intervals_surround_the_scores_whatever_columns_are_null_or_absent(tmp_path, texts, others):
    references = ["A cat sat on the mat.", "Then it slept.", "No."]
    items = [
        {"profile": "p", "reference": reference, "text": text, "error": None} | others
        for reference, text in zip(references, texts, strict=True)
    ]
    outputs, scores, intervals = (tmp_path / name for name in ("outputs", "scores", "intervals"))
    pq.write_table(pa.Table.from_pylist(items), outputs)
    write_json(tmp_path / "training.json", {"train_minutes": 1.0, "hardware": "abacus"})
    score_outputs(outputs, tmp_path, scores, {}, subsets={})
    bootstrap_texts(outputs, scores, intervals, subsets={})
    values = {row["metric"]: row["value"] for row in pq.read_table(scores).to_pylist()}
    rows = [row for row in pq.read_table(intervals).to_pylist() if row["subset"] == "all"]
    assert [*values] == ["bleu", "chrf", "exact_match", "coverage"]
    assert {row["metric"]: row["value"] for row in rows} == values
    assert all(row["low"] <= row["value"] <= row["high"] for row in rows)
