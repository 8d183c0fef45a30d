from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.drs.structure import Referent


def words_by_box(drs, context):
    boxes, _ = canonical_boxes(drs, context)
    return {box.label: [box.nodes[i].words for i in box.stored_order] for box in boxes}


def test_only_context_tells_a_negated_subject_from_a_negated_verb(drs_of):
    drs = drs_of(b1=['TPR t1 "now"', "NOT b2"], b2=["Agent e1 x1", "Time e1 t1"])
    nobody_slept, he_did_not_sleep = (
        drs._replace(referents=(Referent("t1", "b1"), Referent("e1", "b2"), Referent("x1", where)))
        for where in ("b2", "b9")
    )
    assert words_by_box(nobody_slept, False) == words_by_box(he_did_not_sleep, False)
    assert words_by_box(nobody_slept, True) == {
        "b1": [
            ("TPR", '"now"', "TPR(local constant)", "<top>"),
            ("NOT", "Agent(local local)", "Time(local outer)", "NOT()", "<top>"),
        ],
        "b2": [
            ("Agent", "Agent(local local)", "<NOT 0>"),
            ("Time", "Time(local outer)", "<NOT 0>"),
        ],
    }
    assert "Agent(local presupposed)" in words_by_box(he_did_not_sleep, True)["b1"][1]
