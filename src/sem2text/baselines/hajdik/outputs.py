"""A BiLSTM generator's outputs for a whole split."""

from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.hajdik.folder import load_generator
from sem2text.baselines.hajdik.settings import Search
from sem2text.baselines.hajdik.source import Source, stored_positions
from sem2text.devices import choose_device
from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.training.output_tables import Example, graph_in_view, write_outputs


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """The view `stored` is the MRS with its predications in the order that the corpus has."""
    torch.set_num_threads(threads)
    generator = load_generator(Path(model), choose_device(device))

    def source(row: Example) -> Source:
        if view == "stored":
            return generator.source(graph_in_view(row, "mrs"), stored_positions(row))
        return generator.source(graph_in_view(row, view))

    def generate(rows: list[Example]) -> list[Generation]:
        return generator.generate(list(map(source, rows)), Search(**search))

    write_outputs(examples, output, generate, tracks_nodes=False)
