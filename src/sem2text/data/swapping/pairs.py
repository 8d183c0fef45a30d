"""A DRS with its text, and the changes that keep the two in step."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sem2text.data.words import Word
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    Spans,
    condition_id,
    constant_text,
    is_variable,
)
from sem2text.drs.tables import Row
from sem2text.realizer.drs.alignment import copied_words

_WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|(?<=\w)'\w*|[^\W_]+(?:-[^\W_]+)*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Change(NamedTuple):
    old: Condition
    new: Condition
    edits: tuple[Edit, ...]


class Pair:
    def __init__(self, row: Row) -> None:
        self.profile: str = row["profile"]
        self.text: str = row["text"]
        self.drs = DRS.from_json(row["drs"])
        self.conditions = [c for box in self.drs.boxes.values() for c in box.conditions]
        self.concepts = {
            c.arguments[0]: constant_text(c.arguments[1])
            for c in self.conditions
            if c.name == CONCEPT
        }
        # Each referent's own roles, and those in which it is the value.
        self.roles: dict[str, list[Condition]] = defaultdict(list)
        self.uses: dict[str, list[Condition]] = defaultdict(list)
        for condition in self.conditions:
            if condition.name != CONCEPT and len(condition.arguments) == 2:
                self.roles[condition.arguments[0]].append(condition)
                if is_variable(condition.arguments[1]):
                    self.uses[condition.arguments[1]].append(condition)
        by_id = {condition_id(condition): condition for condition in self.conditions}
        self.copies = {
            by_id[span.node]: (span.start, span.end)
            for span in copied_words(self.drs, self.text)
            if span.node in by_id
        }
        self.words = [Word(m[0].lower(), *m.span()) for m in _WORD.finditer(self.text)]

    def before(self, start: int) -> list[Word]:
        """The words before a character, the nearest first."""
        return [word for word in reversed(self.words) if word.end <= start]

    def uncopied_words(self) -> list[Word]:
        spans = self.copies.values()
        return [w for w in self.words if not any(start <= w.start < end for start, end in spans)]

    def changed(self, changes: Sequence[Change]) -> tuple[DRS, str]:
        """The edits must not overlap. Spans move with the text."""
        edits = sorted(edit for change in changes for edit in change.edits)
        text = self.text
        for start, end, new in reversed(edits):
            is_first = start == self.words[0].start < end and text[start].isupper()
            text = text[:start] + (new[:1].upper() + new[1:] if is_first else new) + text[end:]
        replacements = {change.old: change.new for change in changes}
        boxes = {
            label: box._replace(
                conditions=tuple(
                    replacements.get(c, c)._replace(spans=_moved(c.spans, edits, text))
                    for c in box.conditions
                )
            )
            for label, box in self.drs.boxes.items()
        }
        referents = tuple(
            r._replace(spans=_moved(r.spans, edits, text)) for r in self.drs.referents
        )
        return DRS(self.drs.top, boxes, referents), text


def lemma_of(concept: str) -> str:
    return concept.rsplit(".", 2)[0]


def part_of_speech(concept: str) -> str:
    parts = concept.rsplit(".", 2)
    return parts[1] if len(parts) == 3 else ""


def _moved(spans: Spans, edits: Sequence[Edit], text: str) -> Spans:
    """A span that reaches into an edit takes in all of its new text, and goes if none is left."""
    moved = []
    for span in spans:
        start, end = span
        for edit in reversed(edits):
            growth = len(edit.text) - (edit.end - edit.start)
            start = start + growth if start >= edit.end else min(start, edit.start)
            end = max(end, edit.end) + growth if end > edit.start else end
        if words := text[start:end].lstrip():
            moved.append((end - len(words), end))
    return tuple(moved)
