import re
import tracemalloc
import zipfile

import pytest

from sem2text.drs.reading import read_file, read_item
from sem2text.drs.reading.xml_elements import MAX_BYTES
from sem2text.errors import InputError

FIRST = "gmb-2.2.0/data/p00/d0003/en.drs.xml"
OTTER = """<drs label="b1"><domain><dr label="b1" name="x1"/></domain><conds>
<cond label="b1"><pred arg="x1" symbol="otter" type="n" sense="1"/></cond></conds></drs>"""


@pytest.fixture
def xml(gmb_zip):
    return zipfile.ZipFile(gmb_zip).read(FIRST).decode()


def with_first_document(gmb_zip, path, content, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(gmb_zip) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, *((content, method) if name == FIRST else (source.read(name),)))
    return path


def test_every_element(xml):
    drs = read_item(xml, "here").drs
    spelled = {
        label: "; ".join(
            " ".join((c.pointer, c.name, *c.arguments, *c.boxes)) for c in box.conditions
        )
        for label, box in drs.walk()
    }
    assert drs.boxes[drs.top].segments == ("b1", "b2", "b10")
    assert spelled == {
        drs.top: f"{drs.top} CONTINUATION b1 b2; {drs.top} AFTER b2 b10",
        "b1": 'b20 Named_PER_NAM x1 "eli"; b1 Card x2 "3"; b1 Pred x2 "otter.n.01"; '
        'b1 Pred e1 "feed.v.02"; b1 Agent e1 x1; b1 Recipient e1 x2; b1 Tymx t1 "+200205XX"; '
        "b1 In e1 t1",
        "b2": "b2 IMP b3 b4",
        "b3": 'b3 Pred x4 "otter.n.01"',
        "b4": "b4 DIS b5 b7",
        "b5": "b5 POS b6",
        "b6": 'b6 Pred e2 "swim.v.01"; b6 Agent e2 x4',
        "b7": "b7 NEC b8",
        "b8": "b8 NOT b9",
        "b9": 'b9 Pred e3 "dive.v.01"; b9 Agent e3 x4',
        "b10": "b10 DUP b11 b12",
        "b11": 'b11 Pred x5 "person.n.01"',
        "b12": 'b12 Pred e4 "say.v.01"; b12 Cause e4 x5; b12 Topic e4 p1; b12 PRP p1 b13',
        "b13": 'b20 Named_PER_NAM x1 "eli"; b13 Pred x6 "keeper.n.01"; b1 Pred x2 "otter.n.01"; '
        "b13 Of x6 x2; b13 Equ x1 x6",
    }
    assert [r.pointer for r in drs.referents if r.variable in ("x1", "x2")] == ["b20", "b1"]


def test_a_zip_gives_sorted_ids_with_texts_tokens_and_spans(gmb_zip):
    items = list(read_file(gmb_zip))
    assert [item.id for item in items[:3]] == ["p00/d0003", "p00/d0012", "p10/d0007"]
    assert [(item.error, item.warnings) for item in items] == [(None, ())] * 8
    item = items[0]
    assert item.where == f"{gmb_zip}, item 1 (p00/d0003)"
    assert item.text.startswith("Eli fed 3 otters in May 2002. Every otter may")
    assert list(item.tokens) == re.findall(r"\w+|\S", item.text)
    conditions = item.drs.boxes["b1"].conditions[5:] + item.drs.boxes["b13"].conditions[:2]
    words = [[item.text[slice(*span)] for span in c.spans] for c in conditions]
    assert words == [[], ["May", "2002"], ["in"], ["Eli"], ["keeper"]]


def test_a_folder_and_one_file_read_as_the_zip_does(gmb_zip, tmp_path):
    zipfile.ZipFile(gmb_zip).extractall(tmp_path)
    expected = [item[1:7] for item in read_file(gmb_zip)]
    assert [item[1:7] for item in read_file(tmp_path)] == expected
    assert [item[1:7] for item in read_file(tmp_path / FIRST)] == expected[:1]
    (tmp_path / FIRST).with_name("en.raw").unlink()
    item = next(read_file(tmp_path / "gmb-2.2.0/data/p00"))
    assert (item.id, item.text, item.tokens[0]) == ("p00/d0003", None, "Eli")


