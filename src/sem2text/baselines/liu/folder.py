"""An encoder-decoder's model folder."""

from dataclasses import asdict
from pathlib import Path

import torch

from sem2text.baselines.liu.model import Generator
from sem2text.baselines.liu.network import Network
from sem2text.baselines.liu.vocabulary import Vocabulary
from sem2text.baselines.seq2seq.settings import Architecture, Preparation
from sem2text.io import read_json
from sem2text.model_folder import (
    ORDERING_FOLDER,
    VOCABULARY,
    load_weights,
    opening,
    read_description,
    save_network,
)


def save_generator(folder: Path, generator: Generator) -> None:
    save_network(
        folder,
        generator.network,
        generator.vocabulary.to_json(),
        generator="seq2seq",
        input="drs",
        model=asdict(generator.network.sizes),
        preparation=asdict(generator.preparation),
    )


def load_generator(folder: Path, device: str | torch.device = "cpu") -> Generator:
    with opening(folder):
        description = read_description(folder)
        sizes = Architecture(**description["model"])
        preparation = Preparation(**description["preparation"])
        vocabulary = Vocabulary(**read_json(folder / VOCABULARY))
        with torch.random.fork_rng(devices=[]):  # leave the caller's random numbers alone
            network = load_weights(folder, Network(sizes, vocabulary))
    needs_order = sizes.encoder != "Graph" and (folder / ORDERING_FOLDER).is_dir()
    return Generator(network.to(device), vocabulary, preparation, needs_order)
