"""The BiLSTM generator's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.baselines.seq2seq.settings import Search
from sem2text.mrs.views import NodeAttributes

__all__ = ["Architecture", "Preparation", "Search"]


@dataclass(frozen=True)
class Preparation:
    order: Literal["scrambled", "stored"] = "scrambled"  # of each node's edges, in train and dev
    node_attributes: NodeAttributes = "all"
    edge_features: bool = True
    min_count: int = 2  # rarer predicates and words of the training set are unknown
    max_words: int = 100_000  # that the decoder can write without copying
    max_tokens: int = 400  # training items with a longer source or text are left out
    split_words: bool = False  # write `Walked` as a copy of `walk` and an ending; split at hyphens


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's appendix C."""

    embedding_width: int = 500
    attribute_width: int = 25
    width: int = 800  # half for each direction of the encoder
    layers: int = 2  # of the encoder, and of the decoder
    dropout: float = 0.3
    word_dropout: float = 0.0  # how often training hides a rare word and leaves it to be copied
    label_smoothing: float = 0.0
