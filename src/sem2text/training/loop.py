"""The training loop: a budget, progress reports, and checkpoints to resume from."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from sem2text.devices import choose_device, use_in_this_thread
from sem2text.errors import InputError
from sem2text.hardware import keep_freed_memory
from sem2text.io import StrPath, atomic
from sem2text.training.checkpoint import earlier_checkpoints, load_checkpoint, save_checkpoint
from sem2text.training.gradients import (
    Evaluate,
    Task,
    added_up,
    from_first,
    gradients_of,
    join_processes,
    process_count,
    process_number,
    workers_for,
)
from sem2text.training.optimizer import Optimizer
from sem2text.training.record import State, record_training
from sem2text.training.settings import Training

_REPORT_SECONDS = 30


def fit(task: Task, settings: Training, checkpoint: Path, threads: int) -> State:
    """Train until the budget is spent, and leave the averaged weights in the network.

    With `patience`, stop once the dev score levels off, and leave the best such weights.
    """
    optimizer = Optimizer(task.network, settings)
    parameters: list[Tensor] = list(optimizer.parameters.values())
    best = {
        f"best.{name}": parameter.detach().clone()
        for name, parameter in optimizer.parameters.items()
        if settings.patience
    }
    tensors = optimizer.parameters | optimizer.state | best
    state = _resume(checkpoint, task.run, tensors)
    if state.steps:
        _say(f"resuming after step {state.steps}")

    started = time.monotonic() - state.seconds
    saved = reported = state.seconds
    unread = _UnreadLosses(state)
    with (
        workers_for(parameters[0].device, settings, threads) as workers,
        closing(gradients_of(task, parameters, settings, state.steps, workers)) as gradients,
    ):
        while state.done(settings) < 1 and not state.has_levelled_off(settings):
            parts, losses, tokens = next(gradients)
            optimizer.step(parts, state.steps + 1, _rate(state, settings), workers)
            del parts  # or they would take memory all through the next step
            unread.count_step(losses, tokens)
            state.seconds = from_first(lambda: time.monotonic() - started)
            if state.seconds - reported >= _REPORT_SECONDS:
                reported = state.seconds
                unread.read()
                _report(state, settings, {})
            if len(state.history) + 1 <= min(state.done(settings), 1) * settings.evaluations:
                unread.read()
                optimizer.swap_average()
                scores = from_first(task.evaluate)
                state.note(scores)
                _report(state, settings, scores)
                if best and scores and state.dev_scores[-1] == max(state.dev_scores):
                    _copy(parameters, best.values())
                optimizer.swap_average()
            if state.seconds - saved >= 60 * settings.checkpoint_minutes:
                saved = state.seconds
                unread.read()
                from_first(lambda: save_checkpoint(checkpoint, task.run, tensors, asdict(state)))
    unread.read()
    optimizer.swap_average()
    if best and state.is_scored:
        _copy(best.values(), parameters)
    return state


def _resume(checkpoint: Path, run: str, tensors: dict[str, Tensor]) -> State:
    """Fill `tensors` from the run's checkpoint, if it has one, and return how far it had come."""
    earlier = [] if checkpoint.exists() else earlier_checkpoints(checkpoint, run)
    stored = load_checkpoint(earlier[-1] if earlier else checkpoint, run, tensors)
    added_up(torch.zeros(()))  # no process may replace the checkpoint before all have read it
    for other in earlier if not process_number() else ():
        checkpoint.parent.mkdir(exist_ok=True)
        other.replace(checkpoint)  # the newest stays, and none is left for a later rerun
    return State(**stored or {})


class _UnreadLosses:
    """Reading a loss waits for the GPU, so it is put off until something depends on it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._steps: list[tuple[Tensor, int]] = []

    def count_step(self, losses: Tensor, tokens: int) -> None:
        self._state.steps += 1
        self._state.tokens += tokens
        self._steps.append((losses, tokens))

    def read(self) -> None:
        if self._steps:
            losses, tokens = zip(*self._steps, strict=True)
            totals = added_up(torch.stack(losses).cpu().double().sum(1))
            self._state.average_in((totals / torch.tensor(tokens)).tolist())
            self._steps.clear()


@torch.no_grad()
def _copy(sources: Iterable[Tensor], targets: Iterable[Tensor]) -> None:
    for source, target in zip(sources, targets, strict=True):
        target.copy_(source)


def _rate(state: State, settings: Training) -> float:
    warmup = (state.steps + 1) / max(settings.warmup_steps, 1)
    linear = min(warmup, 1, (1 - state.done(settings)) / max(settings.decay_share, 1e-9))
    decays = (state.steps + 1 - settings.start_decay_steps) // max(settings.decay_steps, 1) + 1
    return linear * settings.decay_rate ** max(decays, 0)


def _report(state: State, settings: Training, scores: dict[str, float]) -> None:
    parts = [
        f"{min(state.done(settings), 1):4.0%}",
        f"{state.seconds / 60:.1f} min",
        f"step {state.steps}",
        f"loss {state.loss:.3f}",
        f"{state.tokens / state.seconds:.0f} tokens/s",
        *(f"{name} {value:.2f}" for name, value in scores.items()),
    ]
    _say("  ".join(parts))


def _say(line: str) -> None:
    if not process_number():
        print(line, file=sys.stderr, flush=True)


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
        record_training(draft, state, settings, task.network, threads, epoch_tokens)
        task.network.cpu()
        save(draft)
    checkpoint.unlink(missing_ok=True)
