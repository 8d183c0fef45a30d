"""The rows of a table of examples, of either formalism, as lines."""

from typing import Any

import pyarrow.parquet as pq

from sem2text.baselines.hajdik.source import stored_positions
from sem2text.baselines.pretrained.drs_line import drs_line
from sem2text.baselines.pretrained.mrs_line import mrs_line
from sem2text.drs.dialects import in_pmb_terms
from sem2text.io import StrPath
from sem2text.training.drs_tables import drs_in_view
from sem2text.training.output_tables import graph_in_view

# The columns that a line is made from. An item without the first has none.
COLUMNS = {"drs": ["drs", "id"], "mrs": ["graph", "stored"]}


def formalism_of(table: StrPath) -> str:
    return "drs" if "drs" in pq.read_schema(table).names else "mrs"


def line_of(row: dict[str, Any], order: str) -> str:
    """For a model that reads in this `order`."""
    if "drs" in row:
        return drs_line(in_pmb_terms(drs_in_view(row, order))[0], order)
    return mrs_line(graph_in_view(row, "mrs"), stored_positions(row) if order == "stored" else None)
