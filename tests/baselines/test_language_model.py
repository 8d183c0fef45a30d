"""Scoring a tree of passages, against running each text by itself."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sem2text.baselines.pretrained.hub import load_pretrained
from sem2text.baselines.reranker import language_model
from sem2text.baselines.reranker.language_model import READS_TREES, LanguageModel, differences

GROUPS = [
    [
        "Ada fed the otter.",
        "Ada fed an otter",
        "Ada fed",
        "Bo fed the otter!",
        "",
        "Ada fed the otter. Yes",
    ],
    ["Bo swam."],
    ["Ada fed the heron all day.", "All day, Ada fed the heron."],
]


@pytest.fixture(scope="module", params=[*READS_TREES, "bloom"])
def parts(request, tiny):
    """Bloom places its pieces by their order in the row, so it cannot read a tree."""
    _, tokenizer = load_pretrained(tiny("gpt2"), "causal model")
    library = pytest.importorskip("transformers")
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    sizes |= {"num_key_value_heads": 2, "intermediate_size": 16, "max_position_embeddings": 64}
    config = library.AutoConfig.for_model(
        request.param, vocab_size=len(tokenizer), initializer_range=0.3, **sizes
    )
    torch.manual_seed(0)
    return library.AutoModelForCausalLM.from_config(config).eval(), tokenizer


@torch.no_grad()
def literal(parts, ids, start=0):
    network, tokenizer = parts
    scores = network(torch.tensor([[tokenizer.bos_token_id, *ids]])).logits[0].log_softmax(-1)
    return sum(scores[i, ids[i]].item() for i in range(start, len(ids)))


@pytest.mark.parametrize("size", [5, 1000])
def test_without_a_window_texts_score_as_they_do_alone(parts, monkeypatch, size):
    monkeypatch.setattr(language_model, "_FULL_TREE", size)
    monkeypatch.setattr(language_model, "_OUTSIZE_TREE", size)
    *found, too_long = LanguageModel(*parts).score([*GROUPS, ["a", "b" * 65]])
    for texts, scores in zip(GROUPS, found, strict=True):
        alone = [literal(parts, parts[1].encode(text)) for text in texts]
        assert scores == pytest.approx([score - alone[0] for score in alone], abs=1e-3)
    assert too_long is None


def test_a_window_adds_up_the_differences(parts):
    if parts[0].config.model_type not in READS_TREES:
        pytest.skip("it reads whole texts")
    passages = {
        "Ada fed my ot": 1,
        "Ada fed a ot": -1,
        "Ada fed a otter!": 1,
        "Ada fed a otter.": -1,
    }
    expected = sum(sign * literal(parts, parts[1].encode(text)) for text, sign in passages.items())
    (scores,) = LanguageModel(*parts).score([["Ada fed a otter.", "Ada fed my otter!"]], window=3)
    assert scores == pytest.approx([0, expected], abs=1e-3)


@given(*[st.lists(st.integers(0, 3), max_size=12)] * 2, st.integers(1, 13))
def test_the_differences_turn_the_first_text_into_the_other(first, other, window):
    text = list(first)
    for old, new in reversed(list(differences(first, other, window))):
        text[old.start : len(old.ids)] = new.ids[new.start :]
    assert text == other
