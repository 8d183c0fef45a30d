"""Runs jobs on the CPU and on the stand-in for a GPU, and prints how they differ, as JSON."""

import json
import pkgutil
import sys
import traceback
from pathlib import Path
from unittest.mock import patch

import pyarrow.parquet as pq
import stand_in
import torch

from sem2text.baselines.liu.ordering import train as objective
from sem2text.training import loop


def train(job, device, folder, steps):
    """The first gradient, and the waits from the loop's start to the end of the last step."""
    gradients, marks = [], []

    class Watched(loop.Optimizer):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            marks.append(len(stand_in.waits))

        def step(self, shards, *arguments):
            super().step(shards, *arguments)
            marks.append(len(stand_in.waits))
            gradients.append(shards)

    budget = {"steps": steps, "shards": 1, "evaluations": 0}
    arguments = job["arguments"] | {"training": job["arguments"]["training"] | budget}
    with patch.object(loop, "Optimizer", Watched):
        function = pkgutil.resolve_name(job["train"])
        function(**arguments, folder=folder / device, resume=folder, device=device)
    first = [sum(parts).cpu().flatten() for parts in zip(*gradients[0], strict=True)]
    return torch.cat(first), stand_in.waits[marks[0] : marks[-1]]


def decode(job, device, folder):
    function, output = pkgutil.resolve_name(job["decode"]), folder / f"{device}.parquet"
    function(**job["inputs"], model=folder / "standin", output=output, threads=1, device=device)
    return pq.read_table(output).to_pylist()


def compare(job, folder):
    found = {}
    if "training" in job["arguments"]:
        exact, _ = train(job, "cpu", folder, steps=1)
        rounded, found["waits"] = train(job, "standin", folder, steps=2)
        found["gradient_error"] = float((rounded - exact).norm() / exact.norm())
    else:
        tune = pkgutil.resolve_name(job["train"])
        tune(**job["arguments"], folder=folder / "standin", device="standin")
    before = len(stand_in.waits)
    found["outputs"] = [decode(job, device, folder) for device in ("cpu", "standin")]
    return found | {"waits_in_decoding": len(stand_in.waits) - before}


objective._CHUNK_FLOATS = 20_000  # so that the ordering network computes some boxes twice
results = {}
for name, job in json.load(sys.stdin).items():
    try:
        results[name] = compare(job, Path(name))
    except Exception:  # noqa: BLE001
        results[name] = {"error": traceback.format_exc()}
print(json.dumps(results))
