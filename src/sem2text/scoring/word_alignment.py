"""Which words of an output stand for which words of its reference.

Punctuation takes no part, so that a shared comma never keeps two forms of a word apart.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from sem2text.scoring.words import Word, relation

# Single words come last, or `Frys` would be the plural of `Fry` and not a spelling of `Fry's`.
_RUNS = ((1, 2), (2, 1), (1, 3), (3, 1), (1, 1))


class Link(NamedTuple):
    """Places of words in the two texts."""

    reference: range
    output: range
    kind: str | None = None  # None for the same words in the same place


class Alignment:
    """`in_order` are the links that do not cross each other, and `displaced` all the others."""

    def __init__(self, reference: list[Word], output: list[Word]) -> None:
        self.reference, self.output = reference, output
        # The keys of the words. Linking a word replaces its key by one that matches nothing.
        self._keys: list[list[object]] = [
            [word.key for word in words[:-1]] for words in (reference, output)
        ]
        # The last block is empty, and stands at the two closing words.
        *blocks, (end, output_end, _) = self._matcher().get_matching_blocks()
        self.in_order = [self._link(i, size, j, size) for i, j, size in blocks]
        self.in_order.append(Link(range(end, end + 1), range(output_end, output_end + 1)))

        # From the surest evidence to the weakest: a lone `do` may well recur by chance.
        self.displaced = list(self._moves(at_least=2))
        self.in_order += [link for gap, _ in self.gaps() for link in self._related_in_order(gap)]
        self.in_order.sort(key=lambda link: link.reference.start)
        self.displaced += self._moves(at_least=1)
        self.displaced += filter(None, (self._related(i, range(output_end)) for i in range(end)))

    def gaps(self) -> Iterator[tuple[Link, Link]]:
        """The words before each link of `in_order` and after the previous one, and that link."""
        i = j = 0
        for link in self.in_order:
            yield Link(range(i, link.reference.start), range(j, link.output.start)), link
            i, j = link.reference.stop, link.output.stop

    def _moves(self, at_least: int) -> Iterator[Link]:
        while (match := self._matcher().find_longest_match()).size >= at_least:
            yield self._link(match.a, match.size, match.b, match.size, "moved")

    def _related_in_order(self, gap: Link) -> Iterator[Link]:
        start = gap.output.start
        for i in gap.reference:
            if link := self._related(i, range(start, gap.output.stop)):
                start = link.output.stop
                yield link

    def _related(self, i: int, candidates: range) -> Link | None:
        if not isinstance(self._keys[0][i], str):
            return None
        for (size, output_size), j in product(_RUNS, candidates):
            keys = self._keys[0][i : i + size] + self._keys[1][j : j + output_size]
            if sum(isinstance(key, str) for key in keys) < size + output_size:
                continue
            if kind := relation(self.reference[i : i + size], self.output[j : j + output_size]):
                return self._link(i, size, j, output_size, kind)
        return None

    def _matcher(self) -> SequenceMatcher[object]:
        return SequenceMatcher(None, self._keys[0], self._keys[1], autojunk=False)

    def _link(self, i: int, size: int, j: int, output_size: int, kind: str | None = None) -> Link:
        link = Link(range(i, i + size), range(j, j + output_size), kind)
        for keys, places in zip(self._keys, (link.reference, link.output), strict=True):
            for place in places:
                keys[place] = object()
        return link
