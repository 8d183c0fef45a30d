"""The sentences of a user's raw text: plain lines, English Gigaword, or an AMR release."""

import gzip
import html
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from glob import glob
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

import penman

from sem2text.ace.client import MAX_SENTENCE_BYTES, TOO_LONG, one_line
from sem2text.errors import InputError
from sem2text.io import NOT_TEXT, UNDECODED, StrPath, not_text, read_chunks, split_lines
from sem2text.lang.markup import clean
from sem2text.lang.sentences import split_sentences

_MAX_LINE_CHARACTERS = 1 << 20
UNDECODABLE = "\ufffd"

_REPORTS_PER_CAUSE = 10
_GZIP = b"\x1f\x8b"
_OTHER_KINDS = {
    b"BZh9": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"PK\x03\x04": "a zip archive",
}

Lines = Iterable[tuple[int, str]]  # each with its number

# Plain lines
_OTHER_FORMATS = {
    "gigaword": re.compile(r"<DOC\s[^<>]*\btype\s*=[^<>]*>$", re.IGNORECASE),
    "amr": re.compile(r"#\s*::snt\s"),
}
_OPENING_LINES = 20

# AMR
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

# Gigaword
_MAX_PARAGRAPH_CHARACTERS = 10_000
_TAG = re.compile(r"(</?[A-Za-z!?][^<>]*>)")
_TAG_NAME = re.compile(r"/?\w*")
_ATTRIBUTE = re.compile(r"""\b(id|type)\s*=\s*["']?\s*([^\s"'>]*)""", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)(\d{4})[01]\d[0-3]\d(?!\d)")  # NYT_ENG_19940701.0001, NYT19940701.0001
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w*);")
_LEFTOVER_ENTITY = re.compile(r"&[A-Za-z]{2,};")  # typesetting codes of the news wires
_BLOCKS = frozenset({"DOC", "/DOC", "TEXT", "/TEXT", "P", "/P"})


class Found(NamedTuple):
    """A sentence, or else what a reader has to skip."""

    place: str
    text: str = ""
    cause: str | None = None  # details, if any, follow a colon
    is_fault: bool = True  # or else it is left out on purpose, and only counted


class Skipped:
    """Counts what is skipped by its cause, and reports the first few of each."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def add(self, path: Path, found: Found, cause: str) -> None:
        kind = cause.partition(":")[0]
        self.counts[kind] += 1
        if found.is_fault and self.counts[kind] <= _REPORTS_PER_CAUSE:
            more = " (more are only counted)" if self.counts[kind] == _REPORTS_PER_CAUSE else ""
            print(f"{path}, {found.place}: skipped, {cause}{more}", file=sys.stderr)


def raw_files(entry: Mapping[str, Any], where: str) -> list[str]:
    """The files of an entry of `silver`, of which there must be some."""
    if not entry["files"]:
        raise InputError(
            f"{where}.files is empty: list your own {entry['format']} files there, or their folder"
        )
    try:
        return matching_files(entry["files"])
    except InputError as error:
        raise InputError(f"{where}.files: {error}") from error


def matching_files(patterns: Sequence[str]) -> list[str]:
    """Each file once, in the order of the patterns. A folder stands for the files under it."""
    found: list[Path] = []
    for pattern in patterns:
        path = Path(os.path.expanduser(pattern))  # noqa: PTH111 (Path raises on `~draft.txt`)
        # Path.glob takes no absolute pattern.
        paths = [str(path)] if path.exists() else glob(str(path), recursive=True)  # noqa: PTH207
        if not (files := list_files(sorted(paths))):
            raise InputError(f"no file matches {pattern}")
        found += files
    return list(dict.fromkeys(map(str, found)))


def list_files(paths: Iterable[StrPath]) -> list[Path]:
    """List the files. A folder stands for all the files under it, except hidden ones."""
    files = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder")
        if not path.is_dir():
            files.append(path)
            continue
        files += sorted(
            file
            for file in path.rglob("*")
            if file.is_file() and not any(p.startswith(".") for p in file.relative_to(path).parts)
        )
    return files


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the lines, plain or gzipped, cut if endless, and with UNDECODABLE for bad bytes."""
    try:
        with path.open("rb") as file:
            start = file.peek()
            for mark, kind in _OTHER_KINDS.items():
                if start.startswith(mark):
                    raise InputError(f"it is {kind}; save it as UTF-8 text, plain or gzipped")
            unpacked = gzip.GzipFile(fileobj=file) if start.startswith(_GZIP) else file
            lines = split_lines(read_chunks(unpacked), _MAX_LINE_CHARACTERS)
            for number, line in enumerate(lines, 1):
                if number == 1 and UNDECODED.match(line) and "\0" in line:  # all of it is no text
                    raise InputError(not_text(number))
                yield number, NOT_TEXT.sub(UNDECODABLE, line)
    except OSError as error:
        raise InputError(f"it cannot be read: {error}") from error


def normalize(text: str) -> str:
    """Spell the text as references are spelt, so that duplicates and test sentences are seen."""
    line = unicodedata.normalize("NFC", one_line(text))
    needs_cleaning = not line.isascii() or "`" in line or "''" in line  # which is slow
    return clean(line).text if needs_cleaning and len(line) <= MAX_SENTENCE_BYTES else line


def read_plain(lines: Lines) -> Iterator[Found]:
    """Yield the sentences of a text that has one on each line."""
    for number, line in lines:
        text = normalize(line)
        if number <= _OPENING_LINES:
            _refuse_other_formats(text, number)
        if text.startswith("# "):
            yield Found(f"line {number}", cause="comment")
        elif text:
            yield Found(f"line {number}", text)


def _refuse_other_formats(text: str, number: int) -> None:
    for name, pattern in _OTHER_FORMATS.items():
        if pattern.match(text):
            raise InputError(f"line {number} is not a sentence; give the format as `{name}`")


def read_amr(lines: Lines) -> Iterator[Found]:
    """Yield the sentence of each entry of an AMR release. A bad one spoils no other."""
    for item, (start, entry) in enumerate(_entries(lines), 1):
        place = f"item {item} (line {start})"
        yield from [Found(place, cause=TOO_LONG)] if entry is None else _read_entry(entry, place)


def _read_entry(entry: list[str], place: str) -> Iterator[Found]:
    """Yield a sentence for each graph: there are several if the later ones have no fields."""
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
    """Split at the fields: blank lines may be missing or doubled, and brackets may be wrong."""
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
            yield start, entry if size < _MAX_LINE_CHARACTERS else None
            entry, size, has_graph, has_sentence = [], 0, False, False
        start = start if size else number
        size += len(raw)
        has_graph, has_sentence = has_graph or not is_field, has_sentence or is_sentence
        if size < _MAX_LINE_CHARACTERS:
            entry.append(_masked(line) if is_field else line)
    if size:
        yield start, entry if size < _MAX_LINE_CHARACTERS else None


def _masked(fields: str) -> str:
    sentence = _SENTENCE.search(fields)
    start = sentence.end() if sentence else len(fields)
    return _COLONS_IN_TEXT.sub(
        _MASK, fields[:start] + _COLONS_IN_SENTENCE.sub(_MASK, fields[start:])
    )


def read_gigaword(lines: Lines, before_year: int) -> Iterator[Found]:
    """Yield the sentences of the stories in Gigaword's SGML, without headlines and datelines."""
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
    """Yield each tag with its name, and the text between tags, however they are laid out."""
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
