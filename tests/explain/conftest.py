import pytest

from sem2text.drs.reading import read_item
from sem2text.drs.structure import condition_id
from sem2text.generation import Alternative, Generation, Span


@pytest.fixture(scope="session")
def kettle():
    """A DRS, and a text for it that leaves out one concept and repeats another."""
    item = read_item(
        'male.n.02 Name "Ada" kettle.n.01 NEGATION <1 fill.v.01 Agent -2 Theme -1', "item 1"
    )
    conditions = [c for box in item.drs.boxes.values() for c in box.conditions]

    def node(part):
        return next(name for name in map(condition_id, conditions) if part in name)

    text = "Ada 🫖 did not fill, fill."
    said = [(0, 3, "Ada"), (0, 3, "male"), (10, 13, "NEG"), (14, 18, "fill"), (20, 24, "fill")]
    return item, Generation(
        text,
        -1.5,
        tuple(Span(start, end, node(part), part) for start, end, part in said),
        missing=(node("kettle"),),
        repeated=(node("fill"),),
        unknown=("male.n.02",),
        nbest=(Alternative(text, -1.5), Alternative("Ada fills none.", -2.25)),
    )
