"""A table of examples, of either formalism, to a fine-tuned model folder."""

import hashlib
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor

from sem2text.baselines.pretrained.hub import (
    IGNORED,
    encoder_inputs,
    load_pretrained,
    padded,
    save_pretrained,
)
from sem2text.baselines.pretrained.lines import COLUMNS, formalism_of, line_of
from sem2text.baselines.pretrained.settings import Model, Search
from sem2text.baselines.pretrained.writer import NETWORK_FOLDER, Writer
from sem2text.devices import CPU
from sem2text.errors import InputError
from sem2text.io import StrPath, write_json
from sem2text.model_folder import DESCRIPTION, FORMAT_VERSION
from sem2text.parquet import read_batches
from sem2text.training.batching import Shard, shards_forever, sized_shards_forever
from sem2text.training.dev_texts import text_scorer
from sem2text.training.gradients import Task
from sem2text.training.loop import set_up, train_into
from sem2text.training.record import fingerprint
from sem2text.training.settings import Training

Pair = tuple[list[int], list[int]]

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
    """There is no dropout: on a CPU it costs more than it gives in a few epochs."""
    chosen, settings, formalism = Model(**model), Training(**training), formalism_of(train)
    place = set_up(settings, threads, device)
    network, tokenizer = load_pretrained(chosen.name, "encoder-decoder")
    writer = Writer(network.to(place).requires_grad_(True), tokenizer, chosen)
    for part in (network, network.get_encoder(), network.get_decoder()):
        part.get_input_embeddings().requires_grad_(chosen.train_embeddings)
    network.get_output_embeddings().requires_grad_(chosen.train_embeddings)

    pairs, counts = read_pairs(train, writer)
    summary = ", ".join(f"{fate}: {number}" for fate, number in counts.items())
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
        description = {"generator": "pretrained", "input": formalism, "model": asdict(chosen)}
        write_json(
            draft / DESCRIPTION, {"format_version": FORMAT_VERSION, **description, "items": counts}
        )
        save_pretrained(draft / NETWORK_FOLDER, network, tokenizer)

    evaluate = text_scorer(
        dev,
        COLUMNS[formalism],
        partial(line_of, order=chosen.order),
        partial(writer.write, settings=Search(beam=1)),
    )
    # The pairs themselves tell the run, so that a table's other columns and its layout do not.
    run = json.dumps([fingerprint([], network, chosen, settings), pairs])
    digest = hashlib.sha256(run.encode()).hexdigest()
    train_into(
        folder,
        Task(network, _shards(pairs, settings), loss, evaluate, digest, prepare),
        settings,
        save=save,
        resume=resume,
        threads=threads,
        epoch_tokens=sum(len(target) for _, target in pairs),
    )


def read_pairs(table: StrPath, writer: Writer) -> tuple[list[Pair], Counter[str]]:
    """An epoch's sources and targets, and how many rows were kept or left out, by cause."""
    columns = COLUMNS[formalism_of(table)]
    pairs: list[Pair] = []
    counts: Counter[str] = Counter()
    for batch in read_batches(table, ["text", "copies", *columns]):
        for row in batch.to_pylist():
            if not row[columns[0]]:
                counts["no graph"] += 1
                continue
            line = line_of(row, writer.settings.order)
            pair = writer.pieces.encode(line), writer.pieces.encode(row["text"])
            if max(map(len, pair)) > writer.limit:
                counts["too long"] += 1
            elif writer.pieces.unwritable(row["text"]):
                counts["characters that the tokenizer lacks"] += 1
            else:
                counts["kept"] += 1
                pairs += [pair] * row.get("copies", 1)
    return pairs, counts


def _shards(pairs: list[Pair], settings: Training) -> Iterator[Shard]:
    sources, targets = np.array([[len(source), len(target)] for source, target in pairs]).T
    if settings.batch_size:
        size = max(settings.batch_size // settings.shards, 1)
        return sized_shards_forever(sources + targets, size, settings.seed)
    return shards_forever(sources, targets, settings.batch_tokens // settings.shards, settings.seed)
