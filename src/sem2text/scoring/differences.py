"""How an output differs from its reference, with an automatic kind for each difference.

- added, dropped, swapped: neighbouring words that only one text has, or each has in one place
- inflection: `is` for `are`, `carrying` for `carry`
- punctuation: neighbouring marks that were added, dropped or replaced
- moved: the same words in another place
- contraction: `'d` for `would`
- spelling: `roll-over` for `rollover`, `U.S.` for `US`, `three` for `3`, `color` for `colour`
- case, spacing: nothing else differs

This passes no verdict on a text. Every difference is found by comparing strings, and the facts of
English that it shares with the generators only choose the difference's name.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from sem2text.lang.english import ENDINGS, IRREGULAR, PARADIGMS, UNITS, inflect
from sem2text.lang.tokens import UNSPACED, token_pattern

# Hajdik et al. (2019) count the first five.
KINDS = (
    *("added", "dropped", "swapped", "inflection", "punctuation"),
    *("moved", "contraction", "spelling", "case", "spacing"),
)

_WORD = re.compile(
    rf"""\d+(?:[.,:]\d+)+           # a number with separators
    | (?=[^\W\d\x00-\u036f])(?:{token_pattern().pattern})  # a word in a script other than Latin
    | \b[a-z](?:\.[a-z])+\b(?:\.(?!\W*$))?  # U.S., whose last stop may be the sentence's
    | [^\W_]+?(?=n't\b) | n't\b | \bcan(?=not\b)
    | (?<=\w)'(?:s|d|m|ll|re|ve)\b
    | (?:(?!{UNSPACED.pattern})[^\W_])+
    | [$£€¥%&+=@\#°§]               # signs that are read aloud
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SILENT = re.compile(r"[,']|\.(?!\d)|(?<!\d) | (?!\d)")  # but 3.5 and 3/5 are not 35
_READ_AS = {str(value): UNITS[value] for value in range(13)}
_READ_AS |= {"&": "and", "%": "percent"}
_AMERICAN = [
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=\w{3}[iy])s(?=e|ing|ation)"), "z"),
    (re.compile(r"(?<=\w{3}e)ll(?=ed|ing|er)"), "l"),
    (re.compile(r"(?<=\w{2}[tb])re(?=s?$)"), "er"),
    (re.compile(r"(?<=\w{3}og)ue"), ""),
]
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_CONTRACTIONS = {
    "'s": ("is", "has", "us"),
    "'d": ("would", "had"),
    "'m": ("am",),
    "'ll": ("will", "shall"),
    "'re": ("are",),
    "'ve": ("have",),
    "n't": ("not",),
}
_LEMMA_OF_IRREGULAR = {form: lemma for (lemma, _), form in IRREGULAR.items()}
# Single words come last, or `Frys` would be the plural of `Fry` and not a spelling of `Fry's`.
_RUNS = ((1, 2), (2, 1), (1, 3), (3, 1), (1, 1))
_MARK = re.compile(r"\.(?: ?\.)+|-+|\S")  # an ellipsis or a dash is one mark


class Word(NamedTuple):
    text: str
    key: str  # the same for words that differ in case only
    before: str  # the spaces and punctuation since the previous word


def split_words(text: str) -> list[Word]:
    """A text's words and clitics, then an empty word that carries the closing punctuation."""
    words, end = [], 0
    for match in _WORD.finditer(text):
        key = match[0].lower()
        if text[match.end() : match.end() + 3].lower() == "n't":
            key = _BEFORE_NOT.get(key, key)
        words.append(Word(match[0], key, text[end : match.start()]))
        end = match.end()
    return [*words, Word("", "", text[end:])]


def join_words(words: Sequence[Word]) -> str:
    return "".join(word.before * bool(place) + word.text for place, word in enumerate(words))


def _relation(ours: Sequence[Word], theirs: Sequence[Word]) -> str | None:
    """The kind of difference between two runs of words, if they are forms of the same thing."""
    if _letters(ours) == _letters(theirs):
        return "spelling"
    if len(ours) == len(theirs) == 1:
        one, other = ours[0].key, theirs[0].key
        if one in _CONTRACTIONS.get(other, ()) or other in _CONTRACTIONS.get(one, ()):
            return "contraction"
        if _lemmas(one) & _lemmas(other) or any({one, other} <= forms for forms in PARADIGMS):
            return "inflection"
    return None


def _letters(words: Sequence[Word]) -> str:
    return _SILENT.sub("", " ".join(_one_spelling(word.key) for word in words))


@lru_cache(maxsize=1024)
def _one_spelling(word: str) -> str:
    for british, american in _AMERICAN:
        word = british.sub(american, word)
    return _READ_AS.get(word, word)


@lru_cache(maxsize=1024)
def _lemmas(word: str) -> set[str]:
    """The word itself, and every string that would inflect to it, since there is no lexicon."""
    stems = {word[:-cut] + end for cut in range(1, 5) for end in ("", "e", "y", "ie")}
    regular = {
        stem
        for stem in stems
        for ending in ENDINGS
        # Shorter stems would relate `a` to `as`. `Sonys` and `occurred` escape the usual rules.
        if len(stem) > 2
        and word in (inflect(stem, ending), stem + ending, stem + stem[-1] + ending)
    }
    return {word, _LEMMA_OF_IRREGULAR.get(word, word), *regular} - {"the"}


class Link(NamedTuple):
    """Places of words in the two texts."""

    reference: range
    output: range
    kind: str | None = None  # None for the same words in the same place


class Alignment:
    """Which words of an output stand for which words of its reference.

    `in_order` are the links that do not cross each other, and `displaced` all the others.
    Punctuation takes no part, so that a shared comma never keeps two forms of a word apart.
    """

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
            if kind := _relation(self.reference[i : i + size], self.output[j : j + output_size]):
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


class Difference(NamedTuple):
    place: int  # the number of words before it in the reference
    kind: str
    reference: str
    output: str


def find_differences(reference: str, output: str) -> list[Difference]:
    """The differences in the order of the reference. There are none only if the texts are equal."""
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
    """The marks of a gap, less those inside displaced words, which moved with them."""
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
