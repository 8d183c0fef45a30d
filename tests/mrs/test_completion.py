import pytest
from delphin.codecs import simplemrs

from sem2text.mrs.completion import completed, is_added
from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.graph import Edge, Graph, Icon, Node
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.views import VIEWS, view_of

PAST = "MOOD=indicative PERF=- PROG=- SF=prop TENSE=past"
UNTENSED = PAST.replace("past", "untensed")
GOAT = "IND=+ NUM=sg PERS=3"


def pairs(properties):
    return tuple(sorted(tuple(pair.split("=")) for pair in properties.split()))


def build(nodes, links, icons=()):
    """Nodes by id, the top first, as `predicate NAME=value`; links as `e1 ARG1/NEQ x2, ...`."""
    position = {name: i for i, name in enumerate(nodes)}
    built = []
    for name, text in nodes.items():
        predicate, _, properties = text.partition(" ")
        built.append(Node(name, predicate, name[0].strip("q"), pairs(properties)))
    edges = [
        Edge(position[source], position[target], *label.split("/"))
        for source, label, target in map(str.split, links.split(","))
    ]
    return Graph("mrs", tuple(built), tuple(edges), 0, 0, tuple(icons))


def clause(verb=PAST, noun=f"_goat_n_1 {GOAT}", quantifier="_the_q", links="", **more):
    nodes = {"e1": f"_graze_v_1 {verb}", "x2": noun} | more
    links = ",".join(filter(None, ["e1 ARG1/NEQ x2", quantifier and "q RSTR/H x2", links]))
    return build(nodes | ({"q": quantifier} if quantifier else {}), links)


def quantifier_of(graph, noun="x2"):
    (source,) = (s for s, t, role, _ in graph.edges if role == "RSTR" and graph.nodes[t].id == noun)
    return graph.nodes[source].predicate


def properties_of(graph, name):
    return next(node.properties for node in completed(graph).nodes if node.id == name)


@pytest.mark.parametrize(
    ("given", "noun", "expected"),
    [
        ("", f"_goat_n_1 {GOAT}", "_the_q"),
        ("", "_goat_n_1", "_the_q"),
        ("", "_goat_n_1 NUM=pl", "udef_q"),
        ("", "_hay_n_1 IND=-", "udef_q"),
        ("", "named", "proper_q"),
        ("", "generic_entity", "udef_q"),
        ("", "pron PERS=1", "pronoun_q"),
        ("existential_q", f"_goat_n_1 {GOAT}", "_a_q"),
        ("existential_q", "named", "proper_q"),
        ("existential_q", "person", "_some_q"),
        ("def_udef_a_q", "_goat_n_1 NUM=pl", "udef_q"),
        ("universal_q", f"_goat_n_1 {GOAT}", "_every_q"),
        ("universal_q", "_goat_n_1 NUM=pl", "_all_q"),
        ("universal_q", "person", "every_q"),
        ("demon_near_q", "_goat_n_1 NUM=pl", "_these_q_dem"),
        ("which_q", "person", "which_q"),
        ("which_q", "manner", "which_q"),
        ("which_q", f"_goat_n_1 {GOAT}", "_which_q"),
        ("udef_q", f"_goat_n_1 {GOAT}", "udef_q"),
    ],
)
def test_a_noun_gets_a_concrete_quantifier(given, noun, expected):
    assert quantifier_of(completed(clause(noun=noun, quantifier=given))) == expected


@pytest.mark.parametrize(
    ("modifier", "own", "other"),
    [("compound", "_the_q", "udef_q"), ("poss", "def_explicit_q", "_the_q")],
)
def test_no_article_goes_where_english_has_none(modifier, own, other):
    links = "e3 ARG1/EQ x2, e3 ARG2/NEQ x4"
    graph = completed(clause(quantifier="", links=links, e3=modifier, x4="_farm_n_1"))
    assert (quantifier_of(graph), quantifier_of(graph, "x4")) == (own, other)


def test_added_nodes_come_last_and_can_be_told():
    graph = clause(quantifier="")
    assert [is_added(node.id) for node in completed(graph).nodes] == [False, False, True]
    assert completed(graph).nodes[:2] == graph.nodes


