from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sem2text.errors import InputError
from sem2text.scoring.ordering import score_positions


def test_positions_are_pooled_and_boxes_averaged():
    scores = score_positions([[0], [1, 0], [0, 1, 3, 2]])
    assert list(scores) == ["accuracy", "box_accuracy", "tau"]
    assert list(scores.values()) == pytest.approx([300 / 7, 100 / 3, (1 - 1 + 4 / 6) / 3])


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 40).flatmap(lambda size: st.permutations(range(size))))
def test_tau_is_one_less_twice_the_share_of_inverted_pairs(box):
    inverted = [first > second for first, second in combinations(box, 2)]
    assert score_positions([box])["tau"] == pytest.approx(1 - 2 * sum(inverted) / len(inverted))


def test_no_boxes():
    with pytest.raises(InputError, match="no boxes"):
        score_positions([])
