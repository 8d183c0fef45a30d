import random

import pytest

from sem2text.errors import InputError
from sem2text.mrs.reading import read_file, read_item
from sem2text.reading import MAX_CHARACTERS

RAIN = "[ TOP: h0 RELS: < [ _rain_v_1 LBL: h1 ARG0: e2 ] > HCONS: < h0 qeq h1 > ]"


def test_a_truncated_item_spoils_no_other(texts, read):
    clean = [item.graph for item in read("\n".join(texts))]
    for length in range(20, len(texts[1]) - 1, len(texts[1]) // 15):
        items = read("\n".join([texts[0], texts[1][:length], *texts[2:]]))
        assert [item.graph for item in items] == [clean[0], None, *clean[2:]]
        assert "never closed" in items[1].error


@pytest.mark.parametrize("indent", [None, 2])
def test_a_damaged_item_keeps_the_others_aligned(codec, convert, sentences, read, indent):
    texts = [codec.encode(convert(semantics), indent=indent) for semantics in sentences[:3]]
    clean = [item.graph for item in read("\n".join(texts))]
    rng = random.Random(1)
    for _ in range(60):
        at = rng.randrange(20, len(texts[1]) - 1)
        typo = rng.choice(["", '"', *"[]{}()<>"])
        damaged = texts[1][:at] + typo + texts[1][at + (not typo) :]
        items = read("\n".join([texts[0], damaged, texts[2]]))
        assert len(items) == 3, damaged
        assert [items[0].graph, items[2].graph] == [clean[0], clean[2]], damaged


def test_no_string_makes_read_item_raise(texts):
    rng = random.Random(2)
    for _ in range(150):
        words = rng.choice(texts).split(" ")
        for _ in range(rng.randint(1, 3)):
            words[rng.randrange(len(words))] = rng.choice([*words, "", "null", "0", '""', "\0"])
        item = read_item(" ".join(words), "here")
        assert (item.graph is None) == bool(item.error)


def test_stray_lines_are_items_with_an_error(texts, read):
    items = read("\n".join(["My graphs", texts[0], "oops", "again", texts[1]]))
    assert [item.error for item in items] == [
        "no item starts with 'My graphs'",
        None,
        "no item starts with 'oops'",
        "no item starts with 'again'",
        None,
    ]


def test_a_bracket_too_many_does_not_cut_an_item_short_unnoticed(read):
    first, second = read("(e / _bark_v_1)\n  :ARG1 (x / pron))\n\n(e / _rain_v_1)")
    assert first.error.startswith("the item closes before ':ARG1 (x / pron))'")
    assert second.graph.nodes[0].predicate == "_rain_v_1"


def test_a_json_list_on_one_line_survives_null_and_a_stray_quote(read):
    good = '{"top": "e", "nodes": {"e": {"label": "_rain_v_1"}}}'
    stray_quote = good.replace("_v_", '"')
    items = read(f"[{good}, null, {stray_quote}, {good}]")
    assert [item.graph is not None for item in items] == [True, False, False, True]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (None, "but got NoneType"),
        (b"[ ]", "but got bytes"),
        (" \n", "it is empty"),
        ("Dogs bark.", "unrecognised format: it starts with 'Dogs bark.'"),
        (f"{RAIN} {RAIN}", "several items"),
        (RAIN.replace("LBL: ", ""), "expected a feature at 'h1 ARG0"),
        (RAIN.replace("RELS", "RELZ"), "invalid feature: RELZ"),
        (RAIN.replace("e2", "rain"), "rain"),
        ('{"top": "e", "nodes": {"e": {}}}', "'label' is missing"),
        ('{"top": "e", "nodes": {"e": 3}}', "wrong type"),
        ('{"top": "e", "nodes": {},}', "malformed JSON"),
        ('{"nodes": [{"nodeid": Infinity, "predicate": "a"}]}', "Infinity"),
        ('{"top": "e"}', 'neither "relations" nor "nodes"'),
        ('{"framework": "ucca", "tops": [0], "nodes": []}', "MRP"),
        ("<mrs><ep></pe></mrs>", "malformed XML: mismatched tag"),
        ("(w / want-01 :ARG0 (b / boy))", "AMR"),
        ("(e / _bark_v_1 :ARG1-NEQ x)", "there is no node x"),
        ("(e / _bark_v_1 :ARG1 (e / pron))", "2 nodes have the id e"),
        ("(e / _bark_v_1 :ARG1 (x))", "node x has no predicate"),
        ("(e / _see_v_1 :ARG1 (x / pron) :ARG2-NEQ x)", "some do not"),
        ("(e / _bark_v_1 / b)", "malformed PENMAN"),
    ],
)
def test_the_cause_is_named(value, cause):
    item = read_item(value, "here")
    assert (item.where, item.graph) == ("here", None)
    assert cause in item.error


@pytest.mark.parametrize(
    ("content", "format_name", "cause"),
    [
        (b"", None, "it is empty"),
        (b"\xef\xbb\xbf\r\n", "eds", "it is empty"),
        (b"<mrs-list></mrs-list>", None, "no items"),
        (b"Dogs bark.\n", None, "unrecognised format"),
        (f"{RAIN}\n# café".encode("latin-1"), None, "line 2 is not UTF-8"),
        (RAIN.encode("utf-16"), None, "not UTF-8"),
        (RAIN.encode("utf-16-le"), None, "line 1 is not UTF-8"),
        (RAIN, "eds", "looks like simplemrs, not eds"),
        (RAIN, "profile", "a profile is a folder"),
        (RAIN, "amr", "unknown format 'amr'"),
        ('<!DOCTYPE mrs [<!ENTITY a "b">]><mrs>&a;</mrs>', None, "declares XML entities"),
    ],
)
def test_an_unusable_file_is_named(read, content, format_name, cause):
    with pytest.raises(InputError, match=f"input: .*{cause}"):
        read(content, format_name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.mrs: No such file"):
        list(read_file(tmp_path / "absent.mrs"))


def test_a_named_format_is_enforced_item_by_item(read):
    (item,) = read('{"top": "e", "nodes": {"e": {"label": "_rain_v_1"}}}', "mrs-json")
    assert item.error == "the item is eds-json, not mrs-json"


def test_an_oversize_item_is_skipped(read):
    huge = RAIN.replace("e2", f'e2 CARG: "{"a" * MAX_CHARACTERS}"')
    first, second = read(f"{huge}\n{RAIN}")
    assert first.error == "the item is longer than 2,000,000 characters"
    assert second.error is None


@pytest.mark.parametrize(
    "text",
    [
        '{"top": ' + "[" * 50_000 + "]" * 50_000 + "}",
        '{"top": ' + '{"a": ' * 50_000,
        "<mrs>" + "<ep>" * 50_000,
        "(a / b :ARG1 " * 50_000,
        "[ TOP: h0 " + "[" * 50_000,
    ],
    ids=["json-lists", "json-objects", "xml", "penman", "simplemrs"],
)
def test_deep_nesting_is_refused(text):
    assert read_item(text, "here").error == "the item is nested more than 1,000 levels deep"
