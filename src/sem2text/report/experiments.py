"""What the report needs to know of each experiment that its scores do not say."""

from typing import NamedTuple


class Experiment(NamedTuple):
    name: str
    corpus: str
    formalism: str
    is_synthetic: bool
    trains_weights: bool
    model: str  # its folder
    # Only a seq2seq has these: its kind of variables, and the kinds of order that it meets.
    variables: str
    trained_on: list[str]
    orders: dict[str, str]  # for each scored order: stored, shuffled, counting or ordering
