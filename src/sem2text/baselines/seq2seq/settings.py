"""The encoder-decoders' settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

Encoder = Literal["Seq", "ChildSum", "Nary", "Sibling", "Graph"]


@dataclass(frozen=True)
class Preparation:
    variables: Literal["relative", "absolute"] = "relative"
    min_count: int = 2  # rarer words of the training set are unknown, and can only be copied
    split_inflections: bool = False  # write `walked` as a copy of `walk` and an ending
    share: float = 1.0  # of the training items, for learning curves


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's Tables 8 and 9."""

    encoder: Encoder = "Sibling"
    embedding_width: int = 300
    width: int = 512  # half for each direction of an encoder
    layers: int = 2  # of the encoder, and of the decoder
    graph_steps: int = 5  # of the Graph encoder
    dropout: float = 0.5
    word_dropout: float = 0.0  # how often training hides a word and leaves it to be copied
    label_smoothing: float = 0.0


@dataclass(frozen=True)
class Search:
    beam: int = 5
    length_penalty: float = 1.0  # scores are divided by the length to this power
