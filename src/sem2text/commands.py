"""What each subcommand does. `cli.py` has their arguments.

Each imports what only it needs, and loads a model only once its input is seen to be readable.
"""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from sem2text.chunks import CHUNK_DRSS, in_chunks, marking_pauses
from sem2text.console import with_progress
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_relative, to_tree
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, FORMALISMS, MRSS, Formalism, Item, located
from sem2text.hardware import tune_for_generating
from sem2text.inputs import Wanted, split_inputs
from sem2text.model_folder import find_generator, find_orderer
from sem2text.reading import Piece

if TYPE_CHECKING:
    from sem2text.api import Options, TextModel


def generate(options: Namespace) -> int:
    model_for = _loader(options, options.jobs)
    chunks = (
        chunk
        for formalism, pieces in _runs(options, _wanted_by_model(options))
        for chunk in model_for(formalism).generate_chunks(
            _as_they_come(pieces, options), _search(options)
        )
    )
    failed = False
    for chunk in with_progress(chunks):
        for result in chunk:
            failed |= _report(result.error, result.warnings)
            if options.json:
                print(json.dumps(result.to_json(), ensure_ascii=False))
            else:
                print("\t".join(alternative.text for alternative in result.nbest))
        sys.stdout.flush()
    return int(failed)


def explain(options: Namespace) -> int:
    from sem2text.explain.page import check_output, explained, write_page

    check_output(options.files, options.output)
    model_for = _loader(options, 1)
    runs = ((model_for(f), pieces) for f, pieces in _runs(options, _wanted_by_model(options)))
    page = explained(options.files, runs, _search(options))
    failures = [_report(result.error, result.warnings) for result in page.results]
    write_page(page, options.output)
    return int(any(failures))


def convert(options: Namespace) -> int:
    if options.to not in ("penman", "linear"):
        reason = f"--to {options.to} reads DRSs only: use penman or linear"
        drss = map(DRSS.parse, _pieces(options, Wanted(DRSS, reason)))
        return _print_lines(drss, lambda item: _tree_line(item.drs, options.to))
    from sem2text.mrs.linearize import as_in_paper, linearize, to_penman
    from sem2text.mrs.reading import to_item

    def graph_line(item: Any) -> str:
        penman = to_penman(as_in_paper(item.graph))
        return str(linearize(penman) if options.to == "linear" else penman)

    reason = f"--to {options.to} reads {MRSS.description} only: use tree or relative"
    pieces = _pieces(options, Wanted(MRSS, reason))
    return _print_lines((to_item(piece, loose=True) for piece in pieces), graph_line)


def order(options: Namespace) -> int:
    from sem2text.api import load_orderer

    folder = find_orderer(options.model)
    pieces = _started(_pieces(options, Wanted(DRSS, "`sem2text order` reads DRSs only")))
    model = load_orderer(folder, device=options.device)
    chunks = in_chunks(_as_they_come(map(DRSS.parse, pieces), options), CHUNK_DRSS)
    failed = False
    for results in with_progress(list(model.order_items(c, beam=options.beam)) for c in chunks):
        for result in results:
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
    from sem2text.scoring.files import score_files

    scores = score_files(options.outputs, options.references, options.metrics, _warn)
    for metric, value, signature in scores:
        print(f"{metric}\t{value:.2f}\t{signature}")
    return 0


def _wanted_by_model(options: Namespace) -> Wanted | None:
    """Without `--model`, each input picks its shipped model."""
    if options.model is None:
        return None
    formalism = FORMALISMS[find_generator(options.model)[1]]
    other = DRSS if formalism is MRSS else MRSS
    remedy = f"leave out --model to use {other.default_model}"
    return Wanted(formalism, f"{options.model} generates from {formalism.description}: {remedy}")


def _loader(options: Namespace, jobs: int | None) -> "Callable[[Formalism], TextModel]":
    @cache
    def model_for(formalism: Formalism) -> "TextModel":
        from sem2text.api import load

        name = options.model or formalism.default_model
        model = load(name, device=options.device, rerank=options.rerank, jobs=jobs)
        tune_for_generating()
        return model

    return model_for


def _search(options: Namespace) -> "Options":
    from sem2text.api import Options

    return Options(options.beam, options.nbest, options.strict, options.question)


def _runs(options: Namespace, wanted: Wanted | None) -> Iterator[tuple[Formalism, Iterator[Piece]]]:
    for formalism, pieces in split_inputs(options.files, options.format, wanted, _warn):
        yield formalism, _started(pieces)


def _pieces(options: Namespace, wanted: Wanted) -> Iterator[Piece]:
    return chain.from_iterable(pieces for _, pieces in _runs(options, wanted))


def _started(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """Read the first item now, so that a mistyped name is reported without waiting for a model."""
    return chain([next(pieces)], pieces)


def _as_they_come(items: Iterator[Any], options: Namespace) -> Iterator[Any]:
    """The items, with None wherever a pipe pauses."""
    is_stored = all(os.path.isfile(path) or os.path.isdir(path) for path in options.files)  # noqa: PTH112, PTH113
    return items if is_stored else marking_pauses(items)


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
        _warn(warning)
    if error:
        print(f"sem2text: {error}", file=sys.stderr)
    return bool(error)


def _warn(message: str) -> None:
    print(f"sem2text: warning: {message}", file=sys.stderr)
