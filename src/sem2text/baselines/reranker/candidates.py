"""The texts to choose from for each DRS, and what every scorer makes of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from sem2text.baselines.pretrained import settings as pretrained
from sem2text.baselines.pretrained.hub import Pieces, most_positions, within_budget
from sem2text.baselines.pretrained.lines import drs_line
from sem2text.baselines.pretrained.writer import Prefixes, Writer, log_probabilities
from sem2text.baselines.reranker.mix import Floats, words_of
from sem2text.baselines.reranker.settings import Model
from sem2text.drs.structure import DRS
from sem2text.generation import Generation
from sem2text.realizer.drs.generator import DrsRealizer

# How likely a causal language model finds texts.

_MAX_PIECES = 512
_BATCH_PIECES = 12000  # the cache of so many takes up to a gigabyte in a model like GPT-2


class LanguageModel:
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
        fitting = [i for i, group in enumerate(groups) if max(map(len, group)) <= limit]
        results: list[list[float] | None] = [None] * len(groups)
        sizes = [max(map(len, groups[i])) * len(groups[i]) for i in fitting]
        for batch in within_budget(sizes, _BATCH_PIECES):
            items = [fitting[k] for k in batch]
            rows = [(0, pieces) for i in items for pieces in groups[i]]
            scores = iter(log_probabilities(Prefixes(self._network), self._start, rows))
            for i in items:
                results[i] = [next(scores) for _ in groups[i]]
        return results


# The texts to choose from for each DRS, and what every scorer makes of them.


class Candidates(NamedTuple):
    first: Generation  # the realizer's own choice, which is `texts[0]`, or its error
    texts: list[str]
    # [texts, features] the scores of the realizer, the writers and the language models; the length
    features: Floats
    is_scored: bool  # false if a scorer passed, because the input or a text is too long for it


@dataclass(frozen=True)
class Parts:
    realizer: DrsRealizer
    writers: Sequence[Writer]
    language_models: Sequence[LanguageModel]

    @property
    def feature_count(self) -> int:
        return len(self.writers) + len(self.language_models) + 2

    def candidates(self, drss: Sequence[DRS], settings: Model, beam: int) -> list[Candidates]:
        """The DRSs are in the PMB's terms."""
        results = self.realizer.generate(drss, {"beam": beam}, settings.nbest)
        lists = [
            {text: score for text, score in r.nbest if score >= r.nbest[0].score - settings.margin}
            for r in results
        ]
        lines = [[drs_line(drs, writer.settings.order) for drs in drss] for writer in self.writers]
        for writer, own in zip(self.writers, lines, strict=True) if settings.proposals else ():
            proposals = writer.write(own, pretrained.Search(beam=1))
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
            partial(writer.score, [own[i] for i in undecided])
            for writer, own in zip(self.writers, lines, strict=True)
        ]
        scorers += [model.score for model in self.language_models]
        passed = set()
        for column, score in enumerate(scorers, 1):
            for i, found in zip(undecided, score([list(lists[i]) for i in undecided]), strict=True):
                if found is None:
                    passed.add(i)
                else:
                    features[i][:, column] = found
        return [
            Candidates(results[i], list(lists[i]) or [""], features[i], i not in passed)
            for i in range(len(drss))
        ]
