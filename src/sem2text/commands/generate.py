"""`sem2text generate`"""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from sem2text.chunks import in_chunks
from sem2text.generators.generation import Generation
from sem2text.mrs.reading import Item, read_file
from sem2text.shipped import find_model

if TYPE_CHECKING:
    from sem2text.api import Model

_PAUSE_SECONDS = 0.2


def run(options: Namespace) -> int:
    folder = find_model(options.model)
    items = read_file(options.file, options.format)
    first = next(items)  # a mistyped file name is reported without the wait for torch
    model = _load(folder, options.device)
    failed = False
    for chunk in in_chunks(_marking_pauses(chain([first], items))):
        for result in model.generate_items(chunk, beam=options.beam, nbest=options.nbest):
            failed |= result.error is not None
            _print(result, as_json=options.json)
        sys.stdout.flush()
    return int(failed)


def _load(folder: Path, device: str) -> "Model":
    gc.disable()  # collecting while torch is imported finds nothing, slowly
    from sem2text.api import load

    gc.freeze()
    gc.enable()
    return load(folder, device=device)


def _marking_pauses(items: Iterator[Item]) -> Iterator[Item | None]:
    """The items, with None wherever the input pauses, as it does behind a parser."""
    reader = ThreadPoolExecutor(1)
    while True:
        coming = reader.submit(next, items, None)
        if not wait([coming], _PAUSE_SECONDS).done:
            yield None
        if (item := coming.result()) is None:
            return
        yield item


def _print(result: Generation, *, as_json: bool) -> None:
    for warning in result.warnings:
        print(f"sem2text: warning: {warning}", file=sys.stderr)
    if result.error:
        print(f"sem2text: {result.error}", file=sys.stderr)
    if as_json:
        print(json.dumps(result.to_json(), ensure_ascii=False))
    else:
        print("\t".join(alternative.text for alternative in result.nbest))
