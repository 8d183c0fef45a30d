"""What the commands that go through a file of items share."""

import gc
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from sem2text.drs.reading import Item, read_file
from sem2text.errors import InputError
from sem2text.formalisms import MRSS, formalism_in
from sem2text.io import input_name

_Item = TypeVar("_Item")


def read_drss(options: Namespace, remedy: str = "") -> Iterator[Item]:
    if formalism_in(options.file, options.format) is MRSS:
        raise InputError(
            f"{input_name(options.file)} holds MRS, DMRS or EDS, "
            f"but `sem2text {options.command}` reads DRSs only{remedy}"
        )
    return started(read_file(options.file, options.format))


def started(items: Iterator[_Item]) -> Iterator[_Item]:
    """Read the first item now, so that a mistyped name is reported without the wait for torch."""
    return chain([next(items)], items)


@contextmanager
def importing_torch() -> Iterator[None]:
    gc.disable()  # collecting while torch is imported finds nothing, slowly
    yield
    gc.freeze()
    gc.enable()


def report(error: str | None, warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"sem2text: warning: {warning}", file=sys.stderr)
    if error:
        print(f"sem2text: {error}", file=sys.stderr)
