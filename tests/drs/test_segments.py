import cProfile
import random
from collections import Counter
from itertools import islice, pairwise

import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder, scramble
from sem2text.drs.checks import check
from sem2text.drs.dialects import in_pmb_terms
from sem2text.drs.reading import read_file, read_item
from sem2text.drs.segments import split_drs
from sem2text.drs.structure import DRS, Box, Condition, Referent, condition_id

PAST = "Time +1 time.n.08 TPR now"
DISCOURSE = {"CONTINUATION", "CONTRAST", "EXPLANATION", "RESULT", "AFTER"}


def clause(verb, subject="otter.n.01"):
    """Three concepts, and six conditions or more."""
    return f"{subject} {verb}.v.01 Agent -1 {PAST}"


def conditions_of(drs):
    return [c for _, box in drs.walk() for c in box.conditions]


def ids_of(drs):
    return [condition_id(c) for c in conditions_of(drs)]


def split(text, limit):
    pieces = split_drs(read_item(text, "here").drs, limit)
    for piece in pieces:
        check(piece)
    return pieces


def verbs(pieces):
    concepts = ([c.arguments[-1] for c in conditions_of(p) if c.name == "Pred"] for p in pieces)
    return " | ".join(" ".join(c[1:-6] for c in own if ".v." in c) for own in concepts)


SWIM, DIVE, EAT, REST = map(clause, ("swim", "dive", "eat", "rest"))
AND = "CONTINUATION <1"


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        (f"{SWIM} {AND} {DIVE}", 13, "swim dive"),
        (f"{SWIM} {AND} {DIVE} {AND} {EAT}", 19, "swim | dive | eat"),
        (f"{SWIM} {AND} {DIVE} CONTRAST <1 {EAT}", 13, "swim | dive eat"),
        (f"{SWIM} {AND} {DIVE} CONTRAST <1 {EAT}", 12, "swim | dive | eat"),
        (f"{SWIM} {AND} dive.v.01 Agent -3 {PAST} {AND} {EAT}", 18, "swim dive | eat"),
        (f"{SWIM} {AND} heron.n.01 dive.v.01 Agent -1 {AND} {EAT}", 16, "swim dive | eat"),
        (f"hello.n.01 {AND} {SWIM} {AND} {EAT}", 14, "swim | eat"),
        (f"{SWIM} CONTINUATION <0 {DIVE}", 11, "swim | dive"),
        (f"{SWIM} {DIVE}", 11, "swim | dive"),
        (f"{SWIM} CONSEQUENCE <1 {DIVE}", 5, "swim dive"),
        (f"NEGATION <1 {SWIM} {AND} {DIVE} CONTINUATION <3 {EAT}", 5, "swim dive | eat"),
        (
            f"{SWIM} Proposition >1 CONTINUATION <0 {DIVE} {AND} {EAT} CONTINUATION <3 {REST}",
            5,
            "swim dive eat | rest",
        ),
        (  # a quotation, and then who said it
            f"{SWIM} {AND} {DIVE} CONTINUATION <0 {EAT} Proposition <1 {AND} {REST}",
            5,
            "swim | dive eat | rest",
        ),
        (f"{SWIM} {AND} {DIVE} Proposition <1 {AND} {EAT}", 5, "swim dive | eat"),
    ],
)
def test_where_it_cuts(text, limit, expected):
    assert verbs(split(text, limit)) == expected


def segmented(*lines):
    boxes = [
        f'b{k} REF e{k}\nb{k} {verb} "v.01" e{k}\nb{k} REF t{k}\nb{k} time "n.08" t{k}\n'
        f'b{k} Time e{k} t{k}\nb{k} TPR t{k} "now"'
        for k, verb in enumerate(("swim", "dive", "eat"), 1)
    ]
    return "\n".join([*boxes, *lines])


NESTED = ("b8 DRS b1", "b8 DRS b2", "b8 CONTINUATION b1 b2", "b9 DRS b8", "b9 DRS b3")


def test_a_relation_to_a_segmented_box_survives():
    pieces = split(segmented(*NESTED, "b9 CONTRAST b8 b3"), 10)
    assert verbs(pieces) == "swim | dive eat"
    assert "CONTRAST(b8,b3)" in ids_of(pieces[1])


