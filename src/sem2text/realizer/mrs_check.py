"""The rules of English as a test of steps, and the repairs that change no word."""

from collections.abc import Callable, Sequence
from functools import partial

from sem2text.lang.lexicon import Lexicon
from sem2text.mrs.graph import Graph
from sem2text.realizer.checks import Checker, Word
from sem2text.realizer.forms import CAPITAL, Form, Step
from sem2text.realizer.rendering import spell_steps
from sem2text.realizer.source import Source

_REPLACED_BY_STOP = (",", ";", ".", "?", "-", "--")


class GraphCheck:
    def __init__(self, graph: Graph, source: Source, lexicon: Lexicon) -> None:
        self._checker, self._nodes, self._lexicon = Checker(graph, lexicon), source.nodes, lexicon
        self._positions = {node.id: i for i, node in enumerate(graph.nodes)}

    def review(self, steps: list[Step]) -> tuple[list[Step], list[str]]:
        """The steps, repaired where a capital, stop or space is enough, and what still fails."""
        faults = self._checker.failed(self._words(steps))
        repairs: list[tuple[str, Callable[[list[Step]], list[Step]]]] = [
            ("capital", self._capitalized),
            ("stop", partial(_stopped, ".")),
            ("stop", partial(_stopped, "?")),
            ("scope", partial(_with_not, is_free=True)),
            ("scope", partial(_with_not, is_free=False)),
        ]
        for check, repair in repairs:
            if any(fault.check == check for fault in faults):
                remaining = self._checker.failed(self._words(repair(steps)))
                if len(remaining) < len(faults):
                    steps, faults = repair(steps), remaining
        return steps, [f"the text fails the check `{f.check}`: {f.message}" for f in faults]

    def is_plain(self, steps: Sequence[Step]) -> bool:
        return self._checker.is_plain(self._words(steps))

    def _words(self, steps: Sequence[Step]) -> list[Word]:
        spelled = zip(spell_steps(self._nodes, steps, self._lexicon), steps, strict=True)
        return [
            Word(
                text,
                self._positions.get(self._nodes[step.node].id) if step.node else None,
                step.space,
            )
            for text, step in spelled
        ]

    def _capitalized(self, steps: list[Step]) -> list[Step]:
        words = spell_steps(self._nodes, steps, self._lexicon)
        first = next(i for i, word in enumerate(words) if word[:1].isalnum())
        return [step._replace(case=CAPITAL) if i == first else step for i, step in enumerate(steps)]


def _stopped(mark: str, steps: list[Step]) -> list[Step]:
    kept = steps[:-1] if steps[-1].form.literal in _REPLACED_BY_STOP else steps
    return [*kept, Step(0, Form(mark), space=False)]


def _with_not(steps: list[Step], *, is_free: bool) -> list[Step]:
    """`can not`, or `cannot`. No other word is ever joined to `not`."""
    return [step._replace(space=is_free) if step.form.literal == "not" else step for step in steps]
