import random

import pytest
from delphin.codecs import simplemrs

from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.graph import Icon
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.older_grammars.renaming import TABLE, derive, write_table
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.reading import read_file, read_item
from sem2text.mrs.scramble import scramble

PAST = "[ e TENSE: past ]"


def mrs(relations, more=""):
    return f"[ TOP: h0 INDEX: e2 RELS: < {relations} > HCONS: < h0 qeq h1 h20 qeq h21 > {more} ]"


def verb(lemma, label, event):
    return f"[ _{lemma}_v_1 LBL: h{label} ARG0: e{event} {PAST} ]"


OLD_AND_NEW = {
    "fronting": (
        mrs(
            verb("rain", 1, 2) + "[ _then_a_1 LBL: h1 ARG0: e3 ARG1: e2 ]"
            "[ focus_d LBL: h1 ARG0: e4 ARG1: e2 ARG2: e3 ]"
        ),
        mrs(
            verb("rain", 1, 2) + "[ _then_a_1 LBL: h1 ARG0: e3 ARG1: e2 ]", "ICONS: < e2 focus e3 >"
        ),
    ),
    "passive without a subject": (
        mrs(verb("see", 1, 2) + "[ parg_d LBL: h1 ARG0: e4 ARG1: e2 ARG2: i5 ]"),
        mrs(verb("see", 1, 2), "ICONS: < e2 topic i5 >"),
    ),
    "nouns joined": (
        mrs("[ _and_c LBL: h1 ARG0: x2 L-INDEX: i3 R-INDEX: x4 ] [ pron LBL: h5 ARG0: x4 ]"),
        mrs("[ _and_c LBL: h1 ARG0: x2 ARG1: i3 ARG2: x4 ] [ pron LBL: h5 ARG0: x4 ]"),
    ),
    "three clauses, one negated": (
        mrs(
            "[ implicit_conj LBL: h1 ARG0: e2 L-INDEX: e3 R-INDEX: e4 L-HNDL: h7 R-HNDL: h8 ]"
            "[ _and_c LBL: h8 ARG0: e4 L-INDEX: e5 R-INDEX: e6 L-HNDL: h9 R-HNDL: h10 ]"
            f"[ neg LBL: h10 ARG0: e11 ARG1: h20 ] {verb('snow', 7, 3)} {verb('hail', 9, 5)}"
            + verb("rain", 21, 6)
        ),
        mrs(
            "[ implicit_conj LBL: h1 ARG0: e2 ARG1: e3 ARG2: e4 ]"
            "[ _and_c LBL: h1 ARG0: e4 ARG1: e5 ARG2: e6 ]"
            f"[ neg LBL: h1 ARG0: e11 ARG1: h20 ] {verb('snow', 1, 3)} {verb('hail', 1, 5)}"
            + verb("rain", 21, 6)
        ),
    ),
    "renamed predicates and values": (
        mrs(
            "[ _on_p LBL: h1 ARG0: e2 ARG1: x3 ] [ pron LBL: h4 ARG0: x3 [ x PRONTYPE: std_pron ] ]"
        ),
        mrs("[ _on_p_loc LBL: h1 ARG0: e2 ARG1: x3 ] [ pron LBL: h4 ARG0: x3 [ x PT: std ] ]"),
    ),
}


@pytest.mark.parametrize("name", OLD_AND_NEW)
def test_an_old_mrs_reads_as_the_new_one_in_any_order(name, shape):
    old, new = map(simplemrs.decode, OLD_AND_NEW[name])
    for seed in range(5):
        scrambled, _ = scramble(old, random.Random(seed))
        assert shape(read_item(scrambled, "here").graph) == shape(to_graph(new))


def test_the_1214_example_reads_as_the_2025_one(examples, sentences, shape):
    old = [shape(item.graph) for item in read_file(examples / "erg-1214.mrs")]
    assert old == [shape(to_graph(sentences[1])), shape(to_graph(sentences[3]))]


def test_an_old_dmrs_keeps_its_passive():
    graph = read_item(
        'dmrs { 1 [parg_d_rel e]; 2 ["_see_v_1_rel" e TENSE=PAST]; 3 [pron_rel x]; 4 [_too_a_1];'
        " 0:/H -> 2; 1:ARG1/EQ -> 2; 1:ARG2/NEQ -> 3; 2:ARG2/NEQ -> 3; 4:/EQ -- 2; }",
        "here",
    ).graph
    assert [node.predicate for node in graph.nodes] == ["_see_v_1", "pron", "_too_a_1"]
    assert graph.edges == ((0, 1, "ARG2", "NEQ"), (2, 0, "MOD", "EQ"))
    assert (graph.top, graph.icons) == (0, (Icon(0, 1, "topic"),))


def test_an_old_eds_keeps_a_negated_conjunct_linked():
    graph = read_item(
        "{e2: e2:_and_c[L-INDEX e3, R-INDEX e4, L-HNDL e3, R-HNDL e5]"
        " e3:_hail_v_1[] e4:_rain_v_1[] e5:neg[ARG1 e4]}",
        "here",
    ).graph
    assert [edge[:3] for edge in graph.edges] == [(0, 1, "ARG1"), (0, 3, "ARG2"), (3, 2, "ARG1")]


