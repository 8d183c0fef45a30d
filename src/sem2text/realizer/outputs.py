"""A realizer's outputs for a whole split."""

from pathlib import Path
from typing import Any

import torch

from sem2text.devices import choose_device
from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.realizer.folder import load_realizer
from sem2text.realizer.settings import Search
from sem2text.training.output_tables import SCHEMA, Example, graph_in_view, write_outputs

__all__ = ["SCHEMA", "generate_split"]


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every example. One without a graph gets empty text."""
    torch.set_num_threads(threads)
    realizer = load_realizer(Path(model), choose_device(device))

    def generate(rows: list[Example]) -> list[Generation]:
        return realizer.realize_graphs((graph_in_view(row, view) for row in rows), Search(**search))

    write_outputs(examples, output, generate)
