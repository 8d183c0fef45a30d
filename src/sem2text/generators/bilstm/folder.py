"""A BiLSTM generator's model folder."""

from dataclasses import asdict
from pathlib import Path

import torch

from sem2text.files import read_json, write_json
from sem2text.generators.bilstm.model import Generator
from sem2text.generators.bilstm.network import Network
from sem2text.generators.bilstm.settings import Architecture, Preparation
from sem2text.generators.bilstm.vocabulary import Vocabulary
from sem2text.model_folder import (
    DESCRIPTION,
    FORMAT_VERSION,
    load_weights,
    opening,
    read_description,
    save_weights,
)

_VOCABULARY = "vocabulary.json"


def save_generator(folder: Path, generator: Generator) -> None:
    description = {
        "format_version": FORMAT_VERSION,
        "generator": "bilstm",
        "input": "mrs",
        "model": asdict(generator.network.architecture),
        "preparation": asdict(generator.preparation),
    }
    write_json(folder / DESCRIPTION, description)
    write_json(folder / _VOCABULARY, generator.vocabulary.to_json(), indent=None)
    save_weights(folder, generator.network)


def load_generator(folder: Path, device: str = "cpu") -> Generator:
    with opening(folder):
        description = read_description(folder)
        preparation = Preparation(**description["preparation"])
        vocabulary = Vocabulary(**read_json(folder / _VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = Network(Architecture(**description["model"]), vocabulary)
        return Generator(load_weights(folder, network).to(device), vocabulary, preparation)
