"""Cut XML into the elements that are items, within limits and without entities or a DTD."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sem2text.drs.checks import excerpt
from sem2text.errors import InputError

MAX_BYTES = 10_000_000  # of one item
_TOO_LONG = f"it is longer than {MAX_BYTES:,} bytes"


class Found(NamedTuple):
    line: int
    element: Element | None
    error: str = ""


def find_elements(chunks: Iterable[bytes], tags: frozenset[str]) -> Iterator[Found]:
    """The outermost elements with these tags. Broken XML is the last thing that is found."""
    cutter = _Cutter(tags)
    try:
        for chunk in chunks:
            cutter.feed(chunk)
            yield from cutter.found
            cutter.found.clear()
        cutter.parser.Parse(b"", True)
    except (expat.ExpatError, InputError) as error:
        cause = f"malformed XML: {error}" if isinstance(error, expat.ExpatError) else str(error)
        if cutter.builder or not cutter.depth:  # or else this item is refused already
            line = cutter.line if cutter.depth else cutter.parser.CurrentLineNumber
            cutter.found.append(Found(line, None, cause))
    yield from cutter.found


class _Cutter:
    def __init__(self, tags: frozenset[str]) -> None:
        self._tags = tags
        self._size = 0
        self.found: list[Found] = []
        self.builder: TreeBuilder | None = None  # None between items, and in one that is too long
        self.depth = 0  # inside the current item
        self.line = 1
        # Expat opens nothing by itself: it would need a handler for external entities.
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.specified_attributes = True  # a DTD's defaults could multiply the size
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._data
        self.parser.EntityDeclHandler = self._refuse_entity
        self.parser.SkippedEntityHandler = self._refuse_entity

    def feed(self, chunk: bytes) -> None:
        self._size += len(chunk)
        if self._size > MAX_BYTES:
            if not self.builder:
                raise InputError(_TOO_LONG)
            self.found.append(Found(self.line, None, _TOO_LONG))
            self.builder, self._size = None, 0
        self.parser.Parse(chunk, False)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.depth:
            if tag not in self._tags:
                return
            self.builder, self.line = TreeBuilder(), self.parser.CurrentLineNumber
        self.depth += 1
        if self.builder:
            self.builder.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if not self.depth:
            return
        self.depth -= 1
        if self.builder:
            element = self.builder.end(tag)
            if not self.depth:
                self.found.append(Found(self.line, element))
                self.builder = None
        if not self.builder:
            self._size = 0

    def _data(self, text: str) -> None:
        if self.builder:
            self.builder.data(text)

    def _refuse_entity(self, name: str, *_details: object) -> None:
        raise InputError(f"it uses the XML entity '{excerpt(name)}', and entities are refused")
