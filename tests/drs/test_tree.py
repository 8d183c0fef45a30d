"""Trees, relative variables and rearrangements, on the paper's example and on random DRSs."""

import random
import re

import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder, scramble
from sem2text.drs.reading import read_file
from sem2text.drs.structure import DRS, Box, Condition, Referent, constant
from sem2text.drs.tree import count_nodes, from_relative, from_tree, to_relative, to_tree


def conditions(*rows):
    return tuple(Condition(pointer, name, tuple(terms)) for pointer, name, *terms in rows)


# The discourse of the paper's Figure 1: "The man is going to play the piano. Tom may stop him."
FIGURE_1 = DRS(
    "b5",
    {
        "b5": Box(conditions(("b5", "CONTRAST", "b1", "b4")), ("b1", "b4")),
        "b1": Box(
            conditions(
                ("b6", "Pred", "x1", '"male.n.02"'),
                ("b1", "Pred", "e1", '"play.v.03"'),
                ("b1", "Agent", "e1", "x1"),
                ("b1", "Theme", "e1", "x2"),
                ("b7", "Pred", "x2", '"piano.n.01"'),
                ("b8", "Pred", "t1", '"now.n.01"'),
                ("b1", "temp_after", "e1", "t1"),
            )
        ),
        "b4": Box(
            (Condition("b9", "Named", ("x3", '"tom"')), Condition("b4", "POS", boxes=("b3",)))
        ),
        "b3": Box(
            conditions(
                ("b3", "Pred", "e2", '"stop.v.05"'),
                ("b3", "Agent", "e2", "x3"),
                ("b1", "Pred", "x1", '"male.n.02"'),
                ("b3", "Patient", "e2", "x1"),
                ("b3", "temp_before", "e2", "e1"),
            )
        ),
    },
    tuple(
        Referent(*pair.split()) for pair in ["x1 b6", "x2 b7", "x3 b9", "e1 b1", "e2 b3", "t1 b8"]
    ),
)


def random_drs(seed):
    """With presupposed labels, pointers ahead, unmentioned referents and ones declared twice."""
    rng = random.Random(seed)
    labels = [f"b{n}" for n in rng.sample(range(1, 99), rng.randint(1, 7) + 2)]
    real = labels[2:]
    variables = [rng.choice("xestp") + str(n) for n in rng.sample(range(1, 99), 6)]
    terms = [*variables[1:], *map(constant, ["a(", ")", 'say "x1"', "b2", "a b\\"])]
    held = {label: [] for label in real}
    for i, label in enumerate(real[1:], 1):
        held[rng.choice(real[:i])].append(label)
    boxes = {}
    for label, children in held.items():
        if len(children) > 1 and rng.random() < 0.7:
            relations = [Condition(label, name, tuple(rng.sample(children, 2))) for name in "AB"]
            boxes[label] = Box(tuple(relations), tuple(children))
        else:
            simple = [
                Condition(rng.choice(labels), f"R{k}", (*rng.sample(terms, 2),))
                for k in range(rng.randint(0, 5))
            ]
            simple += [Condition(label, "Proposition", (variables[1], rng.choice(real)))]
            nested = [Condition(label, "NOT", boxes=(child,)) for child in children]
            boxes[label] = Box(tuple(rng.sample(simple + nested, len(simple + nested))))
    referents = [Referent(variable, rng.choice(real)) for variable in variables]
    return DRS(real[0], boxes, (*referents, Referent(variables[1], labels[0])))


def renamed(drs, seed):
    numbers = random.Random(seed).sample(range(100, 999), 100)
    text = re.sub(
        r'(?<!\\)"([bxestp])(\d+)"', lambda m: f'"{m[1]}{numbers[int(m[2])]}"', drs.to_json()
    )
    other = DRS.from_json(text)
    return other._replace(referents=other.referents[::-1])


def test_the_papers_sequence_of_25_variables():
    tree = to_tree(FIGURE_1)
    assert " ".join(token for token in tree if re.fullmatch(r"[xet]\d", token)) == (
        "x1 x1 e1 e1 e1 x1 x2 e1 x2 x2 t1 t1 e1 t1 x3 x3 e2 e2 e2 x3 x1 e2 x1 e2 e1"
    )
    assert " ".join(token for token in to_relative(tree) if re.fullmatch(r"[XET]-?\d*", token)) == (
        "X X0 E E0 E0 X0 X E0 X0 X0 T T0 E0 T0 X X0 E E0 E0 X0 X-2 E0 X-2 E0 E-1"
    )


