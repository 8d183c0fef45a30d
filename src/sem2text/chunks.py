"""Items in chunks and batches, so that memory stays flat."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from sem2text.errors import InputError

CHUNK_ITEMS = 2000  # sorting this many by size makes the batches even
CHUNK_DRSS = 500  # a DRS can be a whole document
_PAUSE_SECONDS = 0.05

_Item = TypeVar("_Item")


def in_chunks(
    items: Iterable[_Item | None],
    size: int = CHUNK_ITEMS,
    weight: Callable[[_Item], int] = lambda _: 1,
) -> Iterator[list[_Item]]:
    """Cut a stream into lists. None ends one early, and an empty one follows to say so.

    If reading fails, what was read comes out before the error.
    """
    chunk: list[_Item] = []
    filled = 0
    try:
        for item in items:
            if item is not None:
                chunk.append(item)
                filled += weight(item)
            if chunk and (item is None or filled >= size):
                yield chunk
                chunk, filled = [], 0
            if item is None:
                yield []
    except InputError:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def like_sized(
    sizes: Sequence[int], is_full: Callable[[list[int], int], bool]
) -> Iterator[list[int]]:
    """Batch the positions of `sizes`, smallest first. `is_full` gets a batch and the next size."""
    batch: list[int] = []
    for i in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and is_full(batch, sizes[i]):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


@contextmanager
def collection_paused() -> Iterator[None]:
    """Pause the garbage collector: many new objects set off collections over all of torch's."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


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
