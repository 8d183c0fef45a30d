"""Which items a page takes, what its template is given, and where it may be written."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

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

MAX_ITEMS = 2_000  # some 25 MB of graphs, which a browser still opens


class _Section(NamedTuple):
    """One item of the page: its text and what the model reports, beside its drawing."""

    where: str
    result: Generation
    links: Links
    given: str | None  # the text that the input has for it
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
        sections=(_section(*pair) for pair in zip(items, results, strict=True)),
    )


def _section(item: Item, result: Generation) -> _Section:
    links = Links(result)
    given, names, drawing, boxes = None, {}, None, None
    if isinstance(item, drs_reading.Item):
        given, boxes = item.text, Boxes(item.drs) if item.drs else None
    elif isinstance(item, mrs_reading.Item) and (graph := item.graph):
        drawing = draw_graph(graph, links)
        names = {n.id: f"{n.id}: {node_name(graph, i)}" for i, n in enumerate(graph.nodes)}
    return _Section(item.where, result, links, given, names, drawing, boxes)


def check_output(path: StrPath, output: StrPath) -> None:
    """Refuse, before any work is done, what the page must not replace."""
    if is_stdin(output):
        raise Sem2TextError("the page cannot go to standard output: name a file")
    with suppress(OSError):  # nothing to replace, or a fault that reading or writing will name
        existing = Path(output).stat()
        if not Path(output).is_file():
            raise Sem2TextError(f"{os.fspath(output)}: not a regular file; name one for the page")
        source = os.fstat(sys.stdin.fileno()) if is_stdin(path) else Path(path).stat()
        target = Path(output).resolve()
        is_within = not is_stdin(path) and target.is_relative_to(Path(path).resolve())
        if os.path.samestat(source, existing) or (is_within and target.suffix != ".html"):
            raise Sem2TextError(f"{os.fspath(output)}: the page would overwrite its input")


def gathered(items: Iterable[Item], path: StrPath) -> tuple[list[Item], InputError | None]:
    """The items that a page can show, and the reason if others follow or may follow."""
    kept: list[Item] = []
    try:
        for item in islice(items, MAX_ITEMS + 1):
            kept.append(item)  # noqa: PERF402
    except InputError as error:
        if not kept:
            raise
        return kept, error
    if len(kept) > MAX_ITEMS:
        cause = f"a page holds {MAX_ITEMS:,} items, and the rest are left out"
        return kept[:-1], InputError(f"{input_name(path)}: {cause}")
    return kept, None


def write_page(
    path: StrPath,
    output: StrPath,
    items: list[Item],
    results: list[Generation],
    stop: InputError | None,
) -> None:
    """Write the page, and then raise `stop`, so that the items before it are saved."""
    page = render_page(input_name(path), items, results, str(stop) if stop else None)
    try:
        write_text(os.path.realpath(output), page)  # a link stays, and its target is replaced
    except DiskFullError:
        raise
    except OSError as error:
        raise Sem2TextError(f"{os.fspath(output)}: cannot write it: {error.strerror}") from error
    if stop:
        raise stop
