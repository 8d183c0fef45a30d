"""The pieces of a DRS that a realizer says, and for training the sentence that says each."""

import re
from bisect import bisect_right
from collections import Counter

from sem2text.drs.discourse import with_sentences_released
from sem2text.drs.segments import WHOLE_CONDITIONS, count_conditions, plan_sentences, split_drs
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    constant_text,
    gives_constant,
    split_sense,
)
from sem2text.realizer.settings import DrsPreparation

_SENTENCE_GAP = re.compile(
    r"\s*\n\s*|(?<=[a-z0-9]{3}[.!?])\s+(?=[\"A-Z])|(?<=[.!?]\")\s+(?=[\"A-Z])"
)
_OPENING = re.compile(r"\b[a-z]{3,4}")  # what the forms of a word mostly share
_SENTENCE_CONDITIONS = 35  # more than nearly all gold sentences of the PMB have
_COVERAGE = 0.8  # of a piece's words that the text has, by its own sentence


def as_read(settings: DrsPreparation, drs: DRS) -> DRS:
    """With `logic`, a DRS too long for one sentence has its later ones taken out of any scope."""
    is_text = settings.logic and count_conditions(drs) > _SENTENCE_CONDITIONS
    return with_sentences_released(drs) if is_text else drs


def pieces_for(settings: DrsPreparation, drs: DRS) -> list[DRS]:
    """With `logic`, even a short DRS has its sentences planned."""
    return plan_sentences(drs) if settings.logic else split_drs(drs, WHOLE_CONDITIONS)


def with_sentences(pieces: list[DRS], text: str) -> list[tuple[DRS, str]]:
    """Pair a document's pieces with its sentences, where they match one to one."""
    gaps = [gap.span() for gap in _SENTENCE_GAP.finditer(text)]
    starts, ends = [0, *(end for _, end in gaps)], [*(start for start, _ in gaps), len(text)]
    if any(c.spans for piece in pieces for c in piece.conditions()):
        numbers = [_by_spans(piece, starts) for piece in pieces]
    else:
        words = [{*_OPENING.findall(text[a:b].lower())} for a, b in zip(starts, ends, strict=True)]
        numbers = [_by_words(piece, words) for piece in pieces]
    counts = Counter(numbers)
    return [
        (_shifted(piece, starts[n], ends[n]), text[starts[n] : ends[n]])
        for piece, n in zip(pieces, numbers, strict=True)
        if n is not None and counts[n] == 1
    ]


def _by_spans(piece: DRS, starts: list[int]) -> int | None:
    """The sentence with most of the piece's spans. Referents carried in have theirs elsewhere."""
    votes = Counter(
        bisect_right(starts, start) - 1
        for condition in piece.conditions()
        for start, _ in condition.spans
    )
    return next((n for n, count in votes.items() if 2 * count > votes.total()), None)


def _by_words(piece: DRS, sentences: list[set[str]]) -> int | None:
    """The one sentence that has nearly all of the piece's lemmas and names."""
    named = (c for c in piece.conditions() if c.name in (CONCEPT, "Name") and gives_constant(c))
    lemmas = " ".join(split_sense(constant_text(c.arguments[1]))[0] for c in named)
    words = {*_OPENING.findall(lemmas.replace("_", " ").lower())} & set().union(*sentences)
    found = [n for n, own in enumerate(sentences) if len(words & own) > _COVERAGE * len(words)]
    return found[0] if len(found) == 1 else None


def _shifted(piece: DRS, start: int, end: int) -> DRS:
    def shifted(condition: Condition) -> Condition:
        spans = ((a - start, b - start) for a, b in condition.spans if start <= a < end)
        return condition._replace(spans=tuple(spans))

    return piece.map_conditions(shifted)
