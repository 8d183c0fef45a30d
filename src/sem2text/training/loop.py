"""The training loop: a budget, progress reports, and checkpoints to resume from."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from sem2text.errors import ModelError
from sem2text.training.batching import Shard
from sem2text.training.checkpoint import load_checkpoint, save_checkpoint
from sem2text.training.optimizer import Optimizer
from sem2text.training.settings import Training

_REPORT_SECONDS = 30


class Task(NamedTuple):
    network: nn.Module
    shards: Iterator[Shard]
    loss: Callable[[Shard, int], tuple[Tensor, int]]  # from a seed: summed loss, and tokens
    evaluate: Callable[[], dict[str, float]]
    run: str  # tells this run's checkpoint from one of other data or settings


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


def fit(task: Task, settings: Training, checkpoint: Path, threads: int) -> State:
    """Train until the budget is spent, and leave the averaged weights in the network."""
    optimizer = Optimizer(task.network, settings)
    tensors = optimizer.parameters | optimizer.state
    state = State(**load_checkpoint(checkpoint, task.run, tensors) or {})
    if state.steps:
        print(f"resuming after step {state.steps}", file=sys.stderr)
    shards = enumerate(task.shards)
    shards_left = islice(shards, state.steps * settings.shards, None)
    parameters = list(optimizer.parameters.values())

    def differentiate(numbered: tuple[int, Shard]) -> tuple[tuple[Tensor, ...], float, int]:
        number, shard = numbered
        loss, tokens = task.loss(shard, settings.seed << 32 | number)
        return torch.autograd.grad(loss / settings.batch_tokens, parameters), loss.item(), tokens

    started = time.monotonic() - state.seconds
    saved = reported = state.seconds
    # Small matrices keep two cores far busier as two shards than as one split product.
    workers = min(threads, settings.shards)
    with ThreadPoolExecutor(
        workers, initializer=_start_worker, initargs=(threads // workers,)
    ) as pool:
        while state.done(settings) < 1:
            results = pool.map(differentiate, islice(shards_left, settings.shards))
            gradients, losses, tokens = zip(*results, strict=True)
            rate = _rate(state, settings)
            _count_step(state, sum(losses), sum(tokens))
            optimizer.step(gradients, state.steps, rate, pool)
            state.seconds = time.monotonic() - started
            if state.seconds - reported >= _REPORT_SECONDS:
                reported = state.seconds
                _report(state, settings, {})
            if state.seconds - saved >= 60 * settings.checkpoint_minutes:
                saved = state.seconds
                save_checkpoint(checkpoint, task.run, tensors, asdict(state))
            if len(state.history) + 1 <= min(state.done(settings), 1) * settings.evaluations:
                optimizer.swap_average()
                _evaluate(task, state, settings)
                optimizer.swap_average()
    optimizer.swap_average()
    return state


def _start_worker(threads: int) -> None:
    torch.get_num_threads()  # torch's first use in a thread would undo the next line
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)


def _rate(state: State, settings: Training) -> float:
    warmup = (state.steps + 1) / max(settings.warmup_steps, 1)
    return min(warmup, 1, (1 - state.done(settings)) / max(settings.decay_share, 1e-9))


def _count_step(state: State, loss: float, tokens: int) -> None:
    if not loss < float("inf"):
        raise ModelError(f"training diverged at step {state.steps}; lower the learning rates")
    state.steps += 1
    state.tokens += tokens
    state.loss += (loss / tokens - state.loss) / min(state.steps, 30)


def _evaluate(task: Task, state: State, settings: Training) -> None:
    scores = task.evaluate()
    place = {"minutes": state.seconds / 60, "steps": state.steps, "train_loss": state.loss}
    state.history.append({name: round(value, 4) for name, value in (place | scores).items()})
    _report(state, settings, scores)


def _report(state: State, settings: Training, scores: dict[str, float]) -> None:
    parts = [
        f"{min(state.done(settings), 1):4.0%}",
        f"{state.seconds / 60:.1f} min",
        f"step {state.steps}",
        f"loss {state.loss:.3f}",
        f"{state.tokens / state.seconds:.0f} tokens/s",
        *(f"{name} {value:.2f}" for name, value in scores.items()),
    ]
    print("  ".join(parts), file=sys.stderr, flush=True)
