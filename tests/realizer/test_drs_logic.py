"""Operators in each dialect's encoding, and the checks of what is said for them."""

import random

import pytest

from sem2text.drs.arranging import scramble
from sem2text.drs.dialects import in_pmb_terms
from sem2text.formalisms import DRSS
from sem2text.lang.lexicon import standard_lexicon
from sem2text.realizer.alignment import steps_of
from sem2text.realizer.drs.alignment import claim_copies
from sem2text.realizer.drs.checks import step_check
from sem2text.realizer.drs.source import OPERATOR, as_question, to_source
from sem2text.realizer.rendering import render
from sem2text.realizer.settings import DrsPreparation

N, N2 = "NEGATION <1", "NEGATION <2"
NOW, PAST = "time.n.08 EQU now", "time.n.08 TPR now"
ADA, BO = 'female.n.02 Name "Ada"', 'male.n.02 Name "Bo"'
SWIMS = f"{NOW} swim.v.01 Agent -2 Time -1"
SWIM = "swim.v.01 Agent -1"
OWNS = f"{NOW} own.v.01 Pivot -2 Time -1 Theme +1"
GOAT_OR_MULE = f"entity.n.01 {N} {N} goat.n.01 EQU -1 {N2} mule.n.01 EQU -2"

NOT = f"goat.n.01 {N} {SWIMS}"
NO = f"{N} goat.n.01 {SWIMS}"
EVERY = f"{N} goat.n.01 {N} {SWIMS}"
NOT_EVERY = f"{N} {EVERY}"
EVERY_ADMIRES = f"{N} goat.n.01 {N} {NOW} admire.v.01 Experiencer -2 Time -1 Stimulus +1 {ADA}"
OR = f"{N} {N} {ADA} {SWIMS} {N2} {BO} {NOW} row.v.01 Agent -2 Time -1"
NEITHER = f"{ADA} {N} {OWNS} {GOAT_OR_MULE}"
IF = f"{ADA} {SWIMS} CONSEQUENCE <1 {BO} {NOW} row.v.01 Agent -2 Time -1"
TAG = f"{N} {N} goat.n.01 {SWIMS} {N2} {N} entity.n.01 {SWIMS}"
NOT_POS, POS_NOT = f"{ADA} {N} POSSIBILITY <1 {SWIM}", f"{ADA} POSSIBILITY <1 {N} {SWIM}"
NOT_NEC, NEC_NOT = f"{ADA} {N} NECESSITY <1 {SWIM}", f"{ADA} NECESSITY <1 {N} {SWIM}"
FEWER = f"{ADA} {OWNS} goat.n.01 Quantity +1 quantity.n.01 LES 9"
FOLLOWED = f"{ADA} {PAST} follow.v.01 Agent -2 Time -1 Theme +1 {BO}"
NEITHER_VERB = f"{ADA} {N} {N} {N} {SWIMS} {N2} {NOW} row.v.01 Agent -4 Time -1"
MUST_BE_CALM = f"{ADA} NECESSITY <1 calm.a.01 Experiencer -1"
LEFT_SPAIN = f'{ADA} {PAST} leave.v.01 Theme -2 Time -1 Source +1 country.n.02 Name "Spain"'
OTHER_GOAT = "DRS( goat( X2 ) NOT( DRS( EQ( X2 X1 ) ) ) )"
CLAUSES = 'b1 {} b2 b3\nb2 REF x1\nb2 goat "n.01" x1\nb3 REF e1\nb3 swim "v.01" e1\nb3 Agent e1 x1'


def source_of(text, seed=None):
    drs = DRSS.graph_of(DRSS.read_item(text, "item", None))
    drs = drs if seed is None else scramble(drs, str(seed))[0]
    return to_source(in_pmb_terms(drs)[0], DrsPreparation(logic=True, wordnet=True))


