import pyarrow.parquet as pq
import pytest

from sem2text.data.drs_sample import SPLIT_SIZES, write_sample
from sem2text.data.meaning_banks import write_examples
from sem2text.data.sources import NOT_IN_TEST, STANDARD_SPLITS, WHOLE_FILES, WHOLE_LINES, Part
from sem2text.drs.reading import read_with_texts
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import read_json

SPLITS = ("train", "dev", "test")
UNDECLARED = 'b1 cat "n.01" x9\n'


def clauses(noun):
    return f'b1 REF x7 % A [0...1]\nb1 {noun} "n.01" x7 % {noun} [2...5]\n'


def write_file(path, *items):
    """Each item is clauses and a text."""
    texts = path.with_suffix(".raw")
    path.write_text("\n".join(drs for drs, _ in items))
    texts.write_text("".join(f"{text}\n" for _, text in items), encoding="utf-8")
    return Part(str(path), str(texts))


def examples(parts, folder):
    write_examples({split: [part._asdict()] for split, part in parts.items()}, folder)
    rows = {split: pq.read_table(folder / f"{split}.parquet").to_pylist() for split in SPLITS}
    return rows, read_json(folder / "counts.json")


def standard(source, root):
    return {
        split: part._replace(path=str(root / part.path), texts=part.texts and root / part.texts)
        for split, part in STANDARD_SPLITS[source].items()
    }


@pytest.fixture
def bank(tmp_path):
    cat, dog, owl = ((clauses(noun), f"A {noun}.") for noun in ("cat", "dog", "owl"))
    quoted = (clauses("owl"), "An “owl”.")
    items = {
        "train": [cat, (UNDECLARED, "Lost."), dog, (clauses("owl"), 'An "owl".'), owl],
        "dev": [(UNDECLARED, "Broken."), dog],
        "test": [quoted],
    }
    parts = {split: write_file(tmp_path / f"{split}.clf", *items[split]) for split in SPLITS}
    return examples(parts, tmp_path / "out")


def test_training_loses_held_out_texts_and_unreadable_items(bank):
    rows, counts = bank
    assert [(row["id"], row["text"]) for row in rows["train"]] == [(1, "A cat."), (5, "A owl.")]
    skipped = {"text occurs in dev or test": 2, "unreadable DRS": 1}
    assert counts["train"] == {"items": 2, "skipped": skipped}


def test_an_unreadable_dev_item_stays_as_a_failure(bank):
    rows, counts = bank
    broken, good = rows["dev"]
    assert (broken["text"], broken["drs"], good["error"]) == ("Broken.", None, None)
    assert "x9" in broken["error"]
    assert counts["dev"] == {"items": 2, "skipped": {}, "failed": {"unreadable DRS": 1}}


def test_quotes_are_straight_and_tokens_come_from_the_text(bank):
    (row,) = bank[0]["test"]
    assert (row["text"], row["tokens"]) == ('An "owl".', ["An", '"', "owl", '"', "."])


def test_only_training_items_keep_their_spans(bank):
    for split, spans in [("train", ((2, 5),)), ("dev", ()), ("test", ())]:
        drs = DRS.from_json(bank[0][split][-1]["drs"])
        assert drs.boxes[drs.top].conditions[0].spans == spans
        assert (drs.referents[0].variable, bool(drs.referents[0].spans)) == ("x7", bool(spans))


def test_drss_without_texts_get_a_hint(tmp_path):
    part = write_file(tmp_path / "bare.clf", (clauses("cat"), "A cat."))._replace(texts=None)
    with pytest.raises(InputError, match=r"train split has no usable item \(no text, 1\): name"):
        examples(dict.fromkeys(SPLITS, part), tmp_path)


def test_the_last_tenth_of_the_gmb_sentences_is_dev(tmp_path):
    (tmp_path / "gmb-sentences").mkdir()
    for name, numbers in [("dev", range(25)), ("test", [99])]:
        items = (f"Cat {n} , too .\ncat {n} , too .\nDRS( cat( X1 ) )\n" for n in numbers)
        (tmp_path / f"gmb-sentences/{name}.input").write_text("".join(items))
    rows, _ = examples(standard("gmb-sentences", tmp_path), tmp_path)
    assert [row["text"] for row in rows["dev"]] == ["Cat 23, too.", "Cat 24, too."]
    assert rows["dev"][0]["tokens"] == ["Cat", "23", ",", "too", "."]
    assert [row["id"] for row in rows["train"]] == list(range(1, 24))


