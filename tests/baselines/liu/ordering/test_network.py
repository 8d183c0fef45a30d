from itertools import permutations
from typing import get_args

import numpy as np
import pytest
import torch
from torch import nn

from sem2text.baselines.liu.ordering import network as search
from sem2text.baselines.liu.ordering import train as objective
from sem2text.baselines.liu.ordering.batches import UNKNOWN, Vocabulary, build_edges
from sem2text.baselines.liu.ordering.network import NetworkOrderer
from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.baselines.liu.ordering.settings import Architecture, Edges
from sem2text.baselines.liu.ordering.train import Objective

WIDTH = 10


@pytest.fixture(scope="module")
def boxes(random_drs):
    return [box for seed in range(10) for box in canonical_boxes(random_drs(seed, most=5))[0]]


def random_orderer(boxes, **settings):
    torch.manual_seed(0)
    sizes = Architecture(**{"embedding_width": 6, "width": WIDTH, "dropout": 0.0} | settings)
    orderer = NetworkOrderer(sizes, Vocabulary.count((box.nodes for box in boxes), 1))
    for parameter in orderer.network.parameters():
        nn.init.normal_(parameter, std=1.0)  # large enough for every part to matter
    return orderer


def gru_cell(input_layers, state_layer):
    weights = torch.cat([layer.weight for layer in input_layers], 1)
    cell = nn.GRUCell(weights.shape[1], WIDTH)
    cell.weight_ih.data, cell.bias_ih.data = weights, input_layers[0].bias
    cell.weight_hh.data, cell.bias_hh.data = state_layer.weight, state_layer.bias
    return cell


