"""Which model is for which job and input, told without the wait for torch."""

import os
from pathlib import Path

from sem2text.errors import ModelError
from sem2text.io import StrPath
from sem2text.model_folder import ORDERING_FOLDER, read_description
from sem2text.representation import Representation
from sem2text.shipped import find_model


def find_generator(model: StrPath) -> tuple[Path, Representation]:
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
