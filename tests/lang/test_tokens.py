import pytest

from sem2text.lang.tokens import detokenize, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Kim doesn't know; she'll ask.", "Kim does n't know ; she 'll ask ."),
        ('Mr. O\'Neil said "no" (twice)!', 'Mr. O\'Neil said " no " ( twice ) !'),
        ("It's $1,200.50, or 5%, at 3:30 p.m.", "It 's $ 1,200.50 , or 5 % , at 3:30 p.m."),
        ("The twins' well-fed cat can't?", "The twins ' well-fed cat ca n't ?"),
    ],
)
def test_both_ways(text, tokens):
    assert tokenize(text) == tokens.split()
    assert detokenize(tokens.split()) == text


def test_words_that_the_pmb_splits_are_joined():
    tokens = "Every body can not see any one of them , and no one sees some thing ."
    assert detokenize(tokens.split()) == (
        "Everybody cannot see any one of them, and no one sees something."
    )
