"""A reranker's outputs for a whole split."""

from dataclasses import replace
from typing import Any

import torch

from sem2text.baselines.reranker.folder import load_generator
from sem2text.baselines.reranker.settings import Search
from sem2text.devices import choose_device
from sem2text.io import StrPath
from sem2text.training.drs_tables import write_outputs
from sem2text.training.memory import keep_freed_memory


def generate_split(
    model: StrPath,
    examples: StrPath,
    output: StrPath,
    view: str,
    search: dict[str, Any],
    threads: int,
    device: str = "cpu",
) -> None:
    keep_freed_memory()
    torch.set_num_threads(threads)
    reranker = load_generator(model, choose_device(device))
    if nbest := Search(**search).nbest:
        reranker = replace(reranker, settings=replace(reranker.settings, nbest=nbest))
    write_outputs(examples, output, view, reranker.generate_drss, tracks_nodes=False)
