"""The whole page: a header with the key to its marks, and a section for each item."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sem2text.drs import reading as drs_reading
from sem2text.errors import DiskFullError, InputError, Sem2TextError
from sem2text.explain.boxes import draw_drs
from sem2text.explain.graph import draw_graph, node_name
from sem2text.explain.links import Links, badge
from sem2text.explain.markup import Html, joined, tag, whole_page
from sem2text.generation import Generation
from sem2text.io import StrPath, input_name, is_stdin, write_text
from sem2text.mrs import reading as mrs_reading
from sem2text.text_model import Located

# One item of the page: its text and what the model reports, beside its drawing.


def item_section(number: int, item: Located, result: Generation) -> Html:
    links = Links(result)
    drawing, given, names = "", None, {}
    if isinstance(item, drs_reading.Item):
        drawing, given = draw_drs(item.drs, links) if item.drs else "", item.text
    elif isinstance(item, mrs_reading.Item) and (graph := item.graph):
        drawing = draw_graph(graph, links)
        names = {n.id: f"{n.id}: {node_name(graph, i)}" for i, n in enumerate(graph.nodes)}

    def remark(kind: str, message: str) -> Html:
        cause = message.removeprefix(f"{item.where}: ")
        return tag("p", tag("b", f"{kind.capitalize()}: "), cause, class_=kind)

    words = [
        remark("failed", result.error) if result.error else tag("p", links.text(), class_="text"),
        tag("p", tag("b", "Text in the file: "), given, class_="given") if given else "",
        *_findings(result, names, links),
        *(remark("warning", warning) for warning in result.warnings),
        _alternatives(result),
    ]
    return tag(
        "section",
        tag("h2", item.where),
        tag("div", *words, class_="pane words"),
        drawing and tag("figure", drawing, class_="pane"),
        id=f"item-{number}",
    )


def _findings(result: Generation, names: dict[str, str], links: Links) -> list[Html]:
    def linked(node: str) -> Html:
        return tag("code", names.get(node, node), data_nodes=links.numbers([node]), tabindex=0)

    found = {
        "missing": list(map(linked, result.missing)),
        "repeated": list(map(linked, result.repeated)),
        "unknown": [tag("code", predicate) for predicate in result.unknown],
    }
    return [
        tag("p", joined([badge(mark), *entries], " "), class_="finding")
        for mark, entries in found.items()
        if entries
    ]


def _alternatives(result: Generation) -> str:
    rows = [
        tag("tr", tag("td", f"{score:.2f}"), tag("td", text, dir="auto"))
        for text, score in result.nbest
    ]
    heading = tag("tr", tag("th", "Score"), tag("th", "Best texts"))
    return tag("table", heading, *rows) if rows else ""


# The whole page: a header with the key to its marks, and a section for each item.

_MEANINGS = {
    "missing": "a content node that the text leaves out",
    "repeated": "a content node that the text says more than once",
    "unknown": "a predicate that the model never saw",
}
_HINT = "Point at an underlined word or at a node, or reach it with the Tab key."
_NO_ALIGNMENTS = (
    "The model gave no alignments: words are not linked to nodes, "
    "and nothing was checked for missing or repeated nodes."
)


def render_page(
    source: str, items: Sequence[Located], results: Sequence[Generation], stop: str | None = None
) -> str:
    """`stop` is the reason why the rest of the input could not be read."""
    pairs = enumerate(zip(items, results, strict=True), 1)
    main = tag("main", joined((item_section(i, *pair) for i, pair in pairs), "\n"))
    body = [_header(source, items, results, stop), main]
    return whole_page(f"{source} – sem2text explain", body, __file__)


def _header(
    source: str, items: Sequence[Located], results: Sequence[Generation], stop: str | None
) -> Html:
    is_aligned = any(result.alignment or result.missing for result in results)
    has_text = any(result.text for result in results)
    count = f"{len(items):,} item{'s' * (len(items) != 1)}."
    key = [
        _key_line(
            tag("span", "failed", class_="badge failed"),
            "an item that gave no text",
            results,
            "error",
        ),
        *(_key_line(badge(mark), meaning, results, mark) for mark, meaning in _MEANINGS.items()),
    ]
    if any(map(_presupposes, items)):
        sign = tag("span", "∂ b1", class_="pointer presupposed")
        key.append(tag("li", sign, " presupposed, under that label"))
    return tag(
        "header",
        tag("h1", source),
        tag("p", f"{count} {_HINT}" if is_aligned else count),
        tag("p", _NO_ALIGNMENTS, class_="warning") if has_text and not is_aligned else "",
        tag("p", tag("b", "Reading stopped: "), stop, class_="failed") if stop else "",
        tag("ul", *key),
    )


def _key_line(sign: Html, meaning: str, results: Sequence[Generation], field: str) -> str:
    """What a mark means, and a link to each item that has it."""
    numbers = [i for i, result in enumerate(results, 1) if getattr(result, field)]
    if not numbers:
        return ""
    links = joined((tag("a", str(i), href=f"#item-{i}") for i in numbers), " ")
    summary = tag("summary", f"{len(numbers):,} item{'s' * (len(numbers) != 1)}")
    return tag("li", sign, f" {meaning} ", tag("details", summary, links))


def _presupposes(item: Located) -> bool:
    if not (isinstance(item, drs_reading.Item) and (drs := item.drs)):
        return False
    conditions = (condition for box in drs.boxes.values() for condition in box.conditions)
    pointers = {c.pointer for c in conditions} | {r.pointer for r in drs.referents}
    return not pointers <= drs.boxes.keys()


# Which items a page takes, and where it may be written.

MAX_ITEMS = 2_000  # some 25 MB of graphs, which a browser still opens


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


def gathered(items: Iterable[Located], path: StrPath) -> tuple[list[Located], InputError | None]:
    """The items that a page can show, and the reason if others follow or may follow."""
    kept: list[Located] = []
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
    items: list[Located],
    results: list[Generation],
    stop: InputError | None,
) -> None:
    """Raises `stop` once the items before it are saved."""
    page = render_page(input_name(path), items, results, str(stop) if stop else None)
    try:
        write_text(os.path.realpath(output), page)  # a link stays, and its target is replaced
    except DiskFullError:
        raise
    except OSError as error:
        raise Sem2TextError(f"{os.fspath(output)}: cannot write it: {error.strerror}") from error
    if stop:
        raise stop
