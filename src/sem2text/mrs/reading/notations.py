"""How items begin and end in each notation, and which notation a text is in."""

import re
from functools import cache
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.mrs.reading.stream import Stream

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# An unknown word may hold any character, brackets and quotes included. `_1:` is an EDS node's id.
PREDICATE = (
    r"(?<![^\s\[:/])(?!_\d+:\D)_"
    r"(?:\S{1,200}?(?:\xa0[^\s_]{1,200}+)?_u_unknown"
    r'|[^\s_"<\[\]{}();]{1,200}+_[a-z](?![a-z]))'
)
COMMENT = r"(?:[#;%]|//|```).*+"

_INSIDE = rf'{STRING}|"(?:[^"\\\n]++|\\.)*+\\?\Z|{PREDICATE}|^[ \t]*+(?:#|;|//).*'
_SPACE = rf"[\s\ufeff]++|{COMMENT}"
_MRS = rf"\[\s*+(?:<[-\d:#@ ]*+>\s*+)?(?:{STRING}\s*+)?(?:L?TOP|INDEX|RELS) ?:"
_DMRS = r"(?<![^\s}\ufeff])dmrs(?:\s++[^\s{]++)?\s*+\{"
_EDS = r'\{\s*+(?:[^\s:{}"]*+:|\((?:cyclic|fragmented))'
_JSON = r'\{\s*+"(?:top|index|relations|constraints|variables|nodes|links|identifier)"\s*+:'
_PENMAN = r'\(\s*+[^\s()/:"]++\s*+/'
_XML = r"<d?mrs[\s/>]"
_XML_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)"
_TAG = r'<\w(?:"[^"<]*+"|[^<>"/]|/(?!>))*+'
_ACE = r"^(?:SENT:|SKIP:|\(:[-a-z]+ \.)"


class Notation(NamedTuple):
    between: re.Pattern[str]  # one stretch of what may stand between items
    start: re.Pattern[str]  # what may begin an item
    restart: re.Pattern[str]  # what can only begin an item, and so cuts off a broken one
    tokens: re.Pattern[str]  # brackets, in the groups open, close and whole, and what hides them


_PATTERNS = {
    "simplemrs": (
        rf"{_SPACE}|(?:NOTE|WARNING|ERROR):.*+",
        rf"\[(?!\s*+(?:\S++\s++(?:{STRING}\s++)?LBL:|\w\s++\w++:))|{_ACE}",
        rf"{_MRS}|{_ACE}",
        rf"{_INSIDE}|(?P<open>\[)|(?P<close>\])",
    ),
    "simpledmrs": (_SPACE, r"dmrs\b", _DMRS, rf"{_INSIDE}|(?P<open>\{{)|(?P<close>\}})"),
    "eds": (
        rf"#[^\s{{]++ *+(?=\{{)|{_SPACE}",
        r"\{",
        _EDS,
        rf"{_INSIDE}|(?P<open>\{{)|(?P<close>\}})",
    ),
    "penman": (_SPACE, r"\(", rf"^{_PENMAN}", rf"{_INSIDE}|(?P<open>\()|(?P<close>\))"),
    "json": (
        rf"{_SPACE}|[\[\],]++",
        r'\{(?!\s*+"(?:label|predicate|relation|nodeid|from)")|null\b',
        _JSON,
        rf"{_INSIDE}|(?P<open>\{{)|(?P<close>\}})|(?P<whole>null)",
    ),
    "xml": (
        rf"{_SPACE}|{_XML_COMMENT}|<\?[^<>]*+>|<!DOCTYPE[^<>\[]*+>|</?d?mrs-list[^<>]*+>",
        _XML,
        _XML,
        rf"{_XML_COMMENT}|(?P<close></[^<>]*+>)|(?P<whole>{_TAG}/>)|(?P<open>{_TAG}>)",
    ),
}

_HEAD_CHARACTERS = 200_000
_SIGNS = re.compile(
    rf"^[ \t]*+(?:#[^\s{{]++ *+(?=\{{)|{COMMENT}|(?:NOTE|WARNING|ERROR):.*)"
    rf"|(?P<simplemrs>{_MRS}|{_ACE})|(?P<simpledmrs>{_DMRS})|(?P<eds>{_EDS})"
    r'|(?P<json>"(?:top|relations|nodes)"\s*+:)|(?P<xml><(?:!DOCTYPE\s++)?d?mrs\b|<!ENTITY)'
    rf"|(?P<penman>^[ \t]*+{_PENMAN})",
    re.IGNORECASE | re.MULTILINE,
)


@cache
def notation(name: str) -> Notation:
    return Notation(*(re.compile(part, re.IGNORECASE | re.MULTILINE) for part in _PATTERNS[name]))


def recognise(stream: Stream) -> str | None:
    """Name the notation of the first item that shows one, leaving the text unread."""
    while True:
        for sign in _SIGNS.finditer(stream.text, stream.position):
            if sign.lastgroup:
                return sign.lastgroup
        if "\0" in stream.text:
            raise InputError("this is binary data or UTF-16, not UTF-8 text")
        if stream.available > _HEAD_CHARACTERS or not stream.fill():
            return None
