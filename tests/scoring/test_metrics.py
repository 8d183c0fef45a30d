import math

import pytest
import sacrebleu

from sem2text.errors import InputError
from sem2text.scoring.metrics import score_texts

REFERENCES = ["The pilot found a key, at last.", "Two cats sleep.", "Did Maren see the old house?"]
OUTPUTS = ["At last, the pilot found a key.", "Two cats sleep.", "did Maren see the old house?"]


def values(outputs, references):
    return {score.metric: score.value for score in score_texts(outputs, references)}


def test_scores_are_those_of_sacrebleus_defaults():
    assert values(OUTPUTS, REFERENCES) == {
        "bleu": sacrebleu.corpus_bleu(OUTPUTS, [REFERENCES]).score,
        "chrf": sacrebleu.corpus_chrf(OUTPUTS, [REFERENCES]).score,
        "exact_match": pytest.approx(100 / 3),
    }


def test_bleu_by_hand():
    precisions = 4 / 5 * 3 / 4 * 2 / 3 * 1 / 2
    assert values(["a b c d x"], ["a b c d e"])["bleu"] == pytest.approx(100 * precisions**0.25)


def test_the_signature_states_the_settings():
    bleu = score_texts(OUTPUTS, REFERENCES)[0]
    version = sacrebleu.__version__
    assert bleu.signature == f"nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:{version}"


def test_a_failure_costs_brevity_and_a_match():
    scores = values(["a b c d", ""], ["a b c d", "e f g h"])
    assert scores["bleu"] == pytest.approx(100 * math.exp(1 - 8 / 4))
    assert scores["exact_match"] == 50


def test_failures_score_nothing_even_against_an_empty_reference():
    assert values(["", ""], ["a b", ""]) == {"bleu": 0, "chrf": 0, "exact_match": 0}


def test_quote_style_and_outer_spaces_do_not_count_on_either_side():
    curly, straight = " “It’s a ‘key’,” she said. ", "\"It's a 'key',\" she said."
    assert list(values([curly, straight], [straight, curly]).values()) == pytest.approx([100] * 3)


@pytest.mark.parametrize(
    ("outputs", "references", "message"),
    [(OUTPUTS, REFERENCES[:2], "3 outputs against 2 references"), ([], [], "no items")],
)
def test_lists_that_cannot_be_paired_are_refused(outputs, references, message):
    with pytest.raises(InputError, match=message):
        score_texts(outputs, references)
