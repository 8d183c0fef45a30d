import random
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.source import to_source
from sem2text.baselines.liu.vocabulary import Vocabulary
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.settings import Architecture

recursive = SimpleNamespace(**runpy.run_path(Path(__file__).parents[3] / "benchmarks/recursive.py"))
Node = recursive.Node

TREE_ENCODERS = ["Sibling", "ChildSum", "Nary"]
TOM_SLEEPS = (
    'DRS( Ref( O X ) Name( O0 X0 "tom" ) Ref( B0 E ) Agent( B0 E0 X0 ) Pred( B0 E0 "sleep.v.01" ) )'
)


def random_tree(rng, depth=3):
    if not depth or (depth < 3 and rng.random() < 0.4):
        return [rng.choice(["X", "X0", "B0"])]
    children = [random_tree(rng, depth - 1) for _ in range(rng.randint(0, 5))]
    return [rng.choice(["A(", "B("]), *(token for child in children for token in child), ")"]


def set_up(kind, trees):
    torch.manual_seed(0)
    sources = [to_source(tree, kind) for tree in trees]
    vocabulary = Vocabulary.learn(sources, [], [[]] * len(trees), 1)
    network = Network(Architecture(kind, embedding_width=5, width=8), vocabulary).double()
    return network, vocabulary, collate(list(map(vocabulary.encode, sources)), network.device)


def binarized(node, labels):
    def join(children):
        if len(children) <= 2:
            return children
        labels.append("|")
        return [children[0], Node(len(labels) - 1, join(children[1:]))]

    return Node(node.number, join([binarized(child, labels) for child in node.children]))


@pytest.mark.parametrize("kind", TREE_ENCODERS)
def test_states_and_gradients_equal_those_of_the_equations(kind):
    rng = random.Random(1)
    trees = [random_tree(rng) for _ in range(6)]
    network, vocabulary, batch = set_up(kind, trees)
    batched = network.encode(batch).states
    fast, slow = [], []
    for row, tree in zip(batched, trees, strict=True):
        root, labels = recursive.parse(tree)
        real = len(labels)
        if kind != "Sibling":
            root = binarized(root, labels)
        inputs = network.embedding(torch.tensor([vocabulary.label_ids[name] for name in labels]))
        slow.append(recursive.encode(network.encoder, kind, root, inputs)[:real])
        fast.append(row[:real])
    fast, slow = torch.cat(fast), torch.cat(slow)
    assert len(fast) > 60
    torch.testing.assert_close(fast, slow)
    parameters, outer = (
        [network.embedding.weight, *network.encoder.parameters()],
        torch.randn_like(fast),
    )
    torch.testing.assert_close(
        torch.autograd.grad(fast, parameters, outer), torch.autograd.grad(slow, parameters, outer)
    )


def test_seq_equals_torchs_bidirectional_lstm_on_each_tree_alone():
    rng = random.Random(2)
    trees = [random_tree(rng) for _ in range(4)]
    network, vocabulary, batch = set_up("Seq", trees)
    whole = torch.nn.LSTM(5, 4, num_layers=2, bidirectional=True).double()
    whole.load_state_dict(
        {
            f"{name[:-1]}{layer}{suffix}": weights
            for suffix, side in [("", "rightward"), ("_reverse", "leftward")]
            for layer, lstm in enumerate(getattr(network.encoder, side))
            for name, weights in lstm.state_dict().items()
        }
    )
    for row, tree in zip(network.encode(batch).states, trees, strict=True):
        inputs = network.embedding(torch.tensor([vocabulary.label_ids[token] for token in tree]))
        torch.testing.assert_close(row[: len(tree)], whole(inputs)[0])


@pytest.mark.parametrize("kind", TREE_ENCODERS)
def test_depth_and_width_meet_no_recursion_limit(kind):
    deep, wide = ["A("] * 1200 + [")"] * 1200, ["A(", *["X"] * 1200, ")"]
    network, _, batch = set_up(kind, [deep, wide])
    states = network.encode(batch).states
    assert states.shape == (2, 1201, 8)
    assert states.isfinite().all()
    assert len(batch.level_sizes) <= 1201  # the two trees share their levels


def test_the_graph_has_a_node_for_each_term_and_a_path_for_each_condition():
    source = to_source(TOM_SLEEPS.split(), "Graph")
    edges = {(source.labels[a], label, source.labels[b]) for a, b, label in source.edges}
    assert sorted(source.labels) == ['"sleep', '"tom', "B", "DRS(", "E", "X", "v.01"]
    assert {("DRS(", "Agent 0", "E"), ("E", "Agent 1", "X"), ("X", "Agent 1 of", "E")} < edges
    assert {
        ("X", "Name 1", '"tom'),
        ('"sleep', "Pred 2", "v.01"),
        ("DRS(", "presupposes", "B"),
    } < edges


def test_the_graph_encoder_is_blind_to_order_and_to_the_rest_of_the_batch():
    turned = 'DRS( Ref( B0 E ) Pred( B0 E0 "sleep.v.01" ) '
    turned += 'Ref( O X ) Agent( B0 E0 X0 ) Name( O0 X0 "tom" ) )'
    trees = [TOM_SLEEPS.split(), turned.split(), ["DRS(", "NOT(", "B0", "DRS(", ")", ")", ")"]]
    network, vocabulary, batch = set_up("Graph", trees)
    states = network.encode(batch).states
    alone = collate([vocabulary.encode(to_source(trees[1], "Graph"))], network.device)
    torch.testing.assert_close(states[0].sort(0).values, states[1].sort(0).values)
    torch.testing.assert_close(states[1], network.encode(alone).states[0])