OPERATORS = [
    (NOT, ["NOT"]),
    (NO, ["NO"]),
    (EVERY, ["EVERY"]),
    (f"{N} {N} swim.v.01 Agent +2 Time +1 {NOW} CONJUNCTION <2 goat.n.01", ["EVERY"]),
    (f"CONDITION <1 goat.n.01 CONSEQUENCE <1 {SWIMS}", ["EVERY"]),
    (CLAUSES.format("IMP"), ["EVERY"]),
    ("DRS( IMP( DRS( goat( X1 ) ) DRS( swim( E1 ) AGENT( E1 X1 ) ) ) )", ["EVERY"]),
    (NOT_EVERY, ["EVERY", "NOT"]),
    (f"{N} goat.n.01 {N} {N} {SWIMS}", ["NO"]),
    (f"{N} goat.n.01 {N} {N} mule.n.01 {N} follow.v.01 Agent -2 Theme -1", ["EVERY", "EVERY"]),
    (f"{N} {N} {ADA} {SWIMS}", ["NOT", "NOT"]),
    (OR, ["OR"]),
    (f"{ADA} {OWNS} {GOAT_OR_MULE}", ["OR"]),
    (f"{ADA} ALTERNATION <1 {SWIM} ALTERNATION <2 row.v.01 Agent -2", ["OR"]),
    ("DRS( OR( DRS( swim( E1 ) AGENT( E1 X1 ) ) DRS( row( E2 ) AGENT( E2 X1 ) ) ) )", ["OR"]),
    (NEITHER, ["NOT", "OR"]),
    (f"{N} {ADA} {SWIMS} {N2} {BO} {SWIMS}", ["NO", "OR"]),
    (f"{N} {OR}", ["NOT", "NOT"]),
    (IF, ["IF"]),
    (f"{N} {ADA} {SWIMS} {N} {BO} {NOW} row.v.01 Agent -2 Time -1", ["IF"]),
    (f"{BO} {NOW} row.v.01 Agent -2 Time -1 PRECONDITION <1 {ADA} {SWIMS}", ["IF"]),
    (TAG, ["TAG"]),
    (f"{N} {N} goat.n.01 {N} {SWIMS} NEGATION <3 entity.n.01 {SWIMS}", ["NOT", "TAG"]),
    (NOT_POS, ["NOT", "NOT POS"]),
    (POS_NOT, ["NOT", "POS NOT"]),
    (NOT_NEC, ["NOT", "NOT NEC"]),
    (NEC_NOT, ["NEC NOT", "NOT"]),
    (FEWER, ["LESS"]),
    (FEWER.replace("LES 9", "MOR +1 quantity.n.01 EQU 9"), ["MORE"]),
    (FEWER.replace("LES", "APX"), ["ABOUT"]),
    (f"goat.n.01 goat.n.01 NEQ -1 {SWIMS}", ["OTHER"]),
    ("DRS( goat( X1 ) goat( X2 ) NOT( DRS( EQ( X1 X2 ) ) ) swim( E1 ) AGENT( E1 X1 ) )", ["OTHER"]),
    (f"DRS( goat( X1 ) IMP( {OTHER_GOAT} DRS( oldest( X1 X2 ) ) ) )", []),
]  # fmt: skip


@pytest.mark.parametrize(("text", "operators"), OPERATORS)
def test_each_encoding_gives_its_operators(text, operators):
    found = [node.predicate for node in source_of(text).nodes if node.word_class == OPERATOR]
    assert sorted(found) == operators


@pytest.mark.parametrize("text", [text for text, _ in OPERATORS])
def test_the_source_is_the_same_in_any_order(text):
    def seen(source):
        return [(node.stem, node.features) for node in source.nodes], source.links

    assert all(seen(source_of(text, seed)) == seen(source_of(text)) for seed in range(5))


def test_any_nesting_of_operators_keeps_every_word():
    rng = random.Random(0)
    names = ["NEGATION"] * 6 + ["POSSIBILITY", "NECESSITY", "CONSEQUENCE", "CONDITION"]
    names += ["ALTERNATION", "PRECONDITION"]
    for _ in range(300):
        parts, words = ["goat.n.01"], {"goat"}
        for k in range(rng.randint(1, 6)):
            parts.append(f"{rng.choice(names)} <{rng.randint(1, min(k + 1, 2))}")
            word = "abcdef"[k] * 3
            part = rng.choice(["", f"{word}.n.01", f"{word}.v.01 Agent -1", f"{word}.n.01 EQU -1"])
            parts.append(part)
            words |= {word} if part else set()
        stems = {node.stem for node in source_of(" ".join(parts)).nodes}
        assert words <= stems, " ".join(parts)


def failed(source, text):
    steps = steps_of(source.nodes, text, claim_copies(source.nodes, text, standard_lexicon()))
    return {fault.check for fault in step_check(source, standard_lexicon()).faults(steps)}


