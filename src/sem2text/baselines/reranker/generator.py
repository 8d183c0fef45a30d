"""A reranker, from its own folder or around a realizer's: graphs or DRSs in, texts out."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from sem2text.baselines.pretrained import generator as pretrained
from sem2text.baselines.pretrained.hub import load_pretrained, load_saved, save_pretrained
from sem2text.baselines.pretrained.lines import drs_line, mrs_line
from sem2text.baselines.pretrained.settings import Search as PretrainedSearch
from sem2text.baselines.reranker.decoding import read_reranking, read_search
from sem2text.baselines.reranker.language_model import LanguageModel
from sem2text.baselines.reranker.mix import Floats, Mix, words_of
from sem2text.baselines.reranker.settings import Model
from sem2text.drs.structure import DRS
from sem2text.errors import ModelError
from sem2text.formalisms import DRSS
from sem2text.generation import (
    DEFAULT_BEAM,
    Alternative,
    Generation,
    Generator,
    SearchSettings,
    with_alternatives,
)
from sem2text.io import StrPath
from sem2text.model_folder import find_generator, opening, read_description, write_description
from sem2text.realizer import generator as mrs_realizer
from sem2text.realizer.drs import generator as drs_realizer
from sem2text.realizer.drs.alignment import copied_words

UNSCORED = "the text was chosen without a pretrained model for which it is too long"

# A reranker's folder holds a copy of every model that it asks.
_REALIZER, _SCORER, _LANGUAGE_MODEL = "realizer", "scorer-{}", "language-model-{}"

AnyRealizer = mrs_realizer.Realizer | drs_realizer.DrsRealizer


class Candidates(NamedTuple):
    """The results to choose from for one input, and what every model makes of them."""

    results: list[Generation]  # the realizer's own choice comes first
    # [results, features] the scores of the realizer, generators and language models; the length
    features: Floats
    is_scored: bool  # false if the input or a text is too long for some model

    @property
    def texts(self) -> list[str]:
        return [result.text for result in self.results]

    def best(self, mix: Mix) -> Generation:
        result = self.results[mix.scores(self.texts, self.features).argmax()]
        return result if self.is_scored else replace(result, warnings=(*result.warnings, UNSCORED))


@dataclass(frozen=True)
class Parts:
    """The models that a reranker asks."""

    realizer: AnyRealizer
    generators: Sequence[pretrained.PretrainedGenerator]
    language_models: Sequence[LanguageModel]

    @property
    def feature_count(self) -> int:
        return len(self.generators) + len(self.language_models) + 2

    @property
    def reads_drss(self) -> bool:
        return isinstance(self.realizer, drs_realizer.DrsRealizer)

    def candidates(
        self, graphs: Sequence[Any], settings: Model, search: SearchSettings
    ) -> list[Candidates]:
        """Generate and score the texts of graphs, or of DRSs that are in the PMB's terms."""
        # Several paths can spell one text, so the beam is wider than the list.
        beam = max(search.get("beam", DEFAULT_BEAM), 2 * settings.nbest)
        wide = {**search, "beam": beam, "margin": settings.margin}
        lists = self.realizer.candidates(graphs, wide, settings.nbest)
        to_line: Callable[[Any, str], str] = drs_line if self.reads_drss else mrs_line
        lines = [[to_line(graph, g.settings.order) for graph in graphs] for g in self.generators]
        proposers = self.generators if settings.proposals else ()
        for generator, own in zip(proposers, lines, strict=False):
            proposals = generator.from_lines(own, PretrainedSearch(beam=1))
            for graph, results, proposal in zip(graphs, lists, proposals, strict=True):
                is_new = all(proposal.text != result.text for result in results)
                if is_new and proposal.text and not proposal.warnings:
                    results.append(_proposed(graph, proposal.text, results[-1]))

        features = [np.zeros((len(results), self.feature_count)) for results in lists]
        undecided = [i for i, results in enumerate(lists) if len(results) > 1]
        texts = [[result.text for result in lists[i]] for i in undecided]
        for i in undecided:
            features[i][:, 0] = [result.score for result in lists[i]]
            features[i][:, -1] = [len(words_of(result.text)) for result in lists[i]]
        scorers: list[Callable[[list[list[str]]], list[list[float] | None]]] = [
            partial(generator.score, [own[i] for i in undecided])
            for generator, own in zip(self.generators, lines, strict=True)
        ]
        scorers += [partial(model.score, window=settings.window) for model in self.language_models]
        unscored = set()
        for column, score in enumerate(scorers, 1):
            for i, found in zip(undecided, score(texts), strict=True):
                if found is None:
                    unscored.add(i)
                else:
                    features[i][:, column] = found
        return [Candidates(lists[i], features[i], i not in unscored) for i in range(len(graphs))]


