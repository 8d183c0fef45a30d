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
