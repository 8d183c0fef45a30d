"""Searching and scoring, against the library's own plain versions."""

import copy
import shutil
import sys
from pathlib import Path

import pytest
import torch

from sem2text.baselines.pretrained.generator import CUT_SHORT, PretrainedGenerator
from sem2text.baselines.pretrained.hub import Pieces, load_pretrained, load_saved, save_pretrained
from sem2text.baselines.pretrained.search import beam_search
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.errors import ModelError

LINES = ["Ada feed past otter", "Bo"]
TEXTS = [["Ada fed the otter.", "Ada fed the heron.", "Ada fed", "Bo."], ["Bo.", "Ada fed", ""]]


@pytest.fixture(scope="module", params=["t5", "flan", "bart"])
def generator(request, tiny):
    return PretrainedGenerator(*load_pretrained(tiny(request.param), "encoder-decoder"), Model())


def likelihood(network, source, target):
    loss = network(torch.tensor([source]), labels=torch.tensor([target])).loss
    return -loss.item() * len(target)


def test_shared_prefixes_score_as_separate_texts_do(generator):
    encode = generator.pieces.encode
    for line, texts, scores in zip(LINES, TEXTS, generator.score(LINES, TEXTS), strict=True):
        expected = [likelihood(generator.network, encode(line), encode(text)) for text in texts]
        assert scores == pytest.approx(expected, abs=1e-3)


def test_a_beam_of_one_is_the_librarys_greedy_search(generator):
    sources = list(map(generator.pieces.encode, LINES))
    for source, (found,) in zip(
        sources, beam_search(generator.network, sources, [6, 6], 1), strict=True
    ):
        expected = generator.network.generate(
            torch.tensor([source]), max_new_tokens=6, forced_eos_token_id=None
        )
        assert list(found.pieces) == expected[0, 1:].tolist()


def test_a_wide_beam_reports_true_likelihoods(generator):
    sources = list(map(generator.pieces.encode, LINES))
    for source, found in zip(
        sources, beam_search(generator.network, sources, [5, 3], 3), strict=True
    ):
        assert len({h.pieces for h in found}) == 3
        for h in found:
            assert h.score == pytest.approx(
                likelihood(generator.network, source, h.pieces), abs=1e-3
            )


def test_a_saved_network_scores_as_before(generator, tmp_path):
    before = generator.score(LINES, TEXTS)[0]
    # Saving rounds the weights, which the other tests share.
    save_pretrained(tmp_path, copy.deepcopy(generator.network), generator.pieces.tokenizer)
    again = PretrainedGenerator(*load_saved(tmp_path, "encoder-decoder"), Model())
    assert again.score(LINES, TEXTS)[0] == pytest.approx(before, rel=0.01)


def test_text_that_looks_like_an_end_mark_is_text(generator):
    pieces = generator.pieces.encode("Ada </s> Bo <pad>")
    assert generator.pieces.decode(pieces, "") == "Ada < /s> Bo < pad>"


def test_nothing_is_cut_short_silently(tiny):
    generator = PretrainedGenerator(*load_pretrained(tiny("bart"), "encoder-decoder"), Model())
    too_long, looping = generator.from_lines(["a" * 63, "a"], Search(beam=1))
    assert "has 65 pieces, and this model reads at most 64" in too_long.error
    assert (looping.error, looping.warnings) == (None, (CUT_SHORT,))


def test_letters_that_the_tokenizer_lacks_come_back(tiny):
    pieces = Pieces(load_pretrained(tiny("t5"), "encoder-decoder")[1])
    assert pieces.decode(pieces.encode("Zoë's Łódź."), "Łódź user Zoë") == "Zoë's Łódź."
    assert pieces.unwritable("Zoë 東京") == "東京"


def test_pickled_weights_are_refused(tiny, tmp_path):
    network, _ = load_pretrained(tiny("t5"), "encoder-decoder")
    shutil.copytree(tiny("t5"), tmp_path, dirs_exist_ok=True)
    Path(tmp_path, "model.safetensors").unlink()
    torch.save(network.state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(ModelError, match="safetensors"):
        load_pretrained(str(tmp_path), "encoder-decoder")


def test_another_kind_of_network_is_refused(tiny):
    with pytest.raises(ModelError, match="cannot load this encoder-decoder"):
        load_pretrained(tiny("gpt2"), "encoder-decoder")


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(ModelError, match=r"pip install '\.\[pretrained\]'"):
        load_pretrained("any", "encoder-decoder")
