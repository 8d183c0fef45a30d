"""Rules of English that test whether some words say what a DRS states."""

from collections.abc import Sequence

from sem2text.lang.lexicon import Lexicon
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks import Fault, Word
from sem2text.realizer.checks.readings import (
    AUXILIARIES,
)
from sem2text.realizer.checks.selected import PREPOSITIONS
from sem2text.realizer.drs.checks import clauses, logic, questions
from sem2text.realizer.drs.checks.analysis import Meaning, Text
from sem2text.realizer.source import Source
from sem2text.realizer.step_check import StepCheck

_PLAIN = AUXILIARIES | PREPOSITIONS | word_set("a an the that this who which it there and 's")
_RULES = (
    logic.check_operators,
    logic.check_loose_words,
    logic.check_values,
    clauses.check_roles,
    clauses.check_tense,
    clauses.check_agreement,
    clauses.check_copulas,
    clauses.check_inflections,
    clauses.check_nationalities,
    questions.check_mood,
)


class DrsChecker:
    def __init__(self, source: Source, lexicon: Lexicon) -> None:
        self._meaning = Meaning(source, lexicon)

    def failed(self, words: Sequence[Word]) -> list[Fault]:
        text = Text(self._meaning, words)
        return list(dict.fromkeys(fault for rule in _RULES for fault in rule(self._meaning, text)))

    def is_plain(self, words: Sequence[Word]) -> bool:
        """Whether the DRS calls for all but the commonest of the words."""
        loose = (word.text.lower() for word in words if word.node is None and word.text.isalpha())
        return _PLAIN.issuperset(loose)


def step_check(source: Source, lexicon: Lexicon) -> StepCheck:
    numbers = [None, *range(1, len(source.nodes))]
    return StepCheck(DrsChecker(source, lexicon), source, lexicon, numbers)
