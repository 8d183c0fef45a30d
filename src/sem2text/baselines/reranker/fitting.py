"""The mix that gives the highest corpus BLEU."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sem2text.baselines.reranker.statistics import ORDERS, Floats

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
