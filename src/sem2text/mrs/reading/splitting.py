"""A stream cut into items, so that a broken item spoils no other."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from sem2text.errors import InputError
from sem2text.mrs.checks import MAX_NODES
from sem2text.mrs.reading.items import STRING, TOO_DEEP
from sem2text.reading import LOOKAHEAD, MAX_CHARACTERS, Piece, Stream, quoted

NO_PARSE = "ACE gave no parse"

_CONTINUED = r"[ \t\]})>|:,]|(?:INDEX|RELS|HCONS|ICONS):"
_NEW_PARAGRAPH = re.compile(rf"\n(?!{_CONTINUED})(?=[\s\S])|\n[ \t]*+\n")
_XML_DECLARATIONS = re.compile(r"<!ENTITY|<!DOCTYPE[^<>\[]*+\[", re.IGNORECASE)
_HEADING = re.compile(r"(SENT|SKIP):", re.IGNORECASE)
_TSDB_ANSWER = re.compile(r"\(:[-a-z]+ \.")
_DERIVATION = " ;  ("
_LINE_BREAKS_AFTER_ANSWER = 3


class Syntax(NamedTuple):
    """How the items of one input begin and end, and how they are parsed."""

    format: str | None  # if the user named it
    parse: Callable[[str, list[str]], Any]
    between: re.Pattern[str]  # one stretch of what may stand between items
    start: re.Pattern[str]  # what may begin an item
    restart: re.Pattern[str]  # what can only begin an item, and so cuts off a broken one
    tokens: re.Pattern[str]  # brackets, in the groups open, close and whole, and what hides them
    plain: re.Pattern[str]  # a whole item, where that is quicker than counting its brackets
    facts: re.Pattern[str]  # in what stands before an item: its `id` and `text`


def split(stream: Stream, syntax: Syntax) -> Iterator[Piece]:
    facts: dict[str, str] = {}
    while _skip_between(stream, syntax, facts) is not None:
        piece = _take_piece(stream, syntax)
        yield piece._replace(id=facts.pop("id", None), text=facts.pop("text", None))


def split_answers(stream: Stream, syntax: Syntax) -> Iterator[Piece]:
    """Split SimpleMRS, alone or as ACE prints it, where a sentence's first reading is its item.

    Readings count as one answer after a SENT line, or in the format `ace`. If no format is named,
    a derivation shows that it is `ace`.
    """
    is_ace = syntax.format == "ace"
    guessed_away = 0  # readings of the present answer that were skipped on that evidence alone
    is_headed = False
    answer_end = 0
    unanswered: Piece | None = None
    in_answer = False
    while (line_breaks := _skip_between(stream, syntax, {})) is not None:
        line = stream.line
        in_answer = in_answer and line_breaks < _LINE_BREAKS_AFTER_ANSWER
        if heading := stream.peek(_HEADING):
            is_headed = True
            if unanswered:
                yield unanswered
            sentence = stream.take_line()[len(heading[0]) :].strip()
            unanswered = Piece(line, error=f"{NO_PARSE} for {quoted(sentence)}", text=sentence)
            in_answer = False
            if heading[1].upper() == "SKIP":
                yield unanswered
                unanswered = None
        elif stream.peek(_TSDB_ANSWER):
            yield _tsdb_answer(line, stream.take_line(), syntax)
        else:
            reading = _take_piece(stream, syntax)
            if not in_answer:
                yield reading._replace(text=unanswered.text) if unanswered else reading
            guessed_away = guessed_away + 1 if in_answer and not (syntax.format or is_headed) else 0
            answer_end = stream.line + _LINE_BREAKS_AFTER_ANSWER
            if not syntax.format and stream.has(len(_DERIVATION)):
                is_ace = is_ace or stream.text.startswith(_DERIVATION, stream.position)
            in_answer = in_answer or is_ace or unanswered is not None
            unanswered = None
    if unanswered:
        yield unanswered
    if guessed_away and stream.line < answer_end:
        raise InputError(
            f"its last {guessed_away + 1} graphs may be sentences, or readings of one sentence: "
            "name the format, simplemrs or ace"
        )


def _skip_between(stream: Stream, syntax: Syntax, facts: dict[str, str]) -> int | None:
    """Move to the next item. Return the longest run of line breaks passed, or None at the end."""
    longest = run = 0
    while stream.has(1):
        if not (stream.peek(syntax.start) or stream.peek(syntax.between)):
            stream.await_line()
        found = stream.peek(syntax.between)
        if not found:
            return longest
        is_space = found[0].isspace()
        # A comment may go on in the next chunk.
        is_open = found.end() == len(stream.text) and not is_space
        if is_open and stream.available <= MAX_CHARACTERS and stream.fill():
            continue
        for fact in () if is_space else syntax.facts.finditer(found[0]):
            facts |= {name: value for name, value in fact.groupdict().items() if value}
        breaks = stream.take(len(found[0])).count("\n")
        run = run + breaks if is_space else 0
        longest = max(longest, run)
    return None


def _take_piece(stream: Stream, syntax: Syntax) -> Piece:
    line = stream.line
    if stream.peek(_XML_DECLARATIONS):
        raise InputError(f"line {line} declares XML entities, which are refused; remove them")
    if not stream.peek(syntax.start):
        stray = _take_stray_text(stream, syntax)
        return Piece(line, error=f"no item starts with {quoted(stray)}", source=stray)
    try:
        text = stream.take(_length(stream, syntax))
    except InputError as error:
        source = stream.take(1)
        # The blank lines that end one of ACE's answers stay unread.
        source += stream.take_until(
            _like(syntax.restart, rf"\n{{0,3}}(?:{syntax.restart.pattern})")
        )
        return Piece(line, error=str(error), source=source)
    if (gap := _gap_to_leftovers(stream, syntax)) is not None:
        text += stream.take(gap)
        stray = _take_stray_text(stream, syntax)
        cause = f"the item closes before {quoted(stray)}: check its brackets and quotes"
        return Piece(line, error=cause, source=text + stray)
    return Piece(line, partial(syntax.parse, text), source=text)


def _length(stream: Stream, syntax: Syntax) -> int:
    """The distance to the bracket that closes the item."""
    if plain := syntax.plain.match(stream.text, stream.position, stream.position + MAX_CHARACTERS):
        return plain.end() - plain.start()
    resume, resume_depth, searched = 0, 0, 1
    while True:
        text, start, depth = stream.text, stream.position, resume_depth
        following = syntax.restart.search(text, start + searched)
        searched = max(stream.available - LOOKAHEAD, 1)
        end = following.start() if following else len(text)
        for token in syntax.tokens.finditer(text, start + resume, end):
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
                    raise InputError(TOO_DEEP)
        if end - start > MAX_CHARACTERS:
            raise InputError(f"the item is longer than {MAX_CHARACTERS:,} characters")
        if following or not stream.fill():
            raise InputError("the item is never closed: it is cut off, or lacks a bracket or quote")


def _gap_to_leftovers(stream: Stream, syntax: Syntax) -> int | None:
    """Find text that a bracket too many left outside the item, which may look sound without it."""
    if not stream.may_wait:
        stream.has(LOOKAHEAD)
    gap = _gap(stream, syntax)
    if gap is not None:
        stream.await_line(gap)
        gap = _gap(stream, syntax)
    return gap


def _gap(stream: Stream, syntax: Syntax) -> int | None:
    gap = 0
    while found := stream.peek(syntax.between, gap):
        gap += len(found[0])
    if gap == stream.available or stream.peek(syntax.start, gap):
        return None
    paragraph = _NEW_PARAGRAPH.search(stream.text, stream.position)
    return None if paragraph and paragraph.start() < stream.position + gap else gap


def _take_stray_text(stream: Stream, syntax: Syntax) -> str:
    boundary = _like(syntax.restart, f"{syntax.restart.pattern}|{_NEW_PARAGRAPH.pattern}")
    return stream.take(1) + stream.take_until(boundary)


def _like(model: re.Pattern[str], pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, model.flags)


def _tsdb_answer(line: int, answer: str, syntax: Syntax) -> Piece:
    if reading := _field("mrs", answer):
        return Piece(line, partial(syntax.parse, reading), source=reading)
    cause = _field("error", answer)
    return Piece(line, error=f"{NO_PARSE}: {cause}" if cause else NO_PARSE)


def _field(name: str, answer: str) -> str | None:
    # Quotes inside other fields are escaped, so this cannot match within a derivation.
    found = re.search(rf"\(:{name} \.\s*({STRING})", answer)
    return re.sub(r"\\(.)", r"\1", found[1][1:-1]) if found else None
