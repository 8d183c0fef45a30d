"""One item of the input: its graph, or the reason why it has none."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from delphin.exceptions import PyDelphinException, PyDelphinSyntaxError

from sem2text.errors import InputError
from sem2text.mrs.checks import MAX_NODES, check
from sem2text.mrs.convert import to_graph
from sem2text.mrs.graph import Graph
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.reading.notations import PREDICATE, STRING
from sem2text.mrs.reading.splitting import excerpt

# One item's text to a PyDelphin object. Each codec is imported when it is first needed.

_LEXEMES = re.compile(
    rf'(?<=[\[:])"(?P<quoted>[^\s"]+_rel)"|{STRING}|(?P<predicate>{PREDICATE})'
    r"|(?P<space>^[ \t]*+(?:#|;|//).*|[^\S \n])",
    re.IGNORECASE | re.MULTILINE,
)
# While a codec runs, private-use characters stand in for the punctuation in predicates.
_MASK = {ord(character): 0xF0000 + ord(character) for character in "\"'()[]{}<>/:;,=~#|\\_\xa0"}
_UNMASK = {masked: character for character, masked in _MASK.items()}
_AWKWARD = re.compile(r"[^\w+.-]")
_MRS_LEXEMES = re.compile(rf"{STRING}|<[-\d:#@ ]*\d>|(?P<spaced>[\[\]<>]|\bLBL:)", re.IGNORECASE)


def decode(text: str, notation: str, format_name: str | None) -> Any:
    """Raise InputError with the cause if the text is malformed, or not in the named format."""
    try:
        if notation == "json":
            return _from_json(text, format_name)
        if notation == "xml":
            found = "dmrx" if text[:5].lower() == "<dmrs" else "mrx"
            return _codec(found, format_name).decode(text)
        return _from_text(text, notation, format_name)
    except PyDelphinSyntaxError as error:
        problem = str(error.message).replace("expected:", "expected")
        place = _place(error)
        raise InputError(f"malformed item: {problem} at {place}") from None
    except json.JSONDecodeError as error:
        place = excerpt(text[error.pos :])
        raise InputError(f"malformed JSON: {error.msg.removesuffix(' at')} at {place}") from None
    except SyntaxError as error:
        raise InputError(f"malformed XML: {error} of the item") from None
    except KeyError as error:
        raise InputError(f"malformed item: {error} is missing") from None
    except (StopIteration, IndexError):
        raise InputError("malformed item: it ends too early") from None
    except (PyDelphinException, ValueError) as error:
        raise InputError(f"malformed item: {str(error)[:200]}") from None
    except (AttributeError, TypeError, UnboundLocalError):
        # The JSON and XML codecs use whatever they find without checking it.
        raise InputError("malformed item: a required part is missing or has a wrong type") from None


def _codec(found: str, wanted: str | None) -> Any:
    if wanted not in (None, found):
        raise InputError(f"the item is {found}, not {wanted}")
    return import_module(f"delphin.codecs.{found.replace('-', '')}")


def _from_json(text: str, format_name: str | None) -> Any:
    # Numbers stay text, as in every other format: a constant may be written 3 or "3".
    fields = json.loads(text, parse_int=str, parse_float=str, parse_constant=str) or {}
    if "relations" in fields:
        return _codec("mrs-json", format_name).from_dict({"top": None} | fields)
    if "tops" in fields:
        raise InputError("the item is MRP, which is not supported; convert it to EDS")
    if "nodes" not in fields:
        raise InputError('the item has neither "relations" nor "nodes"')
    found = "eds-json" if isinstance(fields["nodes"], dict) else "dmrs-json"
    return _codec(found, format_name).from_dict(fields)


def _from_text(text: str, notation: str, format_name: str | None) -> Any:
    text = _LEXEMES.sub(_tidy, text)
    if notation == "penman":
        from penman import DecodeError

        from sem2text.mrs.penman_tree import read_triples

        try:
            found, triples = read_triples(text, format_name)
        except DecodeError as error:
            raise InputError(f"malformed PENMAN: {error.message} at {_place(error)}") from None
        representation = _codec(found, format_name).from_triples(triples)
    else:
        if notation == "simplemrs":
            text = _MRS_LEXEMES.sub(lambda m: f" {m[0].upper() if m['spaced'] else m[0]} ", text)
        elif notation == "simpledmrs":
            text = text[:4].lower() + text[4:]
        representation = _codec(notation, None).decode(text)
    for node in representation.predications:
        node.predicate = node.predicate.translate(_UNMASK)
    return representation


def _place(error: Any) -> str:
    return excerpt((error.text or "")[error.offset :].translate(_UNMASK))


def _tidy(lexeme: re.Match[str]) -> str:
    """Hide from the codecs what they trip over: comments, tabs, and punctuation in predicates."""
    if predicate := lexeme["predicate"] or lexeme["quoted"]:
        return predicate.translate(_MASK) if _AWKWARD.search(predicate) else predicate
    return " " if lexeme["space"] else lexeme[0]


# One item of the input: its graph, or the reason why it has none.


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
