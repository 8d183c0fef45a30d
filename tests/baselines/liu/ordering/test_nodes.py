import pytest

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


@pytest.mark.parametrize(
    ("condition", "kind", "words"),
    [
        ('Pred x1 "male.n.02"', "constant", ("Pred", '"male"', "n.02")),
        ('Pred x1 "owl"', "constant", ("Pred", '"owl"')),
        ('Name x1 "u.s.01"', "constant", ("Name", '"u.s.01"')),
        ('TPR t1 "now"', "constant", ("TPR", '"now"')),
        ('TPR "now" t1', "constant", ("TPR", '"now"', "<a1>")),
        ('NEQ "speaker" "hearer"', "constant", ("NEQ", '"speaker"', '"hearer"')),
        ("Agent e1 x1", "thematic", ("Agent",)),
        ("PRP p7 b2", "complex", ("PRP",)),
    ],
)
def test_a_node_has_the_name_and_constants_of_its_condition(drs_of, condition, kind, words):
    drs = drs_of(b1=[condition], b2=[]) if "b2" in condition else drs_of(b1=[condition])
    [box], _ = canonical_boxes(drs)
    assert [(node.kind, node.words) for node in box.nodes] == [(kind, words)]


def test_the_scopes_of_a_deep_drs_take_linear_room(drs_of):
    depth = 1500
    boxes = {f"b{i}": [f'Name x{i} "n{i}"', f"NOT b{i + 1}"] for i in range(depth)}
    drs = drs_of(**boxes, **{f"b{depth}": ["Agent e1 x0"]})
    scopes = [node.scope for box in canonical_boxes(drs)[0] for node in box.nodes]
    assert [scope for scope in scopes if scope] == [{"x0"}]
