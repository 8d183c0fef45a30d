"""The sentences of the stories in English Gigaword's SGML."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from sem2text.ace.plain_text import normalize
from sem2text.ace.protocol import TOO_LONG
from sem2text.ace.sentence_splitting import split_sentences
from sem2text.ace.text_files import Found, Lines

_MAX_PARAGRAPH_CHARACTERS = 10_000
_TAG = re.compile(r"(</?[A-Za-z!?][^<>]*>)")
_TAG_NAME = re.compile(r"/?\w*")
_ATTRIBUTE = re.compile(r"""\b(id|type)\s*=\s*["']?\s*([^\s"'>]*)""", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)(\d{4})[01]\d[0-3]\d(?!\d)")  # NYT_ENG_19940701.0001, NYT19940701.0001
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w*);")
_LEFTOVER_ENTITY = re.compile(r"&[A-Za-z]{2,};")  # typesetting codes of the news wires
_BLOCKS = frozenset({"DOC", "/DOC", "TEXT", "/TEXT", "P", "/P"})


def read_gigaword(lines: Lines, before_year: int) -> Iterator[Found]:
    """Headlines, datelines and documents of other types are no running text."""
    has_documents = is_wanted = is_in_text = False
    paragraph, start = "", 0
    for number, piece, tag in _pieces(lines):
        if tag in _BLOCKS:
            yield from _sentences(paragraph, f"line {start}")
            paragraph = ""
        if tag == "DOC":
            unwanted = _why_unwanted(piece, f"line {number}", before_year)
            has_documents, is_wanted, is_in_text = True, not unwanted, False
            yield from [unwanted] if unwanted else []
        elif tag in _BLOCKS:
            is_wanted = is_wanted and tag != "/DOC"
            is_in_text = tag in ("TEXT", "P", "/P")
        elif tag is None and is_wanted and is_in_text and (paragraph or piece.strip()):
            start = start if paragraph else number
            if len(paragraph) <= _MAX_PARAGRAPH_CHARACTERS:
                paragraph += piece
    if paragraph:
        yield Found(f"line {start}", cause="the file ends within a paragraph")
    if not has_documents:
        yield Found("line 1", cause="not Gigaword: the file has no <DOC> tag")


def _pieces(lines: Lines) -> Iterator[tuple[int, str, str | None]]:
    """Each tag with its name, and the text between tags, however they are laid out in lines."""
    for number, line in lines:
        for i, piece in enumerate(_TAG.split(line)):
            name = _TAG_NAME.match(piece, 1) if i % 2 else None
            if piece:
                yield number, piece, name[0].upper() if name else None


def _why_unwanted(tag: str, place: str, before_year: int) -> Found | None:
    attributes = {name.lower(): value for name, value in _ATTRIBUTE.findall(tag)}
    if "type" not in attributes:
        return Found(place, cause="document without a type")
    if attributes["type"].lower() != "story":
        return Found(place, cause="document is no story", is_fault=False)
    if not before_year:
        return None
    date = _DATE.search(attributes.get("id", ""))
    if not date:
        return Found(place, cause="document without a date in its id")
    if int(date[1]) >= before_year:
        return Found(place, cause="document is too recent", is_fault=False)
    return None


def _sentences(paragraph: str, place: str) -> Iterator[Found]:
    if len(paragraph) > _MAX_PARAGRAPH_CHARACTERS:
        yield Found(place, cause=TOO_LONG)
    elif paragraph:
        text = normalize(_ENTITY.sub(_character, paragraph))
        for sentence in split_sentences(text.replace(" _ ", " -- ")):  # the wires' dash
            if code := _LEFTOVER_ENTITY.search(sentence):
                yield Found(place, cause=f"unknown entity: {code[0]}")
            else:
                yield Found(place, sentence)


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(entity[0]) if name[0] == "#" else html5.get(f"{name};", entity[0])
