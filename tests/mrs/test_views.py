import random

import pytest

from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.views import VIEWS, random_poorer_view, view_of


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
        for node, full in zip(view.nodes, pair[0].nodes, strict=True):
            assert (node.id, node.predicate, node.constant) == (
                full.id,
                full.predicate,
                full.constant,
            )
            assert set(node.properties) <= set(full.properties)
