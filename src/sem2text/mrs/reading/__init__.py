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
from sem2text.mrs.reading import exports, items, simplemrs
from sem2text.mrs.reading.codecs import QUOTED_ATOM
from sem2text.mrs.reading.items import PREDICATE, STRING, Item, Parser, decode, to_item
from sem2text.mrs.reading.splitting import Syntax, split, split_answers
from sem2text.reading import MAX_CHARACTERS, PENMAN_BOX, Folders, Piece, Reader, Stream

if TYPE_CHECKING:
    from sem2text.mrs.profiles import ProfileItem

__all__ = ["Item", "read_file", "read_item", "recognise", "to_item"]

NOT_IN_PROFILE = "the profile has no parse for it"

_FLAGS = re.IGNORECASE | re.MULTILINE
_NOTHING = "(?!)"
_COMMENT = r"(?:[#;%]|//|```).*+"
_INSIDE = rf'{STRING}|"(?:[^"\\\n]++|\\.)*+\\?\Z|{PREDICATE}|^[ \t]*+(?:#|;|//).*'
_BRACES = rf"{_INSIDE}|(?P<open>\{{)|(?P<close>\}})"
_SPACE = rf"[\s\ufeff]++|{_COMMENT}"
_MRS = rf"\[\s*+(?:<[-\d:#@ ]*+>\s*+)?(?:{STRING}\s*+)?(?:L?TOP|INDEX|RELS) ?:"
_DMRS = r"(?<![^\s}\ufeff])dmrs(?:\s++[^\s{]++)?\s*+\{"
_EDS = r'\{\s*+(?:[^\s:{}"]*+:|\((?:cyclic|fragmented))'
_EDS_ID = r"#[^\s{]++ *+(?=\{)"
_JSON = r'\{\s*+"(?:top|index|relations|constraints|variables|nodes|links|identifier)"\s*+:'
_MRP = r'^\{[^{}\n]{0,200}?"(?:flavor|framework|tops)"\s*+:'
_PROLOG = r"\bpsoa\s*+\("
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
    facts: str = _NOTHING
    plain: re.Pattern[str] = re.compile(_NOTHING)


_NOTATIONS = {
    "simplemrs": _Notation(
        sign=rf"{_MRS}|{_ACE}",
        between=rf"{_SPACE}|(?:NOTE|WARNING|ERROR):.*+",
        start=rf"\[(?!\s*+(?:\S++\s++(?:{STRING}\s++)?LBL:|\w\s++\w++:))|{_ACE}",
        restart=rf"{_MRS}|{_ACE}",
        tokens=rf"{_INSIDE}|(?P<open>\[)|(?P<close>\])",
        parse=items.parse_simplemrs,
        split=split_answers,
        plain=simplemrs.WHOLE,
    ),
    "simpledmrs": _Notation(_DMRS, _SPACE, r"dmrs\b", _DMRS, _BRACES, items.parse_simpledmrs),
    "eds": _Notation(
        sign=_EDS,
        between=rf"{_EDS_ID}|{_SPACE}",
        start=r"\{",
        restart=_EDS,
        tokens=_BRACES,
        parse=items.parse_eds,
        facts=r"^#(?P<id>[^\s{]++)\s*+$",
    ),
    "prolog": _Notation(
        sign=_PROLOG,
        between=rf"{_SPACE}|\.",
        start=_PROLOG,
        restart=_PROLOG,
        tokens=rf"{QUOTED_ATOM}|'.{{0,1000}}|%.*+|(?P<open>\()|(?P<close>\))",
        parse=items.parse_prolog,
    ),
    "json": _Notation(
        sign=rf'"(?:top|relations|nodes)"\s*+:|{_MRP}',
        between=rf"{_SPACE}|[\[\],]++",
        start=r'\{(?!\s*+"(?:label|predicate|relation|nodeid|from)")|null\b',
        restart=f"{_JSON}|{_MRP}",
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
        # Only the whole of its first concept shows that it is no DRS.
        sign=rf"^[ \t]*+(?!{PENMAN_BOX}){_PENMAN}(?=\s*+[^\s()]*+[\s()])",
        between=_SPACE,
        start=r"\(",
        restart=rf"^{_PENMAN}",
        tokens=rf"{_INSIDE}|(?P<open>\()|(?P<close>\))",
        parse=items.parse_penman,
        facts=r"::id +(?P<id>\S++)|::snt +(?P<text>.*?)(?= ::|$)",
    ),
}
_SIGNS = re.compile(
    rf"^[ \t]*+(?:{_EDS_ID}|{_COMMENT}|(?:NOTE|WARNING|ERROR):.*)|"
    rf"(?P<drs>{PENMAN_BOX})|(?P<export>{exports.HEADING})|"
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
    return (to_item(piece, loose=loose) for piece in READER.split_file(path, format))


def read_item(
    value: object,
    where: str,
    format: str | None = None,  # noqa: A002
    *,
    loose: bool = False,
) -> Item:
    """Read one string or PyDelphin object. Bad input gives an `error`, never an exception."""
    if isinstance(value, mrs.MRS | dmrs.DMRS | eds.EDS):
        return to_item(Piece(None, lambda _warnings: value, where=where), loose=loose)
    if not isinstance(value, str):
        expected = "a string, or an MRS, DMRS or EDS of PyDelphin's"
        return Item(where, None, f"expected {expected}, but got {type(value).__name__}")
    return to_item(_split_string(value, format)._replace(where=where), loose=loose)


def profile_piece(item: "ProfileItem") -> Piece:
    piece = Piece(None, error=NOT_IN_PROFILE)
    if item.mrs is not None:
        piece = _split_string(item.mrs, "simplemrs")
    return piece._replace(place=f"i-id {item.id}", id=str(item.id), text=item.text)


def recognise(start: str) -> str | None:
    """Name the notation of the first item that shows one."""
    name = next((sign.lastgroup for sign in _SIGNS.finditer(start) if sign.lastgroup), None)
    return None if name == "drs" else name


def _split_string(text: str, format_name: str | None) -> Piece:
    is_candidate = format_name in (None, "simplemrs") and len(text) <= MAX_CHARACTERS
    if is_candidate and simplemrs.plain(text):  # which leaves nothing to cut
        return Piece(1, partial(decode, items.parse_simplemrs, None, text), source=text)
    return READER.split_string(text, format_name)


def _split(stream: Stream, name: str, format_name: str | None) -> Iterator[Piece]:
    if name == "export":
        return exports.split(stream, _split_string)
    return _NOTATIONS[name].split(stream, _syntax(name, format_name))


@cache
def _syntax(name: str, format_name: str | None) -> Syntax:
    notation = _NOTATIONS[name]
    patterns = (notation.between, notation.start, notation.restart, notation.tokens)
    parse = partial(decode, notation.parse, format_name)
    between, start, restart, tokens, facts = (
        re.compile(p, _FLAGS) for p in (*patterns, notation.facts)
    )
    return Syntax(format_name, parse, between, start, restart, tokens, notation.plain, facts)


def _split_profile(folder: Path, _format_name: str | None) -> Iterator[Piece]:
    from sem2text.mrs.profiles import profile_items

    if not (folder / "relations").is_file():
        raise InputError("not a [incr tsdb()] profile: it has no file named relations")
    return map(profile_piece, profile_items(folder))


READER = Reader(
    content="MRS, DMRS or EDS",
    plural="items",
    notations=NOTATIONS,
    recognise=recognise,
    split=_split,
    # Path.is_dir raises on long names.
    folders=Folders("a profile", ("profile",), os.path.isdir, _split_profile),
    stops_at_bad_byte=True,
)
