"""A DRS and a text, indexed for the rules."""

from collections import defaultdict
from collections.abc import Sequence

from sem2text.lang.lexicon import Lexicon
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks import Word
from sem2text.realizer.drs import operators as op
from sem2text.realizer.drs.source import (
    CLAUSE,
    COUNTRY,
    NAME,
    OPERATOR,
)
from sem2text.realizer.source import Source

NOT_WORDS = ("not", "n't")
NEGATIVES = frozenset(op.WORDS[op.NOT]) - {"without", "non"}
NOUNS = ("n", NAME, COUNTRY, "DayOfWeek", "Unit")
PERSONAL = word_set("i you he she it we they there")
BE = word_set("am 'm is 's are 're was were be been being")


class Meaning:
    """What a source with operators states. A word's node is a position in that source."""

    def __init__(self, source: Source, lexicon: Lexicon) -> None:
        self.nodes, self.lexicon = source.nodes, lexicon
        self.roles: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
        self.box: dict[int, int] = {}
        self.heads = {other for _, other, label in source.links if label.startswith(">head")}
        for node, other, label in source.links:
            name = label[1:].rstrip("+-1")  # the stored order marks its links
            if label[0] == ">" and name in ("holds", "head", "in"):
                self.box[other] = node
            elif label[0] == ">":
                self.roles[node].append((name, other))
        self.operators = {
            i: node.predicate for i, node in enumerate(self.nodes) if node.word_class == OPERATOR
        }
        self.clauses = self.having(CLAUSE)

    def having(self, feature: str) -> list[int]:
        return [i for i, node in enumerate(self.nodes) if feature in node.features]

    def is_within(self, node: int, box: int) -> bool:
        while node in self.box and self.box[node] != box:
            node = self.box[node]
        return node in self.box

    def bound_by(self, operator: int) -> int | None:
        """The noun or number that an operator stands with."""
        link = self.operators[operator], operator
        return next((node for node, roles in self.roles.items() if link in roles), None)

    def name(self, node: int) -> str:
        return self.nodes[node].stem or self.nodes[node].predicate


class Text:
    """A *place* is a position among the words. A tag question is kept apart from them."""

    def __init__(self, drs: Meaning, words: Sequence[Word]) -> None:
        self.whole = words
        texts = [word.text.lower() for word in words]
        commas = [k for k, text in enumerate(texts) if text == "," and k >= len(texts) - 6]
        end = commas[-1] if commas and op.TAG in drs.operators.values() else len(words)
        self.words, self.texts, self.tag = words[:end], texts[:end], texts[end + 1 :]
        self.places = {w.node: k for k, w in enumerate(self.words) if w.node is not None}
        self.loose = [k for k, word in enumerate(self.words) if word.node is None]

    def at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else ""

    def next_of(self, nodes: Sequence[int], place: int) -> int | None:
        """The first of these nodes that is said after a place."""
        later = [(self.places[node], node) for node in nodes if self.places.get(node, -1) > place]
        return min(later)[1] if later else None
