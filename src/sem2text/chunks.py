"""A stream of items, cut into chunks so that memory stays flat."""

from collections.abc import Iterable, Iterator

from sem2text.errors import InputError
from sem2text.mrs.reading import Item

CHUNK_ITEMS = 2000  # sorting this many by size makes the batches even


def in_chunks(items: Iterable[Item | None]) -> Iterator[list[Item]]:
    """None ends a chunk early. If reading fails, what was read comes out before the error."""
    chunk: list[Item] = []
    try:
        for item in items:
            if item is not None:
                chunk.append(item)
            if chunk and (item is None or len(chunk) == CHUNK_ITEMS):
                yield chunk
                chunk = []
    except InputError:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk
