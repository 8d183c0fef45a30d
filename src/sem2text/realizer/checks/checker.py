"""All the checks, for the candidates of one graph."""

from collections.abc import Iterator, Sequence

from sem2text.lang.lexicon import Lexicon
from sem2text.mrs.graph import Graph
from sem2text.realizer.checks import arguments, clauses, function_words, modifiers, nouns, selected
from sem2text.realizer.checks.meaning import Meaning
from sem2text.realizer.checks.plainness import is_plain
from sem2text.realizer.checks.sentence import Fault, Sentence, Word
from sem2text.realizer.checks.verb_groups import VerbGroups


class Checker:
    """Tests only what the graph states, so one with fewer properties allows more texts."""

    def __init__(self, graph: Graph, lexicon: Lexicon) -> None:
        self.meaning = Meaning(graph)
        self.lexicon = lexicon

    def failed(self, words: Sequence[Word]) -> list[Fault]:
        """What is wrong with the words, if anything."""
        sentence = Sentence(self.meaning, words, self.lexicon)
        return list(dict.fromkeys(_faults(sentence, VerbGroups(sentence))))

    def is_plain(self, words: Sequence[Word]) -> bool:
        """Whether words that have no fault are so ordinary as to be offered as a paraphrase."""
        sentence = Sentence(self.meaning, words, self.lexicon)
        return is_plain(sentence, VerbGroups(sentence))


def _faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for module in (clauses, arguments, selected, nouns, modifiers, function_words):
        yield from module.faults(sentence, groups)
