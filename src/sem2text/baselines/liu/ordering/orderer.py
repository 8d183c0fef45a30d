"""Loading an ordering model, and ordering a whole split with it."""

from functools import partial
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.liu.ordering.counting import CountingOrderer
from sem2text.baselines.liu.ordering.network import NetworkOrderer
from sem2text.baselines.liu.ordering.nodes import Orderer
from sem2text.baselines.liu.ordering.settings import Search
from sem2text.baselines.liu.stages import write_ordered
from sem2text.devices import start_job
from sem2text.errors import ModelError
from sem2text.io import StrPath
from sem2text.model_folder import opening, read_description

_SCRAMBLING_SEED = 0


def load_orderer(folder: Path, device: str | torch.device = "cpu") -> Orderer:
    kind = read_description(folder).get("orderer")
    if kind == "counting":
        with opening(folder):
            return CountingOrderer.load(folder)
    if kind == "network":
        return NetworkOrderer.load(folder, device)
    raise ModelError(f"{folder}: this model does not order the conditions of DRSs")


def order_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    orderer = load_orderer(Path(model), start_job(threads, device))
    choose = partial(orderer.orders, beam=Search(**search).beam)
    write_ordered(examples, output, _SCRAMBLING_SEED, choose)
