import pytest

from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import Box, Condition, Referent

TREE = (
    "DRS( say( E1 ) TOPIC( E1 P1 ) P1( SDRS( K2( DRS( CARD( X1 CARD_NUMBER ) ) ) "
    "K1( DRS( NOT( DRS( THING( X2 ) of( X2 X1 ) ) ) ) ) after( K2 K1 ) ) ) )"
)
SMALL = "DRS( otter( X1 ) )"


def test_a_tree():
    drs = read_item(TREE, "here").drs
    assert drs.boxes == {
        "b1": Box(
            (
                Condition("b1", "Pred", ("e1", '"say"')),
                Condition("b1", "TOPIC", ("e1", "p1")),
                Condition("b1", "PRP", ("p1",), ("b2",)),
            )
        ),
        "b2": Box((Condition("b2", "after", ("b3", "b4")),), ("b3", "b4")),
        "b3": Box((Condition("b3", "CARD", ("x1", '"CARD_NUMBER"')),)),
        "b4": Box((Condition("b4", "NOT", (), ("b5",)),)),
        "b5": Box(
            (Condition("b5", "Pred", ("x2", '"THING"')), Condition("b5", "of", ("x2", "x1")))
        ),
    }
    assert {r.variable: r.pointer for r in drs.referents} == {
        "e1": "b1",
        "p1": "b1",
        "x1": "b3",
        "x2": "b5",
    }


def test_a_referent_goes_above_all_its_mentions_not_to_the_first():
    drs = read_item("DRS( NOT( DRS( red( X1 ) ) ) otter( X1 ) )", "here").drs
    assert drs.referents == (Referent("x1", "b1"),)


def test_a_word_that_cannot_be_a_name_is_respelled():
    conditions = read_item('DRS( Ref( X1 X2 ) 5"( X1 X2 ) )', "here").drs.boxes["b1"].conditions
    assert [condition.name for condition in conditions] == ["Ref_", "5_"]


@pytest.mark.parametrize(
    "spelled",
    [
        TREE,
        TREE.replace("( ", "(").replace(" )", ")"),
        TREE.replace(" ", "\n  "),
        f"# mine\n\n{TREE}",
    ],
)
def test_bare_trees_in_any_spacing(tmp_path, spelled):
    path = tmp_path / "trees"
    path.write_text(f"{spelled}\n{SMALL}\n")
    expected = [read_item(tree, "here").drs for tree in (TREE, SMALL)]
    assert [item.drs for item in read_file(path)] == expected


@pytest.mark.parametrize("broken", [TREE[:40], TREE[5:], TREE + " )"])
def test_three_lines_stay_aligned_round_a_broken_tree(tmp_path, broken):
    path = tmp_path / "trees"
    path.write_text(
        f"An otter\na otter\n{SMALL}\n\nNo\nno\n{broken}\n# 1 otter\n# 1 otter\n{SMALL}\n"
    )
    items = list(read_file(path))
    assert [item.tokens for item in items] == [("An", "otter"), ("No",), ("#", "1", "otter")]
    assert [item.drs is None for item in items] == [False, True, False]


@pytest.mark.parametrize("broken", [TREE[:40], "not a tree"])
def test_a_broken_bare_tree_does_not_swallow_the_next(tmp_path, broken):
    path = tmp_path / "trees"
    path.write_text(f"{SMALL}\n{broken}\n{SMALL}\n")
    assert [item.drs is None for item in read_file(path)] == [False, True, False]
