"""How a step spells its node (a form, a letter case and a space)."""

import os
import re
from typing import NamedTuple

from sem2text.lang.english import readings
from sem2text.lang.lexicon import Lexicon, standard_lexicon
from sem2text.lang.wordnet import nationality

AS_IS, CAPITAL, LOWER, UPPER, TITLE = CASES = range(5)

NATIONALITY, NATIONALS = "nationality", "nationals"  # readings of a country: `Greek`, `Greeks`

_COUNTED_NATIONALS = ("an", "i", "ek", "ot")  # `Finnish` and `Dutch` have no plural
_GAP = re.compile("[ -]")
_DOUBLING_SUFFIXES = frozenset({"ed", "ing", "er", "est"})
_MAX_CUT = 3
_MAX_SUFFIX = 5


class Form(NamedTuple):
    """A literal word, a reading, an inflection, or else an edit of the node's stem."""

    literal: str = ""
    cut: int = 0
    suffix: str = ""
    double: bool = False  # repeat the last letter before the suffix
    joiner: str | None = None  # replaces the stem's spaces and hyphens
    reading: str = ""  # of a number or a time; a stem that has no such reading stays as it is
    inflection: str = ""  # of an English word

    def spell(self, stem: str, lexicon: Lexicon | None = None) -> str:
        if self.literal:
            return self.literal
        if self.reading in (NATIONALITY, NATIONALS):
            adjective = nationality(stem)
            if adjective and self.reading == NATIONALS:
                return adjective + ("s" if adjective.endswith(_COUNTED_NATIONALS) else " people")
            return adjective or stem
        if self.reading:
            return readings(stem).get(self.reading, stem)
        if self.joiner is not None:
            stem = _GAP.sub(self.joiner, stem)
        if self.inflection:
            return (lexicon or standard_lexicon()).spell(stem, self.inflection)
        stem = stem[: max(len(stem) - self.cut, 0)]
        return stem + stem[-1:] * self.double + self.suffix


COPY = Form()


class Step(NamedTuple):
    node: int  # a position in the source; 0 for a function word or punctuation
    form: Form
    case: int = AS_IS
    space: bool = True  # whether a space precedes


def in_case(word: str, case: int) -> str:
    if case == CAPITAL:
        return word[:1].upper() + word[1:]
    if case == TITLE:
        return re.sub(r"(?<![^ -])\w", lambda initial: initial[0].upper(), word.lower())
    return word.lower() if case == LOWER else word.upper() if case == UPPER else word


def find_case(spelled: str, word: str) -> int:
    """The first case that turns `spelled` into `word`, or the nearest one."""
    exact = (case for case in CASES if in_case(spelled, case) == word)
    return next(exact, CAPITAL if word[:1].isupper() and spelled[:1].islower() else AS_IS)


def literal_form(word: str) -> Form:
    lower = word.lower()
    return Form(lower if any(in_case(lower, case) == word for case in CASES) else word)


def joinings(stem: str) -> list[Form]:
    """The uninflected ways to write a stem."""
    return [COPY, *(Form(joiner=joiner) for joiner in (" ", "-", "") if _GAP.search(stem))]


def find_edit(base: Form, stem: str, word: str) -> Form | None:
    """The change of ending that turns `base` of `stem` into `word`, if it is a small one."""
    stem, word = base.spell(stem).lower(), word.lower()
    shared = len(os.path.commonprefix([stem, word]))  # noqa: RUF071
    cut, suffix = len(stem) - shared, word[shared:]
    if shared < 1 + (cut > 0) + (cut > 1) or cut > _MAX_CUT or len(suffix) > _MAX_SUFFIX:
        return None
    if not cut and suffix[:1] == stem[-1] and suffix[1:] in _DOUBLING_SUFFIXES:
        return base._replace(suffix=suffix[1:], double=True)
    return base._replace(cut=cut, suffix=suffix)