# The check, a DRS, a text that passes, and a text that fails.
RULES = [
    ("polarity", NOT, "The goat doesn't swim.", "The goat swims."),
    ("polarity", EVERY, "Every goat swims.", "Not every goat swims."),
    ("scope", NOT, "The goat does not swim.", "No goat swims."),
    ("scope", NO, "No goat swims.", "The goat doesn't swim."),
    ("scope", EVERY, "All goats swim.", "A goat swims."),
    ("scope", NOT_EVERY, "Not every goat swims.", "Every goat doesn't swim."),
    ("scope", EVERY_ADMIRES, "The goats all admire Ada.", "The goat admires every Ada."),
    ("roles", EVERY_ADMIRES, "Ada is admired by every goat.", "Ada admires every goat."),
    ("roles", FOLLOWED, "Bo was followed by Ada.", "Ada was followed by Bo."),
    ("scope", OR, "Ada swims or Bo rows.", "Ada swims and Bo rows."),
    ("scope", OR, "Either Bo rows or Ada swims.", "Or Bo rows, Ada swims."),
    ("polarity", NEITHER, "Ada doesn't own a goat or a mule.", "Ada owns a goat or a mule."),
    ("polarity", NEITHER, "Ada owns neither goat nor mule.", "Ada owns neither goat or mule."),
    ("scope", IF, "Bo rows if Ada swims.", "If Bo rows, Ada swims."),
    ("question", TAG, "The goat swims, doesn't it?", "The goat swims?"),
    ("polarity", TAG, "The goat is swimming, isn't it?", "The goat is swimming, is it?"),
    ("auxiliary", TAG, "The goat swims, doesn't it?", "The goat swims, isn't it?"),
    ("scope", NOT_POS, "Ada cannot swim.", "Ada might not swim."),
    ("scope", POS_NOT, "Ada might not swim.", "Ada can't swim."),
    ("scope", NOT_NEC, "Ada needn't swim.", "Ada shouldn't swim."),
    ("scope", NOT_NEC, "Ada doesn't have to swim.", "Ada has to not swim."),
    ("scope", NEC_NOT, "Ada must not swim.", "Ada doesn't have to swim."),
    ("scope", FEWER, "Ada owns fewer than nine goats.", "Ada owns almost nine goats."),
    ("value", FEWER, "Ada owns under 9 goats.", "Ada owns fewer than ten goats."),
    ("stray", NOT, "The goat isn't swimming.", "The goat isn't swimming yet."),
    ("stray", FOLLOWED, "Ada followed Bo.", "Ada followed Bo again."),
    ("tense", FOLLOWED, "Ada has followed Bo.", "Ada follows Bo."),
    ("tense", f"{ADA} {PAST} swim.v.01 Agent -2 Time -1", "Ada was swimming.", "Ada swimming."),
    ("question", FOLLOWED, "Ada did follow Bo.", "Did Ada follow Bo?"),
    ("scope", NEITHER_VERB, "Ada doesn't swim or row.", "Ada doesn't swim or rows."),
    ("tense", "DRS( goat( X1 ) swim( E1 ) AGENT( E1 X1 ) )", "A goat swam.", "A swimming goat."),
    ("tag", TAG, "The goat swims, doesn't it?", "The goat swims, doesn't you?"),
    ("agreement", TAG, "The goats swim, don't they?", "The goats swim, doesn't they?"),
    ("agreement", f"goat.n.01 {SWIMS}", "The goats swim.", "The goat swim."),
    ("agreement", f"goat.n.01 {SWIMS}", "The goat swims.", "The goats swims."),
    ("auxiliary", MUST_BE_CALM, "Ada must be calm.", "Ada must calm."),
    ("inflection", f"{ADA} {PAST} swim.v.01 Agent -2 Time -1", "Ada swam.", "Ada swimed."),
    (
        "inflection", LEFT_SPAIN, "Ada left Spain.", "Ada left Spanish.",
    ),
    (
        "inflection", f'country.n.02 Name "Spain" sailor.n.01 Source -1 {SWIMS}',
        "A Spanish sailor swims.", "A Spain sailor swims.",
    ),
]  # fmt: skip


@pytest.mark.parametrize(("check", "drs", "right", "wrong"), RULES, ids=[r[3] for r in RULES])
def test_rule(check, drs, right, wrong):
    assert not failed(source_of(drs), right)
    assert check in failed(source_of(drs), wrong)


def test_a_question_that_is_asked_for_must_be_one():
    source = as_question(source_of(FOLLOWED))
    assert not failed(source, "Did Ada follow Bo?")
    assert failed(source, "Ada followed Bo.") == {"question", "stop"}


@pytest.mark.parametrize(
    ("drs", "trained", "said"),
    [
        (f'band.n.02 Name "The Wrens" {SWIMS}', "The The Wrens swim.", "The Wrens swim."),
        (f'female.n.02 Name "ada" {SWIMS}', "So ada swims.", "So Ada swims."),
        (f'team.n.01 Name "u.k." {SWIMS}', "The U.k. swims.", "The U.K. swims."),
        (f"goat.n.01 Quantity 2 {SWIMS}", "Two% swim.", "Two percent swim."),
    ],
)
def test_names_and_signs_are_written_as_english_has_them(drs, trained, said):
    nodes = source_of(drs).nodes
    steps = steps_of(nodes, trained, claim_copies(nodes, trained))
    assert render(nodes, steps, {}, standard_lexicon())[0] == said
