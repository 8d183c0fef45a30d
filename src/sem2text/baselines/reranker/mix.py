"""The choice among one input's texts: a log-linear mix of scores, then minimum Bayes risk."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from sem2text.scoring.metrics import normalized

ORDERS = 4

Floats = NDArray[np.float64]

# What an n-gram must earn: corpus BLEU falls when a text adds n-grams that seldom match.
_NGRAM_COST = 0.35

_TOKENIZER = Tokenizer13a()


class Mix(NamedTuple):
    weights: list[float]  # one for each feature
    temperature: float  # of the posterior; 0 takes the text with the best mixed score

    def scores(self, texts: list[str], features: Floats) -> Floats:
        """Each text's mixed score, or its expected gain in BLEU. Higher is better."""
        scores: Floats = features @ np.array(self.weights)
        if not self.temperature or len(texts) == 1:
            return scores
        posterior = np.exp((scores - scores.max()) / self.temperature)
        expected: Floats = _gains(texts) @ (posterior / posterior.sum())
        return expected


def words_of(text: str) -> list[str]:
    """The text's words, as BLEU counts them."""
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


def _gains(texts: Sequence[str]) -> Floats:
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