def test_the_papers_boxes_and_pointers():
    assert [label for label, _ in FIGURE_1.walk()] == ["b5", "b1", "b4", "b3"]
    absolute, relative = " ".join(to_tree(FIGURE_1)), " ".join(to_relative(to_tree(FIGURE_1)))
    assert absolute.startswith('SDRS( b5 DRS( b1 Ref( b6 x1 ) Pred( b6 x1 "male.n.02" ) Ref(')
    assert absolute.endswith("CONTRAST( b1 b4 ) )")
    assert relative.startswith('SDRS( DRS( Ref( O X ) Pred( O0 X0 "male.n.02" ) Ref( B0 E )')
    assert "Agent( B0 E0 X0 )" in relative
    assert 'Pred( B-2 X-2 "male.n.02" )' in relative
    assert relative.endswith("CONTRAST( k0 k1 ) )")


@pytest.mark.parametrize("seed", range(0, 300, 50))
def test_trees_and_renaming_are_invertible(seed):
    for drs in map(random_drs, range(seed, seed + 50)):
        back = from_tree(to_tree(drs))
        assert (back.top, back.boxes) == (drs.top, drs.boxes)
        assert sorted(back.referents) == sorted(drs.referents)
        assert renumber(from_tree(from_relative(to_relative(to_tree(drs))))) == renumber(back)


def test_renaming_the_input_changes_nothing():
    for seed, drs in enumerate([FIGURE_1, *map(random_drs, range(200))]):
        other = renamed(drs, seed)
        assert other.top != drs.top
        assert to_relative(to_tree(other)) == to_relative(to_tree(drs))


def in_canonical_order(drs):
    return to_relative(to_tree(reorder(drs, canonical_orders(drs))))


def test_every_scrambling_has_the_same_canonical_order():
    for drs in [FIGURE_1, *map(random_drs, range(100))]:
        assert in_canonical_order(scramble(drs, "a")[0]) == in_canonical_order(drs)


def test_scrambling_leaves_no_trace_of_the_stored_order_but_the_segments():
    marked = FIGURE_1._replace(
        referents=tuple(r._replace(spans=((0, 3),)) for r in FIGURE_1.referents)
    )
    firsts = set()
    for seed in range(60):
        drs, stored_at = scramble(marked, str(seed))
        first, second = drs.boxes[drs.top].segments
        assert [len(drs.boxes[label].conditions) for label in (first, second)] == [7, 2]
        stored = FIGURE_1.boxes["b1"].conditions
        assert [c.name for c in drs.boxes[first].conditions] == [
            stored[i].name for i in stored_at[first]
        ]
        assert not any(referent.spans for referent in drs.referents)
        entities = [token for token in to_tree(drs) if token[0] == "x"]
        assert list(dict.fromkeys(entities)) == ["x1", "x2", "x3"]
        firsts.add(stored_at[first][0])
    assert firsts == set(range(7))


def test_depth_needs_no_recursion():
    depth = 3000
    boxes = {f"b{n}": Box((Condition(f"b{n}", "NOT", boxes=(f"b{n + 1}",)),)) for n in range(depth)}
    drs = DRS("b0", boxes | {f"b{depth}": Box()}, ())
    relative = to_relative(to_tree(drs))
    assert count_nodes(relative) == 3 * depth + 1
    assert renumber(from_tree(from_relative(relative))) == renumber(drs)


@pytest.mark.parametrize(
    "file",
    [
        "pmb-2.2.0/dev.txt",
        "pmb-4.0.0-clf/dev.txt",
        "pmb-5.1.0/en/test/long.sbn",
        "gmb-sample/boxes.xml",
    ],
)
def test_real_drss_survive_the_round_trip(mirror, file):
    for item in read_file(mirror / file):
        tree = to_tree(item.drs)
        assert renumber(from_tree(tree)).boxes == renumber(item.drs).boxes
        assert renumber(from_tree(from_relative(to_relative(tree)))) == renumber(from_tree(tree))
