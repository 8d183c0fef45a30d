"""The ordering models' settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.training.settings import bounded

Edges = Literal["NoEdges", "FullEdges", "SiGraph", "BiGraph"]


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's Tables 6 and 7."""

    edges: Edges = "BiGraph"
    embedding_width: int = bounded(50, gt=0)
    width: int = bounded(300, gt=0, multiple_of=2)
    graph_steps: int = bounded(2, gt=0)
    dropout: float = bounded(0.5, ge=0, lt=1)
    # How often training hides a constant; the paper has none.
    word_dropout: float = bounded(0.0, ge=0, lt=1)
    min_count: int = bounded(2, gt=0)  # rarer words of the training set are unknown
    context: bool = False  # not in the paper: nodes also get words for their surroundings
    read_states: bool = False  # not in the paper: the decoder reads a placed node's h, not its x


@dataclass(frozen=True)
class Counting:
    """Three choices that the paper's appendix A leaves open."""

    lemmas: bool = False  # whether conditions with other lemmas and names are counted apart
    unrelated_pairs: bool = True  # whether pairs without a shared term count, as the type None
    # Subtract the count of the opposite order, as equation 16 does and 17 as printed does not.
    net_counts: bool = True


@dataclass(frozen=True)
class Search:
    beam: int = bounded(64, gt=0)
