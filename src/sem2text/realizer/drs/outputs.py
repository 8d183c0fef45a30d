"""A DRS realizer's outputs for a whole split."""

from typing import Any

import torch

from sem2text.devices import choose_device
from sem2text.io import StrPath
from sem2text.realizer.drs.model import load_drs_realizer
from sem2text.realizer.settings import Search
from sem2text.training.drs_tables import write_outputs


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    torch.set_num_threads(threads)
    realizer, settings = load_drs_realizer(model, choose_device(device)), Search(**search)
    write_outputs(examples, output, view, lambda drss: realizer.generate_drss(drss, settings))
