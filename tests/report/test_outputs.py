import re
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.report.outputs import MOST_CHARACTERS, MOST_ITEMS, sampled_outputs, word_diff
from sem2text.training.evaluation import OUTPUTS
from tests.report.conftest import invented_items


@pytest.mark.parametrize(
    ("reference", "output", "marked"),
    [
        ("It rained.", "It rained.", "It rained."),
        ("The otter swims.", "The heron swims.", "The <del>otter</del><ins>heron</ins> swims."),
        ("An old otter.", "An otter.", "An <del>old </del>otter."),
        ("Yes, twelve came.", "Yes, 12 came!", "Yes, [twelve|12] came[.|!]"),
        ("It rained.", "", "<del>It rained.</del>"),
        ("猫が魚を食べた。", "猫が肉を食べた。", "猫が[魚|肉]を食べた。"),
        ("मैं हिन्दी बोलता हूँ", "मैं हिन्दी बोलती हूँ", "मैं हिन्दी [बोलता|बोलती] हूँ"),
    ],
)
def test_only_what_differs_is_marked(reference, output, marked):
    expected = re.sub(r"\[(.+?)\|(.+?)]", r"<del>\1</del><ins>\2</ins>", marked)
    pieces = word_diff(reference, output)
    assert "".join(f"<{m}>{text}</{m}>" if m else text for m, text in pieces) == expected


def test_both_texts_can_be_read_from_their_difference():
    random = Random(0)
    parts = ["the", "The", "otter", "otters", "I", "'d", "would", "3.5", "U.S.", "can't", "<b>"]
    parts += '&猫,.-!"      '
    for _ in range(300):
        texts = ["".join(random.choices(parts, k=random.randint(0, 14))) for _ in range(2)]
        marked = word_diff(*texts)
        for text, other in zip(texts, ("ins", "del"), strict=True):
            assert "".join(piece for mark, piece in marked if mark != other) == text


def shown_ids(folder, items):
    path = folder / "x/test/mrs.parquet"
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(items, OUTPUTS), path)
    (sample,) = sampled_outputs({"x": "bank"}, [str(path)])
    return [item["id"] for item, _ in sample.items]


def test_the_sample_is_bounded_and_does_not_depend_on_the_outputs(tmp_path):
    ids = shown_ids(tmp_path, invented_items(500, 0.1))
    assert len(set(ids)) == MOST_ITEMS
    assert max(ids) > 400
    assert shown_ids(tmp_path, invented_items(500, 0.5, seed=1)) == ids


def test_of_long_documents_fewer_are_shown(tmp_path):
    text = "otter" * (MOST_CHARACTERS // 9)
    items = [item | {"reference": text, "text": text} for item in invented_items(50, 0)]
    assert len(shown_ids(tmp_path, items)) == 2
