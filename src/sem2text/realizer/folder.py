"""A realizer's model folder: safetensors and JSON, so that loading runs no code."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from sem2text.io import StrPath, read_json
from sem2text.model_folder import (
    FORMAT_VERSION,
    VOCABULARY,
    load_weights,
    opening,
    read_description,
    save_network,
)
from sem2text.realizer.model import Realizer
from sem2text.realizer.network import Network
from sem2text.realizer.settings import Architecture, Preparation
from sem2text.realizer.vocabulary import Vocabulary

__all__ = ["FORMAT_VERSION", "load_model", "load_realizer", "save_model"]


def save_model(
    folder: Path,
    network: Network,
    vocabulary: Vocabulary,
    sizes: Architecture,
    preparation: dict[str, Any],
    representation: str = "mrs",
) -> None:
    save_network(
        folder,
        network,
        vocabulary.to_json(),
        generator="realizer",
        input=representation,
        model=asdict(sizes),
        preparation=preparation,
    )


def load_model(folder: Path) -> tuple[Network, Vocabulary]:
    with opening(folder):
        description = read_description(folder)
        vocabulary = Vocabulary.from_json(read_json(folder / VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = Network(Architecture(**description["model"]), vocabulary)
        return load_weights(folder, network), vocabulary


def load_realizer(folder: StrPath, device: str | torch.device = "cpu") -> Realizer:
    folder = Path(folder)
    network, vocabulary = load_model(folder)
    with opening(folder):
        preparation = Preparation(**read_description(folder)["preparation"])
    return Realizer(network.to(device), vocabulary, preparation)
