"""The boxes of a table of examples."""

import pyarrow.parquet as pq

from sem2text.baselines.liu.ordering.nodes import BoxNodes, canonical_boxes
from sem2text.drs.structure import DRS
from sem2text.errors import InputError
from sem2text.io import StrPath


def stored_drss(examples: StrPath) -> list[str]:
    """The JSON of each example that has a DRS."""
    return list(pq.read_table(examples, columns=["drs"])["drs"].drop_null().to_pylist())


def training_boxes(examples: StrPath, context: bool = False) -> list[BoxNodes]:
    """The boxes that have an order to learn."""
    drss = map(DRS.from_json, stored_drss(examples))
    boxes = [box for drs in drss for box in canonical_boxes(drs, context)[0] if len(box.nodes) > 1]
    if not boxes:
        raise InputError(f"{examples}: no box has two conditions, so there is no order to learn")
    return boxes