def _proposed(graph: Any, text: str, last: Generation) -> Generation:
    """Another's text. The realizer cannot score it, and found none better than its last."""
    spans = tuple(copied_words(graph, text)) if isinstance(graph, DRS) else ()
    nbest = (Alternative(text, last.nbest[0].score),)
    return Generation(*nbest[0], spans, unknown=last.unknown, warnings=last.warnings, nbest=nbest)


@dataclass(frozen=True)
class Reranker(Generator):
    parts: Parts
    settings: Model
    mix: Mix
    search: SearchSettings  # the realizer's

    @property
    def tracks_nodes(self) -> bool:  # type: ignore[override]
        return not self.parts.generators

    @property
    def can_ask(self) -> bool:  # type: ignore[override]
        return self.parts.realizer.can_ask

    def generate(
        self, graphs: Sequence[Any], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        """Choose among the candidates. The realizer's paraphrases follow the choice.

        In `search`, `nbest` is the number of candidates, and the rest is the realizer's.
        """
        own = {**self.search, **search}
        settings = replace(self.settings, nbest=own.pop("nbest", 0) or self.settings.nbest)

        def choose(inputs: Sequence[Any]) -> list[Generation]:
            chosen = [each.best(self.mix) for each in self.parts.candidates(inputs, settings, own)]
            others = self.parts.realizer.generate(inputs, own, nbest) if nbest > 1 else chosen
            return [
                with_alternatives(result, other.nbest, nbest)
                for result, other in zip(chosen, others, strict=True)
            ]

        if isinstance(self.parts.realizer, drs_realizer.DrsRealizer):
            return self.parts.realizer.in_pieces(graphs, choose, nbest)
        return choose(graphs)


def around(
    realizer: Path, language_model: StrPath | None, device: str | torch.device = "cpu"
) -> Reranker:
    """The reranker of `--rerank`, with the weights in the realizer's folder, or else untuned."""
    _, formalism = find_generator(realizer)
    stored = read_reranking(realizer, formalism)
    name = os.fspath(language_model or stored.language_model)
    network, tokenizer = load_pretrained(name, "causal model")
    scorer = LanguageModel(network.to(device), tokenizer)
    return Reranker(
        Parts(_load_realizer(realizer, device), (), [scorer]),
        Model([name], stored.nbest, stored.margin, stored.window),
        Mix(list(stored.weights), stored.temperature),
        {},
    )


def save_parts(
    folder: Path, candidates: StrPath, scorers: Sequence[StrPath], settings: Model
) -> None:
    copies = [(_REALIZER, candidates, "realizer")]
    copies += [(_SCORER.format(i), scorer, "pretrained") for i, scorer in enumerate(scorers)]
    _, formalism = find_generator(Path(candidates))
    for name, source, kind in copies:
        description = read_description(Path(source))
        if (description.get("generator"), description.get("input")) != (kind, formalism):
            raise ModelError(
                f"{source}: the reranker needs a `{kind}` model for {formalism.upper()}s here"
            )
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
        _load_realizer(folder / _REALIZER, device),
        [pretrained.load(folder / _SCORER.format(i), device) for i in range(scorers)],
        [LanguageModel(network.to(device), tokenizer) for network, tokenizer in causal],
    )


def save_description(folder: Path, reranker: Reranker) -> None:
    write_description(
        folder,
        generator="reranker",
        input="drs" if reranker.parts.reads_drss else "mrs",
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
    return Reranker(parts, settings, mix, read_search(folder))


def _load_realizer(folder: Path, device: str | torch.device) -> AnyRealizer:
    reads_drss = read_description(folder).get("input") == DRSS.name
    return drs_realizer.load(folder, device) if reads_drss else mrs_realizer.load(folder, device)
