"""How well a generator's confidence finds the outputs whose words differ from the reference."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from unicodedata import category

from sem2text.lang.tokens import is_unspaced
from sem2text.scoring.metrics import Score, normalized

RANKING_METRICS = ("confidence_auc", "differing_in_lower_half")


def words_differ(text: str, reference: str) -> bool:
    """Whether the texts differ in more than case and punctuation, which counts as a space."""
    separator = "" if is_unspaced([reference]) else " "
    ours, theirs = (
        separator.join("".join(" " if category(c)[0] == "P" else c for c in each).split())
        for each in normalized([text.casefold(), reference.casefold()])
    )
    return ours != theirs


def score_confidence(confidences: Sequence[float], differing: Sequence[bool]) -> list[Score]:
    """The AUC, and the share of the differing outputs that lie in the less confident half.

    Chance gives 50 for both. Ties count as the mean over all their orders. There are no scores
    unless some outputs differ and some do not.
    """
    items, wrong = len(differing), sum(differing)
    if wrong in (0, items):
        return []
    below, right_above, ordered_pairs, in_half = 0, items - wrong, 0.0, 0.0
    for _, members in groupby(sorted(zip(confidences, differing, strict=True)), itemgetter(0)):
        tied = [differs for _, differs in members]
        right_above -= tied.count(False)
        ordered_pairs += sum(tied) * (right_above + tied.count(False) / 2)
        in_half += sum(tied) * min(1, max(0, (items / 2 - below) / len(tied)))
        below += len(tied)
    shares = (ordered_pairs / (wrong * (items - wrong)), in_half / wrong)
    return [
        Score(metric, 100 * share, "case:lc|punct:no")
        for metric, share in zip(RANKING_METRICS, shares, strict=True)
    ]
