"""Raw text with one sentence on each line, and the one spelling that all raw text is given."""

import re
import unicodedata
from collections.abc import Iterator

from sem2text.ace.protocol import MAX_SENTENCE_BYTES, one_line
from sem2text.ace.text_files import Found, Lines
from sem2text.errors import InputError
from sem2text.lang.markup import clean

_OTHER_FORMATS = {
    "gigaword": re.compile(r"<DOC\s[^<>]*\btype\s*=[^<>]*>$", re.IGNORECASE),
    "amr": re.compile(r"#\s*::snt\s"),
}
_OPENING_LINES = 20


def normalize(text: str) -> str:
    """Spell the text as references are spelt, so that duplicates and test sentences are seen."""
    line = unicodedata.normalize("NFC", one_line(text))
    needs_cleaning = not line.isascii() or "`" in line or "''" in line  # which is slow
    return clean(line).text if needs_cleaning and len(line) <= MAX_SENTENCE_BYTES else line


def read_plain(lines: Lines) -> Iterator[Found]:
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
