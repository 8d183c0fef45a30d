"""Text that arrives in chunks, seen through a window that stays small."""

import codecs
import io
import re
from collections.abc import Iterator

from sem2text.errors import InputError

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
