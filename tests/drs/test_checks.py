import pytest

from sem2text.drs.checks import MAX_CONDITIONS, MAX_DEPTH, MAX_NODES, MAX_WORD
from sem2text.drs.reading import read_item
from sem2text.drs.structure import DRS, Box, Condition, Referent, constant

OTTER = Condition("b1", "Pred", ("x1", '"otter.n.01"'))


def drs(*conditions, top="b1", variable="x1", **others):
    return DRS(top, {"b1": Box((OTTER, *conditions)), **others}, (Referent(variable, "b1"),))


def negation(outer, inner):
    return Condition(outer, "NOT", (), (inner,))


def nested(depth):
    boxes = {f"b{k}": Box((negation(f"b{k}", f"b{k + 1}"),)) for k in range(2, depth)}
    return drs(negation("b1", "b2"), **boxes, **{f"b{depth}": Box()})


def wide(boxes, conditions):
    inner = {f"b{k}": Box((OTTER,) * conditions) for k in range(2, boxes + 2)}
    return drs(*(negation("b1", label) for label in inner), **inner)


def named(text):
    return drs(Condition("b1", "Name", ("x1", constant(text))))


FAULTS = {
    "undeclared referent: Of has the argument x2": drs(Condition("b1", "Of", ("x1", "x2"))),
    "dangling label: b1 holds b2": drs(negation("b1", "b2")),
    "dangling label: Of has the argument b2": drs(Condition("b1", "Of", ("x1", "b2"))),
    "dangling label: the top is b5": drs(top="b5"),
    "cycle: b1 inside b2 inside b1": drs(negation("b1", "b2"), b2=Box((negation("b2", "b1"),))),
    "cycle: b2 inside b2": drs(b2=Box((negation("b2", "b2"),))),
    "b3 has two parents, b1 and b2": drs(
        negation("b1", "b2"), negation("b1", "b3"), b2=Box((), ("b3",)), b3=Box()
    ),
    "b2 is held twice by b1": drs(Condition("b1", "IMP", (), ("b2", "b2")), b2=Box()),
    "neither a Proposition nor a relation": drs(Condition("b1", "Of", ("x1", "b1"))),
    "can refer to boxes here, and not hold": drs(
        Condition("b1", "Proposition", ("x1",), ("b2",)), b2=Box()
    ),
    "b2 is not inside the top box": drs(b2=Box()),
    "it has no conditions": DRS("b1", {"b1": Box()}, ()),
    "'cat' is not a variable": drs(variable="cat"),
    "'k1' is not a box label": drs(OTTER._replace(pointer="k1")),
    "'Ref' cannot be the name": drs(Condition("b1", "Ref", ("x1", "x1"))),
    "'a(' cannot be the name": drs(Condition("b1", "a(", ("x1", "x1"))),
    "Of lacks an argument": drs(Condition("b1", "Of")),
    "a concept needs a variable and a lemma": drs(Condition("b1", "Pred", ("x1",))),
    "not a well-formed string": drs(Condition("b1", "Name", ("x1", '"open'))),
    "has a wrong type": drs(Condition("b1", "Name", ("x1", 3))),
    "more than 500 levels": nested(MAX_DEPTH + 1),
    "b2 has 501 conditions": wide(1, MAX_CONDITIONS + 1),
    "more than 20,000 nodes": wide(MAX_NODES // 500 + 1, 100),
    "longer than 1,000 characters": named("a" * (MAX_WORD + 1)),
}


@pytest.mark.parametrize(("cause", "faulty"), FAULTS.items(), ids=FAULTS)
def test_faults(cause, faulty):
    item = read_item(faulty, "here")
    assert item.drs is None
    assert cause in item.error


@pytest.mark.parametrize(
    "sound", [nested(MAX_DEPTH), wide(1, MAX_CONDITIONS), wide(5, 180), named("a" * MAX_WORD)]
)
def test_a_drs_within_the_limits_passes_unchanged(sound):
    assert read_item(sound, "here").drs is sound
