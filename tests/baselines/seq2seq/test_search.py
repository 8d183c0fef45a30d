from collections import defaultdict
from itertools import product
from math import log

import pytest
import torch

from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.source import to_source
from sem2text.baselines.liu.vocabulary import Vocabulary
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.encoded import END, UNKNOWN
from sem2text.baselines.seq2seq.search import beam_search
from sem2text.baselines.seq2seq.settings import Architecture, Search

VOCABULARY = Vocabulary(["A(", "X", '"cat'], [], ["a", "cat"], {})
LONG = to_source(["A(", "X", '"cat"', "A(", '"zoe"', "X", '"zoe"', ")", '"ada"', ")"], "Sibling")
SHORT = to_source(["A(", '"bob"', ")"], "Sibling")
STOP, RARE = "the end", "a word that cannot be written"


@pytest.fixture(scope="module")
def network():
    torch.manual_seed(0)
    network = Network(Architecture(embedding_width=4, width=6), VOCABULARY).requires_grad_(False)
    for parameter in network.parameters():
        parameter.normal_(std=0.7)
    return network


def literal_log_probability(network, source, words):
    """Luong et al.'s general attention with input feeding, and See et al.'s equations 8 and 9."""
    decoder = network.decoder
    states = network.encode(collate([VOCABULARY.encode(source)], network.device)).states[0]
    h, c, fed = [torch.zeros(6)] * 2, [torch.zeros(6)] * 2, torch.zeros(6)
    previous, total = END, 0.0
    for word in words:
        embedded = decoder.embedding.weight[previous]
        x = torch.cat([embedded, fed])
        for k, layer in enumerate(decoder.layers):
            i, f, o, u = layer(torch.cat([x, h[k]])).chunk(4)
            c[k] = f.sigmoid() * c[k] + i.sigmoid() * u.tanh()
            x = h[k] = o.sigmoid() * c[k].tanh()
        attention = (states @ decoder.query(x)).softmax(0)
        seen = torch.cat([attention @ states, x])
        fed = decoder.combine(seen).tanh()
        p_gen = (
            decoder.switch_weights @ torch.cat([seen, embedded]) + decoder.switch_bias
        ).sigmoid()
        p_vocabulary = (decoder.piece_weights @ fed + decoder.piece_bias).softmax(0)
        p = defaultdict(float, zip([RARE, STOP, "a", "cat"], p_gen * p_vocabulary, strict=True))
        for label, weight in zip(source.labels, attention, strict=True):
            if label.startswith('"'):
                p[label[1:]] = p[label[1:]] + (1 - p_gen) * weight
        total += log(p[word])
        previous = VOCABULARY.piece_ids.get(word, UNKNOWN)
    return total


def test_the_loss_is_that_of_the_equations(network):
    pairs = [(LONG, ["zoe", "cat", "a", RARE, "ada"]), (SHORT, ["cat", "bob"])]
    batch = collate([VOCABULARY.encode(*pair) for pair in pairs], network.device)
    expected = -sum(literal_log_probability(network, s, [*words, STOP]) for s, words in pairs)
    assert network.loss(batch).item() == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("penalty", [0.0, 1.0])
def test_a_wide_beam_ranks_every_short_text_as_the_equations_do(network, penalty):
    items = [VOCABULARY.encode(source) for source in (LONG, SHORT)]
    found = beam_search(network, collate(items, network.device), [3, 4], Search(200, penalty))
    for source, item, hypotheses, longest in zip((LONG, SHORT), items, found, (2, 3), strict=True):
        words = {"a", "cat", *item.words}
        scores = {
            text: literal_log_probability(network, source, [*text, STOP]) / (n + 1) ** penalty
            for n in range(1, longest + 1)
            for text in product(words, repeat=n)
        }
        ended = {
            tuple(VOCABULARY.decode(pieces, item.words)): score
            for score, pieces, is_cut in hypotheses
            if not is_cut
        }
        assert ended == pytest.approx(scores, rel=1e-4)
        assert next(iter(ended)) == max(scores, key=scores.get)
