"""The pretrained generator's settings. Each class is a section of an experiment in the config."""

from dataclasses import dataclass
from typing import Literal

from sem2text.training.settings import bounded


@dataclass(frozen=True)
class Model:
    name: str = "google/flan-t5-small"  # an encoder-decoder's name on the hub, or its folder
    order: Literal["scrambled", "stored"] = "scrambled"  # `stored` reads a DRS's conditions in turn
    # In a source or a text; the network's own limit holds if it is lower.
    max_pieces: int = bounded(512, gt=0)
    train_embeddings: bool = False  # true also trains the embeddings and the output matrix


@dataclass(frozen=True)
class Search:
    beam: int = bounded(4, gt=0)
    length_penalty: float = bounded(1.0, ge=0)  # scores are divided by the length to this power
    max_conditions: int = bounded(60, gt=0)  # a longer DRS is generated piece by piece
