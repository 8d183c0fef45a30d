"""An ordering model from its folder."""

from pathlib import Path

from sem2text.baselines.liu.ordering.counting import CountingOrderer
from sem2text.baselines.liu.ordering.orderer import Orderer
from sem2text.errors import ModelError
from sem2text.model_folder import opening, read_description


def load_orderer(folder: Path, device: str = "cpu") -> Orderer:
    description = read_description(folder)
    kind = description.get("orderer")
    if kind == "counting":
        with opening(folder):
            return CountingOrderer.load(folder)
    if kind == "network":
        from sem2text.baselines.liu.ordering.network_orderer import (
            NetworkOrderer,  # counting needs no torch
        )

        return NetworkOrderer.load(folder, description, device)
    raise ModelError(f"{folder}: this model does not order the conditions of DRSs")
