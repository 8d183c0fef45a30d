"""Which sentences a DRS becomes, and which text each is trained on."""

import pytest

from sem2text.drs.discourse import with_sentences_released
from sem2text.drs.reading import read_item
from sem2text.realizer.drs.sentences import as_read, pieces_for, with_sentences
from sem2text.realizer.settings import DrsPreparation

LOGIC = DrsPreparation(logic=True)
NEXT = "CONTINUATION <1"


def clause(noun, verb):
    return f"{noun}.n.01 time.n.08 TPR now {verb}.v.01 Agent -2 Time -1"


OTTER, HERON = clause("otter", "swim"), clause("heron", "fish")


def drs_of(sbn):
    return read_item(sbn, "item").drs


def verbs(pieces):
    concepts = ([c.arguments[-1] for c in piece.conditions() if c.arguments] for piece in pieces)
    return [sorted(term[1:-6] for term in own if ".v." in term) for own in concepts]


def test_independent_segments_are_sentences_and_a_connective_joins():
    assert verbs(pieces_for(LOGIC, drs_of(f"{OTTER} {NEXT} {HERON}"))) == [["swim"], ["fish"]]
    assert len(pieces_for(LOGIC, drs_of(f"{OTTER} EXPLANATION <1 {HERON}"))) == 1
    assert len(pieces_for(DrsPreparation(), drs_of(f"{OTTER} {NEXT} {HERON}"))) == 1


@pytest.mark.parametrize("operator", ["NEGATION", "POSSIBILITY"])
def test_a_sentence_that_only_follows_an_operator_leaves_its_scope(operator):
    drs = drs_of(f"{clause('vole', 'dig')} {operator} <1 {OTTER} {NEXT} {HERON}")
    assert verbs(pieces_for(LOGIC, with_sentences_released(drs))) == [["dig", "swim"], ["fish"]]
    assert as_read(LOGIC, drs) is drs  # it is short enough for one sentence


@pytest.mark.parametrize(
    "sbn",
    [
        f"NEGATION <1 {OTTER} {NEXT} time.n.08 TPR now dive.v.01 Agent -4 Time -1",
        f"{clause('vole', 'say')} Proposition >1 CONTINUATION <0 {OTTER} {NEXT} {HERON}",
        f"NEGATION <1 {OTTER} EXPLANATION <1 {HERON}",
    ],
)
def test_what_is_bound_reported_or_connected_stays_in_its_scope(sbn):
    drs = drs_of(sbn)
    assert with_sentences_released(drs) is drs


def test_without_spans_a_piece_finds_its_sentence_by_its_words():
    pieces = pieces_for(LOGIC, drs_of(f"{OTTER} {NEXT} {HERON} {NEXT} {clause('vole', 'dig')}"))
    found = with_sentences(pieces, "Herons fished. The otters were swimming and voles dug.")
    assert [(verbs([piece]), text) for piece, text in found] == [([["fish"]], "Herons fished.")]
