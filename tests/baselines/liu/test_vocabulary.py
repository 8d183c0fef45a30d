import pytest

from sem2text.baselines.liu.vocabulary import to_pieces, to_tokens
from sem2text.lang.english import inflect


@pytest.mark.parametrize(
    "forms",
    [
        "walk walks walked walking",
        "try tries tried trying",
        "play plays played playing",
        "stop stops stopped stopping",
        "open opens opened opening",
        "bake bakes baked baking",
        "agree agrees agreed agreeing",
        "fix fixes fixed fixing",
        "die dies died dying",
        "go goes went going",
    ],
)
def test_inflection(forms):
    lemma, *inflected = forms.split()
    assert [inflect(lemma, ending) for ending in ("s", "ed", "ing")] == inflected


def test_constants_become_single_pieces_and_come_back_with_their_capitals():
    text = 'Ada McKay looked for tea cups in Bay of Bengal . " Then I went "'
    tokens = text.split()
    words = ["ada mckay", "look for", "tea cup", "bay of bengal", "go"]
    pieces = to_pieces(tokens, words, split_inflections=True)
    assert pieces[:7] == ["ada mckay", "look for", "\ted", "tea cup", "\ts", "in", "bay of bengal"]
    names = {"ada mckay": "Ada McKay", "bay of bengal": "bay of bengal"}
    assert to_tokens(pieces, names, {"i": "I"}) == tokens
    assert to_pieces(tokens, words, split_inflections=False)[:3] == ["ada mckay", "looked", "for"]


def test_a_constant_wins_over_an_inflection_of_another():
    assert to_pieces(["news"], ["new", "news"], True) == ["news"]
    assert to_pieces(["news"], ["news", "new"], True) == ["news"]


def test_an_ending_without_a_word_is_dropped():
    assert to_tokens(["\ts", "cat", "\ts"], {}, {}) == ["Cats"]
