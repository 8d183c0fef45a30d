"""The training loop: a budget, progress reports, and checkpoints to resume from."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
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

PLACE = ("minutes", "steps", "train_loss")  # the columns of the history before the dev scores
_REPORT_SECONDS = 30


class Task(NamedTuple):
    network: nn.Module
    shards: Iterator[Shard]
    loss: Callable[[Shard, int], tuple[Tensor, int]]  # from a seed: summed loss, and tokens
    evaluate: Callable[[], dict[str, float]]  # `patience` watches the first score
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

    @property
    def dev_scores(self) -> list[float]:
        return [list(row.values())[len(PLACE)] for row in self.history]

    def has_levelled_off(self, settings: Training) -> bool:
        to_beat, waited = -math.inf, 0
        for score in self.dev_scores if settings.patience else ():
            to_beat, waited = (
                (score + settings.min_gain, 0) if score > to_beat else (to_beat, waited + 1)
            )
        return 0 < settings.patience <= waited


def fit(task: Task, settings: Training, checkpoint: Path, threads: int) -> State:
    """Train until the budget is spent, and leave the averaged weights in the network.

    With `patience`, stop once the dev score levels off, and leave the best such weights.
    """
    optimizer = Optimizer(task.network, settings)
    best = {
        f"best.{name}": parameter.detach().clone()
        for name, parameter in optimizer.parameters.items()
        if settings.patience
    }
    tensors = optimizer.parameters | optimizer.state | best
    state = State(**load_checkpoint(checkpoint, task.run, tensors) or {})
    if state.steps:
        print(f"resuming after step {state.steps}", file=sys.stderr)
    shards = enumerate(task.shards)
    shards_left = islice(shards, state.steps * settings.shards, None)
    parameters = list(optimizer.parameters.values())

    def differentiate(numbered: tuple[int, Shard]) -> tuple[tuple[Tensor, ...], float, int]:
        number, shard = numbered
        loss, tokens = task.loss(shard, settings.seed << 32 | number)
        scaled = loss / settings.batch_tokens
        return torch.autograd.grad(scaled, parameters, materialize_grads=True), loss.item(), tokens

    started = time.monotonic() - state.seconds
    saved = reported = state.seconds
    # Small matrices keep two cores far busier as two shards than as one split product.
    workers = min(threads, settings.shards)
    with ThreadPoolExecutor(
        workers, initializer=_start_worker, initargs=(threads // workers,)
    ) as pool:
        while state.done(settings) < 1 and not state.has_levelled_off(settings):
            results = pool.map(differentiate, islice(shards_left, settings.shards))
            gradients, losses, tokens = zip(*results, strict=True)
            rate = _rate(state, settings)
            _count_step(state, sum(losses), sum(tokens))
            if settings.max_gradient_norm:
                gradients = (_clipped(gradients, sum(tokens), settings),)
            optimizer.step(gradients, state.steps, rate, pool)
            state.seconds = time.monotonic() - started
            if state.seconds - reported >= _REPORT_SECONDS:
                reported = state.seconds
                _report(state, settings, {})
            if len(state.history) + 1 <= min(state.done(settings), 1) * settings.evaluations:
                optimizer.swap_average()
                _evaluate(task, state, settings)
                if best and state.dev_scores[-1] == max(state.dev_scores):
                    _copy(parameters, best.values())
                optimizer.swap_average()
            if state.seconds - saved >= 60 * settings.checkpoint_minutes:
                saved = state.seconds
                save_checkpoint(checkpoint, task.run, tensors, asdict(state))
    optimizer.swap_average()
    if best and state.history:
        _copy(best.values(), parameters)
    return state


@torch.no_grad()
def _copy(sources: Iterable[Tensor], targets: Iterable[Tensor]) -> None:
    for source, target in zip(sources, targets, strict=True):
        target.copy_(source)


def _clipped(
    shards: Sequence[Sequence[Tensor]], tokens: int, settings: Training
) -> tuple[Tensor, ...]:
    """The gradient of the loss per token, at most as long as `max_gradient_norm`."""
    gradients = [sum(parts[1:], parts[0]) for parts in zip(*shards, strict=True)]
    longest = settings.max_gradient_norm / (nn.utils.get_total_norm(gradients) + 1e-12)
    scale = longest.clamp(max=settings.batch_tokens / tokens)
    return tuple(gradient * scale for gradient in gradients)


def _start_worker(threads: int) -> None:
    torch.get_num_threads()  # torch's first use in a thread would undo the next line
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)


def _rate(state: State, settings: Training) -> float:
    warmup = (state.steps + 1) / max(settings.warmup_steps, 1)
    linear = min(warmup, 1, (1 - state.done(settings)) / max(settings.decay_share, 1e-9))
    decays = (state.steps + 1 - settings.start_decay_steps) // max(settings.decay_steps, 1) + 1
    return linear * settings.decay_rate ** max(decays, 0)


def _count_step(state: State, loss: float, tokens: int) -> None:
    if not loss < float("inf"):
        raise ModelError(f"training diverged at step {state.steps}; lower the learning rates")
    state.steps += 1
    state.tokens += tokens
    state.loss += (loss / tokens - state.loss) / min(state.steps, 30)


def _evaluate(task: Task, state: State, settings: Training) -> None:
    scores = task.evaluate()
    place = dict(zip(PLACE, (state.seconds / 60, state.steps, state.loss), strict=True))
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
