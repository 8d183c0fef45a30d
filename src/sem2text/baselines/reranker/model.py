"""A tuned reranker: DRSs in, texts out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sem2text.baselines.pretrained.documents import generate_in_pieces
from sem2text.baselines.reranker.candidates import Candidates, Parts
from sem2text.baselines.reranker.choosing import Mix
from sem2text.baselines.reranker.settings import Model
from sem2text.drs.segments import WHOLE_CONDITIONS
from sem2text.drs.structure import DRS
from sem2text.generation import Alternative, Generation
from sem2text.realizer.drs.alignment import copied_words
from sem2text.realizer.settings import Search

UNSCORED = "the text was chosen without a pretrained model for which it is too long"


@dataclass(frozen=True)
class Reranker:
    parts: Parts
    settings: Model
    mix: Mix

    @property
    def order(self) -> str:
        return self.parts.realizer.order

    def generate_drss(
        self, drss: Sequence[DRS], beam: int = Search.beam, nbest: int = 1
    ) -> list[Generation]:
        """`nbest` cuts the ranked list, and does not lengthen it. `beam` is the realizer's."""

        def generate(pieces: list[DRS]) -> list[Generation]:
            lists = self.parts.candidates(pieces, self.settings, beam)
            return [self._choose(*item, nbest) for item in zip(pieces, lists, strict=True)]

        return generate_in_pieces(drss, WHOLE_CONDITIONS, generate, nbest)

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
