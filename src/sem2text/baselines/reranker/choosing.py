"""The choice among one DRS's texts: a log-linear mix of scores, then minimum Bayes risk."""

from typing import NamedTuple

import numpy as np

from sem2text.baselines.reranker.statistics import Floats, gains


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
