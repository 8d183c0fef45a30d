"""The pretrained generator's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Model:
    name: str = "google/flan-t5-small"  # an encoder-decoder's name on the hub, or its folder
    order: Literal["scrambled", "stored"] = "scrambled"  # `stored` reads a DRS's conditions in turn
    max_pieces: int = 512  # in a source or a text; the network's own limit holds if it is lower
    train_embeddings: bool = False  # true also trains the embeddings and the output matrix


@dataclass(frozen=True)
class Search:
    beam: int = 4
    length_penalty: float = 1.0  # scores are divided by the length to this power
    max_conditions: int = 60  # a longer DRS is generated piece by piece
