"""The encoder-decoders' settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.training.settings import bounded

Encoder = Literal["Seq", "ChildSum", "Nary", "Sibling", "Graph"]


@dataclass(frozen=True)
class Preparation:
    variables: Literal["relative", "absolute"] = "relative"
    # Rarer words of the training set are unknown, and can only be copied.
    min_count: int = bounded(2, gt=0)
    split_inflections: bool = False  # write `walked` as a copy of `walk` and an ending
    share: float = bounded(1.0, gt=0, le=1)  # of the training items, for learning curves


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's Tables 8 and 9."""

    encoder: Encoder = "Sibling"
    embedding_width: int = bounded(300, gt=0)
    width: int = bounded(512, gt=0, multiple_of=2)  # half for each direction of an encoder
    layers: int = bounded(2, gt=0)  # of the encoder, and of the decoder
    graph_steps: int = bounded(5, gt=0)  # of the Graph encoder
    dropout: float = bounded(0.5, ge=0, lt=1)
    # How often training hides a word and leaves it to be copied.
    word_dropout: float = bounded(0.0, ge=0, lt=1)
    label_smoothing: float = bounded(0.0, ge=0, lt=1)


@dataclass(frozen=True)
class Search:
    beam: int = bounded(5, gt=0)
    length_penalty: float = bounded(1.0, ge=0)  # scores are divided by the length to this power