def test_only_a_topic_on_the_subject_is_dropped():
    graph = clause(links="e1 ARG2/NEQ x3", x3="named")
    assert completed(graph._replace(icons=(Icon(0, 1, "topic"),))).icons == ()
    passive = (Icon(0, 2, "topic"),)
    assert completed(graph._replace(icons=passive)).icons == passive


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("TENSE=past", PAST),
        ("TENSE=past SF=sforce MOOD=mood PROG=bool PERF=bool", PAST),
        ("TENSE=past PERF=+", PAST.replace("PERF=-", "PERF=+")),
        (PAST.replace("prop", "prop-or-ques"), PAST),
        (PAST.replace("past", "tensed"), PAST.replace("past", "pres")),
    ],
)
def test_a_verb_gets_the_defaults(given, expected):
    assert properties_of(clause(given), "e1") == pairs(expected)


def test_a_noun_gets_the_defaults_but_may_stay_a_mass():
    assert properties_of(clause(noun="_hay_n_1 NUM=sg"), "x2") == pairs("NUM=sg PERS=3")
    counted = clause(noun="_goat_n_1 NUM=sg", quantifier="_a_q")
    assert properties_of(counted, "x2") == pairs(GOAT)


@pytest.mark.parametrize(
    ("negation", "verb"), [("", PAST), (UNTENSED, PAST), (PAST, UNTENSED), ("TENSE=past", "")]
)
def test_a_negation_and_its_verb_share_their_properties(negation, verb):
    graph = clause(verb, links="e3 ARG1/H e1", e3=f"neg {negation}")._replace(top=2)
    assert properties_of(graph, "e1") == properties_of(graph, "e3") == pairs(PAST)


def test_the_negation_of_a_command_has_no_properties():
    command = PAST.replace("prop", "comm").replace("past", "pres")
    graph = clause(command, links="e3 ARG1/H e1", e3=f"neg {UNTENSED}")
    assert properties_of(graph, "e3") == ()


@pytest.mark.parametrize(
    ("adjective", "more", "aspect"),
    [
        ("_woolly_a_1", {}, "bool"),
        ("_woolly_a_1", {"e4": "superl", "links": "e4 ARG1/EQ e3"}, "bool"),
        ("_several_a_1", {}, "-"),
        ("_fond_a_of", {"x4": "named", "links": "e3 ARG2/NEQ x4"}, "-"),
        ("_woolly_a_1", {"e4": "_in_p_state", "links": "e4 ARG1/EQ e3"}, "-"),
    ],
)
def test_only_a_plain_adjective_goes_before_its_noun(adjective, more, aspect):
    links = ",".join(filter(None, ["e3 ARG1/EQ x2", more.get("links")]))
    graph = clause(**more | {"e3": f"{adjective} {UNTENSED}", "links": links})
    assert ("PROG", aspect) in properties_of(graph, "e3")


@pytest.mark.parametrize("view", VIEWS)
def test_the_grammars_own_graphs_stay(sentences, view):
    graphs = [view_of(*to_graph_and_eds(mrs), view) for mrs in sentences]
    assert list(map(completed, graphs)) == graphs


def test_real_graphs_nearly_all_stay(mirror):
    stored = [item.mrs for item in read_profile(mirror / "redwoods-2025" / "hike") if item.mrs]
    graphs = [to_graph(simplemrs.decode(text)) for text in stored[::3]]
    assert sum(completed(graph) != graph for graph in graphs) <= 0.02 * len(graphs)


def test_a_word_gets_its_underscore_and_a_negated_must_becomes_need():
    nodes = {"e0": "neg", "e1": "_must_v_modal", "e2": "graze_v_1", "x3": "place_n"}
    over = completed(build(nodes, "e0 ARG1/H e1, e1 ARG1/H e2, e2 ARG1/NEQ x3"))
    assert [n.predicate for n in over.nodes[1:4]] == ["_need_v_qmodal", "_graze_v_1", "place_n"]
    under = completed(build(nodes, "e1 ARG1/H e0, e0 ARG1/H e2, e2 ARG1/NEQ x3"))
    assert under.nodes[1].predicate == "_must_v_modal"
