import pytest

from sem2text.baselines.pretrained.lines import drs_line
from sem2text.baselines.pretrained.train import line_of
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import make_example
from sem2text.drs.arranging import scramble
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import DRS, Box, Condition, Referent
from sem2text.formalisms import MRSS
from sem2text.mrs.profiles import ProfileItem

LINES = {
    'male.n.02 Name "Bo" give.v.01 Agent -1 Time +1 Recipient +2 Theme +4 time.n.08 TPR now '
    "person.n.01 EQU speaker old.a.01 AttributeOf +1 tea_pot.n.01 User -5": (
        "Bo give past recipient I old tea pot user he"
    ),
    "otter.n.01 Quantity 3 NEGATION <1 time.n.08 TSU now swim.v.01 Agent -2 Time -1 Location +2 "
    "cold.a.01 AttributeOf +1 lake.n.01": "otter quantity 3 not future swim at cold lake",
    "heron.n.01 NEGATION <1 dive.v.01 Agent -1 CONTRAST <2 fly.v.01 Agent -2": (
        "heron not dive ) but fly by heron"
    ),
}


def read(sbn):
    return read_item(sbn, "here").drs


@pytest.mark.parametrize(("sbn", "line"), LINES.items())
def test_a_stored_line_follows_the_concepts(sbn, line):
    assert drs_line(read(sbn), "stored") == line


def test_a_scrambled_line_is_the_same_in_any_order_and_under_any_names(gmb_zip):
    for drs in [*map(read, LINES), next(iter(read_file(gmb_zip))).drs]:
        lines = {drs_line(scramble(drs, str(seed))[0], "scrambled") for seed in range(5)}
        assert lines == {drs_line(drs, "scrambled")}


@pytest.mark.parametrize("order", ["stored", "scrambled"])
def test_who_does_what_to_whom_shows_in_the_line(order):
    sbn = "otter.n.01 Quantity 2 see.v.01 Experiencer {} Stimulus {} otter.n.01"
    one, other = read(sbn.format("-1", "+1")), read(sbn.format("+1", "-1"))
    assert drs_line(one, order) != drs_line(other, order)


def test_boxes_nest_to_any_depth():
    boxes = {f"b{i}": Box((Condition(f"b{i}", "NOT", (), (f"b{i + 1}",)),)) for i in range(1500)}
    boxes["b1500"] = Box((Condition("b1500", "Pred", ("e1", '"rain.v.01"')),))
    drs = DRS("b0", boxes, (Referent("e1", "b1500"),))
    assert drs_line(drs, "stored") == "not " * 1500 + "rain"


def test_the_line_of_an_mrs_depends_on_its_meaning_alone():
    items = dict(sample_items(30, 0))
    lines = [
        {
            line_of(make_example(ProfileItem(0, *item), "sample", seed), MRSS, "scrambled")
            for seed in range(3)
        }
        for item in items.items()
    ]
    assert all(len(spellings) == 1 for spellings in lines)
    assert len(set.union(*lines)) == len(items)
