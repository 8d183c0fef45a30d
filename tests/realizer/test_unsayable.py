import json
from pathlib import Path

import pytest

import sem2text
from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.realizer.mrs_source import to_source
from sem2text.realizer.settings import Preparation
from sem2text.realizer.unsayable import MAX_WARNINGS, Unsayable
from sem2text.realizer.vocabulary import Counts, Vocabulary


@pytest.fixture(scope="module")
def unsayable():
    stored = Path(sem2text.__file__).with_name("models") / "mrs-en" / "vocabulary.json"
    return Unsayable(Vocabulary.from_json(json.loads(stored.read_text(encoding="utf-8"))))


def clause(
    verb="_graze_v_1",
    noun="_goat_n_1",
    quantifier="_the_q",
    *,
    event=("TENSE", "past"),
    thing=("NUM", "sg"),
    constant=None,
    link=("ARG1", "NEQ"),
    unexpressed=(),
    icons=(),
):
    nodes = (
        Node("e1", verb, "e", (event,), None, unexpressed),
        Node("x2", noun, "x", (thing,), constant),
        Node("q3", quantifier),
    )
    return Graph("mrs", nodes, (Edge(0, 1, *link), Edge(2, 1, "RSTR", "H")), 0, 0, icons)


@pytest.mark.parametrize(
    "graph",
    [
        clause(),
        clause("_blick_v_1", "_wug_n_of"),
        clause("_zorbs/vbz_u_unknown"),
        clause("_betwixtish_p"),
        clause("unknown"),
        clause(noun="named", quantifier="proper_q", constant="Xiomara"),
    ],
)
def test_new_words_get_no_warning(unsayable, graph):
    assert unsayable(graph) == []


@pytest.mark.parametrize(
    ("graph", "parts"),
    [
        (clause("not"), ["predicate not", "mean neg?"]),
        (clause("compund"), ["mean compound?"]),
        (clause("graze_v_1"), ["mean _graze_v_1?"]),
        (clause("_graze"), ["mean _graze_v_1?"]),
        (clause("_wiht_p"), ["mean _with_p?"]),
        (clause("_shuold_v_modal"), ["mean _should_v_modal?"]),
        (clause(quantifier="_teh_q"), ["mean _the_q?"]),
        (clause(quantifier="udefq"), ["mean udef_q?"]),
        (clause(event=("TENSE", "present")), ["value present of TENSE", "mean pres?"]),
        (clause(event=("TENSE", "gnomic")), ["fut, past, pres"]),
        (clause(event=("TENS", "past")), ["property TENS", "mean TENSE?"]),
        (clause(thing=("TENSE", "past")), ["TENSE", "type x"]),
        (clause(link=("AGR1", "NEQ")), ["role AGR1 of _graze_v_1", "mean ARG1?"]),
        (clause(link=("ARG1", "NQE")), ["mean NEQ?"]),
        (clause(unexpressed=("ARG7:i",)), ["role ARG7"]),
        (clause(icons=(Icon(0, 1, "fokus"),)), ["ICONS", "mean focus?"]),
        (clause(constant="Billy"), ["_goat_n_1 takes no CARG"]),
        (clause(noun="named"), ["named has no CARG"]),
        (clause(quantifier="_a_q", thing=("NUM", "pl")), ["_a_q contradicts NUM pl"]),
        (clause(quantifier="_those_q_dem"), ["contradicts NUM sg"]),
    ],
)
def test_a_warning_names_the_fault_and_the_nearest_name(unsayable, graph, parts):
    (warning,) = unsayable(graph)
    assert [part for part in parts if part not in warning] == []


def test_warnings_stay_few_and_short(unsayable):
    nodes = tuple(Node(str(i), f"{i}{'z' * 1000}") for i in range(1000))
    warnings = unsayable(Graph("eds", nodes, ()))
    assert len(warnings) == MAX_WARNINGS
    assert max(map(len, warnings)) < 200


def test_a_model_of_another_grammar_goes_by_its_own_names():
    graph = clause("_hashiru_v", "_inu_n", "udef_q", event=("E.TENSE", "ta"))
    counts = Counts()
    counts.add(to_source(graph), [])
    unsayable = Unsayable(counts.vocabulary(Preparation(min_feature_count=1), {}))
    assert unsayable(graph) == []
    (warning,) = unsayable(clause("_neru_v", "_neko_n", "proper_q"))
    assert "property TENSE" in warning
