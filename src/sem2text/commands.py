"""What each subcommand does. `cli.py` has their arguments.

Each imports what only it needs, and torch only once its input is seen to be readable.
"""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from sem2text.chunks import CHUNK_DRSS, in_chunks, marking_pauses
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_relative, to_tree
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, FORMALISMS, MRSS, Item, formalism_in, located
from sem2text.io import input_name
from sem2text.model_folder import find_generator, find_orderer


def generate(options: Namespace) -> int:
    folder, items = _open_input(options)
    with _importing_torch():
        from sem2text.api import load

    model = load(folder, device=options.device, rerank=options.rerank)
    failed = False
    for chunk in in_chunks(marking_pauses(items), model.chunk_items, model.chunk_places):
        for result in model.generate_items(chunk, **_search(options)):
            failed |= _report(result.error, result.warnings)
            if options.json:
                print(json.dumps(result.to_json(), ensure_ascii=False))
            else:
                print("\t".join(alternative.text for alternative in result.nbest))
        sys.stdout.flush()
    return int(failed)


def explain(options: Namespace) -> int:
    from sem2text.explain.page import check_output, gathered, write_page

    check_output(options.file, options.output)
    folder, stream = _open_input(options)
    items, stop = gathered(stream, options.file)
    with _importing_torch():
        from sem2text.api import load

    model = load(folder, device=options.device, rerank=options.rerank)
    results = list(model.generate_items(items, **_search(options)))
    failures = [_report(result.error, result.warnings) for result in results]
    write_page(options.file, options.output, items, results, stop)
    return int(any(failures))


def convert(options: Namespace) -> int:
    if options.to not in ("penman", "linear"):
        drss = _read_drss(options, " with this --to: use penman or linear")
        return _print_lines(drss, lambda item: _tree_line(item.drs, options.to))
    if formalism_in(options.file, options.format) is DRSS:
        raise InputError(
            f"{input_name(options.file)} holds DRSs, but --to {options.to} reads "
            "MRS, DMRS and EDS only: use tree or relative"
        )
    from sem2text.mrs.linearize import as_in_paper, linearize, to_penman
    from sem2text.mrs.reading import read_file

    def graph_line(item: Any) -> str:
        penman = to_penman(as_in_paper(item.graph))
        return str(linearize(penman) if options.to == "linear" else penman)

    return _print_lines(read_file(options.file, options.format, loose=True), graph_line)


def order(options: Namespace) -> int:
    folder = find_orderer(options.model)
    items = _read_drss(options)
    with _importing_torch():
        from sem2text.api import load_orderer

    model = load_orderer(folder, device=options.device)
    failed = False
    for chunk in in_chunks(marking_pauses(items), CHUNK_DRSS):
        for result in model.order_items(chunk, beam=options.beam):
            failed |= _report(result.error, result.warnings)
            if options.to != "clauses":
                print(_tree_line(result.drs, options.to) if result.drs else "")
            else:
                # The blank line comes at once, so that the next command in a pipe need not wait.
                failure = result.error and f"% failed: {' '.join(result.error.split())}"
                print(failure or result, end="\n\n")
        sys.stdout.flush()
    return int(failed)


def score(options: Namespace) -> int:
    from sem2text.scoring.metrics import score_files

    for metric, value, signature in score_files(options.outputs, options.references):
        print(f"{metric}\t{value:.2f}\t{signature}")
    return 0


def _open_input(options: Namespace) -> tuple[Path, Iterator[Item]]:
    """The model's folder and the items. Without `--model`, the input picks the shipped model."""
    named = None if options.model is None else find_generator(options.model)
    held = formalism_in(options.file, options.format)
    folder, name = named or find_generator((held or MRSS).default_model)
    wanted = FORMALISMS[name]
    if held and held is not wanted:
        raise InputError(
            f"{input_name(options.file)} holds {held.description}, but {options.model} generates "
            f"from {wanted.description}: leave out --model to use {held.default_model}"
        )
    return folder, _started(wanted.read_file(options.file, options.format))


def _search(options: Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("beam", "nbest", "strict", "question")}


def _read_drss(options: Namespace, remedy: str = "") -> Iterator[Item]:
    if formalism_in(options.file, options.format) is MRSS:
        raise InputError(
            f"{input_name(options.file)} holds {MRSS.description}, "
            f"but `sem2text {options.command}` reads DRSs only{remedy}"
        )
    return _started(DRSS.read_file(options.file, options.format))


def _started(items: Iterator[Item]) -> Iterator[Item]:
    """Read the first item now, so that a mistyped name is reported without the wait for torch."""
    return chain([next(items)], items)


def _tree_line(drs: DRS, notation: str) -> str:
    tree = to_tree(drs)
    return " ".join(to_relative(tree) if notation == "relative" else tree)


def _print_lines(items: Iterable[Item], to_line: Callable[[Any], str]) -> int:
    failed = False
    for item in items:
        try:
            line, error = "" if item.error else to_line(item), item.error
        except InputError as refusal:
            line, error = "", str(refusal)
        failed |= _report(error and f"{item.where}: {error}", located(item, item.warnings))
        print(line, flush=True)
    return int(failed)


def _report(error: str | None, warnings: Iterable[str]) -> bool:
    """Print an item's messages, and tell whether it failed."""
    for warning in warnings:
        print(f"sem2text: warning: {warning}", file=sys.stderr)
    if error:
        print(f"sem2text: {error}", file=sys.stderr)
    return bool(error)


@contextmanager
def _importing_torch() -> Iterator[None]:
    gc.disable()  # collecting while torch is imported finds nothing, slowly
    yield
    gc.freeze()
    gc.enable()
