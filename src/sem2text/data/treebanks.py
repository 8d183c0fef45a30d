"""A [incr tsdb()] profile, or a file of graphs with a file of texts, to a table of examples."""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import pyarrow as pa
from delphin import dmrs, eds, mrs
from delphin.codecs import simplemrs
from delphin.exceptions import PyDelphinException

from sem2text.data.spans import Span, fit, stored_spans
from sem2text.errors import InputError
from sem2text.io import StrPath, describe_lines, read_lines
from sem2text.lang.markup import HTML_PROFILES, clean
from sem2text.lang.tokens import is_english, is_unspaced
from sem2text.mrs.checks import check
from sem2text.mrs.convert import to_graph, to_graph_and_eds
from sem2text.mrs.graph import Graph
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.profiles import ProfileItem, read_profile
from sem2text.mrs.reading import READER, profile_piece
from sem2text.mrs.reading.items import converting
from sem2text.mrs.reading.splitting import NO_PARSE
from sem2text.mrs.scramble import scramble, scramble_graph
from sem2text.mrs.views import approximate_eds
from sem2text.parquet import write_rows
from sem2text.reading import Piece, numbered, with_room_to_recurse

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
_MISFIT = "spans that do not fit the text"


def _graph_columns(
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
        graph, as_eds = map(modernize, with_room_to_recurse(lambda: to_graph_and_eds(scrambled)))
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


class _Pair(NamedTuple):
    id: int
    text: str
    graph: Piece
    is_parsed: bool = True


def convert_profile(folder: StrPath, output: StrPath, seed: int) -> None:
    """Write a row for every item of a public profile, with the cause in `error` if unusable."""
    profile = Path(folder).name
    rows = [make_example(item, profile, seed) for item in read_profile(folder)]
    write_rows(rows, SCHEMA, output)
    skipped = sum("error" in row for row in rows)
    print(f"{profile}: {len(rows)} items, {skipped} without a usable MRS", file=sys.stderr)


def make_example(item: ProfileItem, profile: str, seed: int) -> dict[str, Any]:
    reference = clean(item.text, is_html=profile in HTML_PROFILES)
    row = {"id": item.id, "profile": profile, "text": reference.text}
    if item.mrs is None:
        return row | {"error": NO_RESULT}
    try:
        stored = simplemrs.decode(item.mrs)
        spans = [reference.span(ep.cfrom, ep.cto) if ep.cfrom >= 0 else None for ep in stored.rels]
        return row | _graph_columns(stored, spans, random.Random(f"{seed} {profile} {item.id}"))
    except (InputError, PyDelphinException, LookupError, ValueError, StopIteration):
        return row | {"error": UNREADABLE}


def convert_treebank(
    path: StrPath,
    texts: StrPath | None,
    format: str | None,  # noqa: A002
    name: str,
    seed: int,
    language: str,
    output: StrPath,
) -> None:
    """Like `convert_profile`, for a user's files, whose graphs and spans are checked.

    Without `texts`, `path` is a profile. Spans that do not fit their text are left out.
    """
    pairs = _paired(path, texts, format) if texts else _in_profile(path)
    notes: Counter[str] = Counter()
    rows = [_example(pair, name, seed, is_english(language), notes) for pair in pairs]
    write_rows(rows, SCHEMA, output)
    notes.update(row["error"] for row in rows if "error" in row)
    print(f"{name}: {len(rows)} items; {dict(notes) or 'all sound'}", file=sys.stderr)
    if 4 * notes[_MISFIT] > len(rows):
        _warn(f"{path}: {notes[_MISFIT]} graphs have {_MISFIT}; is each paired with its own text?")
    if is_english(language) and is_unspaced(row["text"] for row in rows):
        _warn(f"{path}: the texts are not English, so give the corpus a `language`")


def _in_profile(folder: StrPath) -> Iterator[_Pair]:
    for number, item in enumerate(read_profile(folder), 1):
        (graph,) = numbered([profile_piece(item)], folder, number)
        yield _Pair(item.id, item.text, graph, is_parsed=item.mrs is not None)


def _paired(path: StrPath, texts: StrPath, format_name: str | None) -> Iterator[_Pair]:
    """Pair graphs with lines. A blank one is skipped, unless it stands for a missing text."""
    lines = [line.strip() for line in read_lines(texts)]
    count = sum(1 for _ in READER.split_file(path, format_name))
    if sum(map(bool, lines)) == count:
        lines = list(filter(None, lines))
    elif len(lines) < count or any(lines[count:]):
        raise InputError(
            f"{path} has {count:,} graphs but {texts} has {describe_lines(lines)}: "
            "each graph needs one line of text"
        )
    graphs = READER.split_file(path, format_name)
    for number, (graph, text) in enumerate(zip(graphs, lines, strict=False), 1):
        yield _Pair(number, text, graph, is_parsed=not (graph.error or "").startswith(NO_PARSE))


def _example(
    pair: _Pair, profile: str, seed: int, in_english: bool, notes: Counter[str]
) -> dict[str, Any]:
    text, where = normalize("NFC", pair.text), pair.graph.where
    reference = clean(text, is_html=profile in HTML_PROFILES, keeps_quotes=not in_english)
    row = {"id": pair.id, "profile": profile, "text": reference.text}
    if not pair.is_parsed:
        return row | {"error": NO_RESULT}
    if not reference.text:
        print(f"{where}: {NO_TEXT}", file=sys.stderr)
        return row | {"error": NO_TEXT}
    try:
        stored = pair.graph.parse([])
        with converting():
            check(stored, loose=True)
            spans = stored_spans(stored.predications, text)
            if not fit(stored.predications, spans, text):
                notes[_MISFIT if any(spans) else "no spans"] += 1
                spans = [None] * len(spans)
            spans = [span and reference.span(*span) for span in spans]
            return row | _graph_columns(stored, spans, random.Random(f"{seed} {profile} {pair.id}"))
    except InputError as fault:
        print(f"{where}: {fault}", file=sys.stderr)
        return row | {"error": UNREADABLE}


def _warn(message: str) -> None:
    print(f"sem2text: warning: {message}", file=sys.stderr)
