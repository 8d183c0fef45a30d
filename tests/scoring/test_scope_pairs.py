"""The DRSs of the pairs for logic and values, and their scores."""

import random
from collections import Counter
from itertools import islice

import pyarrow.parquet as pq
import pytest

from sem2text.drs.arranging import canonical_orders, renumber, reorder
from sem2text.drs.checks import check
from sem2text.drs.reading import read_item, read_with_texts
from sem2text.generation import Generation
from sem2text.io import write_json
from sem2text.scoring.minimal_pairs import LOGIC, logic_pairs, verdicts_on, write_accuracies
from sem2text.scoring.pairs import Pair
from sem2text.scoring.pairs.formulas import (
    EVERY,
    IF,
    NECESSARILY,
    NOT,
    OR,
    SOME,
    TAG,
    Entity,
    Event,
    apply,
)
from sem2text.scoring.pairs.negation import NO_ADVERB, Style, adverb_pairs, negation_pairs
from sem2text.scoring.pairs.operators import side_of, simple_clause
from sem2text.scoring.pairs.values import amount_pair, exact_amount
from sem2text.scoring.pairs.writing import GMB_TREE, PMB_4, PMB_5, drs_of

OTTER, CLAM, ADA = Entity("otter.n.01"), Entity("clam.n.01"), Entity("female.n.02", "Ada")
DIVES = Event("dive.v.01", ("Agent",), (OTTER,))
SINKS = Event("sink.v.01", ("Theme",), (CLAM,))
ALL_DIVE = apply(EVERY, OTTER, DIVES)
DIVE, SINK = "dive.v.01 Agent -1", "clam.n.01 sink.v.01 Theme -1"
FEEDS = 'female.n.02 Name "Ada" feed.v.01 Agent -1 Recipient +1'


def read(text):
    return read_item(text, "an example").drs


def meaning(drs):
    return renumber(reorder(drs, canonical_orders(drs)))


def feeds(whom):
    return Event("feed.v.01", ("Agent", "Recipient"), (ADA, whom))


@pytest.mark.parametrize(
    ("formula", "dialect", "text"),
    [
        (ALL_DIVE, PMB_5, f"NEGATION <1 otter.n.01 NEGATION <1 {DIVE}"),
        (apply(NOT, ALL_DIVE), PMB_5, f"NEGATION <1 NEGATION <1 otter.n.01 NEGATION <1 {DIVE}"),
        (apply(NOT, DIVES), PMB_5, f"otter.n.01 NEGATION <1 {DIVE}"),
        (apply(NOT, apply(SOME, OTTER, DIVES)), PMB_5, f"NEGATION <1 otter.n.01 {DIVE}"),
        (apply(IF, DIVES, SINKS), PMB_5, f"otter.n.01 {DIVE} CONSEQUENCE <1 {SINK}"),
        (
            apply(OR, DIVES, SINKS),
            PMB_5,
            f"NEGATION <1 NEGATION <1 otter.n.01 {DIVE} NEGATION <2 {SINK}",
        ),
        (
            apply(OR, DIVES, SINKS),
            PMB_4,
            f"ALTERNATION -1 otter.n.01 {DIVE} ALTERNATION -1 {SINK}",
        ),
        (
            apply(OR, feeds(OTTER), feeds(CLAM)),
            PMB_5,
            f"""{FEEDS} entity.n.01
            NEGATION <1 NEGATION <1 otter.n.01 EQU -1 NEGATION <2 clam.n.01 EQU -2""",
        ),
        (
            apply(TAG, DIVES),
            PMB_5,
            f"otter.n.01 NEGATION <1 NEGATION <1 {DIVE} NEGATION <2 NEGATION <1 dive.v.01 Agent -2",
        ),
        (
            apply(NOT, apply(NECESSARILY, DIVES)),
            PMB_5,
            f"otter.n.01 NEGATION <1 NECESSITY <1 {DIVE}",
        ),
        (
            DIVES.with_argument(0, OTTER._replace(is_other=True)),
            GMB_TREE,
            "DRS( otter( X1 ) otter( X2 ) NOT( DRS( EQ( X1 X2 ) ) ) dive( E1 ) AGENT( E1 X1 ) )",
        ),
    ],
)
def test_a_formula_is_written_as_its_corpus_has_it(formula, dialect, text):
    assert meaning(drs_of(formula, dialect)) == meaning(read(" ".join(text.split())))


def test_a_clause_is_taken_only_from_a_text_that_says_no_more():
    drs = read(f"{FEEDS} otter.n.01")
    assert simple_clause(drs, "The otter is fed by Ada.")[:3] == feeds(OTTER)[:3]
    assert simple_clause(drs, "Ada feeds the otter again.") is None


def test_a_bound_replaces_an_exact_amount():
    drs = read(f"{FEEDS} otter.n.01 Quantity 7")
    _, exact, bounded, _ = amount_pair("less than", drs, exact_amount(drs), random.Random(1))
    assert exact.accepts("Ada feeds seven otters.")
    assert bounded.accepts("Ada feeds fewer than seven otters.")
    assert '"LES"' in bounded.graph.to_json()
    assert exact_amount(bounded.graph) is None


def test_an_adverb_is_forbidden_unless_the_reference_has_one():
    negations = list(negation_pairs(read(f"otter.n.01 NEGATION <1 {DIVE}"), Style()))
    (pair,) = adverb_pairs(negations, "The otter doesn't dive.")
    assert pair.before.accepts("The otter is not diving.")
    assert not pair.before.accepts("The otter hasn't dived yet.")
    assert not list(adverb_pairs(negations, "The otter never dives."))


def test_the_scores_show_how_many_failures_have_a_warning(tmp_path):
    def verdict(before, after):
        pair = Pair("not every", side_of(ALL_DIVE), side_of(apply(NOT, ALL_DIVE)), True)
        return verdicts_on([({"id": 1, "text": "Otters dive."}, pair)], lambda _: [before, after])[
            0
        ]

    every, warned = (
        Generation("Every otter dives."),
        Generation("Otters dive.", warnings=("scope",)),
    )
    verdicts = [
        verdict(every, Generation("Not all otters dive.")),
        verdict(every, every),
        verdict(every, warned),
        verdict(warned, Generation("No otter dives.")),  # the second is wrong in silence
        verdict(every, Generation(error="too large")),
    ]
    write_json(tmp_path / "training.json", {"train_minutes": 1, "hardware": "abacus"})
    write_accuracies(verdicts, tmp_path, tmp_path / "scores.parquet", {"experiment": "toy"})
    rows = pq.read_table(tmp_path / "scores.parquet").to_pylist()
    scores = {row["metric"]: row["value"] for row in rows if row["subset"] == "not every"}
    assert scores == {"accuracy": 20, "failures_warned": 50}


def test_a_real_split_gives_sound_pairs_of_every_kind(mirror):
    folder = mirror / "pmb-4.0.0-sbn"
    items = islice(read_with_texts(folder / "dev.0", folder / "dev.1"), 120)
    rows = [{"id": i, "text": item.text, "drs": item.drs.to_json()} for i, item in enumerate(items)]
    kinds = Counter()
    for row, (kind, before, after, is_rewritten) in logic_pairs(rows):
        check(after.graph)
        assert after.graph != before.graph
        assert is_rewritten or not after.accepts(row["text"])
        kinds[kind] += 1
    assert {*kinds} == {*LOGIC} - {NO_ADVERB}
