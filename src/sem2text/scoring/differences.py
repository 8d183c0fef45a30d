"""How an output differs from its reference, word by word, with an automatic kind for each.

Words are aligned first, so that a shared comma never keeps two forms of a word apart.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from sem2text.scoring.words import Word, join_words, relation, split_words

# The paper counts the first five.
KINDS = (
    *("added", "dropped", "swapped", "inflection", "punctuation"),
    *("moved", "contraction", "spelling", "case", "spacing"),
)
_RUNS = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))  # as in `email` and `e-mail`


class Difference(NamedTuple):
    place: int  # the number of words before it in the reference
    kind: str
    reference: str
    output: str


class _Link(NamedTuple):
    """Words of the reference and of the output that correspond."""

    reference: range
    output: range
    kind: str | None = None  # None if they are the same words


def find_differences(reference: str, output: str) -> list[Difference]:
    """In the order of the reference. There are none only if the texts are equal."""
    return sorted(_Alignment(split_words(reference), split_words(output)).differences())


class _Alignment:
    def __init__(self, reference: list[Word], output: list[Word]) -> None:
        self.reference, self.output = reference, output
        # The keys of the words not yet linked. A linked word's is replaced by one that fits none.
        self.free: tuple[list[object], list[object]] = (
            [word.key for word in reference[:-1]],
            [word.key for word in output[:-1]],
        )
        # The last block is empty, and stands at the two closing words.
        *blocks, (end, output_end, _) = self._matcher().get_matching_blocks()
        self.in_order = [self._link(i, size, j, size) for i, j, size in blocks]
        self.in_order.append(_Link(range(end, end + 1), range(output_end, output_end + 1)))
        self.moves = list(self._find_moves())
        related = [link for gap, _ in self._gaps() for link in self._find_related(gap)]
        self.in_order = sorted(self.in_order + related, key=lambda link: link.reference.start)

    def differences(self) -> Iterator[Difference]:
        for gap, link in self._gaps():
            yield from self._between(gap, link)
        for link in self.in_order + self.moves:
            yield from self._within(link)

    def _matcher(self) -> SequenceMatcher[object]:
        return SequenceMatcher(None, *self.free, autojunk=False)

    def _link(self, i: int, size: int, j: int, output_size: int, kind: str | None = None) -> _Link:
        link = _Link(range(i, i + size), range(j, j + output_size), kind)
        for keys, places in zip(self.free, (link.reference, link.output), strict=True):
            for place in places:
                keys[place] = object()
        return link

    def _find_moves(self) -> Iterator[_Link]:
        while (match := self._matcher().find_longest_match()).size:
            yield self._link(match.a, match.size, match.b, match.size, "moved")

    def _find_related(self, gap: _Link) -> Iterator[_Link]:
        start = gap.output.start
        for i in gap.reference:
            for (size, output_size), j in product(_RUNS, range(start, gap.output.stop)):
                keys = self.free[0][i : i + size] + self.free[1][j : j + output_size]
                is_free = sum(isinstance(key, str) for key in keys) == size + output_size
                if is_free and (
                    kind := relation(self.reference[i : i + size], self.output[j : j + output_size])
                ):
                    yield self._link(i, size, j, output_size, kind)
                    start = j + output_size
                    break

    def _gaps(self) -> Iterator[tuple[_Link, _Link]]:
        """Each link that keeps its order, with the words between it and the previous one."""
        i = j = 0
        for link in self.in_order:
            yield _Link(range(i, link.reference.start), range(j, link.output.start)), link
            i, j = link.reference.stop, link.output.stop

    def _between(self, gap: _Link, link: _Link) -> Iterator[Difference]:
        place = gap.reference.start
        if not (gap.reference or gap.output) and link.kind != "contraction":
            yield from _separators(place, self.reference[place], self.output[link.output.start])
            return
        moved = [[move.reference for move in self.moves], [move.output for move in self.moves]]
        lost, lost_marks = _leftovers(self.reference, gap.reference, moved[0])
        new, new_marks = _leftovers(self.output, gap.output, moved[1])
        if lost or new:
            kind = "swapped" if lost and new else "dropped" if lost else "added"
            yield Difference(place, kind, lost, new)
        if lost_marks != new_marks:
            yield Difference(place, "punctuation", lost_marks, new_marks)

    def _within(self, link: _Link) -> Iterator[Difference]:
        ours = self.reference[link.reference.start : link.reference.stop]
        theirs = self.output[link.output.start : link.output.stop]
        if link.kind:
            yield Difference(link.reference.start, link.kind, join_words(ours), join_words(theirs))
        if link.kind not in (None, "moved"):
            return
        for i, j, one, other in zip(link.reference, link.output, ours, theirs, strict=True):
            if i > link.reference.start:
                yield from _separators(i, one, other)
            # A word that comes first in one text only has its capital for that reason.
            if (
                one.text != other.text
                and one.text.lower() == other.text.lower()
                and (i == 0) == (j == 0)
            ):
                yield Difference(i, "case", one.text, other.text)


def _separators(place: int, one: Word, other: Word) -> Iterator[Difference]:
    if _marks(one) != _marks(other):
        yield Difference(place, "punctuation", _marks(one), _marks(other))
    elif one.before != other.before:
        yield Difference(place, "spacing", one.before + one.text, other.before + other.text)


def _leftovers(words: Sequence[Word], gap: range, moved: list[range]) -> tuple[str, str]:
    """The words of a gap that did not move, and its marks, less those inside what moved."""
    stayed = [words[i] for i in gap if not any(i in run for run in moved)]
    marked = [i for i in range(gap.start, gap.stop + 1) if not any(i in run[1:] for run in moved)]
    return " ".join(word.text for word in stayed), "".join(_marks(words[i]) for i in marked)


def _marks(word: Word) -> str:
    return word.before.replace(" ", "")
