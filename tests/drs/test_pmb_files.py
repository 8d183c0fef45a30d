"""The PMB's own layout and its XML, the PENMAN form of SBN, and files joined by `cat`."""

import zipfile

import pytest

from sem2text.drs.checks import MAX_DEPTH
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import condition_id
from sem2text.drs.tree import to_relative, to_tree

SBN = 'female.n.02 Name "Ada Li" NEGATION <1 time.n.08 TPR now '
SBN += "swim.v.01 Agent -2 Time -1 fast.a.01 AttributeOf -1"
PENMAN = """(b0 / "box" :member (s0 / "female.n.02" :Name "Ada Li")
    :NEGATION (b1 / "box"
        :member (s1 / "time.n.08" :TPR "now")
        :member (s2 / "swim.v.01" :Agent s0 :Time s1)
        :member (s3 / "sense" :lemma "fast" :pos "a" :sense "01" :Attribute-of s2)))
"""
CLAUSES = """b1 REF x1\nb1 PRESUPPOSITION b2\nb1 Name x1 "ada"\nb1 female "n.02" x1
b2 POSSIBILITY b3
b3 REF e1\nb3 swim "v.01" e1\nb3 Agent e1 x1\nb3 REF t1\nb3 TPR t1 "now"\nb3 MonthOfYear t1 "06"
"""
XML = """<xdrs-output><xdrs><drs label="b2"><domain><dr label="b1" name="x1"/></domain><conds>
<cond label="b1"><named arg="x1" symbol="ada"/></cond>
<cond label="b1"><pred arg="x1" symbol="female" synset="female.n.02"/></cond>
<cond label="b2"><pos><drs label="b3">
<domain><dr label="b3" name="e1"/><dr label="b3" name="t1"/></domain><conds>
<cond label="b3"><pred arg="e1" symbol="swim" synset="swim.v.01"/></cond>
<cond label="b3"><rel arg1="e1" arg2="x1" symbol="Agent"/></cond>
<cond label="b3"><comp arg1="t1" arg2="now" symbol="TPR"/></cond>
<cond label="b3"><rel arg1="t1" arg2="06" symbol="MonthOfYear"/></cond>
</conds></drs></pos></cond></conds></drs></xdrs></xdrs-output>
"""


def drs(text):
    item = read_item(text, "here")
    assert (item.error, item.warnings) == (None, ())
    return item.drs


def content(item):
    """Its conditions where they are interpreted. The XML has `TSU t now` for `TPR now t`."""
    conditions = (c for c in item.drs.conditions() if c.name not in ("TPR", "TSU"))
    return {(c.pointer, condition_id(c)) for c in conditions}, {r[:2] for r in item.drs.referents}


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "input").write_text(text)
        return list(read_file(tmp_path / "input"))

    return read_text


def test_the_xml_is_its_clauses():
    assert drs(XML) == drs(CLAUSES)


def test_the_penman_is_its_sbn(read):
    first, second = read(f"# ::id p1\n{PENMAN}{' '.join(PENMAN.split())}")
    assert first.drs == second.drs == drs(SBN)
    assert (first.id, second.id) == ("p1", None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (")))", "))", "do not balance"),
        (":member (s1", ":Agent (s1", "member of no box"),
        ("(s2 /", "(s1 /", "two nodes have the id s1"),
        (":Time s1", ":Time", "has no value"),
        ('"swim.v.01"', '"swim"', "malformed SBN"),
        (":member (s0", ":member s9 :member (s0", "no such node"),
    ],
)
def test_a_bad_penman_item_spoils_no_other(read, old, new, cause):
    first, second = read(PENMAN.replace(old, new) + PENMAN)
    assert (cause in first.error, second.drs) == (True, drs(SBN))


def test_penman_keeps_the_limit_on_nesting():
    def nested(depth):
        boxes = "".join(f'(b{k} / "box" :NEGATION ' for k in range(depth - 2))
        return read_item(f'{boxes}(c / "box" :member (s / "rain.v.01")){")" * (depth - 2)}', "here")

    assert nested(MAX_DEPTH).error is None
    assert "nested more than" in nested(50 * MAX_DEPTH).error


def test_a_real_release_is_the_same_in_every_format(mirror):
    formats = ("sbn", "sbn-penman", "clauses", "PMB-XML")
    sbn, penman, clauses, xml = (list(read_file(mirror / "pmb-4.0.0-release", f)) for f in formats)
    assert [item.id for item in sbn] == [item.id for item in xml]
    assert (len(sbn), sbn[-1].id) == (7, "p04/d1646")
    assert all(item.text and item.file.endswith(f"{item.id}/en.drs.xml") for item in xml)
    assert [to_relative(to_tree(i.drs)) for i in penman] == [
        to_relative(to_tree(i.drs)) for i in sbn
    ]
    assert list(map(content, xml)) == list(map(content, clauses))


def test_a_release_gives_one_item_for_each_english_document(tmp_path):
    files = {
        "en/gold/p01/d0002/en.drs.clf": CLAUSES,
        "en/gold/p01/d0002/en.drs.sbn": SBN,
        "en/gold/p01/d0002/en.raw": "Ada Li did not\nswim fast.\n",
        "en/gold/p00/d0009/en.drs.xml": XML,
        "en/gold/p02/d0001/en.drs.sbn": "",
        "de/gold/p00/d0009/de.drs.sbn": SBN,
    }
    with zipfile.ZipFile(tmp_path / "pmb.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"pmb/data/{name}", text)
        archive.extractall(tmp_path)
    for release in ("pmb.zip", "pmb"):
        assert [(item.id, item.drs, item.text) for item in read_file(tmp_path / release)] == [
            ("p00/d0009", drs(CLAUSES), None),
            ("p01/d0002", drs(SBN), "Ada Li did not swim fast."),
            ("p02/d0001", None, None),
        ]
    assert [item.drs for item in read_file(tmp_path / "pmb/data/de")] == [drs(SBN)]


DIVE = ["otter.n.01", "dive.v.01 Agent -1 Time +1", "time.n.08 TPR now"]
SEE = ["time.n.08 EQU now", "see.v.01 Time -1 Stimulus +1", "heron.n.01"]
NAME = ["swim.v.01 Agent +1", 'male.n.02 Name "Bo"']
LAYOUTS = {
    "one line": " ".join,
    "many lines": "\n".join,
    "header": lambda lines: "\n".join(["%%% boxer --semantics sbn", *lines]),
    "comment": lambda lines: "\n".join(["%%% One more file", *lines]),
    "aligned": lambda lines: "\n".join(
        f"{x} % word [{4 * k}-{4 * k + 4}]" for k, x in enumerate(lines)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gap", ["\n", "", "\ufeff"], ids=["line break", "none", "BOM"])
def test_files_joined_by_cat_stay_apart(read, layout, gap):
    files = [DIVE, SEE, NAME, DIVE]
    items = read(gap.join(map(LAYOUTS[layout], files)))
    assert [item.drs and to_tree(item.drs) for item in items] == [
        to_tree(drs(" ".join(f))) for f in files
    ]


def test_a_likely_join_among_parted_items_is_pointed_out(read):
    first, second = read("\n".join([*DIVE, *SEE, "", *DIVE]))
    assert ("nothing links line 4" in first.warnings[0], second.warnings) == (True, ())
