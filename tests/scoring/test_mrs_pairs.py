import random
from collections import Counter

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sem2text.data.mrs_sample import UNTENSED, sample_items
from sem2text.errors import ModelError
from sem2text.generation import Generation
from sem2text.mrs.reading import read_item
from sem2text.scoring.minimal_pairs import failing_pairs, judge_pairs
from sem2text.scoring.pairs.mrs_edits import EDITS, MOST_PAIRS, mrs_pairs, side_of


def graph_of(verb="bite", negation=None, icons="", subject="sg", **changes):
    """By default `The otter bites the knives.`"""
    values = {"SF": "prop", "TENSE": "pres", "MOOD": "indicative", "PROG": "-", "PERF": "-"}
    event = " ".join(f"{name}: {value}" for name, value in (values | changes).items())
    neg, scope = "", "h0 qeq h1"
    if negation is not None:
        neg = f"[ neg LBL: h20 ARG0: e21 [ e {negation.format(event)} ] ARG1: h22 ]"
        scope = "h0 qeq h20 h22 qeq h1"
    text = f"""[ TOP: h0 INDEX: e2 [ e {event} ] RELS: < {neg}
        [ _{verb}_v_1 LBL: h1 ARG0: e2 ARG1: x3 [ x PERS: 3 NUM: {subject} IND: + ]
          ARG2: x4 [ x PERS: 3 NUM: pl IND: + ] ]
        [ _the_q LBL: h5 ARG0: x3 RSTR: h6 BODY: h7 ] [ _otter_n_1 LBL: h8 ARG0: x3 ]
        [ _the_q LBL: h9 ARG0: x4 RSTR: h10 BODY: h11 ] [ _knife_n_1 LBL: h12 ARG0: x4 ] >
        HCONS: < {scope} h6 qeq h8 h10 qeq h12 > ICONS: < {icons} > ]"""
    return read_item(text, "an example").graph


def meaning(graph):
    nodes = [node[1:] for node in graph.nodes]
    edges = Counter((nodes[e.source], nodes[e.target], e.role, e.post) for e in graph.edges)
    icons = [(nodes[i.source], nodes[i.target], i.relation) for i in graph.icons]
    return edges, icons, nodes[graph.top], nodes[graph.index]


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("negation added", {"negation": "{}"}),
        ("untensed negation", {"negation": UNTENSED}),
        ("bare negation", {"negation": ""}),
        ("passive", {"icons": "e2 topic x4"}),
        ("perfect", {"PERF": "+"}),
        ("question", {"SF": "ques"}),
    ],
)
def test_an_edit_gives_what_the_edited_mrs_reads_as(kind, written):
    assert meaning(EDITS[kind](graph_of(), random.Random(1))) == meaning(graph_of(**written))


@pytest.mark.parametrize(
    ("graph", "right", "wrong"),
    [
        (
            {},
            "The otter bites the knives.|The knives are bitten by Bo's otter.",
            (
                "The otter bite the knives.|The otter bites the knifes.|The otter bites the knife."
                "|The knives bite the otter.|Does the otter bite the knives.|The otter bites.|"
            ),
        ),
        (
            {"TENSE": "past", "verb": "open"},
            "The otter opened the knives.|The otter did open the knives.",
            (
                "The otter openned the knives.|The otter's opened the knives."
                "|The otter didn't open the knives.|The otter opened the knives?"
            ),
        ),
        (
            {"TENSE": "fut", "negation": ""},
            "The otter won't bite the knives.|The otter will not bite the knives.",
            "The otter willn't bite the knives.|The otter will bite the knives.",
        ),
        (
            {"SF": "ques", "PERF": "+", "negation": UNTENSED, "subject": "pl"},
            "Haven't the otters bitten the knives?|Have the otters not bitten the knives?",
            (
                "Don't the otters bite the knives?|Haven't the otters bited the knives?"
                "|Hasn't the otters bitten the knives?|Haven't the otters bitten the knives."
            ),
        ),
        (
            {"PROG": "+", "icons": "e2 topic x4"},
            "The knives are being bitten by the otter.",
            (
                "The otter is biting the knives.|The knives are bitten by the otter."
                "|The knives are being bitten the otter."
            ),
        ),
    ],
)
def test_the_judge_accepts_only_right_texts(graph, right, wrong):
    texts = f"{right}|{wrong}".split("|")
    assert list(filter(side_of(graph_of(**graph)).accepts, texts)) == right.split("|")


@pytest.fixture(scope="module")
def rows():
    return [
        {"id": i, "profile": "a", "text": text, "graph": read_item(mrs, "").graph.to_json()}
        for i, (text, mrs) in enumerate(sample_items(150, seed=1))
    ]


def test_sample_texts_pass_for_their_own_graph_and_fail_for_the_edited_one(rows):
    pairs = list(mrs_pairs(rows))
    counts = Counter(pair.kind for _, pair in pairs)
    assert set(counts) == set(EDITS)
    assert max(counts.values()) == MOST_PAIRS
    for row, (kind, before, after, _) in pairs:
        assert before.accepts(row["text"]), row["text"]
        assert not after.accepts(row["text"]), (kind, row["text"])
    assert [pair.after.graph for _, pair in mrs_pairs(rows)] == [p.after.graph for _, p in pairs]


def test_a_generator_fails_where_it_ignores_the_edit(tmp_path):
    def say(graph):
        """Says only a negation that has properties."""
        is_negated = any(node.predicate == "neg" and node.properties for node in graph.nodes)
        return Generation(f"The otter does{' not' * is_negated} bite the knives.")

    row = {"id": 1, "profile": "a", "text": "The otter bites the knives."}
    table = pa.Table.from_pylist([row | {"graph": graph_of().to_json()}, row | {"graph": None}])
    pq.write_table(table, tmp_path / "dev.parquet")
    verdicts = judge_pairs(lambda graphs: list(map(say, graphs)), tmp_path / "dev.parquet")
    assert [verdict.kind for verdict in verdicts] == list(EDITS)
    assert {v.kind for v in verdicts if not v.fault} == {"negation added", "untensed negation"}


def test_failing_pairs_needs_a_model_of_the_examples_formalism(rows, tmp_path):
    pq.write_table(pa.Table.from_pylist(rows[:1]), tmp_path / "dev.parquet")
    assert len(failing_pairs("mrs-en", tmp_path / "dev.parquet")) < len(list(mrs_pairs(rows[:1])))
    with pytest.raises(ModelError, match="generates from MRS"):
        failing_pairs("drs-en", tmp_path / "dev.parquet")
