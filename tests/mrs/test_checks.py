import pytest
from delphin.codecs import simplemrs

from sem2text.mrs.checks import LONG_SENTENCE_NODES, MAX_NODES
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_item

RAIN = "[ _rain_v_1 LBL: h1 ARG0: e2 ]"
CAT = "[ _cat_n_1 LBL: h8000 ARG0: x8001 ]"


def mrs(*relations, top="TOP: h0", hcons="h0 qeq h1"):
    return f"[ {top} INDEX: e2 RELS: < {' '.join(relations)} > HCONS: < {hcons} > ]"


def adverbs(count):
    return [f"[ _way{i}_a_1 LBL: h1 ARG0: e{i + 3} ARG1: e2 ]" for i in range(count)]


def operators(count, roles=("ARG1",)):
    return [
        f"[ _op{i:04}_a_1 LBL: h{i} ARG0: e{i + 1} {' '.join(f'{r}: h{i + 1}' for r in roles)} ]"
        for i in range(1, count + 1)
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (mrs(), "the graph is empty"),
        ("dmrs { }", "the graph is empty"),
        (mrs(CAT, top=""), "the graph has no top"),
        (mrs(CAT, hcons=""), "the graph has no top: h0 leads to no node"),
        ("dmrs { 1 [_rain_v_1]; }", "the graph has no top"),
        ("{e9: e2:_rain_v_1[]}", "the graph has no top: e9 leads to no node"),
        ('{"relations": [{"predicate": "a", "label": "h1"}]}', "the graph has no top"),
        (mrs(RAIN, CAT), "the graph is disconnected: nothing links _cat_n_1 (x8001) to the rest"),
        (mrs(RAIN, *adverbs(20), CAT, hcons="h0 qeq h8000"), "(e4) and 18 more to the rest"),
        ("dmrs { [top=1] 1 [_rain_v_1]; 2 [pron]; }", "nothing links pron (2)"),
        ("dmrs { [top=1] 1 [_bark_v_1]; 1:ARG1/NEQ -> 2; }", "there is no node 2"),
        ("{e2: e2:_bark_v_1[ARG1 x3]}", "there is no node x3"),
        ("dmrs { [top=1] 1 [_rain_v_1]; 1 [pron]; }", "2 nodes have the id 1"),
        ("dmrs { [top=0] 0 [_rain_v_1]; }", "number from 1"),
        (mrs("[ neg LBL: h1 ARG0: e2 ARG1: h1 ]"), "h1 outscopes itself"),
        (mrs(*operators(40, ("ARG1", "ARG2"))), "the scope is no tree"),
        (mrs("[ a LBL: h1 ARG0: e2 ARG1: e3 ]", *adverbs(1)), "a scope has no head"),
        ('{"top": "e", "nodes": {"e": {"label": "a", "carg": "\\n"}}}', "unprintable"),
        ('{"top": "e", "nodes": {"e": {"label": "\\ud800"}}}', "unprintable"),
        ('{"top": "e", "nodes": {"e": {"label": "a", "carg": []}}}', "not a string"),
        ('{"top": "e", "nodes": {"e": {"label": null}}}', "node e has no predicate"),
        (
            '{"relations": [{"predicate": "a", "label": "h1", "arguments": {"arg0": "e2"}}]}',
            "arg0: write roles in upper case",
        ),
        (mrs(RAIN, *adverbs(MAX_NODES)), "the graph has 1,001 nodes, and the limit is 1,000"),
    ],
    ids=lambda value: value[:40],
)
def test_an_unsound_graph_is_refused_with_the_cause(text, cause):
    assert cause in read_item(text, "here").error


@pytest.mark.parametrize(
    ("text", "top"),
    [
        (mrs(RAIN, top=""), "_rain_v_1"),
        (mrs(RAIN, *adverbs(20), hcons="h0 qeq h99"), "_rain_v_1"),
        (mrs(RAIN, "[ neg LBL: h5 ARG0: e6 ARG1: h7 ]", hcons="h7 qeq h1"), "neg"),
        ("dmrs { [index=1] 1 [_rain_v_1]; }", "_rain_v_1"),
    ],
    ids=["left-out", "unlinked", "negated", "dmrs"],
)
def test_the_index_stands_in_for_a_missing_top(text, top):
    item = read_item(text, "here")
    assert (item.graph.nodes[item.graph.top].predicate, item.warnings) == (top, ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (mrs(RAIN, *adverbs(LONG_SENTENCE_NODES - 2), CAT), "the graph is disconnected"),
        ("{e2: e2:_rain_v_1[] x3:pron[]}", "the graph is disconnected"),
        ("{e2: e2:unknown[] e3:_tasty_a_1[]}", "the graph is disconnected"),
    ],
    ids=lambda value: value[:40],
)
def test_loose_ends_that_the_grammar_leaves_get_a_warning(text, warning):
    item = read_item(text, "here")
    assert item.graph is not None
    assert [found.partition(":")[0] for found in item.warnings] == [warning]


def test_an_mrs_is_connected_by_variables_that_its_dmrs_lacks():
    text = mrs("[ _eat_v_1 LBL: h1 ARG0: e2 ARG1: i3 ]", "[ _nap_v_1 LBL: h4 ARG0: e5 ARG1: i3 ]")
    item = read_item(text, "here")
    assert (item.graph.edges, item.warnings) == ((), ())


@pytest.mark.parametrize(
    "text",
    [
        mrs(RAIN, *adverbs(MAX_NODES - 1)),
        mrs(*operators(MAX_NODES)),
        "".join(f"(e{i} / neg :ARG1-H " for i in range(MAX_NODES - 1))
        + "(e / _rain_v_1"
        + ")" * MAX_NODES,
    ],
    ids=["wide", "deep", "deep-penman"],
)
def test_a_graph_at_the_limit_is_read(text):
    graph = read_item(text, "here").graph
    assert (len(graph.nodes), len(graph.edges)) == (MAX_NODES, MAX_NODES - 1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format_name", ["simplemrs", "simpledmrs", "eds"])
def test_hardly_any_real_item_is_refused(mirror, convert):
    stored = [item.mrs for item in read_profile(mirror / "redwoods-2025" / "hike") if item.mrs]
    items = [read_item(convert(simplemrs.decode(text)), "here") for text in stored[::3]]
    assert sum(item.error is not None for item in items) <= len(items) // 100
