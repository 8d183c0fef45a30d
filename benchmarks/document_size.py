"""Time and memory for whole documents at the paper's model sizes, and batched against recursive.

python benchmarks/document_size.py results/corpora/gmb-sentences/dev.input

The networks are untrained, which changes no cost once the text's length is fixed.

With `--model drs-en`, that trained generator says documents of doubling size instead. The
sentences may then be in any format.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
import recursive
import torch
from documents import Document, chain, one_after_another, read_sentences
from reporting import report

import sem2text
from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.ordering import settings as ordering_settings
from sem2text.baselines.liu.ordering import train as ordering_objective
from sem2text.baselines.liu.ordering.batches import Vocabulary
from sem2text.baselines.liu.ordering.network import NetworkOrderer
from sem2text.baselines.liu.ordering.nodes import canonical_boxes
from sem2text.baselines.liu.train import prepare
from sem2text.baselines.seq2seq.batches import collate
from sem2text.baselines.seq2seq.encoded import END, Encoded
from sem2text.baselines.seq2seq.network import Objective
from sem2text.baselines.seq2seq.search import beam_search
from sem2text.baselines.seq2seq.settings import Architecture, Encoder, Preparation, Search
from sem2text.drs.arranging import scramble
from sem2text.drs.reading import Item
from sem2text.drs.structure import DRS
from sem2text.drs.tree import count_nodes, to_relative, to_tree
from sem2text.hardware import peak_memory_mb
from sem2text.training.gradients import Task
from sem2text.training.loop import fit
from sem2text.training.settings import Training

SIZES = [(400, 18), (4000, 180)]  # nodes, and conditions in the widest box
BATCH_DOCUMENTS = 7  # of 4,000 nodes: the paper's batch of 30,000 tokens
DOUBLING_NODES = [500 << step for step in range(6)]  # the readers take up to 20,000
ONE_STEP = Training(steps=1, shards=1, evaluations=0, optimizer="adam", max_gradient_norm=5)

Work = Callable[[], object]


def orderer_for(sentences: list[Item]) -> NetworkOrderer:
    boxes = (box.nodes for item in sentences for box in canonical_boxes(item.drs)[0])
    return NetworkOrderer(ordering_settings.Architecture(), Vocabulary.count(boxes, 1))


def generator_for(
    sentences: list[Item], documents: list[Document], encoder: Encoder
) -> tuple[Network, list[Encoded]]:
    """With the vocabulary of all the sentences."""
    rows = [
        {"tree": to_relative(to_tree(item.drs)), "tokens": item.tokens}
        for item in [*documents, *sentences]
    ]
    vocabulary, items = prepare([rows], Preparation(min_count=1), encoder)
    return Network(Architecture(encoder), vocabulary), items[: len(documents)]


def training_step(network: torch.nn.Module, loss: Callable, items: int) -> None:
    with TemporaryDirectory() as folder:
        task = Task(network, repeat(np.arange(items)), loss, dict, "")
        fit(task, ONE_STEP, Path(folder, "checkpoint"), torch.get_num_threads())


def order(sentences: list[Item], documents: list[Document]) -> Work:
    return partial(orderer_for(sentences).orders, [scramble(documents[0].drs, "")[0]], 64)


def train_ordering(sentences: list[Item], documents: list[Document]) -> Work:
    orderer = orderer_for(sentences)
    boxes = [box for box in canonical_boxes(documents[0].drs)[0] if len(box.nodes) > 1]
    loss = ordering_objective.Objective(orderer, boxes)
    return partial(training_step, orderer.network, loss, len(boxes))


def train(encoder: Encoder, sentences: list[Item], documents: list[Document]) -> Work:
    network, items = generator_for(sentences, documents, encoder)
    return partial(training_step, network, Objective(network, items), len(items))


def generate(encoder: Encoder, sentences: list[Item], documents: list[Document]) -> Work:
    """As many words as the reference has."""
    network, items = generator_for(sentences, documents, encoder)
    network.requires_grad_(False).decoder.piece_bias[END] = -torch.inf
    limits = [len(item.pieces) for item in items]
    return lambda: beam_search(network, collate(items, network.device), limits, Search())


def encode(how: str, sentences: list[Item], documents: list[Document]) -> Work:
    network, items = generator_for(sentences, documents, "Sibling")
    # These sentences have no senses, so a tree's nodes are those of its source.
    roots = [recursive.parse(to_relative(to_tree(document.drs)))[0] for document in documents]

    @torch.no_grad()
    def work() -> None:
        if how == "batched":
            network.encode(collate(items, network.device))
        else:
            for root, item in zip(roots, items, strict=True):
                inputs = network.embedding(torch.as_tensor(item.labels))
                recursive.encode(network.encoder, "Sibling", root, inputs)

    return work


def measure(set_up: Callable, sentences: list[Item], documents: list[Document]) -> dict:
    work = set_up(sentences, documents)
    start = time.perf_counter()
    work()
    return {"seconds": round(time.perf_counter() - start, 2), "peak_mb": peak_memory_mb()}


def measure_model(name: str, sentence: DRS, document: DRS) -> dict:
    model = sem2text.load(name)
    model.generate_drss([sentence])  # what a first call costs is no part of the growth
    loaded_mb, start = peak_memory_mb(), time.perf_counter()
    (result,) = model.generate_drss([document])
    seconds = time.perf_counter() - start
    if result.error:
        raise RuntimeError(result.error)
    nodes = count_nodes(to_tree(document))
    return {
        "model": Path(name).name,
        "sentences": len(document.boxes[document.top].segments),
        "nodes": nodes,
        "words": len(result.text.split()),
        "seconds": round(seconds, 2),
        "ms_per_node": round(1000 * seconds / nodes, 3),
        "loaded_mb": loaded_mb,
        "peak_mb": peak_memory_mb(),
    }


def in_new_process(function: Callable[..., dict], *arguments: object) -> dict:
    """So that each has its own peak."""
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(function, *arguments).result()


def model_rows(name: str, sentences: list[Item]) -> Iterator[dict]:
    for nodes in DOUBLING_NODES:
        document = scramble(one_after_another(sentences, nodes), "")[0]
        yield in_new_process(measure_model, name, sentences[0].drs, document)


def paper_rows(sentences: list[Item]) -> Iterator[dict]:
    stream = iter(sentences)
    small, large = (chain(stream, *size) for size in SIZES)
    batch = [large, *(chain(stream, *SIZES[-1]) for _ in range(BATCH_DOCUMENTS - 1))]
    tasks = {"order, beam 64": order, "ordering training step": train_ordering}
    tasks |= {f"{name} training step": partial(train, name) for name in get_args(Encoder)}
    tasks |= {"Sibling generation, beam 5": partial(generate, "Sibling")}
    runs = [(name, task, [document]) for name, task in tasks.items() for document in (small, large)]
    runs += [
        (f"Sibling encoder, {how}", partial(encode, how), batch) for how in ("batched", "recursive")
    ]
    for name, task, documents in runs:
        size = {
            "nodes": sum(count_nodes(to_tree(document.drs)) for document in documents),
            "widest_box": max(len(box.conditions) for box in documents[0].drs.boxes.values()),
            "words": sum(len(document.tokens) for document in documents),
        }
        yield {"task": name, **size, **in_new_process(measure, task, sentences, documents)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--model", help="a trained DRS generator's name or folder")
    parser.add_argument("--output", type=Path, help="by default in results/published/")
    options = parser.parse_args()
    sentences = read_sentences(options.sentences)
    if not sentences:
        parser.error(f"{options.sentences} has no readable DRS")
    rows = []
    for row in model_rows(options.model, sentences) if options.model else paper_rows(sentences):
        print(row, flush=True)
        rows.append(row)
    name = "drs_document_size.csv" if options.model else "document_size.csv"
    report(rows, options.output or Path("results/published", name))


if __name__ == "__main__":
    main()
