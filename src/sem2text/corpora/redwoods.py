"""A treebanked [incr tsdb()] profile to examples."""

import random
import sys
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinException

from sem2text.corpora.examples import NO_RESULT, SCHEMA, UNREADABLE
from sem2text.corpora.markup import clean
from sem2text.files import StrPath, atomic
from sem2text.mrs.convert import to_graph_and_eds
from sem2text.mrs.profiles import ProfileItem, read_profile
from sem2text.mrs.scramble import scramble

# Everywhere else in Redwoods, angle brackets are part of the text.
HTML_PROFILES = frozenset({"wlb03", "wnb03"})


def convert_profile(folder: StrPath, output: StrPath, seed: int) -> None:
    """Write one row for every item, with the cause in `error` if it has no usable MRS."""
    profile = Path(folder).name
    rows = [make_example(item, profile, seed) for item in read_profile(folder)]
    with atomic(output) as draft:
        pq.write_table(pa.Table.from_pylist(rows, SCHEMA), draft, compression="zstd")
    skipped = sum("error" in row for row in rows)
    print(f"{profile}: {len(rows)} items, {skipped} without a usable MRS", file=sys.stderr)


def make_example(item: ProfileItem, profile: str, seed: int) -> dict[str, Any]:
    reference = clean(item.text, is_html=profile in HTML_PROFILES)
    row = {"id": item.id, "profile": profile, "text": reference.text}
    if item.mrs is None:
        return row | {"error": NO_RESULT}
    try:
        stored = simplemrs.decode(item.mrs)
        scrambled, origins = scramble(stored, random.Random(f"{seed} {profile} {item.id}"))
        graph, eds = to_graph_and_eds(scrambled)
    except (PyDelphinException, LookupError, ValueError, StopIteration):
        return row | {"error": UNREADABLE}
    spans = {
        ep.id: reference.span(origin.cfrom, origin.cto)
        for ep, origin in zip(scrambled.rels, origins, strict=True)
        if origin.cfrom >= 0
    }
    graph = graph._replace(nodes=tuple(n._replace(span=spans.get(n.id)) for n in graph.nodes))
    place = {id(ep): i for i, ep in enumerate(stored.rels)}
    positions = {
        ep.id: place[id(origin)] for ep, origin in zip(scrambled.rels, origins, strict=True)
    }
    return row | {
        "stored": [[positions[node.id], *(node.span or (-1, -1))] for node in graph.nodes],
        "mrs": simplemrs.encode(scrambled),
        "graph": graph.to_json(),
        "eds": eds.to_json(),
    }
