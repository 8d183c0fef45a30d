from itertools import permutations, product

from sem2text.baselines.liu.ordering.batches import EDGE_LABELS, build_edges
from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.drs.structure import Box


def labelled_edges(box, kind):
    """Each end is given as the stored position of its condition."""
    rows = build_edges(box.nodes, kind).tolist()
    return sorted((box.positions[a], box.positions[b], EDGE_LABELS[label]) for a, b, label in rows)


def algorithm_2(drs, conditions, whole_scope):
    simple = [(i, c.variables) for i, c in enumerate(conditions) if not c.boxes]
    thematic = [(i, variables) for i, variables in simple if len(variables) == 2]
    constant = [(i, variables[0]) for i, variables in simple if len(variables) == 1]
    scoping = [(i, whole_scope(drs, c)) for i, c in enumerate(conditions) if c.boxes]
    edges = []
    for (t, (a0, a1)), (e, variable) in product(thematic, constant):
        if a0 == variable:
            edges += [(t, e, "a0"), (e, t, "a0-of")]
        if a1 == variable:
            edges += [(t, e, "a1"), (e, t, "a1-of")]
    for (c, scope), (e, variable) in product(scoping, constant):
        if variable in scope:
            edges += [(c, e, "Related"), (e, c, "Related-of")]
    for (e, variable), (other, other_variable) in product(constant, constant):
        if variable == other_variable and e != other:
            edges.append((e, other, "Equal"))
    return sorted(edges)


def test_the_edges_that_the_paper_describes_for_figure_6(drs_of):
    drs = drs_of(
        b1=['Pred x1 "male.n.02"', "Agent e1 x1", 'Pred e1 "play.v.03"', 'Name x1 "tom"', "POS b2"],
        b2=["Theme e2 e1"],
    )
    assert labelled_edges(canonical_boxes(drs)[0][0], "SiGraph") == [
        (0, 3, "Equal"),
        (1, 0, "a1"),
        (1, 2, "a0"),
        (1, 3, "a1"),
        (3, 0, "Equal"),
        (4, 2, "Related"),
    ]


def test_the_four_graphs_against_algorithm_2_line_by_line(random_drs, whole_scope):
    labels_seen = set()
    for drs in map(random_drs, range(150)):
        for box in canonical_boxes(drs)[0]:
            expected = algorithm_2(drs, drs.boxes[box.label].conditions, whole_scope)
            labels_seen |= {label for _, _, label in expected}
            assert labelled_edges(box, "BiGraph") == expected
            assert labelled_edges(box, "SiGraph") == [e for e in expected if "-of" not in e[2]]
            pairs = permutations(range(len(box.nodes)), 2)
            assert labelled_edges(box, "FullEdges") == [(a, b, "Any") for a, b in pairs]
            assert labelled_edges(box, "NoEdges") == []
    assert len(labels_seen) == 7


def test_a_scope_reaches_through_a_segmented_box_which_is_not_ordered(drs_of):
    drs = drs_of(
        b1=['Name x1 "olga"', "NOT b2"],
        b2=Box(segments=("b3", "b4")),
        b3=['Pred e1 "rain.v.01"'],
        b4=["Agent e2 x1"],
    )
    boxes, _ = canonical_boxes(drs)
    assert [box.label for box in boxes] == ["b1", "b3", "b4"]
    assert labelled_edges(boxes[0], "SiGraph") == [(1, 0, "Related")]
