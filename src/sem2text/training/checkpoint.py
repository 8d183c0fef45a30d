"""The state of an unfinished run, in one safetensors file."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from sem2text.errors import ModelError
from sem2text.io import atomic
from sem2text.model_folder import verify, with_checksum

FORMAT_VERSION = 1


def save_checkpoint(path: Path, run: str, tensors: dict[str, Tensor], state: Any) -> None:
    tensors = {name: tensor.detach().cpu() for name, tensor in tensors.items()}
    metadata = with_checksum(
        tensors, format_version=str(FORMAT_VERSION), run=run, state=json.dumps(state)
    )
    with atomic(path) as draft:
        save_file(tensors, draft, metadata)


def load_checkpoint(path: Path, run: str, tensors: dict[str, Tensor]) -> Any:
    """Fill `tensors` and return the state, or return None if `run` left no checkpoint."""
    if not path.exists():
        return None
    try:
        with safe_open(path, "pt") as stored:
            metadata = stored.metadata()
            if int(metadata["format_version"]) > FORMAT_VERSION:
                raise ModelError(f"{path}: written by a newer sem2text; upgrade to resume from it")
            verify(stored)
            if metadata["run"] != run:
                return None
            for name, tensor in tensors.items():
                tensor.detach().copy_(stored.get_tensor(name))
            return json.loads(metadata["state"])
    except (SafetensorError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise ModelError(
            f"{path}: damaged checkpoint ({error}); delete it to start again"
        ) from error


def earlier_checkpoints(path: Path, run: str) -> list[Path]:
    """The checkpoints that code up to commit 67ac2b4 may have left for this training.

    It named their folders by a bare digest of its code. Digests changed when the modules moved,
    and the training did not, so a checkpoint's own fingerprint decides whether it fits.
    """
    found = path.parents[1].glob(f"{'[0-9a-f]' * 16}/{path.name}")
    fitting = [other for other in found if load_checkpoint(other, run, {})]
    return sorted(fitting, key=lambda other: other.stat().st_mtime)
