"""Model folders: finding, reading and writing them. Loading one runs no code."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from safetensors import SafetensorError, safe_open

from sem2text.errors import ModelError
from sem2text.io import StrPath, read_json, write_json

if TYPE_CHECKING:
    from torch import nn


# What all model folders share: safetensors and JSON, so that loading runs no code.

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


# Finding a model by its name or folder.

DEFAULT_MODEL = "mrs-en"
DEFAULT_MODELS = {"mrs": DEFAULT_MODEL, "drs": "drs-en"}
DEFAULT_ORDERER = "drs-order"
_SHIPPED = Path(__file__).parent / "models"


def find_model(model: StrPath) -> Path:
    """A shipped model's name wins over a folder of that name; write `./NAME` for the folder."""
    names = sorted(path.parent.name for path in _SHIPPED.glob("*/model.json"))
    if isinstance(model, str) and model in names:
        return _SHIPPED / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{os.fspath(model)}: no such model folder; the shipped models are: {', '.join(names)}"
        )
    return Path(model)


# Which model is for which job and input, told without the wait for torch.


def find_generator(model: StrPath) -> tuple[Path, str]:
    """The model's folder, and what it generates from."""
    folder = find_model(model)
    description = read_description(folder)
    if "orderer" in description:
        raise ModelError(
            f"{os.fspath(model)} orders the conditions of DRSs, and generates no text: "
            "use it with `sem2text order` or sem2text.load_orderer"
        )
    return folder, "drs" if description.get("input") == "drs" else "mrs"


def find_orderer(model: StrPath) -> Path:
    """The folder of an ordering model, which may lie within a generator's."""
    folder = find_model(model)
    if "orderer" in read_description(folder):
        return folder
    if not (folder / ORDERING_FOLDER).is_dir():
        raise ModelError(
            f"{os.fspath(model)} generates text, and holds no ordering model: "
            f"it has no folder named {ORDERING_FOLDER}"
        )
    return folder / ORDERING_FOLDER
