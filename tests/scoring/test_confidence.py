import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.formalisms import MRSS
from sem2text.generation import Generation
from sem2text.io import write_json
from sem2text.scoring.bootstrap import bootstrap_texts
from sem2text.scoring.confidence import score_confidence, words_differ
from sem2text.scoring.tables import score_outputs
from sem2text.training.evaluation import write_generated


@pytest.mark.parametrize(
    ("text", "reference", "differs"),
    [
        ("well the otter's half eaten", "“Well, the otter\u2019s half-eaten.”", False),
        ("The otter dives.", "The otters dive.", True),
        ("Thewhere otter", "The where otter", True),
        ("It costs 5.", "It costs $5.", True),
        ("水獺在游泳", "水獺、在游泳。", False),
    ],
)
def test_only_words_count(text, reference, differs):
    assert words_differ(text, reference) == differs


@pytest.mark.parametrize(
    ("confidences", "differing", "expected"),
    [
        ([0.1, 0.2, 0.8, 0.9], [True, True, False, False], [100, 100]),
        ([0.1, 0.2, 0.8, 0.9], [False, False, True, True], [0, 0]),
        ([0.5] * 5, [True, True, False, False, False], [50, 50]),
        ([0.1, 0.5, 0.5, 0.9], [True, True, False, False], [87.5, 75]),
        ([0.1, 0.9], [False, False], []),
        ([0.1, 0.9], [True, True], []),
    ],
)
def test_ties_favour_no_output(confidences, differing, expected):
    assert [score.value for score in score_confidence(confidences, differing)] == expected


def test_confidence_is_stored_and_scored_and_older_tables_do_without(tmp_path):
    examples, outputs, scores = (tmp_path / name for name in ("dev", "outputs", "scores"))
    rows = [{"id": i, "profile": "a", "text": "Otters dive.", "graph": "{}"} for i in range(4)]
    pq.write_table(pa.Table.from_pylist(rows), examples)
    results = [
        Generation("otters dive", confidence=0.9),
        Generation("Otters dive.", confidence=0.4),
        Generation("Otters dived.", confidence=0.6, warnings=("wrong tense",)),
        Generation(error="too large"),
    ]
    write_generated(examples, outputs, MRSS, lambda _: results)
    write_json(tmp_path / "training.json", {"train_minutes": 1, "hardware": "abacus"})

    def values(path):
        return {row["metric"]: row["value"] for row in pq.read_table(path).to_pylist()}

    score_outputs(outputs, tmp_path, scores, {}, {})
    shares = {"words_differ": 50, "warned": 25}
    added = shares | {"confidence_auc": 75, "differing_in_lower_half": 50}
    assert added.items() <= values(scores).items()
    bootstrap_texts(outputs, scores, tmp_path / "intervals", {})
    assert shares.items() <= values(tmp_path / "intervals").items()

    pq.write_table(pq.read_table(outputs).drop_columns(["confidence", "warnings"]), outputs)
    score_outputs(outputs, tmp_path, scores, {}, {})
    assert set(values(scores)) == {"bleu", "chrf", "exact_match", "coverage"}
