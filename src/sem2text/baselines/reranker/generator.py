"""A tuned reranker: DRSs in, texts out."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import torch

from sem2text.baselines.pretrained import generator as pretrained
from sem2text.baselines.pretrained.generator import generate_in_pieces
from sem2text.baselines.pretrained.hub import load_pretrained, load_saved, save_pretrained
from sem2text.baselines.reranker.candidates import Candidates, LanguageModel, Parts
from sem2text.baselines.reranker.mix import Mix
from sem2text.baselines.reranker.settings import Model
from sem2text.drs.segments import WHOLE_CONDITIONS
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.generation import Alternative, Generation, Generator, SearchSettings
from sem2text.io import StrPath
from sem2text.model_folder import (
    opening,
    read_description,
    write_description,
)
from sem2text.realizer.drs import generator as realizer
from sem2text.realizer.drs.alignment import copied_words
from sem2text.realizer.settings import Search

UNSCORED = "the text was chosen without a pretrained model for which it is too long"


@dataclass(frozen=True)
class Reranker(Generator):
    parts: Parts
    settings: Model
    mix: Mix

    @property
    def order(self) -> str:
        return self.parts.realizer.order

    def generate(
        self, graphs: Sequence[DRS], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        """Rank the candidates. `nbest` cuts that list, and does not lengthen it.

        In `search`, `beam` is the realizer's, and `nbest` the number of its candidates.
        """
        settings = replace(self.settings, nbest=search.get("nbest") or self.settings.nbest)

        def choose(pieces: list[DRS]) -> list[Generation]:
            lists = self.parts.candidates(pieces, settings, search.get("beam", Search.beam))
            return [self._choose(*item, nbest) for item in zip(pieces, lists, strict=True)]

        return generate_in_pieces(graphs, WHOLE_CONDITIONS, choose, nbest)

    def _choose(self, drs: DRS, candidates: Candidates, nbest: int) -> Generation:
        result, texts, features, is_scored = candidates
        if result.error:
            return result
        merits = self.mix.merits(texts, features)
        ranked = tuple(
            Alternative(texts[i], round(float(merits[i]), 3))
            for i in np.argsort(-merits, kind="stable")[:nbest]
        )
        text, score = ranked[0]
        if text != result.text:  # the realizer aligns its own choice only
            spans = tuple(copied_words(drs, text))
            result = replace(result, text=text, alignment=spans, missing=(), repeated=())
        warnings = result.warnings if is_scored else (*result.warnings, UNSCORED)
        return replace(result, score=score, nbest=ranked, warnings=warnings)


# A reranker's model folder, which holds a copy of every model that it asks.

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
        realizer.load(folder / _REALIZER, device),
        [pretrained.load(folder / _SCORER.format(i), device).writer for i in range(scorers)],
        [LanguageModel(network.to(device), tokenizer) for network, tokenizer in causal],
    )


def save_description(folder: Path, reranker: Reranker) -> None:
    write_description(
        folder,
        generator="reranker",
        input="drs",
        model=asdict(reranker.settings),
        scorers=len(reranker.parts.writers),
        mix=reranker.mix._asdict(),
    )


def load(folder: Path, device: str | torch.device = "cpu") -> Reranker:
    description = read_description(folder)
    with opening(folder):
        if description["generator"] != "reranker":
            raise ModelError(f"{folder}: not a reranker: {description['generator']}")
        settings, mix = Model(**description["model"]), Mix(**description["mix"])
        parts = load_parts(folder, description["scorers"], settings, device)
        if len(mix.weights) != parts.feature_count:
            raise ValueError(f"{len(mix.weights)} weights for {parts.feature_count} scores")
    return Reranker(parts, settings, mix)
