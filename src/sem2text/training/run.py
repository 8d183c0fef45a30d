"""What every trainer does before it builds its network, and once it has a task."""

from collections.abc import Callable
from pathlib import Path

import torch

from sem2text.files import StrPath, atomic
from sem2text.training.loop import Task, fit
from sem2text.training.memory import keep_freed_memory
from sem2text.training.record import write_record
from sem2text.training.settings import Training


def set_up(settings: Training, threads: int) -> None:
    keep_freed_memory()
    torch.set_num_threads(threads)
    torch.manual_seed(settings.seed)


def train_into(
    folder: StrPath,
    task: Task,
    settings: Training,
    *,
    save: Callable[[Path], None],
    resume: StrPath,
    threads: int,
    epoch_tokens: int,
) -> None:
    """Train, and write the model and its record. The checkpoint goes once those are whole."""
    checkpoint = Path(resume, "checkpoint.safetensors")
    state = fit(task, settings, checkpoint, threads)
    with atomic(folder) as draft:
        save(draft)
        write_record(draft, state, settings, task.network, threads, epoch_tokens)
    checkpoint.unlink(missing_ok=True)
