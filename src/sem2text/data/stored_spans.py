"""The spans that a user's graph comes with, if they fit its text."""

import re
from collections.abc import Sequence
from typing import Any

from delphin.lnk import Lnk
from delphin.predicate import normalize

from sem2text.data.graph_columns import Span
from sem2text.data.lemmas import lemma_of

_TELLING_LETTERS = 3  # a shorter lemma may occur anywhere by chance, unless it is not ASCII


def stored_spans(predications: Sequence[Any], text: str) -> list[Span | None]:
    """In characters. `<0:3>` counts characters, `<0#1>` counts words, and the rest say nothing."""
    words = [word.span() for word in re.finditer(r"\S+", text)]
    return [_span(predication.lnk, words) for predication in predications]


def fit(predications: Sequence[Any], spans: Sequence[Span | None], text: str) -> bool:
    """False if they count something else, such as bytes, or are spans of another text."""
    end = max((span[1] for span in spans if span), default=0)
    if not len(text.rstrip()) / 2 <= end <= len(text):
        return False
    lower, hits = text.lower(), []
    for predication, span in zip(predications, spans, strict=True):
        lemma = lemma_of(normalize(predication.predicate), predication.carg)
        if span and (len(lemma) >= _TELLING_LETTERS or not lemma.isascii()) and lemma in lower:
            hits.append(lemma in lower[slice(*span)])
    return 2 * sum(hits) > len(hits) or not hits


def _span(lnk: Lnk | None, words: list[Span]) -> Span | None:
    if lnk is None or lnk.type not in (Lnk.CHARSPAN, Lnk.CHARTSPAN):
        return None
    start, end = lnk.data
    if not 0 <= start < end:
        return None
    if lnk.type == Lnk.CHARSPAN:
        return start, end
    # The grammar's tokens were not these words. No text is this long, so the spans do not fit.
    return (words[start][0], words[end - 1][1]) if end <= len(words) else (0, 2**31)
