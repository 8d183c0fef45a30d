import pytest
import torch

from sem2text.baselines.seq2seq.decoder import Decoder, Memory, unroll
from sem2text.baselines.seq2seq.settings import Architecture

STEPS, ITEMS, NODES, WIDTH, EMBEDDING = 5, 3, 7, 6, 4


def stepwise(decoder, embedded, memory, noise):
    """The decoder's own step, with the masks in the order that it asks for them."""
    state, steps = decoder.start(ITEMS), []
    for t in range(STEPS):
        masks = iter([*noise[1:, t], 1, noise[0, t]])
        steps.append(decoder.step(embedded[t], state, memory, lambda x, m=masks: x * next(m)))
        state = steps[-1].state
    parts = [(s.output, s.attention, s.switch_inputs[:, : 2 * WIDTH]) for s in steps]
    return [torch.stack(part) for part in zip(*parts, strict=True)]


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_values_and_gradients_are_those_of_autograd(layers):
    torch.manual_seed(layers)
    decoder = Decoder(Architecture("Seq", EMBEDDING, WIDTH, layers), 5).double()
    embedded = torch.randn(STEPS, ITEMS, EMBEDDING, dtype=torch.double, requires_grad=True)
    states = torch.randn(ITEMS, NODES, WIDTH, dtype=torch.double, requires_grad=True)
    mask = torch.zeros(ITEMS, 1, NODES, dtype=torch.double)
    mask[1, :, 4:] = -torch.inf
    memory = Memory(states, mask)
    noise = 2.0 * (torch.rand(layers, STEPS, ITEMS, WIDTH) > 0.3).double()

    expected = stepwise(decoder, embedded, memory, noise)
    found = list(unroll(decoder, embedded, memory, lambda ones: ones * noise))
    torch.testing.assert_close(found, expected)

    inputs = [embedded, states, *decoder.layers.parameters()]
    inputs += [decoder.query.weight, decoder.combine.weight]
    directions = [torch.randn_like(part) for part in expected]
    torch.testing.assert_close(
        torch.autograd.grad(found, inputs, directions),
        torch.autograd.grad(expected, inputs, directions),
    )
