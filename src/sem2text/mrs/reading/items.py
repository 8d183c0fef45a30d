"""One item of the input: its graph, or the reason why it has none."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from delphin.exceptions import PyDelphinException

from sem2text.errors import InputError
from sem2text.mrs.checks import MAX_NODES, check
from sem2text.mrs.convert import to_graph
from sem2text.mrs.graph import Graph
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.reading.decoding import decode


class Item(NamedTuple):
    where: str  # as in "a.mrs, item 3 (line 12)"
    graph: Graph | None
    error: str | None = None  # the cause, without `where`
    warnings: tuple[str, ...] = ()


class Decoded(NamedTuple):
    """An item as PyDelphin's object, which is not checked yet."""

    where: str
    representation: Any
    error: str | None = None

    def to_item(self, loose: bool) -> Item:
        if self.error:
            return Item(self.where, None, self.error)
        return item_from_object(self.representation, self.where, loose)


def decode_text(text: str, where: str, notation: str, format_name: str | None) -> Decoded:
    try:
        with _room_to_recurse():
            return Decoded(where, decode(text, notation, format_name))
    except InputError as error:
        return Decoded(where, None, str(error))
    except RecursionError:
        return Decoded(where, None, f"the item is nested more than {MAX_NODES:,} levels deep")


def item_from_object(representation: Any, where: str, loose: bool = False) -> Item:
    try:
        with converting():
            warnings = check(representation, loose)
            return Item(where, modernize(to_graph(representation)), None, warnings)
    except InputError as error:
        return Item(where, None, str(error))


@contextmanager
def converting() -> Iterator[None]:
    """Raise InputError with the cause, if PyDelphin cannot convert what it has decoded."""
    try:
        with _room_to_recurse():
            yield
    except InputError:
        raise
    except IndexError:
        raise InputError(
            "a scope has no head: its predications take each other as arguments"
        ) from None
    except (PyDelphinException, ValueError) as error:
        raise InputError(f"malformed item: {str(error)[:200]}") from None
    except (AttributeError, KeyError, TypeError):
        raise InputError("malformed item: a required part is missing or has a wrong type") from None


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """PyDelphin and penman recurse once or twice for each level of a graph."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 4 * MAX_NODES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
