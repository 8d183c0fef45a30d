"""What generating gives for one input."""

from dataclasses import dataclass
from typing import Any, NamedTuple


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

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "alignment": [span._asdict() for span in self.alignment],
            "nbest": [alternative._asdict() for alternative in self.nbest],
        }
