"""Boxer's XML as elements: cut into items, within limits and without entities or a DTD."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from sem2text.errors import InputError
from sem2text.io import until_fault
from sem2text.reading import excerpt

BOXES = frozenset({"drs", "sdrs"})
MAX_BYTES = 10_000_000  # of one item
_TOO_LONG = f"it is longer than {MAX_BYTES:,} bytes"
_REST_IS_LOST = "the rest of its file is not read"
_NEXT_DOCUMENT = (
    expat.errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT,
    expat.errors.XML_ERROR_MISPLACED_XML_PI,
)


class Found(NamedTuple):
    line: int
    element: Element | None
    error: str = ""


def find_elements(chunks: Iterable[str], tags: frozenset[str]) -> Iterator[Found]:
    """Yield the outermost elements with these tags. Broken XML is the last thing that is found."""
    cutter = _Cutter(tags)
    try:
        for chunk in _encoded(chunks):
            cutter.feed(chunk)
            yield from cutter.found
            cutter.found.clear()
        cutter.parse(b"", is_last=True)
    except InputError as error:
        if cutter.builder or not cutter.depth:  # or else this item is refused already
            line = cutter.line if cutter.depth else cutter.current_line()
            cutter.found.append(Found(line, None, str(error)))
    yield from cutter.found


def attribute(element: Element, name: str) -> str:
    value = element.get(name, "").strip()
    if not value:
        raise InputError(f"a <{excerpt(element.tag)}> lacks its attribute '{name}'")
    return normalize("NFC", value)


def boxes_in(element: Element, expected: int) -> list[Element]:
    boxes = [child for child in element if child.tag in BOXES]
    if len(boxes) != expected:
        raise InputError(
            f"a <{excerpt(element.tag)}> holds {len(boxes)} <drs> or <sdrs>, not {expected}"
        )
    return boxes


def _encoded(chunks: Iterable[str]) -> Iterator[bytes]:
    """Yield the text as bytes, in which expat counts its positions."""
    try:
        yield from map(str.encode, until_fault(chunks))
    except InputError as error:
        raise InputError(f"{error}; {_REST_IS_LOST}") from None


class _Cutter:
    def __init__(self, tags: frozenset[str]) -> None:
        self._tags = tags
        self._size = 0
        self.found: list[Found] = []
        self.builder: TreeBuilder | None = None  # None between items, and in one that is too long
        self.depth = 0  # inside the current item
        self.line = 1
        self._level = 0  # inside the document
        self._start_document(0)

    def _start_document(self, lines_before: int) -> None:
        self._lines_before = lines_before
        self._unparsed = bytearray()
        self._parsed = 0  # bytes of the document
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
        self.parse(chunk, is_last=False)

    def parse(self, data: bytes, *, is_last: bool) -> None:
        """Parse more. What follows a document, or a late declaration, starts a new document."""
        while True:
            self._unparsed += data
            try:
                self.parser.Parse(data, is_last)
                break
            except expat.ExpatError as error:
                cause, at = expat.ErrorString(error.code), self.parser.ErrorByteIndex
                if self._level or at <= 0 or cause not in _NEXT_DOCUMENT:
                    raise InputError(
                        f"malformed XML: {cause}: line {self.current_line()}, "
                        f"column {error.offset}; {_REST_IS_LOST}"
                    ) from None
                data = bytes(self._unparsed[at - self._parsed :])
                self._start_document(self.current_line() - 1)
        done = max(self.parser.CurrentByteIndex - self._parsed, 0)
        del self._unparsed[:done]
        self._parsed += done

    def current_line(self) -> int:
        return self._lines_before + self.parser.CurrentLineNumber

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._level += 1
        if not self.depth:
            if tag not in self._tags:
                return
            self.builder, self.line = TreeBuilder(), self.current_line()
        self.depth += 1
        if self.builder:
            self.builder.start(tag, attributes)

    def _end(self, tag: str) -> None:
        self._level -= 1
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
