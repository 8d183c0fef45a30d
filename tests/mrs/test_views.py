import random

import pytest

from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.views import ABSTRACT_QUANTIFIERS, UNTENSED, VIEWS, random_poorer_view, view_of


@pytest.fixture
def pair(sentences):
    return to_graph(sentences[3]), to_graph_and_eds(sentences[3])[1]


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_holds_only_what_its_formalism_can(pair, name):
    view = view_of(*pair, name)
    assert view.formalism == name.removesuffix("-bare")
    assert any(node.properties for node in view.nodes) == (not name.endswith("-bare"))
    assert any(node.unexpressed for node in view.nodes) == (view.formalism == "mrs")
    assert (view.icons is not None) == (view.formalism == "mrs")
    assert all(edge.post for edge in view.edges) == (view.formalism != "eds")


def test_random_views_vary_but_invent_nothing(pair):
    rng = random.Random(0)
    views = {random_poorer_view(*pair, rng) for _ in range(100)}
    assert len(views) > len(VIEWS)
    for view in views:
        whole = {node.id: node for node in pair[0].nodes}
        for node in view.nodes:
            full = whole.pop(node.id)
            assert node.predicate in (full.predicate, ABSTRACT_QUANTIFIERS.get(full.predicate))
            assert node.constant == full.constant
            typed = UNTENSED if node.predicate == "neg" else [("PROG", "-")]
            assert set(node.properties) <= {*full.properties, *typed}
        assert all(node.predicate.endswith("_q") for node in whole.values())
