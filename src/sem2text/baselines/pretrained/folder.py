"""Loading a fine-tuned generator's model folder."""

from pathlib import Path

import torch

from sem2text.baselines.pretrained.hub import load_saved
from sem2text.baselines.pretrained.model import Generator
from sem2text.baselines.pretrained.settings import Model
from sem2text.baselines.pretrained.writer import NETWORK_FOLDER, Writer
from sem2text.errors import ModelError
from sem2text.io import StrPath
from sem2text.model_folder import opening, read_description


def load_generator(folder: StrPath, device: str | torch.device = "cpu") -> Generator:
    folder = Path(folder)
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "pretrained":
            raise ModelError(f"{folder}: not a pretrained generator: {description['generator']}")
        settings, formalism = Model(**description["model"]), description["input"]
        network, tokenizer = load_saved(folder / NETWORK_FOLDER, "encoder-decoder")
    return Generator(Writer(network.to(device), tokenizer, settings), formalism)
