"""The batched tensor code against slow, literal versions."""

import pytest
import torch

from sem2text.realizer import batches
from sem2text.realizer.batches import MAX_DISTANCE
from sem2text.realizer.decoder import History, measure_progress
from sem2text.realizer.network import NO_STEP, FormChoices, _Sentences, as_tensors
from sem2text.realizer.vocabulary import SILENT
from sem2text.training.dropout import NO_DROPOUT


def collate(examples):
    return as_tensors(batches.collate(examples))


def pad(tables, value):
    return torch.from_numpy(batches.pad(tables, value))


def paths_from_root(example):
    sizes = example.nodes[:, 1]
    return [[a for a in range(i + 1) if i < a + sizes[a]] for i in range(len(sizes))]


def test_relations_describe_the_path_between_two_nodes(encoded):
    batch = collate(encoded[:12])
    for number, example in enumerate(encoded[:12]):
        paths, branches = paths_from_root(example), example.nodes[:, 2]
        links = {(a, b): label for a, b, label in example.links}
        for i, first in enumerate(paths):
            for j, second in enumerate(paths):
                up = [node for node in first if node not in second]
                down = [node for node in second if node not in first]
                distances = [min(len(side), MAX_DISTANCE) for side in (up, down)]
                assert batch.relations[batch.pairs[number, i, j]].tolist() == [
                    distances[0] * (MAX_DISTANCE + 1) + distances[1],
                    *(branches[side[0]] if side else 0 for side in (up, down)),
                    links.get((i, j), 0),
                ]


def literal_state(example, spoken, node):
    paths = paths_from_root(example)

    def subtree(top):
        below = {i for i, path in enumerate(paths) if top in path}
        unsaid = {i for i in below if i and example.nodes[i, 4] != SILENT} - set(spoken)
        return 0 if below.isdisjoint(spoken) else 1 if unsaid else 2

    last = spoken[-1] if spoken else 0
    abandoned = sum(subtree(top) == 1 for top in paths[last] if top not in paths[node])
    entered = sum(subtree(top) == 0 for top in paths[node])
    neighbours = {b for a, b, _ in example.links if a == node}
    ages = [age for age, other in enumerate(reversed(spoken)) if other in neighbours]
    recency = [0, 1, 2, 2, 3][min(ages[0], 4)] if ages else 4
    state = ((node in spoken) * 3 + subtree(node)) * 3 + min(abandoned, 2)
    return (state * 4 + min(entered, 3)) * 5 + recency


def test_node_states_follow_their_definition(encoded):
    examples = encoded[:8]
    batch = collate(examples)
    history = History.before_each(pad([example.steps for example in examples], 0), batch.linked)
    states = measure_progress(history, batch.covers, (batch.duties != SILENT).float()).states
    for number, example in enumerate(examples):
        for time in range(len(example.steps) + 1):
            spoken = [node for node in example.steps[:time, 0] if node]
            expected = [literal_state(example, spoken, i) for i in range(len(example.nodes))]
            assert states[number, time, : len(expected)].tolist() == expected


def test_padding_and_neighbours_in_the_batch_change_no_loss(network, encoded):
    def loss(examples):
        steps = pad([example.steps for example in examples], NO_STEP)
        return network.loss(collate(examples), steps)

    assert len({len(example.nodes) for example in encoded[:10]}) > 1
    alone = torch.stack([loss([example]) for example in encoded[:10]])
    assert float(loss(encoded[:10])) == pytest.approx(float(alone.sum()), rel=1e-5)


def literal_smoothed_loss(network, example, smoothing):
    """One sentence, step by step. Smoothing spreads over the choices that are open at each."""

    def surprise(scores, right, open_choices):
        return -(1 - smoothing) * scores[right] - smoothing * scores[open_choices].mean()

    batch, steps, end = collate([example]), example.steps.tolist(), len(example.nodes)
    memory, speller = network.encode(batch), network.speller
    history = History.before_each(torch.tensor([steps]), batch.linked)
    states, (pointer,) = network.decoder(memory, history, _Sentences(1), NO_DROPOUT)
    loss = -(1 - smoothing) * pointer[-1, end]
    for time, (node, form, shape, _) in enumerate(steps):
        said = {earlier for earlier, *_ in steps[:time] if earlier}
        loss += surprise(pointer[time], node, [i for i in range(end + 1) if i not in said])
        forms = network.allowed_forms[example.nodes[node, 3]].nonzero()[:, 0]
        (scores,), context = speller.score_forms(
            states[time, None],
            speller.from_node(memory.nodes[:, node]),
            torch.tensor([0]),
            FormChoices(forms, torch.zeros(1, len(forms))),
        )
        loss += surprise(scores, forms.tolist().index(form), slice(None))
        loss -= speller.score_shapes(context, torch.tensor([form]))[0, shape]
    return float(loss)


@pytest.mark.parametrize("smoothing", [0, 0.3])
def test_label_smoothing_follows_its_definition(network, encoded, smoothing):
    examples = encoded[:5]
    steps = pad([example.steps for example in examples], NO_STEP)
    expected = sum(literal_smoothed_loss(network, example, smoothing) for example in examples)
    loss = network.loss(collate(examples), steps, smoothing=smoothing)
    assert float(loss) == pytest.approx(expected, rel=1e-5)
