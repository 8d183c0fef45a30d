from collections import Counter
from itertools import combinations

from sem2text.baselines.liu.ordering.counting import CountingOrderer
from sem2text.baselines.liu.ordering.nodes import canonical_boxes


def appendix_type(drs, first, second, whole_scope):
    if first.boxes and second.boxes:
        return "intersection" if whole_scope(drs, first) & whole_scope(drs, second) else None
    if first.boxes or second.boxes:
        scoping, simple = (first, second) if first.boxes else (second, first)
        return sum(term in whole_scope(drs, scoping) for term in simple.arguments) or None
    (a0, a1), (b0, b1) = first.arguments, second.arguments
    equal = (a0 == b0, a1 == b1, a0 == b1, a1 == b0)
    return equal if any(equal) else None


def in_stored_order(drss):
    boxes = (box for drs in drss for box in canonical_boxes(drs)[0])
    return [[box.nodes[i] for i in box.stored_order] for box in boxes]


def test_the_papers_example_of_a_type(drs_of):
    drs = drs_of(b1=['Named x3 "tom"', "Agent e1 x3", 'Pred e2 "rain.v.01"'])
    counts = CountingOrderer.count(in_stored_order([drs, drs])).counts
    assert counts == {(("Named", '"tom"'), ("Agent",), "a0>a1"): 2}


def test_orders_are_those_of_algorithm_1_with_equation_17_summed_afresh(random_drs, whole_scope):
    def key(drs, box, i, j):
        first, second = (drs.boxes[box.label].conditions[box.positions[k]] for k in (i, j))
        overlap = appendix_type(drs, first, second, whole_scope)
        return overlap and (box.nodes[i].words, box.nodes[j].words, overlap)

    training = list(map(random_drs, range(100)))
    counts = Counter(
        key(drs, box, i, j)
        for drs in training
        for box in canonical_boxes(drs)[0]
        for i, j in combinations(box.stored_order, 2)
    )
    del counts[None]

    def algorithm_1(drs, box):
        remaining, placed = list(range(len(box.nodes))), []

        def partial(r):
            before = sum(counts[key(drs, box, r, other)] for other in remaining if other != r)
            return before - sum(counts[key(drs, box, r, other)] for other in placed)

        while remaining:
            placed.append(max(remaining, key=partial))
            remaining.remove(placed[-1])
        return [box.positions[i] for i in placed]

    orderer = CountingOrderer.count(in_stored_order(training))
    for drs in map(random_drs, range(100, 150)):
        expected = {box.label: algorithm_1(drs, box) for box in canonical_boxes(drs)[0]}
        assert orderer.orders([drs]) == [expected]
