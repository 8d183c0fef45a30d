"""The table of examples that every corpus is turned into."""

import random
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from delphin import dmrs, eds, mrs
from delphin.codecs import simplemrs

from sem2text.io import StrPath, atomic
from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.graph import Graph
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.scramble import scramble, scramble_graph
from sem2text.mrs.views import approximate_eds

SCHEMA = pa.schema(
    [
        ("id", pa.int64()),
        ("profile", pa.string()),
        ("text", pa.string()),  # the reference: no markup, straight quotes
        ("mrs", pa.string()),  # scrambled SimpleMRS; null in a corpus of DMRSs or EDSs
        ("graph", pa.string()),  # that MRS as Graph JSON; with spans into `text` in train only
        ("eds", pa.string()),  # its EDS as Graph JSON, with the same nodes
        ("error", pa.string()),  # why the three columns above are null
        # For each node of `graph`: its stored position, and its span in `text` or -1, -1.
        # This reveals word order. In dev and test, no model reads it outside a `stored` run.
        ("stored", pa.list_(pa.list_(pa.int32()))),
    ]
)

NO_RESULT = "no result"
NO_TEXT = "no text"
UNREADABLE = "unreadable MRS"

Span = tuple[int, int]


def write_rows(
    rows: list[dict[str, Any]], schema: pa.Schema, output: StrPath, row_group: int | None = None
) -> None:
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, schema), draft, row_group, compression="zstd")


def graph_columns(
    stored: mrs.MRS | dmrs.DMRS | eds.EDS, spans: Sequence[Span | None], rng: random.Random
) -> dict[str, Any]:
    """The columns of an example, from a stored graph and a span for each of its predications.

    Older conventions are rewritten as they are in a user's input, so that a model meets one kind.
    """
    if isinstance(stored, mrs.MRS):
        scrambled, origins = scramble(stored, rng)
        place = {id(ep): i for i, ep in enumerate(stored.rels)}
        positions = {
            ep.id: place[id(origin)] for ep, origin in zip(scrambled.rels, origins, strict=True)
        }
        graph, as_eds = map(modernize, to_graph_and_eds(scrambled))
        encoded = simplemrs.encode(scrambled)
    else:
        graph, positions = scramble_graph(to_graph(stored), rng)
        graph = modernize(graph)
        as_eds, encoded = approximate_eds(graph), None
    places = [positions[node.id] for node in graph.nodes]
    located = span_columns(graph, places, [spans[place] for place in places])
    return located | {"mrs": encoded, "eds": as_eds.to_json()}


def span_columns(
    graph: Graph, positions: Sequence[int], spans: Sequence[Span | None]
) -> dict[str, Any]:
    """The two columns that hold spans, from a stored position and a span for each node."""
    nodes = (node._replace(span=span) for node, span in zip(graph.nodes, spans, strict=True))
    return {
        "graph": graph._replace(nodes=tuple(nodes)).to_json(),
        "stored": [[i, *(span or (-1, -1))] for i, span in zip(positions, spans, strict=True)],
    }
