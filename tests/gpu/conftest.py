"""A tiny training of each network, with all the noise that it can add."""

import string
from functools import partial
from pkgutil import resolve_name

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from sem2text.baselines.liu import stages
from sem2text.data import treebanks
from sem2text.data.drs_sample import write_sample
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import make_example
from sem2text.drs.reading import read_with_texts
from sem2text.lang.tokens import tokenize
from sem2text.mrs.profiles import ProfileItem
from sem2text.parquet import DRS_EXAMPLES
from sem2text.systems import find_system

TRAINING = {"steps": 3, "batch_tokens": 60, "shards": 2, "warmup_steps": 1, "evaluations": 1}
CLIPPED = TRAINING | {"optimizer": "adam", "max_gradient_norm": 0.5, "batch_size": 6}
NOISE = {"dropout": 0.1, "word_dropout": 0.1}
RECURRENT = {"embedding_width": 8, "width": 16, "layers": 1, "label_smoothing": 0.1, **NOISE}
REALIZER = {"width": 16, "heads": 2, "encoder_layers": 1, "decoder_layers": 1, "feed_forward": 16}
REALIZER |= {"embedding_width": 8, "label_smoothing": 0.1, **NOISE}


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A folder with sample tables, and what is prepared from them."""
    folder = tmp_path_factory.mktemp("data")
    items = (ProfileItem(i, text, mrs) for i, (text, mrs) in enumerate(sample_items(24, 5)))
    graphs = [make_example(item, "sample", 0) for item in items]
    write_sample(folder / "clauses")
    drss = [
        {"id": i, "text": item.text, "tokens": tokenize(item.text), "drs": item.drs.to_json()}
        for i, item in enumerate(read_with_texts(*sorted(folder.glob("clauses/dev.*"))))
    ]
    for name, rows, schema in (("mrs", graphs, treebanks.SCHEMA), ("drs", drss, DRS_EXAMPLES)):
        pq.write_table(pa.Table.from_pylist(rows, schema), folder / name)
        shortest = sorted(rows, key=lambda row: len(row["text"]))[:2]
        pq.write_table(pa.Table.from_pylist(shortest, schema), folder / f"{name}-dev")
    for part in ("", "-dev"):
        stages.keep_or_shuffle(folder / f"drs{part}", folder / "ordered", "stored")
        stages.write_trees(folder / "ordered", folder / f"trees{part}")
    for name, system, formalism, preparation in [
        ("realizer", "realizer", "mrs", {"min_feature_count": 2}),
        ("drs-realizer", "realizer", "drs", {}),
        ("bilstm", "bilstm", "mrs", {}),
    ]:
        prepare = resolve_name(find_system(system, formalism).prepare)
        prepare(folder / formalism, folder / name, preparation, 1)
    return folder


def job(data, name, formalism, search, **arguments):
    """The functions that train a system and decode with it, and their arguments."""
    system = find_system(name, formalism)
    on_trees = system.writes == "tokens"
    dev = f"{data}/{'trees' if on_trees else formalism}-dev"
    inputs = {"search": search, "trees" if on_trees else "examples": dev}
    if system.writes == "text":
        view = "mrs" if formalism == "mrs" else "stored"
        inputs |= {"load": system.load, "formalism": formalism, "view": view}
    return {
        "train": system.train,
        "arguments": {"dev": dev, "threads": 1, **arguments},
        "decode": system.generate,
        "inputs": inputs,
    }


@pytest.fixture(scope="session")
def jobs(data):
    """For each network that needs no other library: how to train it, and how to decode."""
    tiny = partial(job, data, search={"beam": 2}, training=TRAINING)

    def seq2seq(encoder):
        model = RECURRENT | {"encoder": encoder, "layers": 2, "graph_steps": 2}
        return tiny("seq2seq", "drs", tables=[f"{data}/trees"], preparation={}, model=model)

    ordering = {"embedding_width": 8, "width": 16, **NOISE}
    return {
        "realizer": tiny("realizer", "mrs", prepared=f"{data}/realizer", model=REALIZER),
        "drs-realizer": tiny("realizer", "drs", prepared=f"{data}/drs-realizer", model=REALIZER),
        "bilstm": tiny(
            "bilstm", "mrs", prepared=f"{data}/bilstm", model=RECURRENT, training=CLIPPED
        ),
        "sibling": seq2seq("Sibling"),
        "graph": seq2seq("Graph"),
        "ordering": tiny("ordering", "drs", train=f"{data}/drs", model=ordering, training=CLIPPED),
    }


@pytest.fixture(scope="session")
def pretrained_jobs(data):
    """A tiny T5 with random weights, and a reranker that asks it and the realizer."""
    library = pytest.importorskip("transformers", reason="needs the extra `pretrained`")
    torch.manual_seed(0)
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.printable.strip()]
    tokenizer = library.T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = library.T5Config(vocab_size=len(pieces), decoder_start_token_id=0, **sizes)
    for part in (tokenizer, library.T5ForConditionalGeneration(config)):
        part.save_pretrained(data / "t5")
    model = {"name": f"{data}/t5", "max_pieces": 80}
    parts = {"candidates": "drs-realizer/standin", "scorers": ["pretrained/standin"]}
    tiny = partial(job, data, formalism="drs", search={})
    return {
        "pretrained": tiny("pretrained", train=f"{data}/drs", model=model, training=CLIPPED),
        "reranker": tiny("reranker", **parts, model={"nbest": 2, "proposals": False}),
    }