def test_new_graphs_are_left_alone(sentences):
    graphs = [graph for m in sentences for graph in to_graph_and_eds(m)]
    assert list(map(modernize, graphs)) == graphs


def test_real_new_graphs_are_left_alone(mirror):
    stored = [item.mrs for item in read_profile(mirror / "redwoods-2025" / "hike") if item.mrs]
    graphs = [to_graph(simplemrs.decode(text)) for text in stored[::3]]
    assert list(map(modernize, graphs)) == graphs


UNTENSED = "{e SF prop, TENSE untensed, MOOD indicative, PROG -, PERF -}"


def read_eds(nodes):
    return read_item(f"{{e2: {nodes}}}", "here").graph


def links(graph):
    return {(graph.nodes[s].id, role, graph.nodes[t].id) for s, t, role, _ in graph.edges}


@pytest.mark.parametrize(
    ("adjective", "target", "degree"),
    [
        ("_wide_a_1", "x3", "more_comp"),
        ("_muddy_a_1", "x3", "more_comp"),
        ("_fragile_a_1", "x3", "_more_x_comp"),
        ("_quick_a_1", "e2", "_more_x_comp"),
        ("_fast_a_1", "e2", "more_comp"),
        ("much-many_a", "x3", "more_comp"),
        ("_different_a_than-from", "x3", "comp"),
    ],
)
def test_a_comparative_is_an_ending_or_a_word(adjective, target, degree):
    graph = read_eds(
        "e2:_flow_v_1{e}[ARG1 x3] x3:_river_n_1{x}[]"
        f" e4:{adjective}{{e}}[ARG1 {target}] e5:comp{{e}}[ARG1 e4]"
    )
    assert graph.nodes[3].predicate == degree


def test_an_operator_stands_for_its_whole_number():
    graph = read_eds(
        'e2:_graze_v_1{e}[ARG1 x3] x3:_goat_n_1{x}[] i4:card("2"){i}[]'
        f' e5:card("100"){UNTENSED}[ARG1 x3] i6:times{{i}}[ARG2 i4, ARG3 e5]'
    )
    assert {link for link in links(graph) if link[0] != "e2"} == {
        ("i6", "ARG1", "x3"),
        ("i6", "ARG2", "i4"),
        ("i6", "ARG3", "e5"),
    }
    assert [(node.type, bool(node.properties)) for node in graph.nodes[3:]] == [
        ("i", False),
        ("e", True),
    ]
    assert modernize(graph) == graph


@pytest.mark.parametrize(("noun", "is_old"), [("_investment_n_1", True), ("_goat_n_1", False)])
def test_what_both_grammars_write_changes_only_in_a_graph_known_to_be_old(noun, is_old):
    graph = read_eds(
        f"e2:_seem_v_to{{e}}[ARG2 e6] e6:_vanish_v_1{{e}}[ARG1 x3] x3:{noun}{{x DIV -}}[]"
        f" e4:_insure_v_1{UNTENSED}[ARG2 x3] e5:_over_p{{e}}[ARG1 e6]"
    )
    _, _, thing, participle, preposition = graph.nodes
    changes = [
        ("e2", "ARG1", "e6") in links(graph),
        thing.predicate != noun,
        not thing.properties,
        ("PROG", "bool") in participle.properties,
        preposition.predicate == "_over_p_state",
    ]
    assert changes == [is_old] * len(changes)


def test_successors_are_derived_from_two_sem_is(tmp_path):
    inventories = {
        "old": ["_dam_n_1", "_mop_v_1", "_lean_v_upon", "_oar_n_1", "_on_p", "comp_too"],
        "new": [
            *["_dam_n_of", "_dam_n_i", "_mop_v_up", "_lean_v_on", "_lean_v_1", "_oar_n_2"],
            *["_oar_n_3", "_on_p_loc", "_on_p_state", "_too_x_comp"],
        ],
    }
    for name, predicates in inventories.items():
        folder = tmp_path / name
        folder.mkdir()
        (folder / "erg.smi").write_text(f"  x < i : {'DIV bool, ' * (name == 'old')}NUM number.\n")
        (folder / "abstract.smi").write_text("predicates:\n")
        (folder / "surface.smi").write_text("".join(f"  {p} : ARG0 i.\n" for p in predicates))
    assert derive(tmp_path / "old", tmp_path / "new") == {
        "DIV": ("", ""),
        "_dam_n_1": ("_dam_n_of", ""),
        "_lean_v_upon": ("_lean_v_on", ""),
        "_on_p": ("_on_p_loc", "_on_p_state"),
        "comp_too": ("_too_x_comp", ""),
    }


def test_the_stored_table_is_what_the_sem_is_give(mirror, tmp_path):
    write_table(mirror / "lexicons/erg-1214", mirror / "lexicons/erg-2025", tmp_path / "table")
    assert (tmp_path / "table").read_bytes() == TABLE.read_bytes()
