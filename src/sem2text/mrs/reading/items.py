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


def item_from_text(
    text: str, where: str, notation: str, format_name: str | None, loose: bool = False
) -> Item:
    try:
        with _room_to_recurse():
            representation = decode(text, notation, format_name)
    except InputError as error:
        return Item(where, None, str(error))
    except RecursionError:
        return Item(where, None, f"the item is nested more than {MAX_NODES:,} levels deep")
    return item_from_object(representation, where, loose)


def item_from_object(representation: Any, where: str, loose: bool = False) -> Item:
    try:
        warnings = check(representation, loose)
        with _room_to_recurse():
            return Item(where, modernize(to_graph(representation)), None, warnings)
    except InputError as error:
        return Item(where, None, str(error))
    except IndexError:
        return Item(
            where, None, "a scope has no head: its predications take each other as arguments"
        )
    except (PyDelphinException, ValueError) as error:
        return Item(where, None, f"malformed item: {str(error)[:200]}")
    except (AttributeError, KeyError, TypeError):
        return Item(where, None, "malformed item: a required part is missing or has a wrong type")


@contextmanager
def _room_to_recurse() -> Iterator[None]:
    """PyDelphin and penman recurse once or twice for each level of a graph."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 4 * MAX_NODES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
