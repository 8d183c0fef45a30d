from collections import Counter
from itertools import combinations, product

import pytest

from sem2text.baselines.liu.ordering.counting import CountingOrderer
from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.baselines.liu.ordering.settings import Counting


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
    counts = CountingOrderer.count(in_stored_order([drs, drs]), Counting()).counts
    assert counts == {
        (("Named",), ("Agent",), "a0>a1"): 2,
        (("Named",), ("Pred", "v.01"), "None"): 2,
        (("Agent",), ("Pred", "v.01"), "None"): 2,
    }


@pytest.mark.parametrize("choices", list(product([False, True], repeat=3)))
def test_orders_are_those_of_algorithm_1_summed_afresh(random_drs, whole_scope, choices, tmp_path):
    settings = Counting(*choices)

    def key(drs, box, i, j):
        first, second = (drs.boxes[box.label].conditions[box.positions[k]] for k in (i, j))
        overlap = appendix_type(drs, first, second, whole_scope)
        words = (
            tuple(w for w in box.nodes[k].words if settings.lemmas or w[0] != '"') for k in (i, j)
        )
        return (*words, overlap) if overlap or settings.unrelated_pairs else None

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
            others = [other for other in remaining if other != r]
            before = sum(counts[key(drs, box, r, other)] for other in others)
            if settings.net_counts:
                return before - sum(counts[key(drs, box, other, r)] for other in others)
            return before - sum(counts[key(drs, box, r, other)] for other in placed)

        while remaining:
            placed.append(max(remaining, key=partial))
            remaining.remove(placed[-1])
        return [box.positions[i] for i in placed]

    CountingOrderer.count(in_stored_order(training), settings).save(tmp_path)
    orderer = CountingOrderer.load(tmp_path)
    for drs in map(random_drs, range(100, 130)):
        expected = {box.label: algorithm_1(drs, box) for box in canonical_boxes(drs)[0]}
        assert orderer.orders([drs]) == [expected]


def test_a_folder_without_settings_orders_as_it_did(tmp_path):
    (tmp_path / "model.json").write_text('{"format_version": 1, "orderer": "counting"}')
    (tmp_path / "counts.json").write_text("[]")
    assert CountingOrderer.load(tmp_path).settings == Counting(True, False, False)
