"""How items begin and end in each notation, and which notation a text is in."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sem2text.errors import InputError

# Text that arrives in chunks, seen through a window that stays small.

# No pattern needs more text than this to recognise where an item starts.
LOOKAHEAD = 4096
MAX_CHARACTERS = 2_000_000

_CHUNK_BYTES = 1 << 16
_LINE_END = re.compile(r"\n")
_WORDED_LINE = re.compile(r"\w[^\w\n]*\n")


def decoded_chunks(file: io.BufferedIOBase) -> Iterator[str]:
    """Yield whatever has arrived, without waiting for a full buffer."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    line = 1
    while True:
        data = file.read1(_CHUNK_BYTES)
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            sound = error.object[: error.start]
            yield io.StringIO(sound.decode(), newline=None).read()
            line += sound.count(b"\n")
            raise InputError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
        line += text.count("\n")
        yield text
        if not data:
            return


class Stream:
    """The unread text is `text[position:]`, followed by the chunks that are still to come."""

    def __init__(self, chunks: Iterator[str], may_wait: bool = False) -> None:
        self._chunks = chunks
        self.may_wait = may_wait  # whether asking for more can block, as on a pipe
        self.text = ""
        self.position = 0
        self.line = 1
        self.fault: InputError | None = None  # what ended the text early; the rest is still good

    @property
    def available(self) -> int:
        return len(self.text) - self.position

    def fill(self) -> bool:
        """Add a chunk and forget the text that was read, or return False at the end."""
        try:
            chunk = next(self._chunks, None)
        except InputError as error:
            chunk, self.fault = None, error
        if chunk is None:
            return False
        # One character stays, so that patterns can tell whether a line starts here.
        forgotten = max(self.position - 1, 0)
        self.text = self.text[forgotten:] + chunk
        self.position -= forgotten
        return True

    def has(self, length: int) -> bool:
        """Whether this much text is still to come, waiting for it if need be."""
        while self.available < length:
            if not self.fill():
                return False
        return True

    def peek(self, pattern: re.Pattern[str], offset: int = 0) -> re.Match[str] | None:
        return pattern.match(self.text, self.position + offset)

    def await_line(self, offset: int = 0) -> None:
        """Read on until the next words are whole, so that a failed `peek` can be trusted."""
        while (
            self.available - offset < LOOKAHEAD
            and not _WORDED_LINE.search(self.text, self.position + offset)
            and self.fill()
        ):
            pass

    def take(self, length: int) -> str:
        taken = self.text[self.position : self.position + length]
        self.position += len(taken)
        self.line += taken.count("\n")
        return taken

    def take_until(self, pattern: re.Pattern[str]) -> str:
        """Move to the next match, or to the end. Only the first MAX_CHARACTERS are returned."""
        kept = ""
        while not (found := pattern.search(self.text, self.position)):
            kept += self.take(max(self.available - LOOKAHEAD, 0))[: MAX_CHARACTERS - len(kept)]
            if not self.fill():
                break
        length = found.start() - self.position if found else self.available
        return (kept + self.take(length))[:MAX_CHARACTERS]

    def take_line(self) -> str:
        """Move past the line's text, but not past its line break."""
        return self.take_until(_LINE_END)


# How items begin and end in each notation, and which notation a text is in.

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
