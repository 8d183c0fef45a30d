import random

import pytest
from delphin import mrs
from delphin.codecs import simplemrs

from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.graph import Graph
from sem2text.mrs.profiles import read_profile
from sem2text.mrs.scramble import scramble

SHARED_ARG0 = """[ TOP: h0 INDEX: e2 RELS: <
    [ _see_v_1 LBL: h1 ARG0: e2 ARG1: x3 ] [ _cat_n_1 LBL: h4 ARG0: x3 ]
    [ _pet_n_1 LBL: h4 ARG0: x3 ] [ _the_q LBL: h5 ARG0: x3 RSTR: h6 BODY: h7 ]
> HCONS: < h0 qeq h1 h6 qeq h4 > ]"""


def anonymous(graph):
    return graph._replace(nodes=tuple(node._replace(id="", span=None) for node in graph.nodes))


def links(graph):
    names = [node.predicate for node in graph.nodes]
    return {(names[e.source], e.role, e.post, names[e.target]) for e in graph.edges}


def test_a_passive_keeps_its_links_and_icons(sentences):
    graph = to_graph(sentences[1])
    assert links(graph) == {
        ("_the_q", "RSTR", "H", "_bridge_n_1"),
        ("_paint_v_1", "ARG1", "NEQ", "named"),
        ("_paint_v_1", "ARG2", "NEQ", "_bridge_n_1"),
        ("proper_q", "RSTR", "H", "named"),
    }
    ((verb, subject, relation),) = graph.icons
    assert (verb, graph.nodes[subject].predicate, relation) == (graph.top, "_bridge_n_1", "topic")


def test_nodes_keep_their_ids_spans_and_unexpressed_roles(sentences):
    nodes = {node.id: node for node in to_graph(sentences[3]).nodes}
    assert (nodes["e9"].predicate, nodes["e9"].span) == ("_sing_v_1", (13, 17))
    assert nodes["e9"].unexpressed == ("ARG2:p",)
    assert nodes["x19"].constant == "Ingrid"


def test_the_eds_has_the_same_nodes_and_no_link_labels(sentences):
    graph, eds = to_graph(sentences[1]), to_graph_and_eds(sentences[1])[1]
    assert (eds.nodes, eds.icons) == (graph.nodes, None)
    assert links(eds) == {(source, role, "", target) for source, role, _, target in links(graph)}


def test_a_graph_survives_json(sentences):
    graphs = [graph for m in sentences for graph in to_graph_and_eds(m)]
    assert [Graph.from_json(graph.to_json()) for graph in graphs] == graphs


@pytest.mark.parametrize(
    "convert", [to_graph, lambda m: to_graph_and_eds(m)[1]], ids=["mrs", "eds"]
)
def test_order_and_variable_names_change_nothing(sentences, convert):
    for semantics in [*sentences, simplemrs.decode(SHARED_ARG0)]:
        for seed in range(10):
            scrambled, _ = scramble(semantics, random.Random(seed))
            graph = convert(scrambled)
            assert anonymous(graph) == anonymous(convert(semantics))
            assert all(scrambled[node.id].predicate == node.predicate for node in graph.nodes)


def test_order_changes_no_real_graph(mirror):
    stored = [item.mrs for item in read_profile(mirror / "redwoods-2025" / "hike") if item.mrs]
    for seed, semantics in enumerate(map(simplemrs.decode, stored[::6])):
        scrambled, _ = scramble(semantics, random.Random(seed))
        assert anonymous(to_graph(scrambled)) == anonymous(to_graph(semantics))


def test_scrambling_keeps_the_meaning_and_hides_the_order(sentences):
    stored = sentences[3]
    scrambled, origins = scramble(stored, random.Random(0))
    assert mrs.is_isomorphic(scrambled, stored)
    assert [ep.predicate for ep in scrambled.rels] == [ep.predicate for ep in origins]
    assert origins != stored.rels
    assert [ep.iv for ep in scrambled.rels] != [ep.iv for ep in origins]
    assert not any(ep.lnk for ep in scrambled.rels)
    assert scramble(stored, random.Random(0))[0] == scrambled
