import random
from itertools import islice

import pytest

from sem2text.drs.arranging import renumber, scramble
from sem2text.drs.clause_writer import to_clauses
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.structure import DRS, Box, Condition, Referent, constant


def assert_round_trip(drs):
    item = read_item(to_clauses(drs), "here")
    assert item.error is None
    assert renumber(item.drs) == renumber(drs)


@pytest.mark.parametrize(
    "clauses",
    [
        'b1 NOT b2;b3 REF x1;b3 otter "n.01" x1;b2 Name x1 "ada"',
        'b1 NEGATION b2;b3 REF x1;b3 PRESUPPOSITION b2;b3 otter "n.01" x1;b2 Name x1 "ada"',
        'b3 REF x1;b3 PRESUPPOSITION b1;b3 otter "n.01" x1;b1 REF e1;b1 rain "v.01" e1',
        'b1 NOT b2;b1 REF x1;b1 otter "n.01" x1 % {in b2}',
    ],
)
def test_each_dialect_is_written_as_it_was_read(clauses):
    text = clauses.replace(";", "\n")
    assert to_clauses(read_item(text, "here").drs) == text


def test_a_gmb_document(gmb_zip):
    drs = next(read_file(gmb_zip)).drs
    assert_round_trip(drs)
    assert_round_trip(scramble(drs, "seed")[0])


def random_drs(rng):
    labels = [f"b{k}" for k in range(1, rng.randint(2, 7))]
    pointers = [*labels, "b20", "b21"]
    variables = ["x1", "x2", "e1", "p1"]
    words = ["otter.n.01", "otter", "a b.n.01", '5 "%\\', "DRS.n.01"]
    conditions = {label: [] for label in labels}
    segments = {label: [] for label in labels}
    for k, label in enumerate(labels[1:], 1):
        parent = rng.choice(labels[:k])
        name, arguments = rng.choice([("NOT", ()), ("NEGATION", ()), ("PRP", ("p1",)), ("", ())])
        if name:
            conditions[parent].append(Condition(parent, name, arguments, (label,)))
        else:
            segments[parent].insert(rng.randint(0, len(segments[parent])), label)
    for label in labels:
        if len(segments[label]) > 1:
            conditions[label].append(
                Condition(label, "AFTER", tuple(rng.sample(segments[label], 2)))
            )
        for _ in range(rng.randint(label == "b1", 3)):
            name, value = rng.choice(
                [
                    ("Pred", constant(rng.choice(words))),
                    ("Of", rng.choice(variables)),
                    ("Proposition", rng.choice(labels)),
                ]
            )
            pointer = rng.choice([label, rng.choice(pointers)])
            conditions[label].append(Condition(pointer, name, (rng.choice(variables), value)))
        rng.shuffle(conditions[label])
    boxes = {label: Box(tuple(conditions[label]), tuple(segments[label])) for label in labels}
    referents = [Referent(variable, rng.choice(pointers[:-1])) for variable in [*variables, "x1"]]
    return DRS("b1", boxes, tuple(dict.fromkeys(referents)))


def test_random_structures():
    rng = random.Random(0)
    for _ in range(500):
        assert_round_trip(random_drs(rng))


@pytest.mark.parametrize(
    "name",
    [
        "pmb-2.2.0/dev.txt",
        "pmb-3.0.0-clf/dev.txt",
        "pmb-4.0.0-clf/dev.txt",
        "pmb-4.0.0-sbn/dev.txt",
        "pmb-5.1.0/en/test/long.sbn",
        "gmb-sentences/dev.input",
        "gmb-sample/boxes.xml",
    ],
)
def test_real_files_in_a_shuffled_order(mirror, name):
    for item in islice(read_file(mirror / name), 40):
        assert_round_trip(scramble(item.drs, "seed")[0])
