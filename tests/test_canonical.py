import random

import pytest

from sem2text.canonical import canonical_order


def rewritten(labels, edges, order):
    position = {vertex: i for i, vertex in enumerate(order)}
    return [labels[v] for v in order], sorted((position[s], position[t], r) for s, t, r in edges)


def test_labels_come_first_and_neighbours_break_ties():
    assert canonical_order(["b", "x", "x", "a"], [(0, 1, "R"), (3, 2, "R")]) == [3, 0, 2, 1]


def test_only_the_first_vertices_are_returned_but_the_rest_count():
    assert canonical_order(["x", "x", "b", "a"], [(0, 2, "R"), (1, 3, "R")], count=2) == [1, 0]


def test_an_empty_graph_has_an_empty_order():
    assert canonical_order([], []) == []


@pytest.mark.parametrize("seed", range(30))
def test_any_numbering_gives_the_same_graph(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 25)
    labels = rng.choices("ab", k=size)
    edges = [(v, rng.randrange(v), rng.choice("RS")) for v in range(1, size)]
    edges += [(rng.randrange(size), rng.randrange(size), "R") for _ in range(seed % 3)]
    expected = rewritten(labels, edges, canonical_order(labels, edges))
    for _ in range(5):
        shuffled = rewritten(labels, edges, rng.sample(range(size), size))
        assert rewritten(*shuffled, canonical_order(*shuffled)) == expected
