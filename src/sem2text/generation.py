"""What every generator offers, and what it gives for one input."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

MAX_BEAM = 100
DEFAULT_BEAM = 5
DEFAULT_ORDERING_BEAM = 64

SearchSettings = Mapping[str, Any]  # fields of a system's `Search`; the others keep their defaults


class Span(NamedTuple):
    """The characters `text[start:end]` say the node."""

    start: int
    end: int
    node: str  # its id in the input: an MRS variable, a DMRS node id, an EDS id
    predicate: str


class Alternative(NamedTuple):
    text: str
    score: float


@dataclass(frozen=True)
class Generation:
    text: str = ""
    score: float | None = None  # ranks one item's alternatives; higher is better
    alignment: tuple[Span, ...] = ()
    missing: tuple[str, ...] = ()  # ids of content nodes that the text leaves out
    repeated: tuple[str, ...] = ()  # and of those that it says twice
    unknown: tuple[str, ...] = ()  # predicates that the model never saw
    error: str | None = None
    warnings: tuple[str, ...] = ()
    nbest: tuple[Alternative, ...] = ()  # `text` comes first
    confidence: float | None = None  # from 0 to 1, and comparable between items
    # The item's own id, or else its number in its file or list.
    id: str | None = field(default=None, compare=False)
    file: str | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "alignment": [span._asdict() for span in self.alignment],
            "nbest": [alternative._asdict() for alternative in self.nbest],
        }


class Generator(ABC):
    """A trained model of any system, as the pipeline and `sem2text.load` both use it."""

    tracks_nodes = False  # whether it can tell which nodes are missing or repeated
    can_ask = False  # whether its search has `question`
    is_single_core = False  # whether only more processes make it faster

    @abstractmethod
    def generate(
        self, graphs: Sequence[Any], search: SearchSettings, nbest: int = 1
    ) -> list[Generation]:
        """One result for each graph or DRS. One that the model refuses has an `error`."""


def scored_texts(texts: Iterable[tuple[str, float]], nbest: int) -> tuple[Alternative, ...]:
    """The first `nbest` different texts. Several hypotheses of a search can spell one text."""
    scores: dict[str, float] = {}
    for text, score in texts:
        scores.setdefault(text, round(score, 3))
        if len(scores) == nbest:
            break
    return tuple(Alternative(*scored) for scored in scores.items())


def wording(text: str) -> tuple[str, ...]:
    """The text's words, case and punctuation aside. Paraphrases differ in these."""
    return tuple(re.findall(r"\w+", text.casefold()))


def with_alternatives(result: Generation, others: Iterable[Alternative], nbest: int) -> Generation:
    """The result with the first of the others that differ in words, up to `nbest` texts in all."""
    texts = {wording(result.text): result.nbest[0]}
    for other in others:
        texts.setdefault(wording(other.text), other)
    return replace(result, nbest=tuple(texts.values())[:nbest])


def joined(pieces: Sequence[Generation], nbest: int) -> Generation:
    """The pieces of one document as one text. Its alternatives differ from it in one piece."""
    if len(pieces) == 1:
        return pieces[0]
    spans: list[Span] = []
    starts, length = [], 0
    for piece in pieces:
        starts.append(length)
        spans += [s._replace(start=s.start + length, end=s.end + length) for s in piece.alignment]
        length += len(piece.text) + bool(piece.text)
    text = " ".join(piece.text for piece in pieces if piece.text)
    score = sum(piece.score or 0 for piece in pieces)
    changes = sorted(
        ((piece.score or 0) - other.score, start, start + len(piece.text), other.text)
        for start, piece in zip(starts, pieces, strict=True)
        for other in piece.nbest[1:]
    )
    alternatives = [
        Alternative(text[:start] + other + text[end:], round(score - loss, 3))
        for loss, start, end, other in [(0.0, 0, 0, ""), *changes][:nbest]
    ]
    known = [piece.confidence for piece in pieces if piece.confidence is not None]
    return Generation(
        text,
        round(score, 3),
        tuple(spans),
        missing=tuple(node for piece in pieces for node in piece.missing),
        repeated=tuple(node for piece in pieces for node in piece.repeated),
        unknown=tuple(sorted({name for piece in pieces for name in piece.unknown})),
        nbest=tuple(alternatives),
        confidence=round(math.prod(known), 3) if known else None,
    )


def check_widths(**widths: int) -> None:
    """Raise ValueError unless each beam or n-best size is within the limit."""
    if not all(1 <= width <= MAX_BEAM for width in widths.values()):
        raise ValueError(f"{' and '.join(widths)} must be from 1 to {MAX_BEAM}")
