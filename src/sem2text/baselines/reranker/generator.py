"""A tuned reranker: DRSs in, texts out."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from sem2text.baselines.pretrained import generator as pretrained
from sem2text.baselines.pretrained.hub import (
    Pieces,
    load_pretrained,
    load_saved,
    most_positions,
    save_pretrained,
)
from sem2text.baselines.pretrained.lines import drs_line
from sem2text.baselines.pretrained.search import score_groups
from sem2text.baselines.pretrained.settings import Search as PretrainedSearch
from sem2text.baselines.reranker.mix import Floats, Mix, words_of
from sem2text.baselines.reranker.settings import Model
from sem2text.drs.segments import WHOLE_CONDITIONS
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.generation import Alternative, Generation, Generator, SearchSettings
from sem2text.io import StrPath
from sem2text.model_folder import opening, read_description, write_description
from sem2text.realizer.drs import generator as realizer
from sem2text.realizer.drs.alignment import copied_words
from sem2text.realizer.drs.generator import DrsRealizer
from sem2text.realizer.drs.pieces import generate_in_pieces
from sem2text.realizer.settings import Search

UNSCORED = "the text was chosen without a pretrained model for which it is too long"

# A reranker's folder holds a copy of every model that it asks.
_REALIZER, _SCORER, _LANGUAGE_MODEL = "realizer", "scorer-{}", "language-model-{}"
_MAX_PIECES = 512  # of a text that a language model scores


class LanguageModel:
    """A causal model that scores texts."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        self._network, self._pieces = network, Pieces(tokenizer)
        # A model without a start mark was trained on documents with the end mark between them.
        has_start = tokenizer.bos_token_id is not None
        self._start: int = tokenizer.bos_token_id if has_start else tokenizer.eos_token_id

    def score(self, texts: Sequence[Sequence[str]]) -> list[list[float] | None]:
        """The log-probability that a document starts with each text.

        A group with a text that is too long gets None.
        """
        groups = [[self._pieces.encode(text, marked=False) for text in group] for group in texts]
        limit = most_positions(self._network, _MAX_PIECES)
        return score_groups(self._network, self._start, groups, limit)


class Candidates(NamedTuple):
    """The texts to choose from for one DRS, and what every model makes of them."""

    first: Generation  # the realizer's own choice, which is `texts[0]`, or its error
    texts: list[str]
    # [texts, features] the scores of the realizer, generators and language models; the length
    features: Floats
    is_scored: bool  # false if the input or a text is too long for some model


@dataclass(frozen=True)
class Parts:
    """The models that a reranker asks."""

    realizer: DrsRealizer
    generators: Sequence[pretrained.PretrainedGenerator]
    language_models: Sequence[LanguageModel]

    @property
    def feature_count(self) -> int:
        return len(self.generators) + len(self.language_models) + 2

    def candidates(self, drss: Sequence[DRS], settings: Model, beam: int) -> list[Candidates]:
        """Generate and score the texts of DRSs that are in the PMB's terms."""
        results = self.realizer.generate(drss, {"beam": beam}, settings.nbest)
        lists = [
            {text: score for text, score in r.nbest if score >= r.nbest[0].score - settings.margin}
            for r in results
        ]
        lines = [[drs_line(drs, g.settings.order) for drs in drss] for g in self.generators]
        proposers = self.generators if settings.proposals else ()
        for generator, own in zip(proposers, lines, strict=False):
            proposals = generator.from_lines(own, PretrainedSearch(beam=1))
            for scores, proposal in zip(lists, proposals, strict=True):
                if scores and proposal.text and not proposal.warnings:
                    # The realizer cannot score another's text, and found none better than its last.
                    scores.setdefault(proposal.text, min(scores.values()))

        features = [np.zeros((len(scores) or 1, self.feature_count)) for scores in lists]
        undecided = [i for i, scores in enumerate(lists) if len(scores) > 1]
        for i in undecided:
            features[i][:, 0] = list(lists[i].values())
            features[i][:, -1] = [len(words_of(text)) for text in lists[i]]
        scorers: list[Callable[[list[list[str]]], list[list[float] | None]]] = [
            partial(generator.score, [own[i] for i in undecided])
            for generator, own in zip(self.generators, lines, strict=True)
        ]
        scorers += [model.score for model in self.language_models]
        unscored = set()
        for column, score in enumerate(scorers, 1):
            for i, found in zip(undecided, score([list(lists[i]) for i in undecided]), strict=True):
                if found is None:
                    unscored.add(i)
                else:
                    features[i][:, column] = found
        return [
            Candidates(results[i], list(lists[i]) or [""], features[i], i not in unscored)
            for i in range(len(drss))
        ]


@dataclass(frozen=True)
class Reranker(Generator):
    parts: Parts
    settings: Model
    mix: Mix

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
        scores = self.mix.scores(texts, features)
        ranked = tuple(
            Alternative(texts[i], round(float(scores[i]), 3))
            for i in np.argsort(-scores, kind="stable")[:nbest]
        )
        text, score = ranked[0]
        if text != result.text:  # the realizer aligns its own choice only
            spans = tuple(copied_words(drs, text))
            result = replace(result, text=text, alignment=spans, missing=(), repeated=())
        warnings = result.warnings if is_scored else (*result.warnings, UNSCORED)
        return replace(result, score=score, nbest=ranked, warnings=warnings)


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
        [pretrained.load(folder / _SCORER.format(i), device) for i in range(scorers)],
        [LanguageModel(network.to(device), tokenizer) for network, tokenizer in causal],
    )


def save_description(folder: Path, reranker: Reranker) -> None:
    write_description(
        folder,
        generator="reranker",
        input="drs",
        model=reranker.settings,
        scorers=len(reranker.parts.generators),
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
