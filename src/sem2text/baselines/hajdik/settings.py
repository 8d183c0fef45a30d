"""The BiLSTM generator's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.baselines.seq2seq.settings import Search
from sem2text.mrs.views import NodeAttributes
from sem2text.training.settings import bounded

__all__ = ["Architecture", "Preparation", "Search"]


@dataclass(frozen=True)
class Preparation:
    order: Literal["scrambled", "stored"] = "scrambled"  # of each node's edges, in train and dev
    node_attributes: NodeAttributes = "all"
    edge_features: bool = True
    min_count: int = bounded(2, gt=0)  # rarer predicates and words of the training set are unknown
    max_words: int = bounded(100_000, gt=0)  # that the decoder can write without copying
    max_tokens: int = bounded(400, gt=0)  # training items with a longer source or text are left out
    split_words: bool = False  # write `Walked` as a copy of `walk` and an ending; split at hyphens


@dataclass(frozen=True)
class Architecture:
    """The defaults are those of the paper's appendix C."""

    embedding_width: int = bounded(500, gt=0)
    attribute_width: int = bounded(25, gt=0)
    width: int = bounded(800, gt=0, multiple_of=2)  # half for each direction of the encoder
    layers: int = bounded(2, gt=0)  # of the encoder, and of the decoder
    dropout: float = bounded(0.3, ge=0, lt=1)
    # How often training hides a rare word and leaves it to be copied.
    word_dropout: float = bounded(0.0, ge=0, lt=1)
    label_smoothing: float = bounded(0.0, ge=0, lt=1)
