import random
import re

import penman
import pytest
from delphin.codecs import simplemrs

from sem2text.errors import InputError
from sem2text.mrs import UNLINKED
from sem2text.mrs.convert import to_graph
from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.mrs.linearize import MAX_DEPTH, as_in_paper, linearize, to_penman
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_item
from sem2text.mrs.scramble import scramble

KIM_SEES_A_BOY = """[ TOP: h0 INDEX: e2 [ e SF: prop TENSE: pres MOOD: indicative PROG: - PERF: - ]
  RELS: < [ proper_q LBL: h4 ARG0: x3 [ x PERS: 3 NUM: sg IND: + ] RSTR: h5 BODY: h6 ]
          [ named LBL: h7 ARG0: x3 CARG: "Kim" ]
          [ _see_v_1 LBL: h1 ARG0: e2 ARG1: x3 ARG2: x9 [ x PERS: 3 NUM: sg IND: + ] ]
          [ _a_q LBL: h10 ARG0: x9 RSTR: h11 BODY: h12 ] [ _boy_n_1 LBL: h13 ARG0: x9 ] >
  HCONS: < h0 qeq h1 h5 qeq h7 h11 qeq h13 > ]"""


def tree_of(graph, stored=None):
    return to_penman(as_in_paper(graph, stored), keep_order=stored is not None)


def labels(graph, stored=None, frequent=None):
    return " ".join(token.label for token in linearize(tree_of(graph, stored), frequent).tokens)


def graph_of(predicates, edges, top=0, icons=None):
    """`named:Kim` has a constant, and an edge is `0 ARG1/NEQ 1`."""
    parts = [predicate.partition(":") for predicate in predicates.split()]
    nodes = [Node(str(i), name, constant=carg or None) for i, (name, _, carg) in enumerate(parts)]
    links = [Edge(int(a), int(b), *role.split("/")) for a, role, b in map(str.split, edges)]
    return Graph("dmrs", tuple(nodes), tuple(links), top, icons=icons)


def test_the_penman_of_figure_2():
    figure = """(10000 / _see_v_1 :tense PRES :sf PROP :perf - :mood INDICATIVE
        :ARG1-NEQ (10001 / named :carg "Kim" :pers 3 :num SG :ind +)
        :ARG2-NEQ (10002 / _boy_n_1 :pers 3 :num SG :ind + :RSTR-H-of (10003 / _a_q)))"""
    assert str(tree_of(to_graph(simplemrs.decode(KIM_SEES_A_BOY)))) == " ".join(figure.split())


def test_the_linearization_of_figure_2():
    line = linearize(tree_of(to_graph(simplemrs.decode(KIM_SEES_A_BOY))))
    assert str(line) == (
        "(￨_ _see_v_1￨mood=INDICATIVE|perf=-|sf=PROP|tense=PRES "
        "ARG1-NEQ￨_ (￨_ named0￨ind=+|num=SG|pers=3 )￨_ "
        "ARG2-NEQ￨_ (￨_ _boy_n_1￨ind=+|num=SG|pers=3 RSTR-H-of￨_ (￨_ _a_q￨_ )￨_ )￨_ )￨_"
    )
    assert line.placeholders["named0"].constant == "Kim"


def test_the_progressive_is_kept_and_untensed_is_not():
    text = KIM_SEES_A_BOY.replace("PROG: -", "PROG: +").replace("pres", "untensed")
    line = linearize(tree_of(to_graph(simplemrs.decode(text))))
    assert line.tokens[1].attributes == "mood=INDICATIVE|perf=-|prog=+|sf=PROP"


def test_a_reentrant_edge_repeats_the_token_without_brackets():
    edges = ["0 ARG1/NEQ 1", "0 ARG2/H 2", "2 ARG1/NEQ 1"]
    assert labels(graph_of("_try_v_1 named:Ada _swim_v_1", edges)) == (
        "( _try_v_1 ARG1-NEQ ( named0 ) ARG2-H ( _swim_v_1 ARG1-NEQ named0 ) )"
    )


def test_placeholders_are_counted_for_each_predicate():
    edges = ["0 ARG1/NEQ 1", "0 ARG2/NEQ 2", "0 ARG3/NEQ 3"]
    assert labels(graph_of("_v_v_1 named:Zoe named_n:Cup named:Ada", edges)) == (
        "( _v_v_1 ARG1-NEQ ( named0 ) ARG2-NEQ ( namedn0 ) ARG3-NEQ ( named1 ) )"
    )


def test_an_unknown_word_is_itself_if_frequent_and_else_a_placeholder():
    graph = graph_of("_wugs/nns_u_unknown _and/or/jj_u_unknown", ["1 ARG1/EQ 0"])
    assert labels(graph) == "( wugs ARG1-EQ-of ( and/or ) )"
    assert labels(graph, frequent={"and/or"}) == "( UNK0 ARG1-EQ-of ( and/or ) )"
    assert labels(graph, frequent=()) == "( UNK0 ARG1-EQ-of ( UNK1 ) )"


@pytest.mark.parametrize(
    ("icon", "marker"),
    [
        (Icon(0, 1, "topic"), "( parg_d ARG2-NEQ _door_n_1 )"),
        (Icon(0, 1, "focus"), "( focus_d ARG2-NEQ _door_n_1 )"),
        (Icon(0, None, "topic"), "( parg_d )"),
    ],
)
def test_icons_become_the_nodes_of_the_papers_grammar(icon, marker):
    graph = graph_of("_paint_v_1 _door_n_1", ["0 ARG2/NEQ 1"], icons=(icon,))
    assert labels(graph) == f"( _paint_v_1 ARG2-NEQ ( _door_n_1 ) ARG1-EQ-of {marker} )"


