"""`sem2text generate`"""

import gc
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TYPE_CHECKING

from sem2text.errors import InputError
from sem2text.generators.generation import Generation
from sem2text.limits import CHUNK_ITEMS
from sem2text.mrs.reading import Item, read_file
from sem2text.shipped import find_model

if TYPE_CHECKING:
    from sem2text.api import Model

_PAUSE_SECONDS = 0.2


def run(options: Namespace) -> int:
    folder = find_model(options.model)

    @cache
    def model() -> "Model":
        """Loaded late, so that a mistyped file name is reported without the wait for torch."""
        gc.disable()  # collecting while torch is imported finds nothing, slowly
        from sem2text.api import load

        gc.freeze()
        gc.enable()
        return load(folder, device=options.device)

    failed = False
    for chunk in _chunks(read_file(options.file, options.format)):
        for result in model().generate_items(chunk, beam=options.beam, nbest=options.nbest):
            failed |= result.error is not None
            _print(result, as_json=options.json)
        sys.stdout.flush()
    return int(failed)


def _chunks(items: Iterator[Item]) -> Iterator[list[Item]]:
    """Full chunks, or what has come when the input pauses, as it does behind a parser."""
    chunk: list[Item] = []
    reader = ThreadPoolExecutor(1)
    while True:
        coming = reader.submit(next, items, None)
        if chunk and not wait([coming], _PAUSE_SECONDS).done:
            yield chunk
            chunk = []
        try:
            item = coming.result()
        except InputError:
            if chunk:
                yield chunk
            raise
        if item is not None:
            chunk.append(item)
        if chunk and (item is None or len(chunk) == CHUNK_ITEMS):
            yield chunk
            chunk = []
        if item is None:
            return


def _print(result: Generation, *, as_json: bool) -> None:
    for warning in result.warnings:
        print(f"sem2text: warning: {warning}", file=sys.stderr)
    if result.error:
        print(f"sem2text: {result.error}", file=sys.stderr)
    if as_json:
        print(json.dumps(result.to_json(), ensure_ascii=False))
    else:
        print("\t".join(alternative.text for alternative in result.nbest))
