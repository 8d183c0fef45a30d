"""The gradient of each batch, from shards that threads, or processes, share among them."""

import atexit
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from datetime import timedelta
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import torch
import torch.distributed as dist
from torch import Tensor, nn

from sem2text.devices import CPU, mixed_precision, use_in_this_thread
from sem2text.parquet import map_in_order
from sem2text.training.batching import Shard
from sem2text.training.settings import Training

# The processes that torchrun starts for one training, a GPU to each. Most runs have just one.

_LONGEST_WAIT = timedelta(hours=6)  # the others wait while the first one scores the dev set

_Value = TypeVar("_Value")


def join_processes(device: torch.device) -> None:
    """Meet the others, if torchrun started this process."""
    if dist.is_torchelastic_launched() and not dist.is_initialized():
        # What the host itself needs goes through gloo, so that it never waits for the GPU.
        backend = "gloo" if device == CPU else "cpu:gloo,cuda:nccl"
        dist.init_process_group(backend, timeout=_LONGEST_WAIT)
        atexit.register(dist.destroy_process_group)


def process_count() -> int:
    return dist.get_world_size() if dist.is_initialized() else 1


def process_number() -> int:
    """Process 0 keeps the clock, scores the dev set, reports, and writes all files."""
    return dist.get_rank() if dist.is_initialized() else 0


def added_up(tensor: Tensor) -> Tensor:
    """The sum of every process's tensor, in its place. All wait here for the last to come."""
    if process_count() > 1:
        dist.all_reduce(tensor)
    return tensor


def added_up_together(tensors: Sequence[Tensor]) -> Sequence[Tensor]:
    """The same for many tensors, in one message."""
    if process_count() == 1:
        return tensors
    total = added_up(torch.cat([tensor.flatten() for tensor in tensors]))
    parts = total.split([tensor.numel() for tensor in tensors])
    return [part.view(tensor.shape) for part, tensor in zip(parts, tensors, strict=True)]


def from_first(compute: Callable[[], _Value]) -> _Value:
    """What process 0 computes, in all of them."""
    values: list[Any] = [None if process_number() else compute()]
    if process_count() > 1:
        dist.broadcast_object_list(values, src=0, device=CPU)
    value: _Value = values[0]
    return value


# The gradient of each batch, from shards that threads, or processes, share among them.

Evaluate = Callable[[], dict[str, float]]

_LOADERS = 4  # threads that prepare a GPU's shards; more would only wait for Python's lock

_Result = tuple[Sequence[Tensor], Tensor, int]  # a shard's gradient, loss and tokens
_Prepared = TypeVar("_Prepared")


def _as_it_is(shard: Shard, _seed: int) -> Shard:
    return shard


class Task(NamedTuple):
    """What a model gives the training loop."""

    network: nn.Module
    shards: Iterator[Shard]
    loss: Callable[[Any, int], tuple[Tensor, int]]  # of what `prepare` gave: its sum, and tokens
    evaluate: Evaluate  # `patience` watches the first score
    run: str  # tells this run's checkpoint from one of other data or settings
    prepare: Callable[[Shard, int], Any] = _as_it_is  # this and `loss` get the shard's seed too


class ShardObjective(ABC, Generic[_Prepared]):
    """A loss in two halves, so that the CPU can prepare the next shards while a GPU computes."""

    network: nn.Module

    @abstractmethod
    def prepare(self, shard: Shard, seed: int) -> _Prepared:
        """Find all whose size depends on the data, and send it to the network's device."""

    @abstractmethod
    def loss(self, prepared: _Prepared, seed: int) -> tuple[Tensor, int]:
        """The summed loss, and the tokens. Reading a tensor's value here would stall a GPU."""

    def __call__(self, shard: Shard, seed: int) -> tuple[Tensor, int]:
        return self.loss(self.prepare(shard, seed), seed)

    def task(self, shards: Iterator[Shard], evaluate: Evaluate, run: str) -> Task:
        return Task(self.network, shards, self.loss, evaluate, run, self.prepare)


class Gradient(NamedTuple):
    parts: Sequence[Sequence[Tensor]]  # to be added up; each has a tensor for every parameter
    losses: Tensor  # of this process's shards, still on the device
    tokens: int  # of the whole batch


def workers_for(device: torch.device, settings: Training, threads: int) -> Executor:
    """A thread for each shard: small matrices keep cores far busier so than as split products."""
    workers = min(threads, settings.shards) if device == CPU else 1
    return _pool(workers, threads // workers, device)


def gradients_of(
    task: Task, parameters: list[Tensor], settings: Training, first_step: int, workers: Executor
) -> Generator[Gradient, None, None]:
    """Yield each batch's gradient. Its shards and seeds are the same for any number of workers."""
    device = parameters[0].device
    own = range(process_number(), settings.shards, process_count())
    numbered = islice(enumerate(task.shards), first_step * settings.shards, None)
    shards = (item for item in numbered if item[0] % settings.shards in own)

    def prepare(item: tuple[int, Shard]) -> tuple[Any, int]:
        seed = settings.seed << 32 | item[0]
        return task.prepare(item[1], seed), seed

    def differentiate(prepared: tuple[Any, int]) -> _Result:
        with mixed_precision(device, settings.cpu_bfloat16):
            loss, tokens = task.loss(*prepared)
        scaled = loss / settings.batch_tokens
        gradient = torch.autograd.grad(scaled, parameters, materialize_grads=True)
        return gradient, loss.detach(), tokens

    def next_batch(work: Callable[[Any], _Result], items: Iterator[Any]) -> Gradient:
        parts, losses, counts = zip(*workers.map(work, islice(items, len(own))), strict=True)
        tokens = int(added_up(torch.tensor(sum(counts))))
        return Gradient(_combined(parts, tokens, settings), torch.stack(losses), tokens)

    while device == CPU:  # where a loader would only take a worker's core
        yield next_batch(lambda shard: differentiate(prepare(shard)), shards)
    with _pool(_LOADERS, 1, device) as loaders:
        prepared = map_in_order(loaders, prepare, shards, _LOADERS)
        while True:
            yield next_batch(differentiate, prepared)


def _combined(
    parts: Sequence[Sequence[Tensor]], tokens: int, settings: Training
) -> Sequence[Sequence[Tensor]]:
    if process_count() == 1 and not settings.max_gradient_norm:
        return parts  # the optimizer's threads add them up
    total = added_up_together([sum(each[1:], each[0]) for each in zip(*parts, strict=True)])
    return [_clipped(total, tokens, settings) if settings.max_gradient_norm else total]


def _clipped(gradients: Sequence[Tensor], tokens: int, settings: Training) -> list[Tensor]:
    """The gradient of the loss per token, at most as long as `max_gradient_norm`."""
    longest = settings.max_gradient_norm / (nn.utils.get_total_norm(gradients) + 1e-12)
    scale = longest.clamp(max=settings.batch_tokens / tokens)
    return [gradient * scale for gradient in gradients]


def _pool(workers: int, threads_each: int, device: torch.device) -> Executor:
    def start() -> None:
        torch.get_num_threads()  # torch's first use in a thread would undo the next line
        torch.set_num_threads(threads_each)
        torch.set_flush_denormal(True)
        use_in_this_thread(device)

    return ThreadPoolExecutor(workers, initializer=start)
