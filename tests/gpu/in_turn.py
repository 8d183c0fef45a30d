"""Trains several models, and saves the first gradient, every rate and the last weights."""

import json
import os
import pkgutil
import sys

import torch

from sem2text.training.optimizer import Optimizer

seen, step = {"rates": []}, Optimizer.step


def watched(optimizer, parts, number, rate, pool):
    seen.setdefault("gradient", [tensor.clone() for tensor in parts[0]])
    seen["rates"].append(rate)
    seen["weights"] = optimizer.parameters
    step(optimizer, parts, number, rate, pool)


Optimizer.step = watched
for function, arguments in json.loads(sys.argv[1]):
    pkgutil.resolve_name(function)(**arguments)
torch.save(seen, f"{os.environ['RANK']}.pt")
