"""A candidate's words, and where each node stands among them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sem2text.lang.lexicon import Lexicon
from sem2text.realizer.checks.meaning import Meaning, Predication

NOT = ("not", "n't")

_ASIDES = frozenset(
    "say, like, though, perhaps, maybe, really, sorry, basically, exactly, thus, oh, onwards, for example, "
    "for instance, for one, you know, i guess, i think, i mean, on earth, that is, kind of, and so, "
    "try and, let us, let 's, some time, some day, as though".split(", ")
)
_DOUBLED = re.compile(r"(.)\1")


class Word(NamedTuple):
    text: str
    node: int | None  # a position in `Graph.nodes`; None for function words and punctuation
    space: bool = True  # whether a space precedes, which tells `cannot` from `can not`


class Fault(NamedTuple):
    check: str
    message: str


class Sentence:
    def __init__(self, meaning: Meaning, words: Sequence[Word], lexicon: Lexicon) -> None:
        self.meaning, self.words, self.lexicon = meaning, words, lexicon
        self.texts = [word.text.lower().replace("’", "'") for word in words]
        self.nodes = [None if word.node is None else meaning.nodes[word.node] for word in words]
        self.places = {node: place for place, node in enumerate(self.nodes) if node}
        self.loose: dict[str, list[int]] = {}  # the places of each function word
        for place, text in enumerate(self.texts):
            if not self.nodes[place]:
                self.loose.setdefault(text, []).append(place)
        if "neg" in meaning.predicates:
            self._place_negations()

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

    def text_at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else ""

    def text_of(self, node: Predication) -> str:
        return self.text_at(self.places.get(node, -1))

    def place_of(self, node: Predication | None, depth: int = 2) -> int | None:
        """Where it is said or, for a silent one such as the whole of `those`, a part of it."""
        if node is None or node in self.places:
            return node and self.places[node]
        if node.quantifier in self.places:
            return self.places[node.quantifier]
        if not depth:
            return None
        parts = [user for role, user in node.users if role == "ARG1" and _is_modifier(user)]
        roles = ("ARG1", "ARG2") if node.is_nominal or node.is_conjunction else ("ARG2",)
        parts = [*parts * node.is_nominal, *map(node.arguments.get, roles)]
        found = (self.place_of(part, depth - 1) for part in parts)
        return next((place for place in found if place is not None), None)

    def has_between(self, words: Sequence[str] | frozenset[str], start: int, end: int) -> bool:
        return any(start < place < end for word in words for place in self.loose.get(word, ()))

    def is_aside(self, place: int) -> bool:
        """Whether the word is part of a phrase that leaves no trace in a graph."""
        before, text, after = (self.text_at(place + step) for step in (-1, 0, 1))
        return not _ASIDES.isdisjoint((text, f"{before} {text}", f"{text} {after}"))

    def inflections(self, lemma: str, word: str, among: tuple[str, ...]) -> tuple[str, ...]:
        return _inflections(self.lexicon, lemma, word, among)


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
        if _loosely(word) in map(_loosely, lexicon.spellings(lemma, inflection))
    )


def _loosely(word: str) -> str:
    return _DOUBLED.sub(r"\1", word.replace("-", "").replace(" ", ""))
