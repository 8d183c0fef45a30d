"""Tiny pretrained networks with random weights, and an invented corpus to fine-tune them on."""

import string
from functools import cache
from itertools import product

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from sem2text.baselines.pretrained.train import train
from sem2text.drs.reading import read_item
from sem2text.lang.tokens import tokenize
from sem2text.parquet import DRS_EXAMPLES

NAMES, ANIMALS = ("Ada", "Bo", "Zoë"), ("otter", "heron")
TENSES = {"TPR": "fed", "EQU": "feeds"}
WORDS = [*NAMES[:2], "Zoe", *ANIMALS, *TENSES.values(), "feed", "past", "present", "the"]


def _t5(library, **options):
    pieces = ["<pad>", "</s>", "<unk>", "▁", *(f"▁{word}" for word in WORDS)]
    pieces += [*string.ascii_letters, *string.digits, *string.punctuation]
    tokenizer = library.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 48, "num_layers": 1, "num_heads": 2}
    config = library.T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **sizes, **options)
    return library.T5ForConditionalGeneration(config), tokenizer


def _flan(library):
    network, tokenizer = _t5(library, feed_forward_proj="gated-gelu", tie_word_embeddings=False)
    network.lm_head.weight = torch.nn.Parameter(torch.randn_like(network.lm_head.weight) / 4)
    return network, tokenizer


def _bytes():
    from tokenizers.pre_tokenizers import ByteLevel

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "<|endoftext|>"]
    return {piece: i for i, piece in enumerate(pieces + sorted(ByteLevel.alphabet()))}


def _bart(library):
    sizes = {
        f"{part}_{name}": size
        for part in ("encoder", "decoder")
        for name, size in {"layers": 1, "attention_heads": 2, "ffn_dim": 32}.items()
    }
    config = library.BartConfig(
        vocab_size=len(_bytes()), d_model=16, max_position_embeddings=64, init_std=0.3, **sizes
    )
    return library.BartForConditionalGeneration(config), library.BartTokenizer(_bytes(), [])


def _gpt2(library):
    sizes = {"n_embd": 16, "n_layer": 1, "n_head": 2, "n_positions": 64, "initializer_range": 0.3}
    config = library.GPT2Config(vocab_size=len(_bytes()), bos_token_id=5, eos_token_id=5, **sizes)
    return library.GPT2LMHeadModel(config), library.GPT2Tokenizer(_bytes(), [])


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """From `t5`, `flan`, `bart` or `gpt2` to a folder."""
    library = pytest.importorskip("transformers", reason="needs the extra `pretrained`")

    @cache
    def folder_of(family):
        torch.manual_seed(0)
        folder = tmp_path_factory.mktemp(family)
        for part in {"t5": _t5, "flan": _flan, "bart": _bart, "gpt2": _gpt2}[family](library):
            part.save_pretrained(folder)
        return str(folder)

    return folder_of


@pytest.fixture(scope="session")
def rows():
    def row(number, name, animal, tense):
        text = f"{name} {TENSES[tense]} the {animal}."
        sbn = (
            f'female.n.02 Name "{name}" feed.v.02 Agent -1 Time +1 Theme +2 '
            f"time.n.08 {tense} now {animal}.n.01"
        )
        drs = read_item(sbn, "here").drs.to_json()
        return {"id": number, "text": text, "tokens": tokenize(text), "drs": drs}

    return [row(i, *parts) for i, parts in enumerate(product(NAMES, ANIMALS, TENSES))]


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    def table(rows, schema=DRS_EXAMPLES):
        path = tmp_path_factory.mktemp("table") / "examples.parquet"
        pq.write_table(pa.Table.from_pylist(rows, schema), path)
        return path

    return table


@pytest.fixture(scope="session")
def examples(rows, write):
    """The last has no DRS."""
    return write([*rows, {"id": 99, "text": "Lost.", "tokens": ["Lost", "."], "error": "unread"}])


@pytest.fixture(scope="session")
def fine_tune(tmp_path_factory):
    def folder_of(table, steps, **model):
        folder = tmp_path_factory.mktemp("fine-tuned")
        training = {"optimizer": "adam", "shards": 1, "batch_size": 12, "warmup_steps": 5}
        training |= {"steps": steps, "evaluations": 1, "learning_rate": 0.02}
        train(table, table, folder / "model", folder, model, training, 1)
        return folder / "model"

    return folder_of


@pytest.fixture(scope="session")
def model(tiny, examples, fine_tune):
    """It has learned its twelve sentences by heart."""
    return fine_tune(examples, 70, name=tiny("flan"), order="stored")
