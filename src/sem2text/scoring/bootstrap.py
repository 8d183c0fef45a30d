"""sacrebleu's paired bootstrap: its resamples and its p value, taken one resample at a time.

Its own `PairedTest` holds all of them at once, which takes 0.7 GB for 11,000 items.
"""

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU

from sem2text.scoring.metrics import Score

_RESAMPLES = 1000
_SEED = 12345


def paired_bootstrap(
    metric: BLEU, outputs: list[str], baseline: list[str], references: list[str]
) -> Score:
    ours, theirs = (_statistics(metric, texts, references) for texts in (outputs, baseline))

    def difference(copies: NDArray[np.int64]) -> float:
        return abs(_bleu(metric, ours @ copies) - _bleu(metric, theirs @ copies))

    size, random = len(references), np.random.default_rng(_SEED)
    observed = difference(np.ones(size, np.int64))
    resampled = np.array(
        [
            difference(np.bincount(random.choice(size, size), minlength=size))
            for _ in range(_RESAMPLES)
        ]
    )
    larger = int(np.sum(resampled - resampled.mean() > observed))
    # No resample exceeds a difference that is always zero, which sacrebleu takes for significance.
    p_value = (larger + 1) / (_RESAMPLES + 1) if observed else 1.0

    signature = metric.get_signature()
    signature.update("seed", str(_SEED))
    signature.update("bs", _RESAMPLES)
    return Score("p_value", p_value, str(signature))


def _statistics(metric: BLEU, texts: list[str], references: list[str]) -> NDArray[np.int64]:
    """A column for each item: the two lengths, the matching n-grams, and all n-grams."""
    scores = (
        metric.corpus_score([text], [[reference]])
        for text, reference in zip(texts, references, strict=True)
    )
    return np.array([[each.sys_len, each.ref_len, *each.counts, *each.totals] for each in scores]).T


def _bleu(metric: BLEU, statistics: NDArray[np.int64]) -> float:
    length, reference_length, *ngrams = statistics.tolist()
    matching, totals = ngrams[: metric.max_ngram_order], ngrams[metric.max_ngram_order :]
    score = metric.compute_bleu(matching, totals, length, reference_length, metric.smooth_method)
    return float(score.score)
