"""`sem2text convert`"""

from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import TypeVar

from sem2text.commands.running import read_drss, report
from sem2text.drs.structure import DRS
from sem2text.drs.tree import to_relative, to_tree
from sem2text.errors import InputError
from sem2text.formalisms import DRSS, formalism_in
from sem2text.io import input_name
from sem2text.mrs.graph import Graph
from sem2text.mrs.linearize import as_in_paper, linearize
from sem2text.mrs.penman_tree import to_penman
from sem2text.mrs.reading import read_file
from sem2text.text_model import Located, located

_Item = TypeVar("_Item", bound=Located)


def run(options: Namespace) -> int:
    if options.to not in ("penman", "linear"):
        drss = read_drss(options, " with this --to: use penman or linear")
        return _print_lines(drss, lambda item: tree_line(item.drs, options.to))
    if formalism_in(options.file, options.format) is DRSS:
        raise InputError(
            f"{input_name(options.file)} holds DRSs, but --to {options.to} reads "
            "MRS, DMRS and EDS only: use tree or relative"
        )
    graphs = read_file(options.file, options.format, loose=True)
    return _print_lines(graphs, lambda item: _graph_line(item.graph, options.to))


def tree_line(drs: DRS | None, notation: str) -> str:
    if drs is None:
        return ""
    tree = to_tree(drs)
    return " ".join(to_relative(tree) if notation == "relative" else tree)


def _graph_line(graph: Graph | None, notation: str) -> str:
    if graph is None:
        return ""
    penman = to_penman(as_in_paper(graph))
    return str(linearize(penman) if notation == "linear" else penman)


def _print_lines(items: Iterable[_Item], to_line: Callable[[_Item], str]) -> int:
    failed = False
    for item in items:
        try:
            line, error = to_line(item), item.error
        except InputError as refusal:
            line, error = "", str(refusal)
        failed |= error is not None
        report(error and f"{item.where}: {error}", located(item, item.warnings))
        print(line, flush=True)
    return int(failed)
