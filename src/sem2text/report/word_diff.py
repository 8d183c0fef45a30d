"""An output with its reference's words set into it, as `git diff --word-diff` has them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from unicodedata import category

from sem2text.explain.markup import Html, joined, tag
from sem2text.scoring.differences import Alignment, Word, split_words


def word_diff(reference: str, output: str) -> Html:
    """Without what is in `del` it is the output, and without what is in `ins` the reference."""
    parts, lost, new = [], "", ""
    for ours, theirs in _pairs(Alignment(split_words(reference), split_words(output))):
        if ours == theirs and ours.strip():
            parts += [*_changed(lost, new), ours]
            lost = new = ""
        else:
            lost, new = lost + ours, new + theirs
    return joined([*parts, *_changed(lost, new)])


def _pairs(aligned: Alignment) -> Iterator[tuple[str, str]]:
    """Both texts from start to end, in stretches that correspond."""
    for gap, link in aligned.gaps():
        yield _text(aligned.reference, gap.reference), _text(aligned.output, gap.output)
        if link.kind:
            yield _text(aligned.reference, link.reference), _text(aligned.output, link.output)
            continue
        for i, j in zip(link.reference, link.output, strict=True):
            yield aligned.reference[i].before, aligned.output[j].before
            yield aligned.reference[i].text, aligned.output[j].text


def _text(words: Sequence[Word], places: range) -> str:
    return "".join(words[place].before + words[place].text for place in places)


def _changed(lost: str, new: str) -> list[str]:
    """Spaces and punctuation that both have at either end stay unmarked."""
    start = _shared_marks(lost, new)
    lost, new = lost.removeprefix(start), new.removeprefix(start)
    end = _shared_marks(lost[::-1], new[::-1])[::-1]
    changes = (("del", lost.removesuffix(end)), ("ins", new.removesuffix(end)))
    return [start, *(tag(name, text) for name, text in changes if text), end]


def _shared_marks(one: str, other: str) -> str:
    marks = (a * (a == b and category(a)[0] in "PZ") for a, b in zip(one, other, strict=False))
    return "".join(takewhile(bool, marks))
