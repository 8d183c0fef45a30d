import codecs
import csv
import random
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import sacrebleu

from sem2text.scoring.differences import KINDS
from sem2text.scoring.error_sheet import write_error_sheet


def corrupted(count):
    draw = random.Random(0)
    for _ in range(count):
        words = [f"wörd{number}" for number in draw.sample(range(100, 999), 16)]
        yield " ".join(words), " ".join("other" if draw.random() < 0.17 else w for w in words)


@pytest.fixture
def sample(tmp_path):
    def write(pairs, seed=0):
        items = [
            {"id": number, "profile": "news", "reference": reference, "text": text, "error": None}
            for number, (reference, text) in enumerate(pairs)
        ]
        pq.write_table(pa.Table.from_pylist(items), tmp_path / "outputs")
        write_error_sheet(tmp_path / "outputs", tmp_path / "sheet", tmp_path / "counts", seed)
        return [
            list(csv.DictReader((tmp_path / name).read_text("utf-8-sig").splitlines()))
            for name in ("sheet", "counts")
        ]

    return write


def test_33_items_of_each_band_are_listed_and_counted(sample, tmp_path, capsys):
    pairs = list(corrupted(400))
    sheet, counts = sample(pairs)
    bleu = [sacrebleu.sentence_bleu(text, [reference]).score for reference, text in pairs]
    assert [line["band"] for line in counts] == ["B80-89", "B60-69", "B40-49", "all"]
    for line, low in zip(counts, (80, 60, 40), strict=False):
        members = {number for number, value in enumerate(bleu) if low <= value < low + 10}
        rows = [row for row in sheet if row["band"] == line["band"]]
        ids = {int(row["id"]) for row in rows}
        assert ids <= members
        assert (len(ids), line["sampled"], int(line["available"])) == (33, "33", len(members))
        kinds = Counter(row["automatic kind"] for row in rows)
        assert Counter({kind: int(line[kind]) for kind in KINDS}) == kinds
    assert all((row["reference"], row["output"]) == pairs[int(row["id"])] for row in sheet)
    assert (counts[-1]["sampled"], int(counts[-1]["differences"])) == ("99", len(sheet))
    assert "wörd" not in (tmp_path / "counts").read_text("utf-8")
    assert not capsys.readouterr().err
    assert sample(pairs)[0] == sheet != sample(pairs, seed=1)[0]


def test_the_papers_example_is_ready_to_label_and_short_bands_are_reported(
    sample, tmp_path, capsys
):
    text = (
        "For such cases, machine learning techniques emulate human {} and learn from training"
        " examples to predict future events."
    )
    pairs = [(text.format("cognition"), text.format("linguistics")), ("Fine.", ""), ("So.", "So.")]
    [row], counts = sample(pairs)
    assert list(row.values())[6:] == [
        *("techniques emulate human", "[cognition]", "[linguistics]", "swapped", "", "")
    ]
    assert list(row)[-2].count("/") == 4
    assert [line["sampled"] for line in counts] == ["1", "0", "0", "1"]
    assert "B80-89 has only 1 of the 33 items" in capsys.readouterr().err
    assert (tmp_path / "sheet").read_bytes().startswith(codecs.BOM_UTF8)


@pytest.mark.parametrize(
    ("reference", "output"),
    [
        ("=SUM(A1:A9) is the total", "=SUM(A1:A9) is a total"),
        ("- one more thing to do", "- one more thing to say"),
        ("@kim we are on our way", "@kim we are on our own"),
        ("+1 is all that I say", "+1 is all that I know"),
        ("May 5.", "May 5"),
    ],
)
def test_no_text_becomes_a_formula_or_a_date(sample, reference, output):
    sheet, _ = sample([(reference, output), (f"{reference} .", f"{output} !")])
    assert sheet
    for row in sheet:
        assert row["reference"].startswith(f"'{reference}")
        assert row["output"].startswith(f"'{output}")
        assert not any(cell.startswith(tuple("=+-@")) for cell in row.values())
