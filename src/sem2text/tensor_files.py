"""safetensors files with a checksum, since that format does not notice a changed byte."""

import json
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor

_CHECKSUM = "crc32"


def with_checksum(tensors: Mapping[str, Tensor], **metadata: str) -> dict[str, str]:
    """The metadata to store with the tensors."""
    return metadata | {_CHECKSUM: _checksum(sorted(tensors.items()), metadata)}


def verify(stored: Any) -> None:
    """Raise ValueError if a file from `safe_open` has changed. Older files have no checksum."""
    metadata = stored.metadata() or {}
    expected = metadata.pop(_CHECKSUM, None)
    tensors = ((name, stored.get_tensor(name)) for name in sorted(stored.keys()))
    if expected is not None and expected != _checksum(tensors, metadata):
        raise ValueError("its content does not match its checksum")


def _checksum(tensors: Iterable[tuple[str, Tensor]], metadata: Mapping[str, str]) -> str:
    value = zlib.crc32(json.dumps(metadata, sort_keys=True).encode())
    for name, tensor in tensors:
        value = zlib.crc32(f"{name} {tensor.dtype} {list(tensor.shape)}".encode(), value)
        value = zlib.crc32(tensor.cpu().flatten().view(torch.uint8).numpy().data, value)
    return f"{value:08x}"