def test_a_condition_between_segments_is_not_cut():
    assert len(split(segmented(*NESTED, "b9 CONSEQUENCE b8 b3"), 5)) == 1


def test_a_tense_stated_in_an_earlier_segment_moves_to_its_verb():
    text = segmented(*NESTED).replace("b3 time", "b2 time").replace("b3 TPR", "b2 TPR")
    _, second, third = split(text, 5)
    assert not any("t3" in name for name in ids_of(second))
    assert {'Pred(t3,"time.n.08")', 'TPR(t3,"now")'} <= set(ids_of(third))


ADA = 'female.n.02 Name "Ada"'
SEES = "heron.n.01 see.v.01 Experiencer -1 Stimulus {} " + PAST
NAMED = ['Pred(x1,"female.n.02")', 'Name(x1,"Ada")']


@pytest.mark.parametrize(
    ("before", "distance", "carried"),
    [
        (clause("swim", ADA), -4, ['Pred(x1,"female.n.02")']),
        (f"{clause('swim', ADA)} girl.n.01", -5, NAMED),
        (f"{clause('swim', ADA)} {AND} {DIVE}", -7, NAMED),
        (f"raft.n.01 sink.v.01 Patient -1 {PAST}", -4, ['Pred(x1,"entity.n.01")']),
        (f"raft.n.01 sink.v.01 Patient -1 {PAST} bay.n.01", -5, ['Pred(x1,"raft.n.01")']),
        (clause("swim", "pilot.n.01"), -4, ['Pred(x1,"pilot.n.01")']),
        (
            clause("swim", "person.n.01 EQU speaker"),
            -4,
            ['Pred(x1,"person.n.01")', 'EQU(x1,"speaker")'],
        ),
        (
            f"person.n.01 Role +1 pilot.n.01 swim.v.01 Agent -2 {PAST}",
            -5,
            ['Pred(x1,"person.n.01")', "Role(x1,x2)", 'Pred(x2,"pilot.n.01")'],
        ),
        (SWIM, -3, ['Pred(e2,"entity.n.01")']),
        (SWIM, -2, ['Pred(t3,"time.n.08")', 'TPR(t3,"now")']),
    ],
)
def test_how_a_referent_is_carried(before, distance, carried):
    last = split(f"{before} {AND} {SEES.format(distance)}", 10)[-1]
    assert ids_of(last)[7:] == carried
    assert {c.pointer for c in conditions_of(last)} == {last.top}


def test_a_carried_subject_comes_first():
    last = split(f"{SWIM} {AND} dive.v.01 Agent -3 {PAST}", 6)[-1]
    assert ids_of(last)[0] == 'Pred(x1,"otter.n.01")'


def test_a_pronoun_brings_no_second_mention():
    last = split(f"{clause('swim', ADA)} {AND} {clause('dive', 'female.n.02 ANA -3')}", 10)[-1]
    assert [name for name in ids_of(last) if "x1" in name] == ["ANA(x4,x1)"]


def test_a_carried_referent_is_presupposed_if_the_drs_has_presuppositions():
    extra = ("b7 REF x1", 'b7 male "n.02" x1', "b1 Agent e1 x1", "b2 Theme e2 x1")
    second = split(segmented(*NESTED, *extra), 5)[1]
    pronoun = conditions_of(second)[0]
    assert condition_id(pronoun) == 'Pred(x1,"male.n.02")'
    assert pronoun.pointer not in second.boxes


def test_a_gmb_document_falls_into_sentences(gmb_zip):
    drs, _ = in_pmb_terms(next(iter(read_file(gmb_zip))).drs)
    pieces = split_drs(drs, 12)
    assert [piece.top for piece in pieces] == list(drs.boxes[drs.top].segments)
    assert Counter(ids_of(pieces[2]))['Name(x1,"eli")'] == 1


