"""A candidate's words, and where each node stands among them."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.checks.meaning import Meaning
from sem2text.realizer.checks.predications import Predication

NOT = ("not", "n't")

# The grammar gives these no meaning, so a graph cannot tell that its sentence had one.
_ASIDES = {
    "like", "for one", "on earth", "that is", "kind of", "and so", "and so on", "so on", "try and",
    "let 's", "some time", "as though", "or not",
}  # fmt: skip
_DOUBLED = re.compile(r"(.)\1")


class Word(NamedTuple):
    text: str
    node: int | None  # a position in `Graph.nodes`; None for function words and punctuation
    space: bool = True  # whether a space precedes, which tells `cannot` from `can not`


class Fault(NamedTuple):
    check: str
    message: str


class Sentence:
    """A *place* is a position among the words. All texts are in lower case."""

    def __init__(self, meaning: Meaning, words: Sequence[Word], lexicon: Lexicon) -> None:
        self.meaning, self.words, self.lexicon = meaning, words, lexicon
        self.texts = [word.text.lower().replace("’", "'") for word in words]
        self.nodes = [None if word.node is None else meaning.nodes[word.node] for word in words]
        self.places = {node: place for place, node in enumerate(self.nodes) if node}
        self.loose: dict[str, list[int]] = {}  # the places of each word that has no node
        for place, text in enumerate(self.texts):
            if not self.nodes[place]:
                self.loose.setdefault(text, []).append(place)
        if meaning.has("neg"):
            self._place_negations()

    def text_at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else ""

    def text_of(self, node: Predication) -> str:
        return self.text_at(self.places.get(node, -1))

    def node_after(self, place: int) -> Predication | None:
        return next(filter(None, self.nodes[place + 1 :]), None)

    def place_of(self, node: Predication | None, depth: int = 2) -> int | None:
        """Where it is said or, for a silent one such as the noun of `those`, a part of it."""
        if node is None:
            return None
        for said in (node, node.quantifier):
            if said and said in self.places:
                return self.places[said]
        if not depth:
            return None
        parts = [user for role, user in node.users if role == "ARG1" and _is_modifier(user)]
        roles = ("ARG1", "ARG2") if node.is_nominal or node.is_conjunction else ("ARG2",)
        nearby = [*parts * node.is_nominal, *map(node.arguments.get, roles)]
        found = (self.place_of(part, depth - 1) for part in nearby)
        return next((place for place in found if place is not None), None)

    def has_between(self, words: Container[str], start: int, end: int) -> bool:
        """Whether one of these function words stands between the two places."""
        between = range(max(start + 1, 0), min(end, len(self.texts)))
        return any(self.texts[place] in words and not self.nodes[place] for place in between)

    def is_aside(self, place: int) -> bool:
        """Whether the word is part of a phrase that leaves no trace in a graph."""
        before, text, after = (self.text_at(place + step) for step in (-1, 0, 1))
        return not _ASIDES.isdisjoint((text, f"{before} {text}", f"{text} {after}"))

    def is_hyphenated(self, place: int) -> bool:
        return "-" in (self.text_at(place - 1), self.text_at(place + 1))

    def inflections(self, node: Predication, among: tuple[str, ...]) -> tuple[str, ...]:
        """Which of these inflections of its lemma the node's word is."""
        return _inflections(self.lexicon, node.lemma.replace("+", " "), self.text_of(node), among)

    def _place_negations(self) -> None:
        """Give a `not` without a node to a negation without a word, as in `must not`."""
        for node in self.meaning.nodes:
            if node.predicate != "neg" or node in self.places:
                continue
            near = self.places.get(node.innermost(), 0)
            free = [(abs(at - near), at, word) for word in NOT for at in self.loose.get(word, ())]
            if free:
                _, place, word = min(free)
                self.places[node], self.nodes[place] = place, node
                self.loose[word].remove(place)


def _is_modifier(node: Predication) -> bool:
    return not node.is_verb and not node.is_tensed and node.posts["ARG1"] in ("EQ", "")


@lru_cache(maxsize=16384)
def _inflections(
    lexicon: Lexicon, lemma: str, word: str, among: tuple[str, ...]
) -> tuple[str, ...]:
    """As the lexicon has them, but also for `travelling` and `e-mails` beside its own spelling."""
    if found := lexicon.inflections_of(lemma, word, among):
        return tuple(found)
    return tuple(
        inflection
        for inflection in among
        if loosely(word) in map(loosely, lexicon.spellings(lemma, inflection))
    )


def loosely(word: str) -> str:
    """The word without the hyphens, spaces and double letters that spellings differ in."""
    return _DOUBLED.sub(r"\1", word.replace("-", "").replace(" ", ""))
