"""A tiny training of each network, with all the noise that it can add."""

import string

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import torch

from sem2text.baselines.hajdik.prepare import prepare as prepare_bilstm
from sem2text.baselines.liu import stages
from sem2text.data import examples
from sem2text.data.drs_sample import write_sample
from sem2text.data.mrs_sample import sample_items
from sem2text.data.treebanks import make_example
from sem2text.drs.reading import read_with_texts
from sem2text.drs.tables import EXAMPLES
from sem2text.lang.tokens import tokenize
from sem2text.mrs.profiles import ProfileItem
from sem2text.realizer.drs.prepare import prepare as prepare_drs_realizer
from sem2text.realizer.prepare import prepare as prepare_realizer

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
    for name, rows, schema in (("mrs", graphs, examples.SCHEMA), ("drs", drss, EXAMPLES)):
        pq.write_table(pa.Table.from_pylist(rows, schema), folder / name)
        shortest = sorted(rows, key=lambda row: len(row["text"]))[:2]
        pq.write_table(pa.Table.from_pylist(shortest, schema), folder / f"{name}-dev")
    for part in ("", "-dev"):
        stages.keep_or_shuffle(folder / f"drs{part}", folder / "ordered", "stored")
        stages.write_trees(folder / "ordered", folder / f"trees{part}")
    prepare_realizer(folder / "mrs", folder / "realizer", {"min_feature_count": 2}, 1)
    prepare_drs_realizer(folder / "drs", folder / "drs-realizer", {}, 1)
    prepare_bilstm(folder / "mrs", folder / "bilstm", {}, 1)
    return folder


@pytest.fixture(scope="session")
def jobs(data):
    """For each network that needs no other library: how to train it, and how to decode."""

    def job(package, outputs, dev, inputs, **arguments):
        return {
            "train": f"sem2text.{package}.train.train",
            "arguments": {"dev": f"{data}/{dev}", "threads": 1, "training": TRAINING, **arguments},
            "decode": f"sem2text.{outputs}",
            "inputs": {"search": {"beam": 2}, **inputs},
        }

    def prepared(name, package, outputs, dev, view, **arguments):
        inputs = {"examples": f"{data}/{dev}", "view": view}
        decode = f"generators.{outputs}.generate_split"
        arguments["prepared"] = f"{data}/{name}"
        return {name: job(f"generators.{package}", decode, dev, inputs, **arguments)}

    def seq2seq(encoder):
        return job(
            "generators.seq2seq",
            "generators.seq2seq.outputs.generate_split",
            "trees-dev",
            {"trees": f"{data}/trees-dev"},
            tables=[f"{data}/trees"],
            preparation={},
            model=RECURRENT | {"encoder": encoder, "layers": 2, "graph_steps": 2},
        )

    return {
        **prepared("realizer", "realizer", "outputs", "mrs-dev", "mrs", model=REALIZER),
        **prepared(
            "drs-realizer", "realizer", "realizer.drs.outputs", "drs-dev", "stored", model=REALIZER
        ),
        **prepared(
            "bilstm",
            "bilstm",
            "bilstm.outputs",
            "mrs-dev",
            "mrs",
            model=RECURRENT,
            training=CLIPPED,
        ),
        "sibling": seq2seq("Sibling"),
        "graph": seq2seq("Graph"),
        "ordering": job(
            "ordering",
            "ordering.outputs.order_split",
            "drs-dev",
            {"examples": f"{data}/drs-dev"},
            examples=f"{data}/drs",
            model={"embedding_width": 8, "width": 16, **NOISE},
            training=CLIPPED,
        ),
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
    common = {"dev": f"{data}/drs-dev", "threads": 1}
    inputs = {"examples": f"{data}/drs-dev", "view": "stored", "search": {}}
    model = {"name": f"{data}/t5", "max_pieces": 80}
    parts = {"candidates": "drs-realizer/standin", "scorers": ["pretrained/standin"]}
    return {
        "pretrained": {
            "train": "sem2text.baselines.pretrained.train.train",
            "arguments": common | {"train": f"{data}/drs", "model": model, "training": CLIPPED},
            "decode": "sem2text.baselines.pretrained.generator.generate_split",
            "inputs": inputs,
        },
        "reranker": {
            "tune": "sem2text.baselines.reranker.tune.tune",
            "arguments": common | parts | {"model": {"nbest": 2, "proposals": False}},
            "decode": "sem2text.baselines.reranker.generator.generate_split",
            "inputs": inputs,
        },
    }
