import copy
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch import nn

from sem2text.training.optimizer import Optimizer, orthogonalize
from sem2text.training.settings import Training


@pytest.mark.parametrize("shape", [(16, 16), (16, 48), (64, 16)])
def test_orthogonalizing_applies_the_polynomial_to_the_singular_values(shape):
    matrix = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    left, values, right = torch.linalg.svd(matrix.double(), full_matrices=False)
    values = values / values.pow(4).sum() ** 0.25
    for _ in range(4):
        values = 3.4445 * values - 4.775 * values**3 + 2.0315 * values**5
    expected = (left * values @ right).float()
    torch.testing.assert_close(orthogonalize(matrix), expected, atol=2e-3, rtol=0)


def test_a_zero_gradient_moves_nothing():
    assert not orthogonalize(torch.zeros(4, 8)).any()


def test_tables_follow_torchs_adamw_on_the_sum_of_the_shards():
    torch.manual_seed(0)
    ours = nn.Sequential(nn.Embedding(5, 3))
    theirs = copy.deepcopy(ours)
    settings = Training()
    optimizer = Optimizer(ours, settings)
    reference = torch.optim.AdamW(
        theirs.parameters(), settings.learning_rate, (0.9, 0.98), weight_decay=settings.weight_decay
    )
    with ThreadPoolExecutor(1) as pool:
        for step in range(1, 6):
            first, second = torch.randn(2, 5, 3)
            optimizer.step([[first], [second]], step, 1.0, pool)
            theirs[0].weight.grad = first + second
            reference.step()
    torch.testing.assert_close(ours[0].weight, theirs[0].weight)
