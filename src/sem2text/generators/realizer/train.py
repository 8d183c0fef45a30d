"""Prepared data to a model folder."""

import csv
import hashlib
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sem2text.files import StrPath, atomic, read_json, write_json
from sem2text.generators.realizer.dev_scores import dev_scorer
from sem2text.generators.realizer.folder import save_model
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.objective import Objective
from sem2text.generators.realizer.prepared import SETTINGS, read_prepared
from sem2text.generators.realizer.settings import Architecture, Training
from sem2text.hardware import describe_hardware
from sem2text.training.batching import shards_forever
from sem2text.training.loop import State, Task, fit
from sem2text.training.memory import keep_freed_memory, peak_memory_mb


def train(
    prepared: StrPath,
    dev: StrPath,
    folder: StrPath,
    resume: StrPath,
    model: dict[str, Any],
    training: dict[str, Any],
    threads: int,
) -> None:
    """Train, going on from the checkpoint in `resume` if the same data and settings left one."""
    sizes, settings = Architecture(**model), Training(**training)
    keep_freed_memory()
    torch.set_num_threads(threads)
    torch.manual_seed(settings.seed)
    data = read_prepared(prepared)
    network = Network(sizes, data.vocabulary)
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"{len(data.full)} sentences, {parameters} parameters", file=sys.stderr)

    nodes = np.array([len(example.nodes) for example in data.full])
    steps = np.array([len(example.steps) + 1 for example in data.full])
    shard_tokens = max(settings.batch_tokens // settings.shards, 1)
    task = Task(
        network,
        shards_forever(nodes, steps, shard_tokens, settings.seed),
        Objective(network, data, sizes),
        dev_scorer(dev, network, data.vocabulary),
        _fingerprint(Path(prepared), network, asdict(sizes), asdict(settings)),
    )
    checkpoint = Path(resume, "checkpoint.safetensors")
    state = fit(task, settings, checkpoint, threads)

    with atomic(folder) as draft:
        save_model(draft, network, data.vocabulary, sizes, read_json(Path(prepared, SETTINGS)))
        record = {
            "train_minutes": round(state.seconds / 60, 1),
            "hardware": describe_hardware(),
            "threads": threads,
            "parameters": parameters,
            "steps": state.steps,
            "epochs": round(state.tokens / int(steps.sum()), 1),
            "tokens_per_second": round(state.tokens / state.seconds),
            "peak_memory_mb": peak_memory_mb(),
            "training": asdict(settings),
        }
        write_json(draft / "training.json", record)
        _write_history(draft / "history.csv", state)
    checkpoint.unlink(missing_ok=True)


def _fingerprint(prepared: Path, network: Network, *settings: dict[str, Any]) -> str:
    shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
    digest = hashlib.sha256(json.dumps([shapes, settings]).encode())
    for path in sorted(prepared.glob("[!.]*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _write_history(path: Path, state: State) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        columns = state.history[0] if state.history else ["minutes", "steps", "train_loss"]
        writer = csv.DictWriter(file, list(columns), lineterminator="\n")
        writer.writeheader()
        writer.writerows(state.history)
