"""A text to its sentences, by rules that were made for English news."""

import re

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


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of a paragraph that has single spaces and straight quotes."""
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
