"""Prolog MRS, MRP, exports and older EDS, each against the same graph in one of PyDelphin's."""

import json

import pytest
from delphin.codecs import mrsprolog, simplemrs

from sem2text.mrs.reading import read_file, read_item
from sem2text.mrs.views import with_properties
from sem2text.reading import MAX_CHARACTERS

EDS = '{e2: _1:proper_q[BV x3] x3:named("Ada Li"){x NUM sg}[] e2:_run_v_1{e TENSE past}[ARG1 x3]}'
MRP = {
    "id": "a7",
    "flavor": 1,
    "framework": "eds",
    "input": "Ada Li ran.",
    "tops": [2],
    "nodes": [
        {"id": 0, "label": "proper_q", "anchors": [{"from": 0, "to": 6}]},
        {"id": 1, "label": "named", "properties": ["carg", "NUM"], "values": ["Ada Li", "sg"]},
        {"id": 2, "label": "_run_v_1", "properties": ["TENSE"], "values": ["past"]},
    ],
    "edges": [
        {"source": 0, "target": 1, "label": "BV"},
        {"source": 2, "target": 1, "label": "ARG1"},
    ],
}
RAIN = """ [ LTOP: h0
   INDEX: e2
   RELS: <
          [ _rain_v_1_rel<3:9>
            LBL: h1
            ARG0: e2 ] >
   HCONS: < h0 QEQ h1 > ]"""


def exported(number, *results):
    views = "".join(
        f'[{number}:{k}] ({state})\n\n(ROOT_STRICT\n (9 IT 0 0 1 ("[it")))\n\n\n{view}\n\n\n'
        for k, (state, view) in enumerate(results)
    )
    return f"[{number}] (1 of 2) {{1}} `It's item {number}.'\n\f\n{views}\f\n"


@pytest.mark.parametrize("indent", [None, 2])
def test_prolog_has_all_but_the_properties(sentences, read, shape, indent):
    sentences[3].rels[-2].args |= {"CARG": "O'Neil (Jr"}
    text = mrsprolog.dumps(sentences, indent=indent).replace("psoa", "% one\npsoa")
    expected = [read_item(semantics, "here").graph for semantics in sentences]
    assert [shape(item.graph) for item in read(text)] == [
        shape(with_properties(g, ())) for g in expected
    ]


def test_a_broken_prolog_term_spoils_no_other(sentences, read):
    good = mrsprolog.encode(sentences[0]) + ".\n"
    for broken in (good[:60] + "\n", good.replace("attrval", "value"), good.replace("'ARG0',", "")):
        assert [bool(item.error) for item in read(good + broken + good)] == [False, True, False]


@pytest.mark.parametrize("indent", [None, 2])
def test_mrp_is_an_eds_with_an_id_and_a_sentence(read, shape, indent):
    first, second = read(f"{json.dumps(MRP, indent=indent)}\n" * 2)
    assert shape(first.graph) == shape(second.graph) == shape(read_item(EDS, "here").graph)
    assert (first.id, first.text) == ("a7", "Ada Li ran.")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"framework": "ucca"}, "'ucca'; only EDS is read"),
        ({"edges": [{"source": 9, "target": 1, "label": "BV"}]}, "there is no node 9"),
        ({"tops": []}, "no top"),
        ({"nodes": [{"id": 2}]}, "'label' is missing"),
        ({"nodes": 3}, "malformed"),
    ],
)
def test_a_bad_mrp_line_spoils_no_other(read, change, cause):
    lines = [json.dumps(MRP), json.dumps(MRP | change), json.dumps(MRP)[:-30], json.dumps(MRP)]
    items = read("\n".join(lines))
    assert [bool(item.error) for item in items] == [False, True, True, False]
    assert cause in items[1].error


def test_real_mrp_has_the_graphs_of_its_eds(mirror):
    def outline(item):
        names = [(node.predicate, node.constant) for node in item.graph.nodes]
        return item.id, len(names), sorted(edge.role for edge in item.graph.edges)

    mrp, eds = (list(read_file(mirror / f"erg-1214-eds/wsj.pet.{kind}")) for kind in ("mrp", "eds"))
    assert len(mrp) == 87
    assert [item.id for item in mrp] == [item.id for item in eds]
    assert sum(outline(a) == outline(b) for a, b in zip(mrp, eds, strict=True)) > 70


def test_an_export_gives_each_items_active_result(read):
    snow = RAIN.replace("rain", "snow")
    text = ";;;\n;;; Redwoods export of `toy';\n;;;\n\n" + "".join([
        exported(10, ("inactive", snow), ("active", f"{RAIN}\n\n\n{EDS}")),
        exported(20),
        exported(30, ("active", EDS)),
        exported(40, ("active", snow[:-9])),
        exported(50, ("active", f"{EDS}\n\n{snow}")),
    ])  # fmt: skip
    items = read(text)
    assert [(item.id, item.text) for item in items] == [
        (f"{n}0", f"It's item {n}0.") for n in range(1, 6)
    ]
    tops = [item.graph and item.graph.nodes[item.graph.top].predicate for item in items]
    assert tops == ["_rain_v_1", None, "_run_v_1", None, "_snow_v_1"]
    assert "no MRS, DMRS or EDS" in items[1].error


@pytest.mark.parametrize(
    "old",
    [
        "{e2:\n x3:proper_q<0:6>[]\n e2:_run_v_1<7:10>[ARG1 x3:named(Ada Li)]\n}",
        '{e2:\n _1:proper_q_rel[ARG0 x3:named<0:6>("Ada Li")]\n e2:_run_v_1[ARG1 x3:named]\n}',
        "{e2:\n _1:proper_q[BV x3]\n x3:named<0:6>(Ada Li)[]\n e2:_run_v_1[ARG1 x3]\n}",
    ],
)
def test_an_older_eds_lists_fewer_nodes(read, shape, old):
    (item,) = read(old)
    expected = with_properties(read_item(EDS, "here").graph, ())
    assert shape(item.graph) == shape(
        expected._replace(nodes=tuple(n._replace(type="") for n in expected.nodes))
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"#a1\n{EDS}\n{EDS}\n#a3 {EDS}", ["a1", None, "a3"]),
        ("# ::id b1 ::snt It rained.\n(e / _rain_v_1)\n\n(e / _rain_v_1)", ["b1", None]),
        ("dmrs 41 { [top=1] 1 [_rain_v_1]; }", ["41"]),
    ],
)
def test_ids_are_kept(read, text, names):
    assert [item.id for item in read(text)] == names


def test_aces_sentences_are_kept(read, sentences):
    items = read(f"SENT: No sale.\n{simplemrs.encode(sentences[0])}\n\n\nSKIP: Oh\n\n\n")
    assert [item.text for item in items] == ["No sale.", "Oh"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "psoa(" + "rel(" * 50_000, "nested more than"),
        (lambda: json.dumps(MRP | {"input": "a" * MAX_CHARACTERS}), "longer than"),
        (
            lambda: json.dumps(MRP | {"nodes": [{"id": i, "label": "a"} for i in range(1001)]}),
            "1,001 nodes",
        ),
        (lambda: exported(1, ("active", "a" * MAX_CHARACTERS + RAIN)), "longer than"),
        (
            lambda: "{e2:\n" + "".join(f" e{i}:a[ARG1 x1:b]\n" for i in range(5000)) + "}",
            "5,001 nodes",
        ),
    ],
    ids=["prolog", "mrp-length", "mrp-nodes", "export", "old-eds"],
)
def test_the_limits_hold(read, make, cause):
    assert cause in read(make())[0].error
