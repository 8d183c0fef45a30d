import io
import subprocess
import sys

import pytest

from sem2text.errors import InputError
from sem2text.scoring.files import score_files
from sem2text.scoring.metrics import score_texts

OUTPUTS = "Zoë found the old key.\n\nTwo cats sleep in a park.\n"
REFERENCES = "Zoë found the old key.\nWe waited.\nTwo cats sleep in the park.\n"
EXPECTED = score_texts(OUTPUTS.splitlines(), REFERENCES.splitlines())


@pytest.fixture
def score(tmp_path):
    def write_and_score(outputs, references, encoding="utf-8"):
        (tmp_path / "out.txt").write_bytes(outputs.encode(encoding))
        (tmp_path / "ref.txt").write_bytes(references.encode(encoding))
        return score_files(tmp_path / "out.txt", tmp_path / "ref.txt")

    return write_and_score


@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text, id="plain"),
        pytest.param(lambda text: "\ufeff" + text, id="bom"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="crlf"),
        pytest.param(lambda text: text.removesuffix("\n"), id="no final newline"),
        pytest.param(lambda text: text.replace("\n", " \n"), id="trailing spaces"),
        pytest.param(lambda text: text.replace(" ", "\xa0"), id="no-break spaces"),
        pytest.param(lambda text: text.replace("ë", "e\u0308"), id="decomposed accents"),
    ],
)
def test_how_a_file_was_saved_does_not_matter(score, resave):
    assert score(resave(OUTPUTS), REFERENCES) == EXPECTED
    assert score(OUTPUTS, resave(REFERENCES)) == EXPECTED


def test_failed_first_and_last_items_keep_their_places(score):
    assert score("\nb\nc\n\n", "a\nb\nc\nd\n")[-1].value == 50


@pytest.mark.parametrize("separator", ["\r", "\v", "\f", "\x1c", "\x85", "\u2028", "\u2029"])
def test_other_separators_stay_inside_their_line(score, separator):
    assert score(f"a{separator}b\nc\n", "a b\nd\n")[-1].value == 50


def test_a_dash_reads_standard_input(tmp_path, monkeypatch):
    (tmp_path / "ref.txt").write_bytes(REFERENCES.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(OUTPUTS.encode()), "ascii"))
    assert score_files("-", tmp_path / "ref.txt") == EXPECTED


def test_standard_input_cannot_be_both_files():
    with pytest.raises(InputError, match="only one"):
        score_files("-", "-")


@pytest.mark.parametrize(
    ("outputs", "references", "message"),
    [
        ("a\n\n", "a\n", r"out.txt has 2 lines \(1 empty\) but .*ref.txt has 1 line:"),
        ("", "a\n", "out.txt is empty"),
        (REFERENCES, OUTPUTS, "ref.txt: line 2 is empty"),
    ],
)
def test_files_that_cannot_be_paired_are_refused(score, outputs, references, message):
    with pytest.raises(InputError, match=message):
        score(outputs, references)


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 2), ("utf-16", 1)])
def test_another_encoding_is_refused_with_its_line(score, encoding, line):
    with pytest.raises(InputError, match=f"out.txt: line {line} is not UTF-8"):
        score("a\nZoë\n", "a\nb\n", encoding)


@pytest.mark.parametrize(("name", "cause"), [("absent.txt", "No such file"), ("", "folder")])
def test_an_unreadable_path_is_named_with_the_cause(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause) as caught:
        score_files(tmp_path / name, tmp_path / name)
    assert str(caught.value).startswith(str(tmp_path / name))


def test_scoring_files_imports_nothing_slow():
    code = "import sys, sem2text.scoring.metrics; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"torch", "pandas", "pyarrow", "delphin"}.isdisjoint(modules)


@pytest.mark.parametrize(
    "files",
    [
        {"in": "An otter dived today.\totter.n.01 dive.v.01 Agent -1\n"},
        {"in": "p00/d0001\nAn otter dived today. \notter.n.01 dive.v.01 Agent -1\n"},
        {"in": '%%% An otter dived today .\nb1 REF x1\nb1 otter "n.01" x1\n'},
        {"in": 'b1 REF x1\nb1 otter "n.01" x1\n', "in.raw": "An otter dived today.\n"},
        {"in/en.drs.sbn": "otter.n.01\ndive.v.01 Agent -1\n", "in/en.raw": "An otter dived today."},
    ],
    ids=["tab", "three lines", "tokens", "raw", "document"],
)
def test_references_come_from_a_pmb_file(tmp_path, files):
    for name, text in {**files, "out": "An otter dived today.\n"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    scores = score_files(tmp_path / "out", tmp_path / "in")
    assert [round(score.value) for score in scores] == [100] * 3


def test_drss_without_sentences_are_no_references(tmp_path):
    (tmp_path / "in").write_text("otter.n.01 dive.v.01 Agent -1\n")
    with pytest.raises(InputError, match="item 1 has no sentence"):
        score_files(tmp_path / "in", tmp_path / "in")


def test_a_sentence_that_looks_like_a_graph_is_still_a_reference(tmp_path):
    (tmp_path / "in").write_text('Set "top": 3 in {style: x}.\nThen leave it alone.\n')
    assert round(score_files(tmp_path / "in", tmp_path / "in")[0].value) == 100


def test_meteor_and_rouge_l_follow_their_definitions(tmp_path):
    (tmp_path / "out").write_text("Zoë the otters fed\n\n")
    (tmp_path / "in").write_text("Zoë fed the otter 2\nNothing came.\n")
    meteor, rouge = score_files(tmp_path / "out", tmp_path / "in", ["meteor", "rouge_l"])
    # Four of five words match, one by its stem, in three chunks; two are in a common subsequence.
    harmonic = 1 * 0.8 / (0.9 * 1 + 0.1 * 0.8)
    assert meteor.value == pytest.approx(100 * harmonic * (1 - 0.5 * (3 / 4) ** 3) / 2)
    assert rouge.value == pytest.approx(100 * 2 * (2 / 4) * (2 / 5) / (2 / 4 + 2 / 5) / 2)
