"""Choosing the CPU or a GPU, and moving data there without waiting for it."""

import os
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import torch
from torch import Tensor

from sem2text.errors import ModelError

_AUTO = "auto"
CPU = torch.device("cpu")

_Tensors = TypeVar("_Tensors", bound=tuple[Any, ...])


def choose_device(name: str) -> torch.device:
    """The named device. `auto` is a GPU if torch finds one, or else the CPU. Raises ModelError."""
    if name == _AUTO:
        name = "cuda" if torch.cuda.is_available() else "cpu"
    if name == "cuda" and "LOCAL_RANK" in os.environ:  # torchrun's processes take a GPU each
        name = f"cuda:{os.environ['LOCAL_RANK']}"
    try:
        return torch.zeros(1).to(torch.device(name)).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise ModelError(f"cannot use the device {name!r}: {str(error).splitlines()[0]}") from error


def use_in_this_thread(device: torch.device) -> None:
    """Select the device, since a new thread starts on the first GPU and takes memory there."""
    if device.type == "cuda":
        torch.cuda.set_device(device)


def start_job(threads: int, device: str) -> torch.device:
    """Give torch the job's threads, and return its device."""
    torch.set_num_threads(threads)
    return choose_device(device)


def describe_gpus(device: torch.device, count: int = 1) -> str:
    return f"{count} x {torch.cuda.get_device_name(device)}" if device.type == "cuda" else ""


def send(values: Any, device: torch.device) -> Tensor:
    """Numbers as a tensor on the device. A plain copy would wait for all the GPU's queued work."""
    tensor = torch.as_tensor(values)
    if tensor.device == device:
        return tensor
    return tensor.contiguous().pin_memory().to(device, non_blocking=True)


def send_all(parts: _Tensors, device: torch.device) -> _Tensors:
    """A named tuple, with the tensors in it and in its named tuples on the device."""

    def sent(part: Any) -> Any:
        if isinstance(part, tuple):
            return send_all(part, device)
        return send(part, device) if isinstance(part, Tensor) else part

    return type(parts)(*map(sent, parts))


def mixed_precision(device: torch.device, on_cpu: bool = False) -> AbstractContextManager[Any]:
    """Run matrix products in bfloat16. Weights and their gradients stay float32."""
    return torch.autocast(device.type, torch.bfloat16, enabled=on_cpu or device != CPU)


def full_precision(device: torch.device) -> AbstractContextManager[Any]:
    """Turn mixed precision off: for counts, and for recurrences, which pile up rounding errors.

    Under autocast, cuDNN would also run an LSTM in float16, where small gradients vanish.
    """
    return torch.autocast(device.type, enabled=False)
