"""Fine-tunes a pretrained encoder-decoder on a table of examples of either formalism."""

import hashlib
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
from torch import Tensor

from sem2text.baselines.pretrained.generator import NETWORK_FOLDER, PretrainedGenerator
from sem2text.baselines.pretrained.hub import (
    IGNORED,
    encoder_inputs,
    load_pretrained,
    padded,
    save_pretrained,
)
from sem2text.baselines.pretrained.lines import drs_line, mrs_line
from sem2text.baselines.pretrained.settings import Model
from sem2text.devices import CPU
from sem2text.drs.dialects import in_pmb_terms
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, MRSS, Formalism, Row
from sem2text.io import StrPath
from sem2text.model_folder import write_description
from sem2text.parquet import read_batches
from sem2text.training.batching import Shard, shards_for
from sem2text.training.evaluation import dev_scorer
from sem2text.training.gradients import Task
from sem2text.training.loop import set_up, train_into
from sem2text.training.record import fingerprint
from sem2text.training.settings import Training

_Pair = tuple[list[int], list[int]]

_MASKED = -1e9


def train(
    train: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Fine-tune, without dropout: on a CPU it costs more than it gives in a few epochs."""
    chosen, settings, formalism = Model(**model), Training(**training), _formalism_of(train)
    place = set_up(settings, threads, device)
    network, tokenizer = load_pretrained(chosen.name, "encoder-decoder")
    generator = PretrainedGenerator(network.to(place).requires_grad_(True), tokenizer, chosen)
    for part in (network, network.get_encoder(), network.get_decoder()):
        part.get_input_embeddings().requires_grad_(chosen.train_embeddings)
    network.get_output_embeddings().requires_grad_(chosen.train_embeddings)

    pairs, counts = _read_pairs(train, generator)
    summary = ", ".join(f"{outcome}: {number}" for outcome, number in counts.items())
    if not pairs:
        raise InputError(f"{train}: no item to train on ({summary or 'the table is empty'})")
    print(summary, file=sys.stderr)

    def prepare(shard: Shard, _seed: int) -> tuple[dict[str, Tensor], int]:
        sources, targets = zip(*(pairs[i] for i in shard), strict=True)
        inputs = encoder_inputs(network, sources) | {"labels": padded(targets, IGNORED, place)}
        if place != CPU:
            # Given a plain mask, the library waits for the GPU to say whether anything is masked.
            is_padding = inputs["attention_mask"][:, None, None] == 0
            inputs["attention_mask"] = is_padding * _MASKED
        return inputs, sum(map(len, targets))

    def loss(prepared: tuple[dict[str, Tensor], int], _seed: int) -> tuple[Tensor, int]:
        inputs, pieces = prepared
        return network(**inputs, use_cache=False).loss * pieces, pieces

    def save(draft: Path) -> None:
        write_description(
            draft, generator="pretrained", input=formalism.name, model=chosen, items=counts
        )
        save_pretrained(draft / NETWORK_FOLDER, network, tokenizer)

    evaluate = dev_scorer(dev, generator, formalism, chosen.order, {"beam": 1})
    sources, targets = np.array([[len(source), len(target)] for source, target in pairs]).T
    shards = shards_for(settings, sources, targets, sources + targets)
    # The pairs themselves tell the run, so that a table's other columns and its layout do not.
    run = json.dumps([fingerprint([], network, chosen, settings), pairs])
    task = Task(network, shards, loss, evaluate, hashlib.sha256(run.encode()).hexdigest(), prepare)
    tokens = sum(len(target) for _, target in pairs)
    train_into(
        folder,
        task,
        settings,
        save=save,
        resume=resume,
        threads=threads,
        epoch_tokens=tokens,
    )


def _read_pairs(table: StrPath, generator: PretrainedGenerator) -> tuple[list[_Pair], Counter[str]]:
    """An epoch's sources and targets, and how many rows were kept or left out, by cause."""
    formalism = _formalism_of(table)
    pairs: list[_Pair] = []
    counts: Counter[str] = Counter()
    for batch in read_batches(table, ["id", "text", "copies", "stored", formalism.column]):
        for row in batch.to_pylist():
            if not row[formalism.column]:
                counts["no graph"] += 1
                continue
            line = line_of(row, formalism, generator.settings.order)
            pair = generator.pieces.encode(line), generator.pieces.encode(row["text"])
            if max(map(len, pair)) > generator.limit:
                counts["too long"] += 1
            elif generator.pieces.unwritable(row["text"]):
                counts["characters that the tokenizer lacks"] += 1
            else:
                counts["kept"] += 1
                pairs += [pair] * row.get("copies", 1)
    return pairs, counts


def line_of(row: Row, formalism: Formalism, order: str) -> str:
    """An example as a line, for a model that reads in this `order`."""
    graph = formalism.from_row(row, order if order == "stored" else formalism.scrambled)
    return drs_line(in_pmb_terms(graph)[0], order) if formalism is DRSS else mrs_line(graph, order)


def _formalism_of(table: StrPath) -> Formalism:
    return DRSS if DRSS.column in pq.read_schema(table).names else MRSS
