import random

import pytest

from sem2text.baselines.hajdik.source import PLACEHOLDER, Word, to_pieces, to_tokens

WORDS = [
    Word("admit", "v"),
    Word("take", "v"),
    Word("city", "n"),
    Word("happy", "a"),
    Word("e-mail", "n"),
    Word("in front of", "p"),
    Word("the", "q"),
    Word("named0", PLACEHOLDER),
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cities happily admitted named0", "city,\t^s,happy,\tly,admit,\t+ed,named0"),
        ("The city took in front of the", "The,city,take,\ted,in front of,the"),
        ("e @-@ mails in front", "e-mail,\ts,in,front"),
    ],
)
def test_a_word_is_its_lemma_and_a_change(text, expected):
    assert to_pieces(text.split(), WORDS, True) == expected.split(",")


def test_without_splitting_only_a_bare_lemma_is_a_copy():
    tokens = ["Cities", "take", "e-mail", "in", "front", "of", "named0"]
    assert to_pieces(tokens, WORDS, False) == [*tokens[:3], "in front of", "named0"]


@pytest.mark.parametrize("split_words", [False, True])
def test_pieces_spell_their_tokens(split_words):
    rng = random.Random(0)
    stock = "Taken taking takes admit Admitting cities happier Happy in front of named0 . The"
    for _ in range(200):
        tokens = rng.choices(stock.split(), k=8)
        assert to_tokens(to_pieces(tokens, WORDS, split_words), ["named0"]) == tokens


def test_a_change_with_no_word_to_change_is_dropped():
    assert to_tokens(["\ts", "named0", "\ts"], ["named0"]) == ["named0"]
