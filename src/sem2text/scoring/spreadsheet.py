"""Cells of a CSV that a spreadsheet takes for text. An apostrophe in front makes it do so."""

import re

_FORMULA_OPENINGS = ("=", "+", "-", "@", "\t", "\r")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE_WORD = re.compile(rf"(?:{_MONTHS})[a-z]*|[ap]m?|e|true|false")


def without_formula(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_OPENINGS) else text


def as_text(text: str) -> str:
    """Also keeps `007`, `3/4` and `May 5` from being rewritten as numbers and dates."""
    words = re.findall(r"[^\W\d]+", text.lower())
    return f"'{text}" if text and all(map(_VALUE_WORD.fullmatch, words)) else without_formula(text)
