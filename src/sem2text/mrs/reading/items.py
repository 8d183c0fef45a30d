"""One item's text to a PyDelphin object, and that object to a checked graph."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from delphin.exceptions import PyDelphinException, PyDelphinSyntaxError

from sem2text.errors import InputError
from sem2text.mrs import UNLINKED
from sem2text.mrs.checks import MAX_NODES, check
from sem2text.mrs.convert import NO_HEAD, to_graph
from sem2text.mrs.graph import Graph
from sem2text.mrs.older_grammars import modernize
from sem2text.mrs.reading import codecs, simplemrs
from sem2text.reading import Piece, quoted, with_room_to_recurse

# From an item's text and the format that the user named, if any, to PyDelphin's object.
Parser = Callable[[str, str | None], Any]

TOO_DEEP = f"the item is nested more than {MAX_NODES:,} levels deep"
STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# An unknown word may hold any character, brackets and quotes included. `_1:` is an EDS node's id.
PREDICATE = (
    r"(?<![^\s\[:/])(?!_\d+:\D)_"
    r"(?:\S{1,200}?(?:\xa0[^\s_]{1,200}+)?_u_unknown"
    r'|[^\s_"<\[\]{}();]{1,200}+_[a-z](?![a-z]))'
)

_WRONG_TYPE = "malformed item: a required part is missing or has a wrong type"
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

# PENMAN
_LINK = re.compile(
    r":(?:ARG\d*|RSTR|BV|BODY|MOD|[LR]-INDEX|[LR]-HNDL)(?P<post>-(?:EQ|NEQ|H|HEQ))?(?:-of)?",
    re.IGNORECASE,
)
_INVERSION = re.compile(r"(:[-\w]+)-OF(?=[\s(])")
_ESCAPE = re.compile(r'\\(["\\])')
_SPAN = re.compile(r'"<-?\d+:-?\d+>"')


class Item(NamedTuple):
    """One item of the input: its graph, or the reason why it has none."""

    where: str  # as in "a.mrs, item 3 (line 12)"
    graph: Graph | None
    error: str | None = None  # the cause, without `where`
    warnings: tuple[str, ...] = ()
    id: str | None = None
    text: str | None = None  # the sentence, if the input gives it
    file: str | None = None
    number: int | None = None  # in its file
    source: str = ""  # its start as the input has it, if it has an error


def to_item(piece: Piece, *, loose: bool = False) -> Item:
    """Parse, check and convert a piece. With `loose`, loose parts get only a warning."""
    item = Item(piece.where, None, None, (), piece.id, piece.text, piece.file, piece.number)
    try:
        parsed = piece.parse([])
        name = piece.id or parsed.identifier
        item = item._replace(
            id=name and str(name), text=piece.text or str(parsed.surface or "") or None
        )
        with converting():
            warnings = check(parsed, loose)
            return item._replace(graph=modernize(to_graph(parsed)), warnings=warnings)
    except InputError as error:
        return item._replace(error=str(error), source=piece.shown)


def decode(parse: Parser, format_name: str | None, text: str, _warnings: list[str]) -> Any:
    """Parse an item. Raises InputError if it is malformed, or not in the named format."""
    try:
        return with_room_to_recurse(lambda: parse(text, format_name))
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except PyDelphinSyntaxError as error:
        problem = str(error.message).replace("expected:", "expected")
        raise InputError(f"malformed item: {problem} at {_place(error)}") from None
    except json.JSONDecodeError as error:
        place = quoted(text[error.pos :])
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
        raise InputError(_WRONG_TYPE) from None


@contextmanager
def converting() -> Iterator[None]:
    """Raise InputError with the cause, if PyDelphin cannot convert what it has decoded."""
    try:
        yield
    except IndexError:
        raise InputError(NO_HEAD) from None
    except (PyDelphinException, ValueError) as error:
        raise InputError(f"malformed item: {str(error)[:200]}") from None
    except (AttributeError, KeyError, TypeError):
        raise InputError(_WRONG_TYPE) from None


def parse_simplemrs(text: str, _format_name: str | None) -> Any:
    if (plain := simplemrs.decode(text)) is not None:
        return plain
    spaced = _MRS_LEXEMES.sub(lambda m: f" {m[0].upper() if m['spaced'] else m[0]} ", _masked(text))
    found = simplemrs.decode(spaced.strip())
    return _unmasked(_codec("simplemrs").decode(spaced) if found is None else found)


def parse_prolog(text: str, _format_name: str | None) -> Any:
    return codecs.decode_prolog(text)


def parse_simpledmrs(text: str, _format_name: str | None) -> Any:
    return _unmasked(_codec("simpledmrs").decode(_masked(text[:4].lower() + text[4:])))


def parse_eds(text: str, _format_name: str | None) -> Any:
    masked = _masked(text)
    is_old = codecs.is_old_eds(masked)
    return _unmasked(codecs.decode_old_eds(masked) if is_old else _codec("eds").decode(masked))


def parse_penman(text: str, format_name: str | None) -> Any:
    import penman

    try:
        graph = penman.decode(_INVERSION.sub(r"\1-of", _masked(text)))
    except penman.DecodeError as error:
        raise InputError(f"malformed PENMAN: {error.message} at {_place(error)}") from None
    found, triples = _read_triples(graph, format_name)
    return _unmasked(_codec(found, format_name).from_triples(triples))


def _read_triples(graph: Any, format_name: str | None) -> tuple[str, list[tuple[str, str, str]]]:
    """Return the format, and the triples for its codec: links in upper case, all else in lower."""
    nodes = Counter(instance.source for instance in graph.instances())
    triples, formats = [], set()
    for source, role, target in graph.triples:
        if target is None:
            lacking = "predicate" if role == ":instance" else f"value for {role}"
            raise InputError(f"node {source} has no {lacking}")
        if nodes[source] > 1:
            raise InputError(f"{nodes[source]} nodes have the id {source}")
        if link := _LINK.fullmatch(role):
            if role.upper() == ":ARG0":
                raise InputError("the item has an :ARG0 link, so it is AMR, not DMRS or EDS")
            if target not in nodes:
                raise InputError(
                    f"a link joins {source} to {target}, but there is no node {target}"
                )
            formats.add("dmrs-penman" if link["post"] else "eds-penman")
            triples.append((source, role.upper(), target))
        elif role.upper() == UNLINKED:
            continue
        elif role.lower() != ":lnk" or _SPAN.fullmatch(target):
            triples.append((source, role.lower(), _value(role.lower(), target)))
    if len(formats) > 1:
        raise InputError("some links end in -EQ, -NEQ, -H or -HEQ, as in DMRS, and some do not")
    if formats:
        return formats.pop(), triples
    has_sort = any(role == ":cvarsort" for _, role, _ in triples)
    return format_name or ("dmrs-penman" if has_sort else "eds-penman"), triples


def _value(role: str, target: str) -> str:
    """Unescape and unquote a value. PyDelphin takes the quotes off constants and spans itself."""
    if not target.startswith('"'):
        return target
    unescaped = _ESCAPE.sub(r"\1", target)
    return unescaped if role in (":carg", ":lnk") else unescaped[1:-1]


def parse_xml(text: str, format_name: str | None) -> Any:
    return _codec("dmrx" if text[:5].lower() == "<dmrs" else "mrx", format_name).decode(text)


def parse_json(text: str, format_name: str | None) -> Any:
    # Numbers stay text, as in every other format: a constant may be written 3 or "3".
    fields = json.loads(text, parse_int=str, parse_float=str, parse_constant=str) or {}
    if "relations" in fields:
        return _codec("mrs-json", format_name).from_dict({"top": None} | fields)
    if fields.keys() & {"tops", "framework", "flavor"}:
        _require_format("mrp", format_name)
        return codecs.from_mrp(fields)
    if "nodes" not in fields:
        raise InputError('the item has neither "relations" nor "nodes"')
    found = "eds-json" if isinstance(fields["nodes"], dict) else "dmrs-json"
    return _codec(found, format_name).from_dict(fields)


def _codec(found: str, wanted: str | None = None) -> Any:
    """Import PyDelphin's codec of a format, when it is first needed."""
    _require_format(found, wanted)
    return import_module(f"delphin.codecs.{found.replace('-', '')}")


def _require_format(found: str, wanted: str | None) -> None:
    if wanted not in (None, found):
        raise InputError(f"the item is {found}, not {wanted}")


def _masked(text: str) -> str:
    """Hide from the codecs what they trip over: comments, tabs, and punctuation in predicates."""

    def mask(lexeme: re.Match[str]) -> str:
        if predicate := lexeme["predicate"] or lexeme["quoted"]:
            return predicate.translate(_MASK) if _AWKWARD.search(predicate) else predicate
        return " " if lexeme["space"] else lexeme[0]

    return _LEXEMES.sub(mask, text)


def _unmasked(representation: Any) -> Any:
    for node in representation.predications:
        node.predicate = node.predicate.translate(_UNMASK)
    return representation


def _place(error: Any) -> str:
    return quoted((error.text or "")[error.offset :].translate(_UNMASK))
