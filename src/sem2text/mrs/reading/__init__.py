"""A user's files, strings and PyDelphin objects, read as graphs."""

import os
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from delphin import dmrs, eds, mrs

from sem2text.errors import InputError
from sem2text.io import StrPath
from sem2text.mrs import NOTATIONS
from sem2text.mrs.reading import items
from sem2text.mrs.reading.items import PREDICATE, STRING, Decoded, Item, Parser, decode
from sem2text.mrs.reading.splitting import Syntax, split, split_answers
from sem2text.reading import Folders, Piece, Reader, Stream, numbered

if TYPE_CHECKING:
    from sem2text.mrs.profiles import ProfileItem

__all__ = ["Item", "read_file", "read_item", "recognise"]

_FLAGS = re.IGNORECASE | re.MULTILINE
_COMMENT = r"(?:[#;%]|//|```).*+"
_INSIDE = rf'{STRING}|"(?:[^"\\\n]++|\\.)*+\\?\Z|{PREDICATE}|^[ \t]*+(?:#|;|//).*'
_BRACES = rf"{_INSIDE}|(?P<open>\{{)|(?P<close>\}})"
_SPACE = rf"[\s\ufeff]++|{_COMMENT}"
_MRS = rf"\[\s*+(?:<[-\d:#@ ]*+>\s*+)?(?:{STRING}\s*+)?(?:L?TOP|INDEX|RELS) ?:"
_DMRS = r"(?<![^\s}\ufeff])dmrs(?:\s++[^\s{]++)?\s*+\{"
_EDS = r'\{\s*+(?:[^\s:{}"]*+:|\((?:cyclic|fragmented))'
_EDS_ID = r"#[^\s{]++ *+(?=\{)"
_JSON = r'\{\s*+"(?:top|index|relations|constraints|variables|nodes|links|identifier)"\s*+:'
_PENMAN = r'\(\s*+[^\s()/:"]++\s*+/'
_XML = r"<d?mrs[\s/>]"
_XML_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_TAG = r'<\w(?:"[^"<]*+"|[^<>"/]|/(?!>))*+'
_ACE = r"^(?:SENT:|SKIP:|\(:[-a-z]+ \.)"


class _Notation(NamedTuple):
    """How a notation is recognised, split and parsed. `Syntax` explains the patterns."""

    sign: str  # shows that a text is in this notation
    between: str
    start: str
    restart: str
    tokens: str
    parse: Parser
    split: Callable[[Stream, Syntax], Iterator[Piece]] = split


_NOTATIONS = {
    "simplemrs": _Notation(
        sign=rf"{_MRS}|{_ACE}",
        between=rf"{_SPACE}|(?:NOTE|WARNING|ERROR):.*+",
        start=rf"\[(?!\s*+(?:\S++\s++(?:{STRING}\s++)?LBL:|\w\s++\w++:))|{_ACE}",
        restart=rf"{_MRS}|{_ACE}",
        tokens=rf"{_INSIDE}|(?P<open>\[)|(?P<close>\])",
        parse=items.parse_simplemrs,
        split=split_answers,
    ),
    "simpledmrs": _Notation(_DMRS, _SPACE, r"dmrs\b", _DMRS, _BRACES, items.parse_simpledmrs),
    "eds": _Notation(_EDS, rf"{_EDS_ID}|{_SPACE}", r"\{", _EDS, _BRACES, items.parse_eds),
    "json": _Notation(
        sign=r'"(?:top|relations|nodes)"\s*+:',
        between=rf"{_SPACE}|[\[\],]++",
        start=r'\{(?!\s*+"(?:label|predicate|relation|nodeid|from)")|null\b',
        restart=_JSON,
        tokens=rf"{_BRACES}|(?P<whole>null)",
        parse=items.parse_json,
    ),
    "xml": _Notation(
        sign=r"<(?:!DOCTYPE\s++)?d?mrs\b|<!ENTITY",
        between=rf"{_SPACE}|{_XML_COMMENT}|<\?[^<>]*+>|<!DOCTYPE[^<>\[]*+>|</?d?mrs-list[^<>]*+>",
        start=_XML,
        restart=_XML,
        tokens=rf"{_XML_COMMENT}|(?P<close></[^<>]*+>)|(?P<whole>{_TAG}/>)|(?P<open>{_TAG}>)",
        parse=items.parse_xml,
    ),
    "penman": _Notation(
        sign=rf"^[ \t]*+{_PENMAN}",
        between=_SPACE,
        start=r"\(",
        restart=rf"^{_PENMAN}",
        tokens=rf"{_INSIDE}|(?P<open>\()|(?P<close>\))",
        parse=items.parse_penman,
    ),
}
_SIGNS = re.compile(
    rf"^[ \t]*+(?:{_EDS_ID}|{_COMMENT}|(?:NOTE|WARNING|ERROR):.*)|"
    + "|".join(f"(?P<{name}>{notation.sign})" for name, notation in _NOTATIONS.items()),
    _FLAGS,
)


