"""Which items a page takes, and where it may be written."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sem2text.errors import DiskFullError, InputError, Sem2TextError
from sem2text.explain.page import render_page
from sem2text.generation import Generation
from sem2text.io import StrPath, input_name, is_stdin, write_text
from sem2text.text_model import Located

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