def test_the_sample_has_negation_presupposition_and_segments(tmp_path):
    write_sample(tmp_path / "sample")
    items = list(read_with_texts(tmp_path / "sample/train.txt", tmp_path / "sample/train.txt.raw"))
    assert len(items) == SPLIT_SIZES["train"]
    kinds = set()
    for item in items:
        assert (item.error, item.warnings) == (None, ())
        words = {token.lower() for token in item.tokens}
        conditions = [c for box in item.drs.boxes.values() for c in box.conditions]
        found = (
            any(c.name == "NOT" for c in conditions),
            any(c.pointer not in item.drs.boxes and c.name == "Name" for c in conditions),
            bool(item.drs.boxes[item.drs.top].segments),
        )
        names, connectives = {"ada", "bram", "cleo", "dov", "esme"}, {"and", "but", "because"}
        assert found == ("not" in words, bool(words & names), bool(words & connectives))
        assert all(item.text[a:b] in item.tokens for c in conditions for a, b in c.spans)
        kinds.add(found)
    assert len(kinds) == 8


def test_the_real_pmb_has_its_published_size(mirror, tmp_path):
    _, counts = examples(standard("pmb-2.2.0", mirror), tmp_path)
    repeated = counts["train"]["skipped"].pop("text occurs in dev or test")
    assert [counts[split]["items"] for split in SPLITS] == [4597 - repeated, 682, 650]
    assert not any(entry["skipped"] or entry.get("failed") for entry in counts.values())


def test_a_document_that_shares_a_sentence_is_not_trained_on(tmp_path):
    texts = {
        "train": ["A cat.", "It rained. A dog came.", "a fox ran"],
        "dev": ["A dog came! It left."],
        "test": ["An owl flew. A fox ran."],
    }
    parts = {s: write_file(tmp_path / s, *((clauses("cat"), t) for t in texts[s])) for s in SPLITS}
    rows, counts = examples(parts, tmp_path / "out")
    assert [row["text"] for row in rows["train"]] == ["A cat."]
    assert counts["train"]["skipped"] == {"text occurs in dev or test": 2}


def test_a_corpus_that_is_only_trained_on_has_empty_dev_and_test(tmp_path):
    part = write_file(tmp_path / "train", (clauses("cat"), "A cat."))
    write_examples({"train": [part._asdict()], "dev": [], "test": []}, tmp_path)
    train, dev, test = (pq.read_table(tmp_path / f"{split}.parquet") for split in SPLITS)
    assert (len(train), len(dev), len(test)) == (1, 0, 0)
    assert dev.schema == test.schema == train.schema
    assert read_json(tmp_path / "counts.json")["dev"]["items"] == 0


@pytest.mark.parametrize("cut", ["An ow", "An owl flew.\t", "An owl flew.\towl.n.01"])
def test_a_cut_last_line_is_no_item(tmp_path, cut):
    (tmp_path / "a.sbn").write_text(f"A cat.\tcat.n.01\nA dog.\tdog.n.01\n{cut}")
    part = Part(str(tmp_path / "a.sbn"), format="sbn", items=WHOLE_LINES)
    write_examples({"train": [part._asdict()], "dev": [], "test": []}, tmp_path)
    assert pq.read_table(tmp_path / "train.parquet")["text"].to_pylist() == ["A cat.", "A dog."]


def test_dev_can_leave_out_the_texts_of_test(tmp_path):
    texts = {"train": ["A cat."], "dev": ["A dogran.", "An owl."], "test": ["A dog ran. "]}
    parts = {s: write_file(tmp_path / s, *((clauses("cat"), t) for t in texts[s])) for s in SPLITS}
    rows, _ = examples(parts | {"dev": parts["dev"]._replace(items=NOT_IN_TEST)}, tmp_path / "out")
    assert [row["text"] for row in rows["dev"]] == ["An owl."]


def test_the_real_long_texts_of_dev_are_not_those_of_test(mirror, tmp_path):
    names = ("pmb-4.0.0-clf/dev.txt", *(f"pmb-{v}/en/test/long.sbn" for v in ("5.0.1", "5.1.0")))
    parts = {
        split: part._replace(path=str(mirror / part.path), texts=part.texts and mirror / part.texts)
        for split, part in zip(SPLITS, map(WHOLE_FILES.get, names), strict=True)
    }
    _, counts = examples(parts, tmp_path)
    assert (counts["dev"]["items"], counts["test"]["items"]) == (60, 40)
