"""What tells one training run from another, and what a finished one leaves in its folder."""

import hashlib
import json
import sys
from collections.abc import Iterable
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import torch
from torch import nn

from sem2text.devices import describe_gpus
from sem2text.hardware import describe_hardware, peak_memory_mb
from sem2text.io import StrPath
from sem2text.model_folder import write_record
from sem2text.training.processes import process_count
from sem2text.training.settings import LATER, Training
from sem2text.training.state import State


def fingerprint(data: Iterable[StrPath], network: nn.Module, *settings: Any) -> str:
    """A digest of the data files, the network's shapes and the settings dataclasses."""
    shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
    digest = hashlib.sha256(json.dumps([shapes, list(map(_identifying, settings))]).encode())
    for path in data:
        with Path(path).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def report_sizes(count: int, unit: str, network: nn.Module) -> None:
    print(f"{count} {unit}, {_count_parameters(network)} parameters", file=sys.stderr)


def record_training(
    folder: Path,
    state: State,
    settings: Training,
    network: nn.Module,
    threads: int,
    epoch_tokens: int,
) -> None:
    """Write training.json and history.csv."""
    device = next(network.parameters()).device
    record = {
        "train_minutes": round(state.seconds / 60, 1),
        "hardware": describe_hardware(describe_gpus(device, process_count())),
        "threads": threads,
        "parameters": _count_parameters(network),
        "steps": state.steps,
        "epochs": round(state.tokens / epoch_tokens, 1),
        "levelled_off": state.has_levelled_off(settings) if settings.patience else None,
        "tokens_per_second": round(state.tokens / state.seconds),
        "peak_memory_mb": peak_memory_mb(),
        "training": asdict(settings),
    }
    if device.type == "cuda":
        record["peak_gpu_memory_mb"] = torch.cuda.max_memory_allocated(device) >> 20
    write_record(folder, record, state.history)


def _count_parameters(network: nn.Module) -> int:
    return sum(parameter.numel() for parameter in network.parameters())


def _identifying(settings: Any) -> dict[str, Any]:
    """The values that tell runs apart.

    Older checkpoints lack `later` fields and Training's after `seed`, so those count only if set.
    """
    values = asdict(settings)
    first_later = list(values).index("seed") + 1 if isinstance(settings, Training) else len(values)
    for number, field in enumerate(fields(settings)):
        is_later = number >= first_later or LATER in field.metadata
        if is_later and values[field.name] == field.default:
            del values[field.name]
    return values
