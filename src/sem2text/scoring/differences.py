"""How an output differs from its reference, with an automatic kind for each difference.

- added, dropped, swapped: neighbouring words that only one text has, or that each has in one place
- inflection: `is` for `are`, `carrying` for `carry`
- punctuation: neighbouring marks that were added, dropped or replaced
- moved: the same words in another place
- contraction: `'d` for `would`
- spelling: `roll-over` for `rollover`, `U.S.` for `US`, `three` for `3`, `color` for `colour`
- case, spacing: nothing else differs
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from typing import NamedTuple

from sem2text.scoring.word_alignment import Alignment, Link
from sem2text.scoring.words import Word, join_words, split_words

# The paper counts the first five.
KINDS = (
    *("added", "dropped", "swapped", "inflection", "punctuation"),
    *("moved", "contraction", "spelling", "case", "spacing"),
)
_MARK = re.compile(r"\.(?: ?\.)+|-+|\S")  # an ellipsis or a dash is one mark


class Difference(NamedTuple):
    place: int  # the number of words before it in the reference
    kind: str
    reference: str
    output: str


def find_differences(reference: str, output: str) -> list[Difference]:
    """In the order of the reference. There are none only if the texts are equal."""
    aligned = Alignment(split_words(reference), split_words(output))
    found = [each for gap, link in aligned.gaps() for each in _between(aligned, gap, link)]
    for link in aligned.in_order + aligned.displaced:
        ours = aligned.reference[link.reference.start : link.reference.stop]
        theirs = aligned.output[link.output.start : link.output.stop]
        if link.kind:
            found.append(
                Difference(link.reference.start, link.kind, join_words(ours), join_words(theirs))
            )
        if link.kind in (None, "moved"):
            found += _among_same_words(aligned, link)
    return sorted(found, key=lambda difference: difference.place)


def _between(aligned: Alignment, gap: Link, link: Link) -> Iterator[Difference]:
    place = gap.reference.start
    # Another form of a word accounts for the space before it, as in `I'd` and `I would`.
    if not (gap.reference or gap.output or link.kind):
        yield from _before(place, aligned.reference[place], aligned.output[gap.output.start])
        return
    ours = [displaced.reference for displaced in aligned.displaced]
    theirs = [displaced.output for displaced in aligned.displaced]
    for lost, new in zip_longest(
        _unlinked(gap.reference, ours), _unlinked(gap.output, theirs), fillvalue=()
    ):
        yield Difference(
            lost[0] if lost else place,
            "swapped" if lost and new else "dropped" if lost else "added",
            join_words([aligned.reference[i] for i in lost]),
            join_words([aligned.output[j] for j in new]),
        )
    yield from _punctuation(
        _marks_of_gap(aligned.reference, gap.reference, ours),
        _marks_of_gap(aligned.output, gap.output, theirs),
        place,
    )


def _among_same_words(aligned: Alignment, link: Link) -> Iterator[Difference]:
    for i, j in zip(link.reference, link.output, strict=True):
        one, other = aligned.reference[i], aligned.output[j]
        if i > link.reference.start:
            yield from _before(i, one, other)
        if one.text.lower() != other.text.lower():
            # `wo` for `will` belongs to the difference in what follows, unless both have `n't`.
            if aligned.reference[i + 1].key == aligned.output[j + 1].key:
                yield Difference(i, "spelling", one.text, other.text)
        # A word that comes first in one text only has its capital for that reason.
        elif one.text != other.text and ((i == 0) == (j == 0) or one.text[1:] != other.text[1:]):
            yield Difference(i, "case", one.text, other.text)


def _before(place: int, one: Word, other: Word) -> Iterator[Difference]:
    if one.before.replace(" ", "") != other.before.replace(" ", ""):
        yield from _punctuation(_marks(place, one), _marks(place, other), place)
    elif one.before != other.before:
        yield Difference(place, "spacing", one.before + one.text, other.before + other.text)


def _unlinked(gap: range, displaced: list[range]) -> list[Sequence[int]]:
    runs = groupby(gap, key=lambda i: any(i in places for places in displaced))
    return [list(run) for is_linked, run in runs if not is_linked]


class _Mark(NamedTuple):
    place: int
    text: str


def _marks(place: int, word: Word) -> list[_Mark]:
    return [_Mark(place, mark) for mark in _MARK.findall(word.before)]


def _marks_of_gap(words: Sequence[Word], gap: range, displaced: list[range]) -> list[_Mark]:
    """Marks inside displaced words went along with them."""
    return [
        mark
        for i in range(gap.start, gap.stop + 1)
        if not any(i in places[1:] for places in displaced)
        for mark in _marks(i, words[i])
    ]


def _punctuation(ours: list[_Mark], theirs: list[_Mark], place: int) -> Iterator[Difference]:
    lost, new = ([mark.text for mark in marks] for marks in (ours, theirs))
    for change, i, end, j, output_end in SequenceMatcher(None, lost, new).get_opcodes():
        if change != "equal":
            yield Difference(
                ours[i].place if i < end else place,
                "punctuation",
                " ".join(lost[i:end]),
                " ".join(new[j:output_end]),
            )
