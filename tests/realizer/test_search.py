from itertools import accumulate
from operator import xor

import pytest
import torch

from sem2text.realizer.batches import collate
from sem2text.realizer.network import as_tensors
from sem2text.realizer.search import Hypothesis, search
from sem2text.realizer.settings import Search
from sem2text.realizer.speaker import Request, Speaker
from sem2text.realizer.vocabulary import CONTENT


def test_a_hypothesis_scores_what_training_would_give_it(runtime, network, vocabulary, encoded):
    settings = Search(step_bonus=0, capital_bonus=0, unbalanced_penalty=0, margin=torch.inf)
    found = search(runtime, vocabulary, collate(encoded[:10]), settings, nbest=3)
    for example, hypotheses in zip(encoded[:10], found, strict=True):
        assert len(hypotheses) == 3
        assert hypotheses == sorted(hypotheses, reverse=True)
        for score, steps in hypotheses:
            brackets = accumulate((vocabulary.bracket_bits[form] for _, form, _ in steps), xor)
            targets = [[*step, state] for step, state in zip(steps, brackets, strict=True)]
            loss = network.loss(as_tensors(collate([example])), torch.tensor([targets]))
            assert score == pytest.approx(-float(loss), rel=1e-4)


@pytest.mark.parametrize("beam", [1, 5])
def test_even_an_untrained_model_says_each_content_node_once(runtime, vocabulary, encoded, beam):
    found = search(runtime, vocabulary, collate(encoded[:40]), Search(beam=beam))
    for example, [(_, steps)] in zip(encoded[:40], found, strict=True):
        said = [node for node, _, _ in steps if node]
        content = {i for i, node in enumerate(example.nodes) if i and node[4] == CONTENT}
        assert len(said) == len(set(said))
        assert set(said) >= content != set()


def test_a_graph_gets_the_same_text_alone_and_in_a_batch(runtime, vocabulary, aligned):
    speaker = Speaker(runtime, vocabulary, is_english=True)
    requests = [Request(source) for _, source, _ in aligned[:15]]
    together = [best.text for (best,) in speaker.realize(requests, Search())]
    assert together == [speaker.realize([request], Search())[0][0].text for request in requests]


def test_a_node_waits_for_another(runtime, vocabulary, aligned):
    speaker = Speaker(runtime, vocabulary, is_english=True)
    source = aligned[0][1]
    content = [i for i, node in enumerate(source.nodes) if i and vocabulary.duty(node) == CONTENT]
    requests = [
        Request(source, None, {i: first for i in content if i != first}) for first in content
    ]
    for first, ranking in zip(content, speaker.rank(requests, Search()), strict=True):
        said = [step.node for step in next(ranking.candidates()).steps if step.node in content]
        assert (said[0], sorted(said)) == (first, content)


class Refusing:
    def __init__(self, is_wrong):
        self.is_wrong = is_wrong

    def review(self, steps):
        return steps, ["wrong"] * self.is_wrong(steps)


def test_the_search_widens_until_a_text_passes_and_else_warns(runtime, vocabulary, aligned):
    speaker, source = Speaker(runtime, vocabulary, is_english=True), aligned[0][1]
    narrow = Search(beam=2)
    (first,) = speaker.rank([Request(source)], narrow)
    seen = [candidate.steps for candidate in first.candidates()]
    checks = [None, Refusing(seen.__contains__), Refusing(bool)]
    (free,), (other,), (failing,) = speaker.realize([Request(source, c) for c in checks], narrow)
    assert other.text != free.text
    assert (free.warnings, other.warnings, failing.warnings) == ((), (), ("wrong",))
    assert 0 <= failing.confidence < free.confidence <= 1


def test_nodes_left_out_or_said_twice_are_flagged(runtime, vocabulary, aligned, monkeypatch):
    source = aligned[0][1]
    content = [i for i, node in enumerate(source.nodes) if i and vocabulary.duty(node) == CONTENT]
    faulty = Hypothesis(0.0, [[content[0], 0, 1]] * 2)
    monkeypatch.setattr("sem2text.realizer.speaker.search", lambda *_: [[faulty]])
    speaker = Speaker(runtime, vocabulary, is_english=True)
    ((result,),) = speaker.realize([Request(source)], Search())
    assert result.repeated == (source.nodes[content[0]].id,)
    assert result.missing == tuple(source.nodes[i].id for i in content[1:]) != ()
