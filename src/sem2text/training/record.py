"""How far a training has come, what tells it from another, and what it leaves in its folder."""

import hashlib
import json
import math
import sys
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import torch
from torch import nn

from sem2text.devices import describe_gpus
from sem2text.errors import ModelError
from sem2text.hardware import describe_hardware, peak_memory_mb
from sem2text.io import StrPath, read_json, write_json
from sem2text.model_folder import HISTORY_COLUMNS, write_record
from sem2text.training.gradients import process_count
from sem2text.training.settings import LATER, Training


@dataclass
class State:
    steps: int = 0
    tokens: int = 0
    seconds: float = 0.0  # all of the loop's time, with dev scoring and checkpoints
    loss: float = 0.0  # per token, a moving average
    history: list[dict[str, float]] = field(default_factory=list)

    def done(self, settings: Training) -> float:
        """The share of the budget that is spent."""
        if settings.steps:
            return self.steps / settings.steps
        return self.seconds / (60 * settings.minutes)

    @property
    def dev_scores(self) -> list[float]:
        return [
            list(row.values())[len(HISTORY_COLUMNS)]
            for row in self.history
            if len(row) > len(HISTORY_COLUMNS)
        ]

    @property
    def is_scored(self) -> bool:
        """Whether the latest evaluation gave scores, which a machine without sacrebleu cannot."""
        return bool(self.history) and len(self.history[-1]) > len(HISTORY_COLUMNS)

    def has_levelled_off(self, settings: Training) -> bool:
        to_beat, waited = -math.inf, 0
        for score in self.dev_scores if settings.patience else ():
            to_beat, waited = (
                (score + settings.min_gain, 0) if score > to_beat else (to_beat, waited + 1)
            )
        return 0 < settings.patience <= waited

    def average_in(self, losses: list[float]) -> None:
        """Add the losses per token of the latest steps to the average. Raises ModelError."""
        for step, loss in enumerate(losses, self.steps - len(losses)):
            if not loss < math.inf:
                raise ModelError(f"training diverged at step {step}; lower the learning rates")
            self.loss += (loss - self.loss) / min(step + 1, 30)

    def note(self, scores: dict[str, float]) -> None:
        place = dict(zip(HISTORY_COLUMNS, (self.seconds / 60, self.steps, self.loss), strict=True))
        self.history.append({name: round(value, 4) for name, value in (place | scores).items()})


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


def add_earlier_training(folder: Path, earlier: Path) -> None:
    """Record the training that a model started from, whose minutes are part of its cost."""
    record, before = (read_json(each / "training.json") for each in (folder, earlier))
    minutes = round(record["train_minutes"] + before["train_minutes"], 1)
    started_from = {
        key: before.get(key) for key in ("train_minutes", "steps", "epochs", "hardware")
    }
    write_json(
        folder / "training.json", record | {"train_minutes": minutes, "started_from": started_from}
    )


def _count_parameters(network: nn.Module) -> int:
    return sum(parameter.numel() for parameter in network.parameters())


def _identifying(settings: Any) -> dict[str, Any]:
    """The values that tell runs apart.

    Older checkpoints lack `later` fields and Training's after `seed`, so those count only if set.
    """
    values = asdict(settings)
    first_later = list(values).index("seed") + 1 if isinstance(settings, Training) else len(values)
    for number, setting in enumerate(fields(settings)):
        is_later = number >= first_later or LATER in setting.metadata
        if is_later and values[setting.name] == setting.default:
            del values[setting.name]
    return values
