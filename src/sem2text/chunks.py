"""A stream of items, cut into chunks so that memory stays flat."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from sem2text.errors import InputError

CHUNK_ITEMS = 2000  # sorting this many by size makes the batches even
CHUNK_DRSS = 500  # a DRS can be a whole document
_PAUSE_SECONDS = 0.2

_Item = TypeVar("_Item")


def in_chunks(items: Iterable[_Item | None], size: int = CHUNK_ITEMS) -> Iterator[list[_Item]]:
    """None ends a chunk early. If reading fails, what was read comes out before the error."""
    chunk: list[_Item] = []
    try:
        for item in items:
            if item is not None:
                chunk.append(item)
            if chunk and (item is None or len(chunk) == size):
                yield chunk
                chunk = []
    except InputError:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def marking_pauses(items: Iterator[_Item]) -> Iterator[_Item | None]:
    """The items, with None wherever the input pauses, as it does behind a parser."""
    reader = ThreadPoolExecutor(1)
    while True:
        coming = reader.submit(next, items, None)
        if not wait([coming], _PAUSE_SECONDS).done:
            yield None
        if (item := coming.result()) is None:
            return
        yield item
