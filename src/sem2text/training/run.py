"""What every trainer does before it builds its network, and once it has a task."""

import sys
from collections.abc import Callable
from pathlib import Path

import torch

from sem2text.devices import choose_device, use_in_this_thread
from sem2text.errors import InputError
from sem2text.io import StrPath, atomic
from sem2text.training.loop import fit
from sem2text.training.memory import keep_freed_memory
from sem2text.training.processes import join_processes, process_count, process_number
from sem2text.training.record import write_record
from sem2text.training.settings import Training
from sem2text.training.task import Evaluate, Task


def set_up(settings: Training, threads: int, device: str = "cpu") -> torch.device:
    """Return this process's device. Networks are built on the CPU, so all start the same."""
    chosen = choose_device(device)
    use_in_this_thread(chosen)
    join_processes(chosen)
    if process_count() > settings.shards:
        raise InputError(
            f"training.shards is {settings.shards}, so a batch cannot be shared among "
            f"{process_count()} GPUs: raise it, or ask for fewer"
        )
    keep_freed_memory()
    torch.set_num_threads(threads)
    torch.manual_seed(settings.seed)
    return chosen


def scores_if_installed(dev_scorer: Callable[[], Evaluate]) -> Evaluate:
    """Training itself needs only torch, numpy, pyarrow and safetensors. Scoring text needs more."""
    try:
        return dev_scorer()
    except ModuleNotFoundError as error:
        print(
            f"{str(error.name).partition('.')[0]} is not installed, so there are no dev scores: "
            "training spends its whole budget, and keeps its last weights",
            file=sys.stderr,
        )
        return dict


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
    if process_number():
        return
    with atomic(folder) as draft:
        write_record(draft, state, settings, task.network, threads, epoch_tokens)
        task.network.cpu()
        save(draft)
    checkpoint.unlink(missing_ok=True)
