"""A trained ordering network with its vocabulary, and the files that hold them."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from sem2text.baselines.liu.ordering.batches import EncodedBoxes
from sem2text.baselines.liu.ordering.network import Network
from sem2text.baselines.liu.ordering.nodes import Node
from sem2text.baselines.liu.ordering.orderer import Orderer
from sem2text.baselines.liu.ordering.search import find_orders
from sem2text.baselines.liu.ordering.settings import Architecture
from sem2text.baselines.liu.ordering.vocabulary import Vocabulary
from sem2text.io import read_json
from sem2text.model_folder import VOCABULARY, load_weights, opening, save_network


class NetworkOrderer(Orderer):
    def __init__(self, sizes: Architecture, vocabulary: Vocabulary) -> None:
        self.network = Network(sizes, len(vocabulary))
        self.vocabulary = vocabulary
        self.context = sizes.context

    @classmethod
    def load(cls, folder: Path, description: dict[str, Any], device: str) -> "NetworkOrderer":
        with opening(folder), torch.random.fork_rng(devices=[]):  # spare the caller's numbers
            vocabulary = Vocabulary(read_json(folder / VOCABULARY))
            orderer = cls(Architecture(**description["model"]), vocabulary)
            load_weights(folder, orderer.network)
        orderer.network.to(device)
        return orderer

    def save(self, folder: Path) -> None:
        save_network(
            folder,
            self.network,
            self.vocabulary.words,
            orderer="network",
            input="drs",
            model=asdict(self.network.sizes),
        )

    def encode(self, boxes: Sequence[Sequence[Node]]) -> EncodedBoxes:
        return EncodedBoxes(boxes, self.vocabulary, self.network.sizes.edges)

    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        return find_orders(self.network, self.encode(boxes), beam)
