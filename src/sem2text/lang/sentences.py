"""A text's sentences, and whether two texts share one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from unicodedata import category, normalize

from sem2text.lang.markup import STRAIGHT_QUOTES

# A capital or a digit after one of these starts a name or a number, not a sentence.
_TITLE = re.compile(
    r"Mrs?|Ms|Messrs|Drs?|Prof|Rev|Sens?|Reps?|Gov|Gen|Lt|Col|Maj|Capt|Sgt|Cpl|Pvt|Adm|Cmdr|Brig"
    r"|Atty|Supt|Mt|Ft|vs?|e\.g|i\.e"
)
# These may end a sentence too, so the next word decides.
_ABBREVIATION = re.compile(
    r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]|Inc|Corp|Cos?|Ltd|Bros|Jr|Sr|St|Ave|Blvd|Dept|Nos?|Vol|etc"
    r"|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky"
    r"|La|Md|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Tex|Va|Vt|Wash|Wisc?|Wyo"
)
_OPENER = re.compile(
    r"The|An?|He|She|It|I|We|They|You|His|Her|Its|Their|Our|This|That|These|Those|There|But|And|Or"
    r"|So|Yet|However|In|On|At|For|By|With|As|If|When|While|After|Although|Some|Many|Most|Mrs?|Ms"
)
_BOUNDARY = re.compile(
    r"""
    (?<![\w.]) (?P<word>[\w.]*?) (?P<stop>[.?!]) (?P<closing>["')\]]*+) [ ]
    (?= ["'(\[]*+ (?P<next>\w++) (?P<initial>\.)? )
    """,
    re.VERBOSE,
)

# The marks of other languages, as the splitter knows them.
_PLAIN_MARKS = STRAIGHT_QUOTES | str.maketrans("«»„\u201a", '"""\'', "¿¡")
# The full stops of East Asian and Indic scripts, Arabic, Urdu, Armenian, Ethiopic, Burmese and
# Khmer. No abbreviation ends in one, but a quotation within a sentence may.
_OTHER_STOP = re.compile(r"[。｡\uff01\uff1f।॥؟\u06d4\u0589።။។](?P<closing>[」』\uff09\"']*)")
_STOP_WITHOUT_SPACE = re.compile(r"(?<=[a-z]{3})[.?!]\"?(?=[A-Z])")
_INITIALS_BEFORE_CAPITAL = re.compile(r"(?<=\.[A-Z])\.\"? (?=\"?[A-Z])")  # `the U.S. Prices rose`
_UNLIKELY_CUTS = (_STOP_WITHOUT_SPACE, _INITIALS_BEFORE_CAPITAL)
_LINE_BREAK = re.compile(r"(?<=[^\s.,])\s*\n\s*+(?![a-z])")  # as after a headline
_SPACE_BEFORE_STOP = re.compile(r" (?=[.?!])")  # as in tokenised text
_ABBREVIATION_IN_ANY_CASE = re.compile(f"{_TITLE.pattern}|{_ABBREVIATION.pattern}", re.IGNORECASE)
_ALSO_A_WORD = re.compile(r"(?:I|no|ill|mass|miss|wash)\. \D", re.IGNORECASE)
_NO_OPENER = rf"(?!\W*(?i:{_OPENER.pattern})\b)"
# Where a sentence often goes on: `Fig. 3`, `am 3. Mai`, `well... I`.
_DOUBTFUL_CUT = re.compile(rf"\w{{1,4}}\. \d|(?<![,:])\d\d?\. {_NO_OPENER}|[\w.]*\.\. ")
# The `Hr.` of `Hr. Abe` looks just like a sentence of one word.
_UNKNOWN_TITLE = re.compile(rf"\W*(?!(?i:yes|no|ok|okay)\.)\w{{1,4}}\. {_NO_OPENER}")


class HeldOut:
    """Dev and test texts. A text is `in` them if it shares a sentence with one of them.

    Case, spacing and punctuation do not count. A piece that the splitter may have cut off by
    mistake counts only if the other text surely has it as a sentence.
    """

    def __init__(self, texts: Iterable[str | None]) -> None:
        self._sure: set[str] = set()
        self._doubtful: set[str] = set()
        for sure, doubtful in map(_sentence_keys, filter(None, texts)):
            self._sure |= sure
            self._doubtful |= doubtful

    def __contains__(self, text: str) -> bool:
        sure, doubtful = _sentence_keys(text)
        return bool((sure | doubtful) & self._sure or sure & self._doubtful)


def split_sentences(paragraph: str) -> list[str]:
    """Split by rules made for English news. The paragraph has single spaces and straight quotes."""
    starts = [0, *(m.end() for m in _BOUNDARY.finditer(paragraph) if _ends_sentence(m))]
    ends = [*starts[1:], len(paragraph)]
    return [paragraph[start:end].rstrip() for start, end in zip(starts, ends, strict=True)]


def _ends_sentence(boundary: re.Match[str]) -> bool:
    word, following = boundary["word"], boundary["next"]
    if following[0].islower():
        return False
    if boundary["stop"] != "." or not word:
        return True
    if _TITLE.fullmatch(word):
        return False
    if _ABBREVIATION.fullmatch(word):
        is_initial = len(following) == 1 and boundary["initial"]
        return bool(_OPENER.fullmatch(following)) and not is_initial
    return True


def _sentence_keys(text: str) -> tuple[set[str], set[str]]:
    """The keys of the whole text and its sure sentences, and those of its doubtful ones."""
    text = normalize("NFC", text).translate(_PLAIN_MARKS)
    whole = {_key(text) or "".join(text.split())} - {""}  # marks alone match only themselves
    lines = text.splitlines() if text.islower() else _LINE_BREAK.split(text)
    sure, doubtful = set(), set()
    for part in {text, *lines}:  # a line break may end a sentence, or lie within one
        passage = _SPACE_BEFORE_STOP.sub("", " ".join(part.split()))
        cuts = dict(_cuts(passage))
        unlikely = [mark.end() for sign in _UNLIKELY_CUTS for mark in sign.finditer(passage)]
        for places in {frozenset(cuts), frozenset([*cuts, *unlikely])}:
            doubtful |= _keys_of_words(passage[a:b] for a, b in pairwise(sorted(places)))
        sure |= _keys_of_words(
            passage[start:end]
            for start, end in pairwise(sorted(cut for cut, is_sure in cuts.items() if is_sure))
            if not ((title := _UNKNOWN_TITLE.match(passage, start)) and title.end() == end)
        )
    return whole | sure, doubtful


def _cuts(text: str) -> Iterator[tuple[int, bool]]:
    """Each place where a sentence may start or end, with whether one surely does."""
    is_cased = not (text.islower() or text.isupper())
    for boundary in _BOUNDARY.finditer(text):
        word, stop, closing = boundary.group("word", "stop", "closing")
        is_stop = stop != "." or not _ABBREVIATION_IN_ANY_CASE.fullmatch(word)
        if _ends_sentence(boundary) if is_cased else is_stop:
            yield boundary.end(), not _DOUBTFUL_CUT.match(text, boundary.start())
        elif (is_stop and not closing) or _ALSO_A_WORD.match(text, boundary.start()):
            yield boundary.end(), False  # but not within `"Why?" he asked.`
    yield from ((mark.end(), not mark["closing"]) for mark in _OTHER_STOP.finditer(text))
    yield from ((0, True), (len(text), True))


def _keys_of_words(pieces: Iterable[str]) -> set[str]:
    """A piece without a letter, such as the `1.` of a list, is no sentence."""
    return {_key(piece) for piece in pieces if any(map(str.isalpha, piece))}


def _key(text: str) -> str:
    return "".join(filter(_is_spelling, text.casefold()))


@cache
def _is_spelling(character: str) -> bool:
    """Letters and digits, and the marks that are vowels in the scripts of India."""
    return category(character)[0] in "LNM"