def read_file(
    path: StrPath,
    format: str | None = None,  # noqa: A002
    *,
    loose: bool = False,
) -> Iterator[Item]:
    """Yield the items of a file, of standard input (`-`) or of a profile folder, one by one.

    A bad item comes with its `error`. InputError means that the rest cannot be read at all.
    With `loose`, a graph that is disconnected or has no top gets only a warning.
    """
    return (decoded.to_item(loose) for decoded in decode_file(path, format))


def read_item(
    value: object,
    where: str,
    format: str | None = None,  # noqa: A002
    *,
    loose: bool = False,
) -> Item:
    """Read one string or PyDelphin object. Bad input gives an `error`, never an exception."""
    if isinstance(value, mrs.MRS | dmrs.DMRS | eds.EDS):
        return Decoded(where, value).to_item(loose)
    if not isinstance(value, str):
        expected = "a string, or an MRS, DMRS or EDS of PyDelphin's"
        return Item(where, None, f"expected {expected}, but got {type(value).__name__}")
    return _decoded(where, _READER.split_string(value, format)).to_item(loose)


def decode_file(path: StrPath, format_name: str | None) -> Iterator[Decoded]:
    """Yield the items as PyDelphin's objects, unchecked."""
    return (_decoded(*pair) for pair in numbered(_READER.split_file(path, format_name), path))


def decode_profile_item(item: "ProfileItem", folder: StrPath, number: int) -> Decoded:
    return _decoded(*next(numbered([_profile_piece(item)], folder, number)))


def recognise(start: str) -> str | None:
    """Name the notation of the first item that shows one."""
    return next((sign.lastgroup for sign in _SIGNS.finditer(start) if sign.lastgroup), None)


def _decoded(where: str, piece: Piece) -> Decoded:
    try:
        return Decoded(where, piece.parse([]))
    except InputError as error:
        return Decoded(where, None, str(error))


def _split(stream: Stream, name: str, format_name: str | None) -> Iterator[Piece]:
    return _NOTATIONS[name].split(stream, _syntax(name, format_name))


@cache
def _syntax(name: str, format_name: str | None) -> Syntax:
    notation = _NOTATIONS[name]
    patterns = (notation.between, notation.start, notation.restart, notation.tokens)
    parse = partial(decode, notation.parse, format_name)
    return Syntax(format_name, parse, *(re.compile(pattern, _FLAGS) for pattern in patterns))


def _split_profile(folder: Path) -> Iterator[Piece]:
    from sem2text.mrs.profiles import profile_items

    if not (folder / "relations").is_file():
        raise InputError("not a [incr tsdb()] profile: it has no file named relations")
    return map(_profile_piece, profile_items(folder))


def _profile_piece(item: "ProfileItem") -> Piece:
    place = f"i-id {item.id}"
    if item.mrs is None:
        return Piece(None, error="the profile has no parse for it", place=place)
    return _READER.split_string(item.mrs, "simplemrs")._replace(place=place)


_READER = Reader(
    content="MRS, DMRS or EDS",
    plural="items",
    notations=NOTATIONS,
    recognise=recognise,
    split=_split,
    # Path.is_dir raises on long names.
    folders=Folders("a profile", "profile", os.path.isdir, _split_profile),
    stops_at_bad_byte=True,
)
