"""A whole split in the order that a model gives it."""

from functools import partial
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.liu.ordering.folder import load_orderer
from sem2text.baselines.liu.ordering.settings import Search
from sem2text.baselines.liu.stages import write_ordered
from sem2text.devices import choose_device
from sem2text.io import StrPath

_SCRAMBLING_SEED = 0


def order_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    torch.set_num_threads(threads)
    orderer = load_orderer(Path(model), str(choose_device(device)))
    choose = partial(orderer.orders, beam=Search(**search).beam)
    write_ordered(examples, output, _SCRAMBLING_SEED, choose)
