"""The files that [incr tsdb()] exports, as LOGON, Redwoods and DeepBank are published in."""

import re
from collections.abc import Callable, Iterator

from sem2text.reading import MAX_CHARACTERS, Piece, Stream, quoted

# As in: [10] (1 of 1) {1} `It rained.'
HEADING = r"^[ \t\f\ufeff]*+\[\d++\] ++\(\d++ of \d++\)"

_HEADING = re.compile(HEADING, re.MULTILINE | re.IGNORECASE)
_FACTS = re.compile(r"\D*+(\d++)[^`]*+(?:`(.*)')?")
_RESULT = re.compile(r"^[ \t\f]*+\[\d++:\d++\] ++\((\w++)\)", re.MULTILINE)
_COMMENTS = re.compile(r"(?:[\s\ufeff]++|[;#%].*+)*+")
# What follows a view: another, which starts at the margin, a comment or a form feed.
_NEXT_VIEW = re.compile(r"\n(?:[ \t]*+\n ?(?:[({<]|\[\s*+L?TOP:|dmrs)|[;\f])")
# An export has the views that were asked for. The first of these says the most.
_VIEWS = {
    "simplemrs": re.compile(r"^[ \t]*+\[\s*+L?TOP:", re.MULTILINE | re.IGNORECASE),
    "dmrx": re.compile(r"^[ \t]*+<dmrs[\s>]", re.MULTILINE),
    "eds": re.compile(r"^[ \t]*+\{\w*+:", re.MULTILINE),
}


def split(stream: Stream, split_string: Callable[[str, str], Piece]) -> Iterator[Piece]:
    """Yield each item's active result, or else its first. `split_string` takes a format."""
    opening = stream.take_until(_HEADING)
    if stray := _COMMENTS.sub("", opening, count=1):
        yield Piece(1, error=f"no item starts with {quoted(stray)}", source=stray)
    while stream.has(1):
        line, facts = stream.line, _FACTS.match(stream.take_line())
        assert facts is not None  # a heading has a number
        piece = _graph(stream.take_until(_HEADING), split_string)
        yield piece._replace(line=line, id=facts[1], text=facts[2])


def _graph(body: str, split_string: Callable[[str, str], Piece]) -> Piece:
    first, *others = _RESULT.split(body)
    states, results = [state.lower() for state in others[::2]], others[1::2]
    result = results[states.index("active") if "active" in states else 0] if results else first
    if len(body) >= MAX_CHARACTERS and result is (results or [first])[-1]:
        return Piece(None, error=f"the item is longer than {MAX_CHARACTERS:,} characters")
    for format_name, start in _VIEWS.items():
        if found := start.search(result):
            text, *_ = _NEXT_VIEW.split(result[found.start() :], maxsplit=1)
            return split_string(text, format_name)
    return Piece(None, error="the export has no MRS, DMRS or EDS for it", source=result.strip())
