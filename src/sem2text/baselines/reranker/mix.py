"""The choice among one DRS's texts: a log-linear mix of scores, then minimum Bayes risk."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sem2text.scoring.metrics import normalized

# BLEU's counts for pairs of texts, in arrays that tuning and choosing can weigh.

ORDERS = 4

Floats = NDArray[np.float64]

# What an n-gram must earn: corpus BLEU falls when a text adds n-grams that seldom match.
_NGRAM_COST = 0.35

_TOKENIZER = Tokenizer13a()


def words_of(text: str) -> list[str]:
    """As BLEU counts them."""
    return str(_TOKENIZER(normalized([text])[0])).split()


def bleu_counts(texts: Sequence[str], references: Sequence[str]) -> Floats:
    """[texts, references, 9] the matches of each order, its n-grams, and the reference's length."""
    own, others = list(map(_ngrams, texts)), list(map(_ngrams, references))
    return np.array(
        [
            [
                [
                    *((mine & theirs).total() for mine, theirs in zip(text, other, strict=True)),
                    *(ngrams.total() for ngrams in text),
                    other[0].total(),
                ]
                for other in others
            ]
            for text in own
        ],
        np.float64,
    )


def gains(texts: Sequence[str]) -> Floats:
    """[texts, texts] a linear stand-in for what a text adds to BLEU if another is the reference."""
    counts = bleu_counts(texts, texts)
    matches, ngrams = counts[..., :ORDERS], counts[..., ORDERS:-1]
    missing_words = np.maximum(counts[..., -1] - ngrams[..., 0], 0)
    gain: Floats = matches.sum(-1) - _NGRAM_COST * ngrams.sum(-1) - missing_words
    return gain


def _ngrams(text: str) -> list[Counter[tuple[str, ...]]]:
    words = words_of(text)
    return [
        Counter(zip(*(words[k:] for k in range(n)), strict=False)) for n in range(1, ORDERS + 1)
    ]


# The choice among one DRS's texts: a log-linear mix of scores, then minimum Bayes risk.


class Mix(NamedTuple):
    weights: list[float]  # one for each feature
    temperature: float  # of the posterior; 0 takes the text with the best mixed score

    def merits(self, texts: list[str], features: Floats) -> Floats:
        """Higher is better."""
        scores: Floats = features @ np.array(self.weights)
        if not self.temperature:
            return scores
        posterior = np.exp((scores - scores.max()) / self.temperature)
        expected: Floats = gains(texts) @ (posterior / posterior.sum())
        return expected


# The mix that gives the highest corpus BLEU.

# Expected BLEU alone would grow the weights until it is as jagged as BLEU itself.
_WEIGHT_PENALTY = 0.5  # BLEU points for a squared weight of 1
_ITERATIONS = 60


def fit_weights(features: Sequence[Floats], counts: Sequence[Floats]) -> list[float]:
    """Maximize the BLEU of the counts that the mixed posterior expects, which is smooth.

    For each item, `features` is [texts, features] and `counts` is [texts, 9], from `bleu_counts`.
    """
    scores, stats = (
        pad_sequence(list(map(torch.from_numpy, arrays)), batch_first=True)
        for arrays in (features, counts)
    )
    is_padding = torch.arange(scores.shape[1]) >= torch.tensor(list(map(len, features)))[:, None]
    weights = scores.new_zeros(scores.shape[2], requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=_ITERATIONS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        posterior = (scores @ weights).masked_fill(is_padding, -torch.inf).softmax(1)
        expected = (posterior[..., None] * stats).sum((0, 1))
        value = _WEIGHT_PENALTY * weights.square().sum() - _bleu(expected)
        value.backward()
        return value

    optimizer.step(loss)
    return [round(weight, 4) for weight in weights.tolist()]


def _bleu(counts: Tensor) -> Tensor:
    counts = counts + 0.01  # a tiny dev set may have no match of some order
    matches, ngrams, reference_length = counts[:ORDERS], counts[ORDERS:-1], counts[-1]
    brevity = (1 - reference_length / ngrams[0]).clamp(max=0)
    return 100 * ((matches / ngrams).log().mean() + brevity).exp()
