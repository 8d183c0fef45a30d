"""What every ordering model does with DRSs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from sem2text.baselines.liu.ordering.nodes import Node, canonical_boxes
from sem2text.baselines.liu.ordering.settings import Search
from sem2text.drs.arranging import Orders
from sem2text.drs.structure import DRS


class Orderer(ABC):
    context = False  # whether the model's nodes have words for their surroundings

    def orders(self, drss: Iterable[DRS], beam: int = Search.beam) -> list[Orders]:
        """For `arranging.reorder`. The outcome does not depend on the given order or names."""
        prepared = [canonical_boxes(drs, self.context) for drs in drss]
        chosen = iter(self.order_nodes([box.nodes for boxes, _ in prepared for box in boxes], beam))
        return [
            {**canonical, **{box.label: [box.positions[i] for i in next(chosen)] for box in boxes}}
            for boxes, canonical in prepared
        ]

    @abstractmethod
    def order_nodes(self, boxes: Sequence[Sequence[Node]], beam: int) -> list[list[int]]:
        """For each box, the numbers of its nodes from first to last."""
