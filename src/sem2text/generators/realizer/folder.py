"""A realizer's model folder: safetensors and JSON, so that loading runs no code."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from sem2text.errors import ModelError
from sem2text.files import read_json, write_json
from sem2text.generators.realizer.network import Network
from sem2text.generators.realizer.settings import Architecture
from sem2text.generators.realizer.vocabulary import Vocabulary

FORMAT_VERSION = 1
_DESCRIPTION = "model.json"
_VOCABULARY = "vocabulary.json"
_WEIGHTS = "weights.safetensors"


def save_model(
    folder: Path,
    network: Network,
    vocabulary: Vocabulary,
    sizes: Architecture,
    preparation: dict[str, Any],
) -> None:
    description = {
        "format_version": FORMAT_VERSION,
        "generator": "realizer",
        "input": "mrs",
        "model": asdict(sizes),
        "preparation": preparation,
    }
    write_json(folder / _DESCRIPTION, description)
    write_json(folder / _VOCABULARY, vocabulary.to_json(), indent=None)
    weights = {name: tensor.half() for name, tensor in network.state_dict().items()}
    (folder / _WEIGHTS).write_bytes(save(weights))


def load_model(folder: Path) -> tuple[Network, Vocabulary]:
    try:
        description = read_json(folder / _DESCRIPTION)
        if description["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"{folder}: the model has format {description['format_version']}, and this "
                f"sem2text reads up to {FORMAT_VERSION}; upgrade sem2text"
            )
        vocabulary = Vocabulary.from_json(read_json(folder / _VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = Network(Architecture(**description["model"]), vocabulary)
        network.load_state_dict(load_file(folder / _WEIGHTS))
    except FileNotFoundError as error:
        raise ModelError(f"{folder}: not a complete model folder: {error}") from error
    except (OSError, SafetensorError, LookupError, TypeError, ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"{folder}: damaged model folder: {cause}") from error
    return network.requires_grad_(False), vocabulary