def test_only_the_stored_order_tells_which_object_comes_first():
    edges = ["0 ARG1/NEQ 1", "0 ARG2/NEQ 2", "0 ARG3/NEQ 3"]
    graph = graph_of("_hand_v_1 pron _cup_n_1 named:Bo", edges)
    assert re.findall(r"ARG\d", labels(graph)) == ["ARG1", "ARG2", "ARG3"]
    assert re.findall(r"ARG\d", labels(graph, [1, 0, 3, 2])) == ["ARG1", "ARG3", "ARG2"]


def random_graph(rng):
    """Often cyclic, disconnected or without a top."""
    size = rng.randint(1, 9)
    pairs = {(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(0, size + 2))}
    roles = ["ARG1/EQ", "ARG2/NEQ", "RSTR/H"]
    edges = [f"{a} {rng.choice(roles)} {b}" for a, b in sorted(pairs)]
    predicates = " ".join(rng.choice(["_a_n_1", "_b_v_1", "named:C"]) for _ in range(size))
    return graph_of(predicates, edges, rng.choice([None, 0]))


def shuffled(graph, rng):
    order = rng.sample(range(len(graph.nodes)), len(graph.nodes))
    edges = [e._replace(source=order.index(e[0]), target=order.index(e[1])) for e in graph.edges]
    rng.shuffle(edges)
    top = None if graph.top is None else order.index(graph.top)
    return graph._replace(nodes=tuple(graph.nodes[i] for i in order), edges=tuple(edges), top=top)


def test_no_node_or_edge_is_lost_and_no_order_shows():
    rng = random.Random(0)
    for _ in range(400):
        graph = random_graph(rng)
        tree = tree_of(graph)
        read = penman.decode(str(tree))
        position = {variable: int(node.id) for variable, node in tree.nodes.items()}
        assert sorted(position[i.source] for i in read.instances()) == [*range(len(graph.nodes))]
        edges = [
            Edge(position[source], position[target], *role[1:].split("-"))
            for source, role, target in read.edges()
            if role != UNLINKED
        ]
        assert sorted(edges) == sorted(graph.edges)
        assert str(tree_of(shuffled(graph, rng))) == str(tree)


def test_a_loose_part_hangs_on_the_top_and_reads_back():
    edges = ["0 ARG1/NEQ 1", "3 RSTR/H 2"]
    graph = graph_of("_bark_v_1 pron _dog_n_1 _the_q", edges)
    assert labels(graph).endswith("UNLINKED ( _dog_n_1 RSTR-H-of ( _the_q ) ) )")
    item = read_item(str(tree_of(graph)), "item", loose=True)
    assert "disconnected" in item.warnings[0]
    assert labels(item.graph) == labels(graph)
    assert not any(node.properties for node in item.graph.nodes)


def test_a_deep_graph_is_linearized_and_too_deep_to_print():
    size = 10 * MAX_DEPTH
    edges = [f"{i} ARG1/H {i + 1}" for i in range(size - 1)]
    graph = graph_of(" ".join(f"_v{i}_v_1" for i in range(size)), edges)
    assert labels(graph).count("(") == size
    with pytest.raises(InputError, match=f"{size} nodes deep, and the limit is {MAX_DEPTH}"):
        str(tree_of(graph))


def test_real_graphs_give_one_line_however_they_are_stored(mirror):
    rng = random.Random(0)
    items = [item for item in read_profile(mirror / "redwoods-2025/wsj20") if item.mrs][:60]
    for item in items:
        stored = simplemrs.decode(item.mrs)
        tree = tree_of(to_graph(stored))
        assert str(tree_of(to_graph(scramble(stored, rng)[0]))) == str(tree)
        assert len(penman.decode(str(tree)).instances()) == len(tree.nodes)


def test_a_silent_quantifier_stays_if_it_does_more_than_bind():
    assert labels(graph_of("_emu_n_1 udef_q", ["1 RSTR/H 0"])) == "( _emu_n_1 )"
    assert "ARG1-EQ ( udef_q )" in labels(graph_of("_only_a_1 udef_q", ["0 ARG1/EQ 1"]))


@pytest.mark.parametrize("role", ["_X", "1ARG", "主", "A:(B"])
def test_an_odd_role_loses_no_node(role):
    graph = graph_of("_run_v_1 _emu_n_1", [f"0 {role}/NEQ 1"])
    assert "( _emu_n_1 )" in labels(graph)
    assert len(penman.decode(str(tree_of(graph))).edges()) == 1


@pytest.mark.parametrize("odd", ['a"b', "a\\b", "a\\", "a (b", "a￨b", "a\tb", "é#~"])
def test_odd_characters_read_back_and_leave_the_tokens_whole(odd):
    nodes = (Node("0", "named", constant=odd), Node("1", f"_{odd}_a_1", "", (("TENSE", odd),)))
    tree = tree_of(Graph("dmrs", nodes, (Edge(1, 0, "ARG1", "EQ"),), 0))
    read = read_item(str(tree), "item").graph
    assert [node[1:5] for node in read.nodes] == [node[1:5] for node in nodes]
    assert [token.count("￨") for token in str(linearize(tree)).split()] == [1] * 7
