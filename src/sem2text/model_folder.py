"""Model folders: finding, reading and writing them. Loading one runs no code."""

import csv
import json
import os
import shutil
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from safetensors import SafetensorError, safe_open

from sem2text.errors import ModelError
from sem2text.io import StrPath, atomic, read_json, write_json

if TYPE_CHECKING:  # a description can be read without waiting for torch
    from numpy.typing import NDArray
    from torch import Tensor, nn


FORMAT_VERSION = 2  # 2 added inflections to the realizer's vocabulary
DESCRIPTION = "model.json"
VOCABULARY = "vocabulary.json"
ORDERING_FOLDER = "ordering"  # within a generator's folder
HISTORY_COLUMNS = ("minutes", "steps", "train_loss")  # the dev scores follow these
DEFAULT_ORDERER = "drs-order"
WEIGHTS = "weights.safetensors"
_CHECKSUM = "crc32"
_SHIPPED = Path(__file__).parent / "models"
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


def write_description(folder: Path, **description: Any) -> None:
    """Write model.json. A settings dataclass becomes a section."""
    values = {
        key: asdict(value) if is_dataclass(type(value)) else value
        for key, value in description.items()
    }
    write_json(folder / DESCRIPTION, {"format_version": FORMAT_VERSION, **values})


def write_record(
    folder: Path, record: dict[str, Any], history: Sequence[dict[str, Any]] = ()
) -> None:
    """Write training.json and history.csv, which scoring and publishing read of every system."""
    write_json(folder / "training.json", record)
    with (folder / "history.csv").open("w", encoding="utf-8", newline="") as file:
        columns = list(max(history, key=len, default=HISTORY_COLUMNS))
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(history)


@contextmanager
def loading(folder: Path) -> Iterator[tuple[dict[str, Any], Any]]:
    """Yield the description and the vocabulary, for building the network that they describe."""
    import torch

    # A new network draws random numbers, and the caller's are to stay as they were.
    with opening(folder), torch.random.fork_rng(devices=[]):
        yield read_description(folder), read_json(folder / VOCABULARY)


def save_network(folder: Path, network: "nn.Module", vocabulary: Any, **description: Any) -> None:
    write_description(folder, **description)
    write_json(folder / VOCABULARY, vocabulary, indent=None)
    save_weights(folder, network)


def save_weights(folder: Path, network: "nn.Module") -> None:
    from safetensors.torch import save

    weights = {name: tensor.half().cpu() for name, tensor in network.state_dict().items()}
    (folder / WEIGHTS).write_bytes(save(weights, with_checksum(weights)))


def load_weights(folder: Path, network: _Network) -> _Network:
    with safe_open(folder / WEIGHTS, "pt") as stored:
        verify(stored)
        network.load_state_dict({name: stored.get_tensor(name) for name in sorted(stored.keys())})
    return network.requires_grad_(False)


def read_arrays(folder: Path) -> "dict[str, NDArray[Any]]":
    """The weights as they are stored, without torch."""
    with safe_open(folder / WEIGHTS, "np") as stored:
        arrays = {name: stored.get_tensor(name) for name in sorted(stored.keys())}
        _compare(stored.metadata() or {}, arrays.items())
    return arrays


def find_model(model: StrPath) -> Path:
    """The folder of a shipped model of this name, or else the folder at this path."""
    names = sorted(path.parent.name for path in _SHIPPED.glob("*/model.json"))
    if isinstance(model, str) and model in names:
        return _SHIPPED / model
    if not Path(model).is_dir():
        raise ModelError(
            f"{os.fspath(model)}: no such model folder; the shipped models are: {', '.join(names)}"
        )
    return Path(model)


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


def assemble_model(trained: StrPath, folder: StrPath, ordering: StrPath | None = None) -> None:
    """Copy trained weights, and an ordering model's with them, into the folder that users load."""
    hidden = shutil.ignore_patterns(".*")
    with atomic(folder) as draft:
        shutil.copytree(trained, draft, ignore=hidden)
        if ordering:
            shutil.copytree(ordering, draft / ORDERING_FOLDER, ignore=hidden)


def with_checksum(tensors: Mapping[str, "Tensor"], **metadata: str) -> dict[str, str]:
    """The metadata with a checksum added, since safetensors does not notice a changed byte."""
    return metadata | {_CHECKSUM: _checksum(sorted(tensors.items()), metadata)}


def verify(stored: Any) -> None:
    """Raise ValueError if a file from `safe_open` has changed. Older files have no checksum."""
    tensors = ((name, stored.get_tensor(name)) for name in sorted(stored.keys()))
    _compare(stored.metadata() or {}, tensors)


def _compare(metadata: dict[str, str], tensors: Iterable[tuple[str, Any]]) -> None:
    expected = metadata.pop(_CHECKSUM, None)
    if expected is not None and expected != _checksum(tensors, metadata):
        raise ValueError("its content does not match its checksum")


def _checksum(tensors: Iterable[tuple[str, Any]], metadata: Mapping[str, str]) -> str:
    """The same for torch's tensors and for NumPy's arrays."""
    value = zlib.crc32(json.dumps(metadata, sort_keys=True).encode())
    for name, tensor in tensors:
        kind = str(tensor.dtype).removeprefix("torch.")
        value = zlib.crc32(f"{name} torch.{kind} {list(tensor.shape)}".encode(), value)
        value = zlib.crc32(_bytes_of(tensor), value)
    return f"{value:08x}"


def _bytes_of(tensor: Any) -> Any:
    if not hasattr(tensor, "cpu"):
        return tensor.data
    import torch

    return tensor.cpu().flatten().view(torch.uint8).numpy().data
