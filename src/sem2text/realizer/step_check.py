"""The rules of English as a test of steps, and the repairs that need no search."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.checks import Fault, Word
from sem2text.realizer.forms import CAPITAL, Form, Step
from sem2text.realizer.rendering import spell_steps
from sem2text.realizer.source import Source

_REPLACED_BY_STOP = (",", ";", ".", "?", "-", "--")


class Rules(Protocol):
    """A formalism's checks, for one graph."""

    def failed(self, words: Sequence[Word]) -> list[Fault]: ...

    def is_plain(self, words: Sequence[Word]) -> bool:
        """Whether words that have no fault are so ordinary as to be offered as a paraphrase."""


class StepCheck:
    def __init__(
        self, rules: Rules, source: Source, lexicon: Lexicon, numbers: Sequence[int | None]
    ) -> None:
        """`numbers` has, for each node of the source, its number in the rules' own graph."""
        self._checker, self._nodes, self._lexicon = rules, source.nodes, lexicon
        self._numbers = numbers

    def review(self, steps: list[Step]) -> tuple[list[Step], list[str]]:
        """The steps, with their capital, stop, spaces or tag repaired, and what still fails."""
        faults = self.faults(steps)
        if not faults:
            return steps, []
        repairs: list[tuple[str, Callable[[list[Step]], list[Step]]]] = [
            ("capital", self._capitalized),
            ("stop", partial(_stopped, ".")),
            ("stop", partial(_stopped, "?")),
            ("scope", partial(_with_not, is_free=True)),
            ("scope", partial(_with_not, is_free=False)),
            *(("tag", partial(_with_tag, pronoun)) for pronoun in ("it", "they", "he", "she")),
        ]
        for check, repair in repairs:
            if any(fault.check == check for fault in faults):
                remaining = self.faults(repair(steps))
                if len(remaining) < len(faults):
                    steps, faults = repair(steps), remaining
        return steps, [f"the text fails the check `{f.check}`: {f.message}" for f in faults]

    def faults(self, steps: Sequence[Step]) -> list[Fault]:
        return self._checker.failed(self._words(steps))

    def is_plain(self, steps: Sequence[Step]) -> bool:
        return self._checker.is_plain(self._words(steps))

    def _words(self, steps: Sequence[Step]) -> list[Word]:
        spelled = zip(spell_steps(self._nodes, steps, self._lexicon), steps, strict=True)
        return [Word(text, self._numbers[step.node], step.space) for text, step in spelled]

    def _capitalized(self, steps: list[Step]) -> list[Step]:
        words = spell_steps(self._nodes, steps, self._lexicon)
        first = next(i for i, word in enumerate(words) if word[:1].isalnum())
        return [step._replace(case=CAPITAL) if i == first else step for i, step in enumerate(steps)]


def _stopped(mark: str, steps: list[Step]) -> list[Step]:
    kept = steps[:-1] if steps[-1].form.literal in _REPLACED_BY_STOP else steps
    return [*kept, Step(0, Form(mark), space=False)]


def _with_tag(pronoun: str, steps: list[Step]) -> list[Step]:
    """Replace the last word of a tag question."""
    return [*steps[:-2], Step(0, Form(pronoun)), steps[-1]]


def _with_not(steps: list[Step], *, is_free: bool) -> list[Step]:
    """`can not`, or `cannot`. No other word is ever joined to `not`."""
    return [step._replace(space=is_free) if step.form.literal == "not" else step for step in steps]
