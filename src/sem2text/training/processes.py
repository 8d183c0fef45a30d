"""The processes that torchrun starts for one training, a GPU to each. Most runs have just one."""

import atexit
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

import torch
import torch.distributed as dist
from torch import Tensor

from sem2text.devices import CPU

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
