"""The ordering network's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

Edges = Literal["NoEdges", "FullEdges", "SiGraph", "BiGraph"]


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's Tables 6 and 7."""

    edges: Edges = "BiGraph"
    embedding_width: int = 50
    width: int = 300
    graph_steps: int = 2
    dropout: float = 0.5
    word_dropout: float = 0.0  # how often training hides a constant; the paper has none
    min_count: int = 2  # rarer words of the training set are unknown
    context: bool = False  # not in the paper: nodes also get words for their surroundings
    read_states: bool = False  # not in the paper: the decoder reads a placed node's h, not its x


@dataclass(frozen=True)
class Search:
    beam: int = 64
