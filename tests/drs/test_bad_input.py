import io
import random
import zipfile

import pytest

from sem2text.drs.clause_writer import to_clauses
from sem2text.drs.reading import read_file, read_item, read_with_texts, recognise
from sem2text.errors import InputError
from sem2text.reading import MAX_CHARACTERS

CLAUSES = 'b1 REF x1\nb1 otter "n.01" x1\n'
SBN = "otter.n.01 dive.v.01 Agent -1"
TREE = "DRS( otter( X1 ) )"

# Each cause, with a good item of the format and a bad one.
FAULTS = {
    "no REF clause declares x2 (line 6: b1 Of x1 x2)": (CLAUSES, CLAUSES + "b1 Of x1 x2\n"),
    "cycle: b1 inside b2 inside b1": (CLAUSES, "b1 NOT b2\nb2 NOT b1\n"),
    "b3 has two parents": (CLAUSES, "b1 NOT b2\nb1 NOT b3\nb2 NOT b3\n"),
    "there is no box b7": (CLAUSES, CLAUSES + "b1 Proposition x1 b7\n"),
    "malformed clause": (CLAUSES, CLAUSES + 'b1 Name x1 "open\n'),
    "Agent needs a box or a second argument": (CLAUSES, CLAUSES + "b1 Agent x1\n"),
    "REF declares one variable": (CLAUSES, "b1 REF x1 x2\n"),
    "b1 is both a referent and a box": (CLAUSES, "b1 REF b1\n"),
    "line 6 is not UTF-8": (CLAUSES, CLAUSES + 'b1 Name x1 "Zo\udceb"\n'),
    "500 levels": (CLAUSES, "".join(f"b{k} NOT b{k + 1}\n" for k in range(2000))),
    "has 601 conditions": (CLAUSES, CLAUSES + "b1 Of x1 x1\n" * 600),
    "in too many boxes": (CLAUSES, "".join(f"b{k} REF x1\nb{k} Of x1 x1\n" for k in range(500))),
    "20,000 nodes": (CLAUSES, CLAUSES * 11_000),
    "2,000,000 characters": (SBN, f'a.n.01 Name "{"a" * MAX_CHARACTERS}"'),
    "Agent lacks its argument": (SBN, "dive.v.01 Agent otter.n.01"),
    "Agent comes before any concept": (SBN, "Agent -1 dive.v.01"),
    "NEGATION needs an earlier box": (SBN, "NEGATION dive.v.01"),
    "quote is never closed": (SBN, 'otter.n.01 Name "Ada dive.v.01'),
    "a role or an operator, not otter": (SBN, "otter dive.v.01"),
    "nested more than 500": (SBN, "NEGATION <1 " * 2000 + SBN),
    "too large": (SBN, "otter.n.01 " * 30_000),
    "is never closed": (TREE, "DRS( otter( X1"),
    "levels deep": (TREE, "DRS( NOT( " * 2000 + TREE + " ) )" * 2000),
    "there is no segment K2": (TREE, f"SDRS( K1( {TREE} ) RESULT( K1 K2 ) )"),
    "two segments are named K1": (TREE, f"SDRS( K1( {TREE} ) K1( {TREE} ) )"),
    "K1 is not in an SDRS": (TREE, f"DRS( K1( {TREE} ) )"),
    "expected a variable like X1, not it": (TREE, "DRS( otter( it ) )"),
    "X1 is outside any condition": (TREE, "DRS( X1 )"),
    "expected a condition": (TREE, "DRS( otter( red( X1 ) ) )"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_item_is_named_and_the_others_survive(tmp_path, cause):
    good, bad = FAULTS[cause]
    path = tmp_path / "input"
    path.write_text(f"{good}\n{bad}\n{good}\n", errors="surrogateescape")
    first, second, third = read_file(path)
    assert first.drs == third.drs == read_item(good, "here").drs is not None
    assert second.where == f"{path}, item 2 (line {good.count(chr(10)) + 2})"
    assert cause in second.error
    assert len(second.error) < 200


@pytest.mark.parametrize(
    ("content", "format_name", "cause"),
    [
        (b" \n", None, "it is empty"),
        (b"Otters dive.\n", None, "unrecognised format: it starts with 'Otters dive.'"),
        (CLAUSES.encode("utf-16"), None, "line 1 is not UTF-8"),
        (CLAUSES.encode("utf-16-le"), "clauses", "line 1 is not UTF-8"),
        (CLAUSES.encode(), "sbn", "it looks like clauses, not sbn"),
        (CLAUSES.encode(), "clf", "unknown format 'clf'"),
        (b"% only a note\n", "clauses", "there are no DRSs in it"),
        (b'<?xml version="1.0"?><mrs-list/>', None, "there are no DRSs in it"),
        (None, None, "No such file"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, content, format_name, cause):
    path = tmp_path / "input"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError) as raised:
        list(read_file(path, format_name))
    assert str(raised.value).startswith(f"{path}: {cause}")


def test_standard_input_is_read_and_left_open(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO(f"{SBN}\n{SBN}".encode()))
    monkeypatch.setattr("sys.stdin", stdin)
    assert [item.error for item in read_file("-")] == [None, None]
    assert not stdin.closed


def test_values_that_are_not_one_drs():
    assert "but got int" in read_item(3, "here").error
    assert "several items" in read_item(f"{SBN}\n{SBN}", "here").error


def test_other_representations_do_not_look_like_a_drs():
    others = [
        "[ TOP: h0 RELS: < [ _rain_v_1<0:4> LBL: h1 ARG0: e2 ] > ]",
        "{e2:\n e2:_rain_v_1<0:4>[]\n}",
        "(e2 / _rain_v_1\n :ARG1 x3)",
        '<?xml version="1.0"?>\n<mrs-list><mrs/></mrs-list>',
    ]
    found = [recognise(text) for text in [*others, CLAUSES, SBN, TREE, "<top>\n<drs>"]]
    assert found == [None] * 4 + ["clauses", "sbn", "gmb-trees", "gmb-xml"]


def paired(tmp_path, drss, texts):
    (tmp_path / "drss").write_text(drss)
    (tmp_path / "texts").write_text(texts, errors="surrogateescape")
    return read_with_texts(tmp_path / "drss", tmp_path / "texts")


@pytest.mark.parametrize(
    ("drss", "texts", "expected"),
    [
        (f"{SBN}\n\n{SBN}\n", "a\nb\nc\n", ["a", None, "c"]),
        (f"\n{SBN}\n{SBN}\n", "a\nb\nc\n", [None, "b", "c"]),
        (f"{SBN}\n{SBN}\n{SBN}\n", "a\n\nc\n", ["a", None, "c"]),
        (f"{SBN}\n\n{SBN}\n", "a\n\nc\n\n", ["a", "c"]),
        (f"{SBN}\n\n{SBN}\n", "a\nc\n", ["a", "c"]),
        (f"{CLAUSES}\n{CLAUSES}\n{CLAUSES}", "a\n\nc\n", ["a", None, "c"]),
        (f"{CLAUSES}\n{CLAUSES}", "\ufeffa \r\n\r\nc", ["a", "c"]),
        (f"{CLAUSES}\n{CLAUSES}", "\udceb\nc", [None, "c"]),
    ],
)
def test_blank_lines_do_not_misalign_texts(tmp_path, drss, texts, expected):
    assert [item.drs and item.text for item in paired(tmp_path, drss, texts)] == expected


@pytest.mark.parametrize(
    ("drss", "texts", "cause"),
    [
        (f"{CLAUSES}\n{CLAUSES}", "a\nb\nc\n", "drss has 2, and .*texts has 3"),
        (f"{SBN}\n{SBN}\n", "", "drss has 2, and .*texts has 0"),
        (f"{SBN}\n\n{SBN}\n{SBN}", "a\nb\n\nd", "line 2 has no DRS, and line 3 has no text"),
    ],
)
def test_texts_that_do_not_pair_are_refused_at_once(tmp_path, drss, texts, cause):
    with pytest.raises(InputError, match=cause):
        paired(tmp_path, drss, texts)


def test_damage_gives_a_message_or_a_drs_that_can_be_written(gmb_zip):
    xml = zipfile.ZipFile(gmb_zip).read("gmb-2.2.0/data/p00/d0003/en.drs.xml").decode()
    samples = [
        xml,
        to_clauses(read_item(xml, "here").drs),
        'a.n.01 Name "A b" Proposition >1 CONTINUATION <0 b.v.01 Of -1 CONJUNCTION <2 NEGATION <1',
        f"DRS( P1( SDRS( K1( {TREE} ) K2( DRS( IMP( {TREE} {TREE} ) ) ) after( K1 K2 ) ) ) )",
    ]
    rng = random.Random(0)
    for sample in samples * 100:
        words = sample.replace("\n", " \n ").split(" ")
        for _ in range(rng.randint(1, 2)):
            words[rng.randrange(len(words))] = rng.choice(["", rng.choice(words)])
        item = read_item(" ".join(words), "here")
        assert item.error or read_item(to_clauses(item.drs), "here").drs
