"""What all model folders share: safetensors and JSON, so that loading runs no code."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from safetensors import SafetensorError, safe_open

from sem2text.errors import ModelError
from sem2text.io import read_json, write_json

if TYPE_CHECKING:
    from torch import nn

FORMAT_VERSION = 1
DESCRIPTION = "model.json"
VOCABULARY = "vocabulary.json"
ORDERING_FOLDER = "ordering"  # within a generator's folder
_WEIGHTS = "weights.safetensors"
_SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    OSError,
    RuntimeError,
    SafetensorError,
    TypeError,
    ValueError,
)

_Network = TypeVar("_Network", bound="nn.Module")


@contextmanager
def opening(folder: Path) -> Iterator[None]:
    """Report whatever is wrong with the folder's files as a ModelError."""
    try:
        yield
    except FileNotFoundError as error:
        raise ModelError(f"{folder}: not a complete model folder: {error}") from error
    except _SIGNS_OF_DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"{folder}: damaged model folder: {cause}") from error


def read_description(folder: Path) -> dict[str, Any]:
    with opening(folder):
        description: dict[str, Any] = read_json(folder / DESCRIPTION)
        if description["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"{folder}: the model has format {description['format_version']}, and this "
                f"sem2text reads up to {FORMAT_VERSION}; upgrade sem2text"
            )
    return description


def save_network(folder: Path, network: "nn.Module", vocabulary: Any, **description: Any) -> None:
    write_json(folder / DESCRIPTION, {"format_version": FORMAT_VERSION, **description})
    write_json(folder / VOCABULARY, vocabulary, indent=None)
    save_weights(folder, network)


def save_weights(folder: Path, network: "nn.Module") -> None:
    from safetensors.torch import save  # a description can be read without waiting for torch

    from sem2text.tensor_files import with_checksum

    weights = {name: tensor.half().cpu() for name, tensor in network.state_dict().items()}
    (folder / _WEIGHTS).write_bytes(save(weights, with_checksum(weights)))


def load_weights(folder: Path, network: _Network) -> _Network:
    from sem2text.tensor_files import verify

    with safe_open(folder / _WEIGHTS, "pt") as stored:
        verify(stored)
        network.load_state_dict({name: stored.get_tensor(name) for name in sorted(stored.keys())})
    return network.requires_grad_(False)
