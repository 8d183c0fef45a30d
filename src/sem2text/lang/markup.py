"""Redwoods text without its markup, and where each stored character went."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_GML = re.compile(r"⌊.|.⌋|¦")
_HTML_TAG = re.compile(
    r"</?(?:a|b|i|p|br|ul|ol|li|em|h\d|img|code|title|strong)\b[^<>]*>", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w+;")
_TEX_QUOTE = re.compile(r"``|''(?!')")

# Everywhere else in Redwoods, angle brackets are part of the text.
HTML_PROFILES = frozenset({"wlb03", "wnb03"})
GML_MARK = re.compile(r"⌊.|.⌋")  # the grammar lets these into constants
CURLY_QUOTES = str.maketrans("“”‘’", "\"\"''")
STRAIGHT_QUOTES = CURLY_QUOTES | str.maketrans("`", "'")  # in running text, a backtick is a quote


class CleanText(NamedTuple):
    text: str
    offsets: list[int]  # for each stored position, and the end: how much clean text precedes it
    openings: dict[int, int]  # for each stored position in a closing mark: its element's start

    def span(self, start: int, end: int) -> tuple[int, int]:
        """A span of the stored text as a span of the clean text, without outer spaces."""
        # The grammar gives a formula or a piece of code the span of its opening or closing mark.
        if end == start + 1:
            ends = (place + 1 for place, opening in self.openings.items() if opening == start)
            end = max(ends, default=end)
        start = self.openings.get(start, start) if end - 1 in self.openings else start
        last = len(self.offsets) - 1
        start, end = self.offsets[min(start, last)], self.offsets[min(end, last)]
        covered = self.text[start:end]
        start += len(covered) - len(covered.lstrip())
        return start, start + len(covered.strip())


def clean(stored: str, *, is_html: bool = False, keeps_quotes: bool = False) -> CleanText:
    """Remove GML (and HTML, where it is markup), straighten quotes and collapse spaces."""
    pieces = list(stored)
    replacements = [] if keeps_quotes else [(*m.span(), '"') for m in _TEX_QUOTE.finditer(stored)]
    if is_html:
        replacements += [(*m.span(), html.unescape(m[0])) for m in _ENTITY.finditer(stored)]
        replacements += [(*match.span(), "") for match in _HTML_TAG.finditer(stored)]
    replacements += [(start, end, "") for start, end in _gml_spans(stored)]
    for start, end, replacement in replacements:
        pieces[start:end] = [replacement] + [""] * (end - start - 1)

    characters: list[str] = []
    offsets = []
    for piece in pieces:
        offsets.append(len(characters))
        if not piece.isspace():
            characters += piece
        elif characters and characters[-1] != " ":
            characters.append(" ")
    text = "".join(characters).rstrip()
    text = text if keeps_quotes else text.translate(STRAIGHT_QUOTES)
    offsets = [min(offset, len(text)) for offset in offsets] + [len(text)]
    return CleanText(text, offsets, _openings(stored))


def _openings(stored: str) -> dict[int, int]:
    starts = []
    openings: dict[int, int] = {}
    for mark in _GML.finditer(stored):
        if mark[0].startswith("⌊"):
            starts.append(mark.start())
        elif mark[0] != "¦" and starts:
            openings |= dict.fromkeys(range(*mark.span()), starts.pop())
    return openings


def _gml_spans(stored: str) -> Iterator[tuple[int, int]]:
    """Each mark, and an element's attributes from its first `¦` to its closing mark."""
    depth = 0
    attributes: tuple[int, int] | None = None  # where they start, and their element's depth
    for mark in _GML.finditer(stored):
        if mark[0] == "¦":
            if depth and not attributes:
                attributes = (mark.start(), depth)
            continue
        yield mark.span()
        if mark[0].startswith("⌊"):
            depth += 1
            continue
        if attributes and attributes[1] == depth:
            yield attributes[0], mark.start()
            attributes = None
        depth = max(depth - 1, 0)
    if attributes:
        yield attributes[0], len(stored)
