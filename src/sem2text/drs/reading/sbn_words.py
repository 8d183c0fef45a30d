"""The words of a line of SBN, each in its plain spelling."""

import re
from itertools import islice, pairwise

from sem2text.drs.checks import MAX_NODES
from sem2text.drs.reading.operators import COMPARISONS, ONE_BOX

MINUS = "\N{MINUS SIGN}"
SYNSET = re.compile(r'(?!")[^\x00-\x1f]+\.[nvarNVAR]\.[0-9]+')
OPERATOR = re.compile("[A-Z]{4,}")
INDEX = re.compile(f"[-+<>{MINUS}][0-9]{{1,9}}")

# An unclosed quote takes the rest of the line, which keeps the time linear.
_WORD = re.compile(
    r'(?P<comment>%(?!\S*\.[nvarNVAR]\.[0-9]).*)|".*?(?:"(?!\S)|$)'
    r'|(?!\S*\.[nvar]\.[0-9])[“„”].*?(?:["”“](?!\S)|$)|\S+'
)
_CURLY = re.compile(r'[“„”](.*)["”“]|\u2018(.*)\u2019')
_ALSO_ROLES = frozenset({"RESULT", "SOURCE", "PRECONDITION"})


def split_words(text: str) -> tuple[list[str], str]:
    """A line's words, and its comment. It stops where an item would be too large anyway."""
    found = list(islice(_WORD.finditer(text), MAX_NODES + 1))
    comment = found.pop()[0] if found and found[-1]["comment"] else ""
    return [_plain(word[0]) for word in found], comment


def plain_name(word: str, argument: str) -> str:
    """A known operator in capitals. `Result -1` is a role, and only `Result <1` an operator."""
    name = word.upper()
    if name in _ALSO_ROLES:
        return name if argument.startswith("<") else word
    return name if name in COMPARISONS or is_operator(name, "") else word


def is_operator(name: str, argument: str) -> bool:
    """An unknown one shows by its `<`, since `AGENT -1` may as well be a role in capitals."""
    is_link = argument.startswith("<") and name != "PROPOSITION"
    return bool(OPERATOR.fullmatch(name)) and (name in ONE_BOX or is_link)


def count_heads(words: list[str]) -> int:
    """The concepts and operators."""
    return sum(
        bool(SYNSET.fullmatch(word))
        or (bool(INDEX.fullmatch(after)) and is_operator(plain_name(word, after), after))
        for word, after in pairwise([*words, ""])
    )


def _plain(word: str) -> str:
    if quoted := _CURLY.fullmatch(word):
        return f'"{quoted[1] or quoted[2] or ""}"'
    if SYNSET.fullmatch(word):
        lemma, part_of_speech, sense = word.rsplit(".", 2)
        return f"{lemma}.{part_of_speech.lower()}.{sense}"
    return word
