"""Where `cat` has joined two files of SBN, which has no mark for the end of an item."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from sem2text.drs.checks import MAX_NODES
from sem2text.drs.reading.lines import HEADER, Line, is_comment

_CONCEPT = r"[^\s\"]{1,200}?\.[nvar]\.\d\d"
_OPENING = rf"\ufeff|%%% |(?:NEGATION|POSSIBILITY|NECESSITY) |(?=[a-z]){_CONCEPT}"
# A file's last word, where it had no line break, and the next file's first.
_GLUED = re.compile(
    rf'(?:\.[nvar]\.\d\d|[a-z] [-+<>]\d++|[A-Z]{{3}} (?:now|speaker|hearer)|\d\]|\w")(?={_OPENING})'
)
_WORD = re.compile(
    rf'"[^"]*+"|(?P<concept>{_CONCEPT}\b)|%.*|[A-Z]{{4,}}\s++\S++|(?P<index>[-+]\d{{1,9}}\b)|\S++'
)
_FIRST_SPAN = re.compile(r"\[0-\d+\]$")
_SPAN = re.compile(r"\[\d+-\d+\]$")
_PREDICATION = re.compile(r"time\.n\.08|.*\.v\.\d+")


def unglued(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with a blank one wherever a file that lacks its last line break runs on."""
    for line in lines:
        start = 0
        for glue in () if is_comment(line.text) else _GLUED.finditer(line.text):
            yield line._replace(text=line.text[start : glue.end()].removeprefix("\ufeff"))
            yield line._replace(text="")
            start = glue.end()
        yield line._replace(text=line.text[start:].removeprefix("\ufeff")) if start else line


def with_gaps(lines: Iterable[Line]) -> Iterator[Line]:
    """Lines of a concept each, with a blank one between items that have none.

    Alignments show such a place for certain. Without them it is only likely, and is believed only
    if the input does not part its items in any other way.
    """
    block: list[Line] = []
    is_parted = False
    for line in lines:
        is_gap = not line.text or HEADER.match(line.text) or len(block) > MAX_NODES
        if is_gap and block:
            yield from _parted(block, is_likely_enough=False)
            block, is_parted = [], True
        if is_gap or (is_comment(line.text) and not block):
            yield line
        else:
            block.append(line)
    yield from _parted(block, is_likely_enough=not is_parted)


def likely_joins(lines: list[Line]) -> list[int]:
    """The positions before which one clause ends, and another that shares nothing with it starts.

    No gold item of the PMB has such a place, and about one silver item in seventy does.
    """
    owners, predications = [], []
    links: list[tuple[int, int]] = []
    for position, line in enumerate(lines):
        for word in () if is_comment(line.text) else _WORD.finditer(line.text):
            if word["concept"]:
                owners.append(position)
                predications.append(bool(_PREDICATION.fullmatch(word["concept"])))
            elif word["index"]:
                links.append((len(owners) - 1, len(owners) - 1 + int(word["index"])))
    changes = [0] * (len(owners) + 1)
    for first, last in map(sorted, links):
        if first >= 0 and last < len(owners):
            changes[first + 1] += 1
            changes[last + 1] -= 1
    joins, before, after = [], 0, sum(predications)
    for k, crossing in zip(range(len(owners)), accumulate(changes), strict=False):
        # A line between two concepts has an operator, which links them itself.
        is_adjacent = k and all(is_comment(x.text) for x in lines[owners[k - 1] + 1 : owners[k]])
        if before and after and not crossing and is_adjacent and owners[k - 1] < owners[k]:
            joins.append(owners[k])
            before = 0
        before, after = before + predications[k], after - predications[k]
    return joins


def is_aligned(lines: list[Line]) -> bool:
    return any(_SPAN.search(line.text) for line in lines)


def _parted(block: list[Line], *, is_likely_enough: bool) -> Iterator[Line]:
    firsts = [i for i, line in enumerate(block) if _FIRST_SPAN.search(line.text)]
    joins = []
    if len(firsts) > 1:  # two texts start here; a text's first word need not come first
        likely = [0, *likely_joins(block)]
        for earlier, later in pairwise(firsts):
            nearest = likely[bisect_right(likely, later) - 1]
            joins.append(nearest if nearest > earlier else later)
    elif is_likely_enough and not is_aligned(block):
        joins = likely_joins(block)
    gaps = set(joins)
    for position, line in enumerate(block):
        if position in gaps:
            yield line._replace(text="")
        yield line
