"""Which items a page takes, what its template is given, and where it may be written."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from sem2text.api import Options, TextModel
from sem2text.drs import reading as drs_reading
from sem2text.errors import DiskFullError, InputError, Sem2TextError
from sem2text.explain.drawings import (
    MARK_TEXTS,
    Boxes,
    Drawing,
    Links,
    draw_graph,
    node_name,
    presupposes,
)
from sem2text.explain.rendering import render
from sem2text.formalisms import Item
from sem2text.generation import Generation
from sem2text.io import StrPath, input_name, is_stdin, write_text
from sem2text.mrs import reading as mrs_reading
from sem2text.reading import Piece

MAX_ITEMS = 2_000  # some 25 MB of graphs, which a browser still opens
_NAMED_FILES = 3


class Page(NamedTuple):
    source: str
    items: list[Item]
    results: list[Generation]
    stop: InputError | None  # why the rest of the input is left out


class _Section(NamedTuple):
    """One item of the page: its text and what the model reports, beside its drawing."""

    where: str
    result: Generation
    links: Links
    given: str | None  # the text that the input has for it
    source: str  # the item as the input has it, if it cannot be drawn
    names: dict[str, str]  # of its nodes, where an id says too little
    graph: Drawing | None
    boxes: Boxes | None


def render_page(
    source: str, items: Sequence[Item], results: Sequence[Generation], stop: str | None = None
) -> str:
    """The page's HTML. `stop` is the reason why the rest of the input could not be read."""
    drss = (item.drs for item in items if isinstance(item, drs_reading.Item) and item.drs)
    return render(
        "explain/page.html",
        source=source,
        stop=stop,
        count=len(items),
        is_aligned=any(result.alignment or result.missing for result in results),
        has_text=any(result.text for result in results),
        presupposes=any(map(presupposes, drss)),
        mark_texts=MARK_TEXTS,
        marked={
            field: [i for i, result in enumerate(results, 1) if getattr(result, field)]
            for field in ("error", "warnings", *MARK_TEXTS)
        },
        remarks=[
            (number, kind, message.removeprefix(f"{item.where}: "))
            for number, (item, result) in enumerate(zip(items, results, strict=True), 1)
            for kind, messages in (("failed", [result.error]), ("warning", result.warnings))
            for message in filter(None, messages)
        ],
        sections=(_section(*pair) for pair in zip(items, results, strict=True)),
    )


def _section(item: Item, result: Generation) -> _Section:
    links = Links(result)
    names, drawing, boxes = {}, None, None
    if isinstance(item, drs_reading.Item):
        boxes = Boxes(item.drs) if item.drs else None
    elif isinstance(item, mrs_reading.Item) and (graph := item.graph):
        drawing = draw_graph(graph, links)
        names = {n.id: f"{n.id}: {node_name(graph, i)}" for i, n in enumerate(graph.nodes)}
    return _Section(item.where, result, links, item.text, item.source, names, drawing, boxes)


def check_output(paths: Sequence[StrPath], output: StrPath) -> None:
    """Refuse, before any work is done, what the page must not replace."""
    if is_stdin(output):
        raise Sem2TextError("the page cannot go to standard output: name a file")
    for path in paths:
        # There may be nothing to replace, or a fault that reading or writing will name.
        with suppress(AttributeError, OSError):
            existing = Path(output).stat()
            if not Path(output).is_file():
                raise Sem2TextError(
                    f"{os.fspath(output)}: not a regular file; name one for the page"
                )
            source = os.fstat(sys.stdin.fileno()) if is_stdin(path) else Path(path).stat()
            target = Path(output).resolve()
            is_within = not is_stdin(path) and target.is_relative_to(Path(path).resolve())
            if os.path.samestat(source, existing) or (is_within and target.suffix != ".html"):
                raise Sem2TextError(f"{os.fspath(output)}: the page would overwrite its input")


def explained(
    paths: Sequence[StrPath], runs: Iterable[tuple[TextModel, Iterable[Piece]]], options: Options
) -> Page:
    """Generate from as many items as a page can show, each run with its own model."""
    source = ", ".join(map(input_name, paths[:_NAMED_FILES])) + ", ..." * (
        len(paths) > _NAMED_FILES
    )
    read: list[tuple[TextModel, Item]] = []
    stop = None
    try:
        for model, piece in ((model, piece) for model, pieces in runs for piece in pieces):
            if len(read) == MAX_ITEMS:
                cause = f"a page holds {MAX_ITEMS:,} items, and the rest are left out"
                raise InputError(f"{source}: {cause}")
            read.append((model, model.formalism.parse(piece)))
    except InputError as error:
        if not read:
            raise
        stop = error
    results = [
        result
        for model, run in groupby(read, itemgetter(0))
        for chunk in model.generate_chunks(map(itemgetter(1), run), options)
        for result in chunk
    ]
    return Page(source, [item for _, item in read], results, stop)


def write_page(page: Page, output: StrPath) -> None:
    """Write the page, and then raise its `stop`, so that the items before that are saved."""
    html = render_page(page.source, page.items, page.results, str(page.stop) if page.stop else None)
    try:
        write_text(os.path.realpath(output), html)  # a link stays, and its target is replaced
    except DiskFullError:
        raise
    except OSError as error:
        raise Sem2TextError(f"{os.fspath(output)}: cannot write it: {error.strerror}") from error
    if page.stop:
        raise page.stop
