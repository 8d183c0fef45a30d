"""A stream cut into items, so that a broken item spoils no other."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sem2text.errors import InputError
from sem2text.mrs.checks import MAX_NODES
from sem2text.mrs.reading.notations import Notation
from sem2text.mrs.reading.stream import LOOKAHEAD, MAX_CHARACTERS, Stream

_CONTINUED = r"[ \t\]})>|:,]|(?:INDEX|RELS|HCONS|ICONS):"
_NEW_PARAGRAPH = re.compile(rf"\n(?!{_CONTINUED})(?=[\s\S])|\n[ \t]*+\n")
_XML_DECLARATIONS = re.compile(r"<!ENTITY|<!DOCTYPE[^<>\[]*+\[", re.IGNORECASE)


class Piece(NamedTuple):
    """An item's text, or the reason why it has none."""

    line: int
    text: str = ""
    error: str | None = None


def split(stream: Stream, notation: Notation) -> Iterator[Piece]:
    while skip_between(stream, notation) is not None:
        yield take_piece(stream, notation)


def skip_between(stream: Stream, notation: Notation) -> int | None:
    """Move to the next item. Return the longest run of line breaks passed, or None at the end."""
    longest = run = 0
    while stream.has(1):
        if not (stream.peek(notation.start) or stream.peek(notation.between)):
            stream.await_line()
        found = stream.peek(notation.between)
        if not found:
            return longest
        is_space = found[0].isspace()
        # A comment may go on in the next chunk.
        is_open = found.end() == len(stream.text) and not is_space
        if is_open and stream.available <= MAX_CHARACTERS and stream.fill():
            continue
        breaks = stream.take(len(found[0])).count("\n")
        run = run + breaks if is_space else 0
        longest = max(longest, run)
    return None


def take_piece(stream: Stream, notation: Notation) -> Piece:
    line = stream.line
    if stream.peek(_XML_DECLARATIONS):
        raise InputError(f"line {line} declares XML entities, which are refused; remove them")
    if not stream.peek(notation.start):
        return Piece(line, error=f"no item starts with {_take_stray_text(stream, notation)}")
    try:
        text = stream.take(_length(stream, notation))
    except InputError as error:
        stream.take(1)
        # The blank lines that end one of ACE's answers stay unread.
        stream.take_until(_like(notation.restart, rf"\n{{0,3}}(?:{notation.restart.pattern})"))
        return Piece(line, error=str(error))
    if (gap := _gap_to_leftovers(stream, notation)) is not None:
        stream.take(gap)
        stray = _take_stray_text(stream, notation)
        return Piece(line, error=f"the item closes before {stray}: check its brackets and quotes")
    return Piece(line, text)


def _length(stream: Stream, notation: Notation) -> int:
    """The distance to the bracket that closes the item."""
    resume, resume_depth, searched = 0, 0, 1
    while True:
        text, start, depth = stream.text, stream.position, resume_depth
        following = notation.restart.search(text, start + searched)
        searched = max(stream.available - LOOKAHEAD, 1)
        end = following.start() if following else len(text)
        for token in notation.tokens.finditer(text, start + resume, end):
            # Tokens near the end of a chunk may be cut short, so they are read again.
            if token.start() < end - LOOKAHEAD:
                resume, resume_depth = token.start() - start, depth
            if token.end() - start > MAX_CHARACTERS:
                break
            if kind := token.lastgroup:
                depth += (kind == "open") - (kind == "close")
                if depth <= 0:
                    return token.end() - start
                if depth > MAX_NODES:
                    raise InputError(f"the item is nested more than {MAX_NODES:,} levels deep")
        if end - start > MAX_CHARACTERS:
            raise InputError(f"the item is longer than {MAX_CHARACTERS:,} characters")
        if following or not stream.fill():
            raise InputError("the item is never closed: it is cut off, or lacks a bracket or quote")


def _gap_to_leftovers(stream: Stream, notation: Notation) -> int | None:
    """Find text that a bracket too many left outside the item, which may look sound without it."""
    if not stream.may_wait:
        stream.has(LOOKAHEAD)
    gap = _gap(stream, notation)
    if gap is not None:
        stream.await_line(gap)
        gap = _gap(stream, notation)
    return gap


def _gap(stream: Stream, notation: Notation) -> int | None:
    gap = 0
    while found := stream.peek(notation.between, gap):
        gap += len(found[0])
    if gap == stream.available or stream.peek(notation.start, gap):
        return None
    paragraph = _NEW_PARAGRAPH.search(stream.text, stream.position)
    return None if paragraph and paragraph.start() < stream.position + gap else gap


def _take_stray_text(stream: Stream, notation: Notation) -> str:
    boundary = _like(notation.restart, f"{notation.restart.pattern}|{_NEW_PARAGRAPH.pattern}")
    return excerpt(stream.take(1) + stream.take_until(boundary))


def _like(model: re.Pattern[str], pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, model.flags)


def excerpt(text: str) -> str:
    words = " ".join(text[:200].split())
    return repr(words if len(words) <= 30 else f"{words[:30]}...")