class Literal:
    """Equations 8 to 15 for one box, a node and an edge at a time."""

    @torch.no_grad()
    def __init__(self, orderer, nodes):
        self.network = network = orderer.network
        gcrn = network.gcrn
        self.x = []
        for node in nodes:
            ids = torch.tensor(orderer.vocabulary.encode(node.words))
            outputs, _ = network.bilstm(network.embedding(ids))
            self.x.append(torch.cat([outputs[-1, : WIDTH // 2], outputs[0, WIDTH // 2 :]]))

        f = torch.cat([gcrn.gate_label.weight, gcrn.gate_target.weight, gcrn.gate_source.weight], 1)
        node_cell = gru_cell([gcrn.node_words, gcrn.node_message, gcrn.node_graph], gcrn.node_state)
        graph_cell = gru_cell([gcrn.graph_input], gcrn.graph_state)
        h, g = self.x, sum(self.x) / len(nodes)
        for _ in range(network.sizes.graph_steps):
            messages = [torch.zeros(WIDTH) for _ in nodes]
            for j, i, label in build_edges(nodes, network.sizes.edges):
                gate = f @ torch.cat([gcrn.labels[label], h[i], h[j]]) + gcrn.gate_label.bias
                messages[i] += gate.sigmoid() * h[j]
            h = [node_cell(torch.cat([self.x[i], messages[i], g]), h[i]) for i in range(len(h))]
            g = graph_cell(sum(h) / len(nodes), g)
        self.h, self.g = h, g
        self.read = h if network.sizes.read_states else self.x
        self.decoder = nn.LSTMCell(WIDTH, WIDTH)
        weights = network.decoder.state_dict()
        self.decoder.load_state_dict({name.removesuffix("_l0"): w for name, w in weights.items()})
        self.steps = {}

    @torch.no_grad()
    def after(self, placed):
        """The decoder's state, and the log probability of each node that may come next."""
        if placed not in self.steps:
            network = self.network
            if placed:
                state = self.decoder(self.read[placed[-1]], self.after(placed[:-1])[0])
            else:
                state = self.decoder(network.start, (self.g, torch.zeros(WIDTH)))
            w = torch.cat([network.query.weight, network.key.weight], 1)
            free = [i for i in range(len(self.h)) if i not in placed]
            hidden = [w @ torch.cat([state[0], self.h[i]]) + network.query.bias for i in free]
            scores = torch.stack(hidden).tanh() @ network.pointer
            self.steps[placed] = state, dict(zip(free, scores.log_softmax(0).tolist(), strict=True))
        return self.steps[placed]

    def score(self, order):
        return sum(self.after(tuple(order[:step]))[1][node] for step, node in enumerate(order))

    def beam_search(self, beam):
        kept = [()]
        for _ in self.h:
            extended = [(*placed, node) for placed in kept for node in self.after(placed)[1]]
            kept = sorted(extended, key=self.score, reverse=True)[:beam]
        return kept[0]


@pytest.mark.parametrize(
    "settings", [*({"edges": edges} for edges in get_args(Edges)), {"read_states": True}]
)
def test_the_batched_loss_is_that_of_the_equations(boxes, settings):
    orderer = random_orderer(boxes, **settings)
    loss, tokens = Objective(orderer, boxes)(np.arange(len(boxes)), seed=0)
    expected = -sum(Literal(orderer, box.nodes).score(box.stored_order) for box in boxes)
    assert loss.item() == pytest.approx(expected, rel=1e-5)
    assert tokens == sum(len(box.nodes) for box in boxes)


def test_a_beam_that_holds_every_order_finds_the_best(boxes):
    orderer = random_orderer(boxes)
    small = [box.nodes for box in boxes if len(box.nodes) <= 5]
    found = orderer.order_nodes(small, beam=120)
    for nodes, order in zip(small, found, strict=True):
        literal = Literal(orderer, nodes)
        best = max(map(literal.score, permutations(range(len(nodes)))))
        assert sorted(order) == list(range(len(nodes)))
        assert literal.score(order) == pytest.approx(best, abs=2e-3)
    assert found != orderer.order_nodes(small, beam=1)


@pytest.mark.parametrize("beam", [1, 3])
def test_a_narrow_beam_keeps_what_a_plain_beam_search_keeps(boxes, beam):
    orderer = random_orderer(boxes)
    found = orderer.order_nodes([box.nodes for box in boxes], beam)
    for box, order in zip(boxes, found, strict=True):
        literal = Literal(orderer, box.nodes)
        assert literal.score(order) == pytest.approx(
            literal.score(literal.beam_search(beam)), abs=2e-3
        )


def test_nodes_that_look_alike_keep_the_canonical_order_in_any_batch(boxes, monkeypatch):
    orderer = random_orderer(boxes, edges="NoEdges")
    all_nodes = [box.nodes for box in boxes]
    together = orderer.order_nodes(all_nodes, beam=8)
    ties = 0
    for nodes, order in zip(all_nodes, together, strict=True):
        for words in {node.words for node in nodes}:
            alike = [i for i in order if nodes[i].words == words]
            ties += len(alike) > 1
            assert alike == sorted(alike)
    assert ties
    monkeypatch.setattr(search, "_CHUNK_FLOATS", 1)
    assert orderer.order_nodes(all_nodes, beam=8) == together


def gradients(orderer, boxes, seed=0):
    loss, _ = Objective(orderer, boxes)(np.arange(len(boxes)), seed)
    return torch.cat([g.flatten() for g in torch.autograd.grad(loss, orderer.network.parameters())])


def test_every_parameter_has_a_gradient_without_edges(boxes):
    orderer = random_orderer(boxes, edges="NoEdges", graph_steps=1, width=7)
    assert gradients(orderer, boxes[:1]).isfinite().all()


@pytest.mark.parametrize("noise", [{"dropout": 0.3}, {"word_dropout": 0.3}])
def test_the_seed_alone_decides_the_noise(boxes, noise):
    loss = Objective(random_orderer(boxes, **noise), boxes)
    first, other, again = (loss(np.arange(len(boxes)), seed)[0].item() for seed in (1, 2, 1))
    assert first == again != other


def test_word_dropout_hides_lemmas_and_leaves_senses():
    vocabulary = Vocabulary(['"owl"', "Pred", "n.01"])
    assert vocabulary.encode(("Pred", '"owl"', "n.01")) == (2, 1, 3)
    assert vocabulary.encode_hidden(("Pred", '"owl"', "n.01")) == (2, UNKNOWN, 3)


def test_a_shard_in_chunks_has_the_same_gradient_and_holds_one_chunk(boxes, monkeypatch):
    def gradient_and_floats_held():
        held = []
        with torch.autograd.graph.saved_tensors_hooks(
            lambda tensor: held.append(tensor.numel()) or tensor, lambda tensor: tensor
        ):
            loss, _ = whole_loss(np.zeros(6, int), seed=0)
        return torch.autograd.grad(loss, orderer.network.parameters()), sum(held)

    orderer = random_orderer(boxes, edges="FullEdges")
    large = boxes[0]._replace(nodes=[n for box in boxes[:12] for n in box.nodes])
    whole_loss = Objective(orderer, [large._replace(positions=range(len(large.nodes)))])
    whole, held_whole = gradient_and_floats_held()
    monkeypatch.setattr(objective, "_CHUNK_FLOATS", 1)
    chunked, held_chunked = gradient_and_floats_held()
    torch.testing.assert_close(chunked, whole, atol=1e-3, rtol=1e-3)
    assert held_chunked < held_whole / 4
