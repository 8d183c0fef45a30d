"""The sentences of an AMR release."""

import re
from collections.abc import Iterator

import penman

from sem2text.ace.plain_text import normalize
from sem2text.ace.protocol import TOO_LONG, one_line
from sem2text.ace.text_files import MAX_LINE_CHARACTERS, Found, Lines

_FIELD = re.compile(r"#.*::\w")
_SENTENCE = re.compile(r"[#\s]::snt(?:\s|$)", re.IGNORECASE)
# penman takes any `::` for the start of a field, also in a sentence about `std::map`.
_COLONS_IN_TEXT = re.compile(r"(?<![\s#])::|::(?![A-Za-z])")
# After `::snt`, only these start a field: a sentence may be about CSS's `::before`.
_COLONS_IN_SENTENCE = re.compile(
    r"::(?!(?:snt(?:-type)?|id|date|save-date|file|annotator|preferred|lang|tok|alignments)\b(?!-))",
    re.IGNORECASE,
)
_MASK = "\U000f003a"


def read_amr(lines: Lines) -> Iterator[Found]:
    """One for each entry, in order. A bad one has no effect on the others."""
    for item, (start, entry) in enumerate(_entries(lines), 1):
        place = f"item {item} (line {start})"
        yield from [Found(place, cause=TOO_LONG)] if entry is None else _read_entry(entry, place)


def _read_entry(entry: list[str], place: str) -> Iterator[Found]:
    """It has several graphs if those after the first have no fields."""
    if not entry[0].startswith(("#", "(")):
        yield Found(place, cause="not AMR: it is neither a comment nor a graph")
    try:
        for tree in penman.iterparse(entry):
            fields = {name.lower(): value for name, value in tree.metadata.items()}
            text = normalize(fields.get("snt", "").replace(_MASK, "::"))
            yield Found(place, text, None if text else "graph without a ::snt")
    except penman.DecodeError as error:
        yield Found(place, cause=f"malformed graph: {error.message}")
    except RecursionError:
        yield Found(place, cause="malformed graph: it is nested too deeply")


def _entries(lines: Lines) -> Iterator[tuple[int, list[str] | None]]:
    """Fields start an entry: blank lines may be missing or doubled, and brackets may be wrong."""
    entry: list[str] = []
    start = size = 0
    has_graph = has_sentence = False
    for number, raw in lines:
        line = one_line(raw)
        is_field = bool(_FIELD.match(line))
        if not line or (line.startswith("#") and not is_field):
            continue
        is_sentence = is_field and bool(_SENTENCE.search(line))
        if (is_field and has_graph) or (is_sentence and has_sentence):
            yield start, entry if size < MAX_LINE_CHARACTERS else None
            entry, size, has_graph, has_sentence = [], 0, False, False
        start = start if size else number
        size += len(raw)
        has_graph, has_sentence = has_graph or not is_field, has_sentence or is_sentence
        if size < MAX_LINE_CHARACTERS:
            entry.append(_masked(line) if is_field else line)
    if size:
        yield start, entry if size < MAX_LINE_CHARACTERS else None


def _masked(fields: str) -> str:
    sentence = _SENTENCE.search(fields)
    start = sentence.end() if sentence else len(fields)
    return _COLONS_IN_TEXT.sub(
        _MASK, fields[:start] + _COLONS_IN_SENTENCE.sub(_MASK, fields[start:])
    )
