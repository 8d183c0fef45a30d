"""A reranker's model folder, which holds a copy of every model that it asks."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from sem2text.baselines.pretrained import folder as pretrained
from sem2text.baselines.pretrained.hub import load_pretrained, load_saved, save_pretrained
from sem2text.baselines.reranker.candidates import Parts
from sem2text.baselines.reranker.choosing import Mix
from sem2text.baselines.reranker.language_model import LanguageModel
from sem2text.baselines.reranker.model import Reranker
from sem2text.baselines.reranker.settings import Model
from sem2text.errors import ModelError
from sem2text.io import StrPath, write_json
from sem2text.model_folder import DESCRIPTION, FORMAT_VERSION, opening, read_description
from sem2text.realizer.drs.model import load_drs_realizer

_REALIZER, _SCORER, _LANGUAGE_MODEL = "realizer", "scorer-{}", "language-model-{}"


def save_parts(
    folder: Path, candidates: StrPath, scorers: Sequence[StrPath], settings: Model
) -> None:
    copies = [(_REALIZER, candidates, "realizer")]
    copies += [(_SCORER.format(i), scorer, "pretrained") for i, scorer in enumerate(scorers)]
    for name, source, kind in copies:
        description = read_description(Path(source))
        if (description.get("generator"), description.get("input")) != (kind, "drs"):
            raise ModelError(f"{source}: the reranker needs a `{kind}` model for DRSs here")
        shutil.copytree(source, folder / name)
    for i, name in enumerate(settings.language_models):
        save_pretrained(folder / _LANGUAGE_MODEL.format(i), *load_pretrained(name, "causal model"))


def load_parts(
    folder: Path, scorers: int, settings: Model, device: str | torch.device = "cpu"
) -> Parts:
    causal = (
        load_saved(folder / _LANGUAGE_MODEL.format(i), "causal model")
        for i in range(len(settings.language_models))
    )
    return Parts(
        load_drs_realizer(folder / _REALIZER, device),
        [
            pretrained.load_generator(folder / _SCORER.format(i), device).writer
            for i in range(scorers)
        ],
        [LanguageModel(network.to(device), tokenizer) for network, tokenizer in causal],
    )


def save_description(folder: Path, reranker: Reranker) -> None:
    description = {
        "format_version": FORMAT_VERSION,
        "generator": "reranker",
        "input": "drs",
        "model": asdict(reranker.settings),
        "scorers": len(reranker.parts.writers),
        "mix": reranker.mix._asdict(),
    }
    write_json(folder / DESCRIPTION, description)


def load_generator(folder: StrPath, device: str | torch.device = "cpu") -> Reranker:
    folder = Path(folder)
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "reranker":
            raise ModelError(f"{folder}: not a reranker: {description['generator']}")
        settings, mix = Model(**description["model"]), Mix(**description["mix"])
        parts = load_parts(folder, description["scorers"], settings, device)
        if len(mix.weights) != parts.feature_count:
            raise ValueError(f"{len(mix.weights)} weights for {parts.feature_count} scores")
    return Reranker(parts, settings, mix)
