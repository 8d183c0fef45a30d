"""sacrebleu's bootstrap: its resamples, intervals and p value, taken one resample at a time.

Its own `PairedTest` holds all of them at once, which takes 0.7 GB for 11,000 items.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU
from sacrebleu.metrics.base import Metric

from sem2text.scoring.metrics import Score

RESAMPLES = 1000
_SEED = 12345
_TAIL = RESAMPLES // 40  # the resamples on each side of a 95% interval


class Measure(NamedTuple):
    """A metric that follows from sums over the items."""

    statistics: NDArray[np.float64]  # a row for each item
    score: Callable[[list[float]], float]  # of the sums of the columns

    def of(self, items: Sequence[int]) -> "Measure":
        return Measure(self.statistics[list(items)], self.score)

    def value(self) -> float:
        return self.score(self.statistics.sum(axis=0).tolist())


def text_measure(metric: Metric, texts: Sequence[str], references: Sequence[str]) -> Measure:
    # These two are what sacrebleu's own significance tests call. chrF has no public equivalent.
    statistics = [
        metric._extract_corpus_statistics([text], [[reference]])[0]
        for text, reference in zip(texts, references, strict=True)
    ]
    return Measure(
        np.array(statistics, float), lambda sums: metric._compute_score_from_stats(sums).score
    )


def mean_measure(values: Sequence[float], weights: Sequence[int]) -> Measure:
    statistics = np.array([np.multiply(values, weights), weights], float).T
    return Measure(statistics, lambda sums: sums[0] / sums[1])


def intervals(measures: Sequence[Measure]) -> list[tuple[float, float]]:
    """The 95% percentile interval of each of several measures of the same items."""
    ranked = np.sort(_resampled(measures), axis=1)
    return [(float(scores[_TAIL]), float(scores[-_TAIL - 1])) for scores in ranked]


def paired_bootstrap(
    metric: BLEU, outputs: list[str], baseline: list[str], references: list[str]
) -> Score:
    ours, theirs = (text_measure(metric, texts, references) for texts in (outputs, baseline))
    observed = abs(ours.value() - theirs.value())
    resampled = np.abs(np.subtract(*_resampled([ours, theirs])))
    larger = int(np.sum(resampled - resampled.mean() > observed))
    # No resample exceeds a difference that is always zero, which sacrebleu takes for significance.
    p_value = (larger + 1) / (RESAMPLES + 1) if observed else 1.0

    signature = metric.get_signature()
    signature.update("seed", str(_SEED))
    signature.update("bs", RESAMPLES)
    return Score("p_value", p_value, str(signature))


def _resampled(measures: Sequence[Measure]) -> NDArray[np.float64]:
    """A row for each measure, and a column for each resample."""
    size, random = len(measures[0].statistics), np.random.default_rng(_SEED)
    scores = []
    for _ in range(RESAMPLES):
        copies = np.bincount(random.choice(size, size), minlength=size)
        scores.append([each.score((copies @ each.statistics).tolist()) for each in measures])
    return np.array(scores).T
