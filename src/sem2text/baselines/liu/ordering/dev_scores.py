"""Scores on the dev set while training goes on. The first one decides when it stops."""

import random
from collections.abc import Callable, Iterator
from itertools import islice

from sem2text.baselines.liu.ordering.corpus import stored_drss
from sem2text.baselines.liu.ordering.network_orderer import NetworkOrderer
from sem2text.baselines.liu.ordering.nodes import BoxNodes, canonical_boxes
from sem2text.baselines.liu.ordering.search import find_orders
from sem2text.drs.arranging import scramble
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.scoring.ordering import score_positions

_MAX_BOXES = 2000


def dev_scorer(dev: StrPath, orderer: NetworkOrderer) -> Callable[[], dict[str, float]]:
    boxes = list(islice(_scrambled_boxes(dev, orderer.context), _MAX_BOXES))
    if not boxes:
        raise InputError(f"{dev}: no box has a condition, so there is no order to score")
    encoded = orderer.encode([box.nodes for box in boxes])

    def evaluate() -> dict[str, float]:
        orders = find_orders(orderer.network, encoded, beam=1)
        positions = [
            [box.positions[i] for i in order] for box, order in zip(boxes, orders, strict=True)
        ]
        return {f"dev_{name}": value for name, value in score_positions(positions).items()}

    return evaluate


def _scrambled_boxes(dev: StrPath, context: bool) -> Iterator[BoxNodes]:
    """Scrambled first, since the canonical order keeps interchangeable conditions as they came."""
    texts = list(enumerate(stored_drss(dev)))
    random.Random(0).shuffle(texts)
    for number, text in texts:
        drs, stored_at = scramble(DRS.from_json(text), f"dev {number}")
        for box in canonical_boxes(drs, context)[0]:
            yield box._replace(positions=[stored_at[box.label][i] for i in box.positions])