def random_document(rng, size):
    """Every way to hold a box, mixed as no corpus mixes them."""
    conditions = {f"b{k}": [] for k in range(size)}
    segments = {label: [] for label in conditions}
    frames = {label for label in conditions if rng.random() < 0.25}
    for k, label in enumerate(conditions):

        def add(name, *arguments, box=label, held=()):
            conditions[box].append(Condition(box, name, arguments, held))

        parent = f"b{rng.randrange(max(k - 3, 0), k)}" if k else None
        if parent in frames:
            if segments[parent]:
                name = rng.choice(["CONTINUATION", "CONTINUATION", "AFTER", "CONSEQUENCE"])
                add(name, rng.choice(segments[parent]), label, box=parent)
            segments[parent].append(label)
        elif parent:
            name = rng.choice(["CONTINUATION"] * 4 + ["CONTRAST", "NEGATION"])
            add(name, box=parent, held=(label,))
        if label in frames and rng.random() < 0.8:
            continue
        add("Pred", f"x{k}", rng.choice(['"male.n.02"', '"raft.n.01"']))
        add("Pred", f"e{k}", f'"verb{k}.v.01"')
        add("Agent", f"e{k}", f"x{rng.choice([k, k, rng.randint(0, k)])}")
        add(rng.choice(["Theme", "ANA"]), f"x{k}", f"x{rng.randrange(size)}")
        add("Time", f"e{k}", f"t{rng.choice([k, k, 0])}")
        if rng.random() < 0.8:
            add("Pred", f"t{k}", '"time.n.08"')
            add("TPR", f"t{k}", '"now"')
        if rng.random() < 0.1:
            add("Proposition", f"e{k}", f"b{rng.randrange(size)}")
    conditions["b0"].append(Condition("b0", "Pred", ("s0", '"wet.a.01"')))
    boxes = {label: Box(tuple(own), tuple(segments[label])) for label, own in conditions.items()}
    variables = {v for own in conditions.values() for c in own for v in c.variables}
    return DRS("b0", boxes, tuple(Referent(variable, "b0") for variable in sorted(variables)))


def assert_sound(drs, limit):
    pieces = split_drs(drs, limit)
    kept = set()
    for piece in pieces:
        check(piece)
        kept.update(ids_of(piece))
    assert {c.name for c in conditions_of(drs) if condition_id(c) not in kept} <= DISCOURSE
    pronouns = ('"male.n.02")', '"female.n.02")', '"entity.n.01")')
    assert all(name.endswith(pronouns) for name in kept.difference(ids_of(drs)))

    def contents(pieces):
        return Counter(renumber(reorder(p, canonical_orders(p))).to_json() for p in pieces)

    assert contents(split_drs(scramble(drs, "seed")[0], limit)) == contents(pieces)
    return pieces


def test_pieces_are_valid_complete_and_free_of_order():
    rng = random.Random(1)
    counts = [
        len(assert_sound(random_document(rng, rng.randint(2, 10)), rng.randint(5, 25)))
        for _ in range(120)
    ]
    assert sum(counts) > 2 * len(counts)


@pytest.mark.parametrize("name", ["pmb-2.2.0/dev.txt", "pmb-4.0.0-sbn/dev.0"])
def test_real_items(mirror, name):
    drss = [item.drs for item in islice(read_file(mirror / name), 700)]
    long = [drs for drs in drss if len(split_drs(drs, 5)) > 1]
    assert len(long) > 5
    for drs in long:
        assert_sound(drs, 5)


def long_document(size, chained):
    """Every sentence mentions the first one's referent."""
    labels = [f"b{k}" for k in range(1, size + 1)]
    boxes = {}
    for k, label in enumerate(labels, 1):
        terms = [("Pred", f"e{k}", '"see.v.01"'), ("Stimulus", f"e{k}", "x1")]
        terms += [("Pred", f"x{k}", '"raft.n.01"'), ("TPR", f"t{k}", '"now"')]
        own = [Condition(label, name, tuple(arguments)) for name, *arguments in terms]
        if chained and k < size:
            own.append(Condition(label, "CONTINUATION", (), (labels[k],)))
        boxes[label] = Box(tuple(own))
    if not chained:
        relations = (Condition("b0", "CONTINUATION", pair) for pair in pairwise(labels))
        boxes["b0"] = Box(tuple(relations), tuple(labels))
    referents = (Referent(f"{sort}{label[1:]}", label) for label in labels for sort in "ext")
    return DRS("b1" if chained else "b0", boxes, tuple(referents))


@pytest.mark.parametrize("chained", [False, True])
def test_work_grows_linearly_and_depth_needs_no_recursion(chained):
    def calls(size):
        drs, profile = long_document(size, chained), cProfile.Profile()
        assert len(profile.runcall(split_drs, drs, 70)) == size
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(1100) < 11.5 * calls(100)
