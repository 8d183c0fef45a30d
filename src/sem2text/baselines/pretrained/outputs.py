"""A fine-tuned generator's outputs for a whole split."""

from typing import Any

import torch

from sem2text.baselines.pretrained.folder import load_generator
from sem2text.baselines.pretrained.mrs_line import mrs_line
from sem2text.baselines.pretrained.rows import formalism_of, line_of
from sem2text.baselines.pretrained.settings import Search
from sem2text.devices import choose_device
from sem2text.generation import Generation
from sem2text.io import StrPath
from sem2text.training import drs_tables, output_tables


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    """Write a row for every example, in the table of the examples' formalism."""
    torch.set_num_threads(threads)
    generator, settings = load_generator(model, choose_device(device)), Search(**search)
    generator.check_reads(formalism_of(examples))

    def from_mrs(rows: list[output_tables.Example]) -> list[Generation]:
        lines = [
            line_of(row, generator.order)
            if view == "stored"
            else mrs_line(output_tables.graph_in_view(row, view))
            for row in rows
        ]
        return generator.writer.write(lines, settings)

    if generator.formalism == "mrs":
        output_tables.write_outputs(examples, output, from_mrs, tracks_nodes=False)
    else:
        drs_tables.write_outputs(
            examples,
            output,
            view,
            lambda drss: generator.search_drss(drss, settings),
            tracks_nodes=False,
        )
