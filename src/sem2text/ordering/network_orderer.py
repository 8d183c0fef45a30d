"""A trained ordering network with its vocabulary, and the files that hold them."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch

from sem2text.files import read_json
from sem2text.model_folder import VOCABULARY, load_weights, opening, save_network
from sem2text.ordering.batches import EncodedBoxes
from sem2text.ordering.network import Network
from sem2text.ordering.nodes import Node
from sem2text.ordering.orderer import Orderer
from sem2text.ordering.search import find_orders
from sem2text.ordering.settings import Architecture
from sem2text.ordering.vocabulary import Vocabulary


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