def test_a_label_that_two_boxes_have(xml):
    item = read_item(xml.replace('"b9"', '"b6"'), "here")
    assert "two boxes are labelled b6" in item.warnings[0]
    (copy,) = item.drs.boxes["b8"].children
    assert {c.pointer for c in item.drs.boxes[copy].conditions} == {copy} != {"b6"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("</conds>", "", "malformed XML: mismatched tag: line"),
        ('name="e1"', 'name="e9"', "undeclared referent: no <dr> declares e1"),
        ('arg2="k3"', 'arg2="k9"', "dangling label: there is no <constituent> k9"),
        (' symbol="feed"', "", "a <pred> lacks its attribute 'symbol'"),
        ("card", "alfa", "<alfa> is not a condition"),
        ("card", "merge", "a <merge> holds 0 <drs> or <sdrs>, not 2"),
        ("imp", "not", "a <not> holds 2 <drs> or <sdrs>, not 1"),
        ("<date>+200205XX</date>", "", "lacks its <date>"),
        (">fed<", ">&nbsp;<", "XML entity 'nbsp'"),
    ],
)
def test_a_bad_document_spoils_no_other(gmb_zip, xml, tmp_path, old, new, cause):
    first, *others = read_file(
        with_first_document(gmb_zip, tmp_path / "a.zip", xml.replace(old, new))
    )
    assert cause in first.error
    assert first.id == "p00/d0003"
    assert [item.error for item in others] == [None] * 7


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_document_of_a_release_must_be_utf_8(tmp_path, encoding):
    (tmp_path / "en.drs.xml").write_bytes(OTTER.encode(encoding))
    (item,) = read_file(tmp_path)
    assert item.error.startswith("line 1 is not UTF-8 text")


def test_the_items_before_a_byte_that_is_not_utf_8_survive(tmp_path):
    (tmp_path / "a.xml").write_bytes(f"{OTTER}\n{OTTER.replace('otter', 'é')}".encode("latin-1"))
    first, second = read_file(tmp_path / "a.xml")
    assert first.error is None
    assert "is not UTF-8 text" in second.error


def test_accents_are_composed():
    apart, composed = (read_item(OTTER.replace("otter", e), "here") for e in ("e\u0301", "é"))
    assert apart.drs == composed.drs is not None


def test_an_entity_bomb_is_refused_at_its_first_declaration(tmp_path):
    entities = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 10}">' for k in range(9))
    path = tmp_path / "bomb.xml"
    path.write_text(f'<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>')
    (item,) = read_file(path)
    assert item.error == "it uses the XML entity 'e0', and entities are refused"


def test_a_dtd_is_not_loaded(tmp_path):
    dtd = tmp_path / "xdrs.dtd"
    dtd.write_text("not a DTD")
    assert read_item(f'<!DOCTYPE drs SYSTEM "{dtd}">{OTTER}', "here").error is None


@pytest.mark.parametrize("opening", ["", "<xdrs>", "<xdrs><!--"])
def test_a_member_is_unpacked_no_further_than_the_limit(gmb_zip, tmp_path, monkeypatch, opening):
    monkeypatch.setattr("sem2text.drs.reading.xml_elements.MAX_BYTES", 100_000)
    path = with_first_document(gmb_zip, tmp_path / "a.zip", opening + " " * MAX_BYTES)
    tracemalloc.start()
    first = next(read_file(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "it is longer than" in first.error
    assert peak < MAX_BYTES / 5


def test_a_member_packed_by_an_unbounded_method_is_refused(gmb_zip, xml, tmp_path):
    path = with_first_document(gmb_zip, tmp_path / "a.zip", xml, zipfile.ZIP_BZIP2)
    assert "deflate" in next(read_file(path)).error


def test_a_damaged_member_spoils_no_other(gmb_zip, xml, tmp_path):
    path = with_first_document(gmb_zip, tmp_path / "a.zip", xml, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b'symbol="eli"', b'symbol="ely"'))
    first, *others = read_file(path)
    assert "Bad CRC" in first.error
    assert [item.error for item in others] == [None] * 7


def test_the_items_of_a_file_survive_one_that_is_too_long_and_a_later_break(tmp_path):
    path = tmp_path / "many.xml"
    long = OTTER.replace("<conds>", "<conds>" + " " * (MAX_BYTES + 100_000))
    path.write_text(f"<top>{OTTER}\n{long}\n{OTTER}\n{OTTER[:50]}")
    items = list(read_file(path))
    assert [(item.error or "")[:13] for item in items] == ["", "it is longer ", "", "malformed XML"]
    assert items[3].where == f"{path}, item 4 (line 7)"


def test_a_string_of_many_documents_is_refused_without_reading_them_all():
    text = f"{OTTER}\n" * (2_000_000 // len(OTTER))
    tracemalloc.start()
    item = read_item(text, "here")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "several items" in item.error
    assert peak < 10 * len(text)


def test_what_is_no_release(gmb_zip, tmp_path):
    with pytest.raises(InputError, match="not a release"):
        next(read_file(tmp_path))
    with pytest.raises(InputError, match=r"holds no file named en\.drs\.sbn"):
        next(read_file(gmb_zip, "sbn"))
    (tmp_path / "cut.zip").write_bytes(gmb_zip.read_bytes()[:3000])
    with pytest.raises(InputError, match=r"cut\.zip: the zip is damaged"):
        next(read_file(tmp_path / "cut.zip"))
