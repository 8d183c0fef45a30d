"""A BiLSTM generator's model folder."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import torch

from sem2text.baselines.hajdik.network import Network
from sem2text.baselines.hajdik.settings import Architecture, Preparation
from sem2text.baselines.hajdik.vocabulary import Vocabulary
from sem2text.io import read_json
from sem2text.model_folder import (
    VOCABULARY,
    load_weights,
    opening,
    read_description,
    save_network,
)

if TYPE_CHECKING:  # it needs penman and sacremoses, and training does not
    from sem2text.baselines.hajdik.model import Generator


class Parts(NamedTuple):
    network: Network
    vocabulary: Vocabulary
    preparation: Preparation


def save_generator(folder: Path, generator: "Generator | Parts") -> None:
    save_network(
        folder,
        generator.network,
        generator.vocabulary.to_json(),
        generator="bilstm",
        input="mrs",
        model=asdict(generator.network.architecture),
        preparation=asdict(generator.preparation),
    )


def load_generator(folder: Path, device: str | torch.device = "cpu") -> "Generator":
    from sem2text.baselines.hajdik.model import Generator

    with opening(folder):
        description = read_description(folder)
        preparation = Preparation(**description["preparation"])
        vocabulary = Vocabulary(**read_json(folder / VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = Network(Architecture(**description["model"]), vocabulary)
        return Generator(load_weights(folder, network).to(device), vocabulary, preparation)
