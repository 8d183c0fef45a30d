"""A graph with its text, and a record of which nodes and words the DRS accounts for."""

import re
from collections.abc import Iterator

from sem2text.data.reducing import lexicon
from sem2text.data.reducing.draft import WORD, Concept, Draft
from sem2text.data.words import Word
from sem2text.drs.structure import Spans
from sem2text.mrs.graph import Edge, Graph

_WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|(?<=\w)'(?:s|m|d|re|ve|ll)\b|[^\W_]+|\S")
_PREDICATE = re.compile(r"_(.+?)_([a-z])(?:_(.*))?")
_UNKNOWN = re.compile(r"_([a-z]+?)(?:/(nn|jj)|(?<![ehsu])s/(nns))_u_unknown")
_EDGE_MARKS = " ,.?!-"


class UnfitError(Exception):
    """The sentence has no faithful DRS. The message is the cause under which it is counted."""


class Item:
    """A node. `kind` is its part of speech, or the whole predicate if that is abstract."""

    def __init__(self, graph: Graph, number: int, text: str) -> None:
        node = graph.nodes[number]
        self.predicate, self.constant = node.predicate, node.constant or ""
        parts = _PREDICATE.fullmatch(node.predicate)
        self.lemma, self.kind, self.sense = parts.groups("") if parts else ("", node.predicate, "")
        if guess := _UNKNOWN.fullmatch(node.predicate):  # a word that the grammar lacks
            self.lemma, self.kind = guess[1], "a" if guess[2] == "jj" else "n"
        self.properties = dict(node.properties)
        self.is_entity = node.type == "x"
        self.unexpressed = {role.partition(":")[0] for role in node.unexpressed}
        start, end = node.span or (0, 0)
        self.start = end - len(text[start:end].lstrip(_EDGE_MARKS))
        self.surface = text[start:end].strip(_EDGE_MARKS)
        self.end = self.start + len(self.surface)
        self.arguments: dict[str, Item] = {}
        self.posts: dict[str, str] = {}
        self.users: list[tuple[str, Item]] = []  # who has it as an argument, and as which

    @property
    def spans(self) -> Spans:
        return ((self.start, self.end),) if self.surface else ()

    @property
    def quantifier(self) -> str:
        return next((user.predicate for role, user in self.users if role == "RSTR"), "")

    @property
    def modifiers(self) -> list["Item"]:
        return [u for role, u in self.users if role == "ARG1" and u.posts[role] == "EQ"]

    def argument(self, role: str) -> "Item":
        if role not in self.arguments:
            raise UnfitError("an argument is missing")
        return self.arguments[role]

    def embeds(self, role: str) -> bool:
        return self.posts.get(role) in ("H", "HEQ")

    @property
    def inner(self) -> "Item | None":
        """What an operator, a conjunction of clauses or a gerund stands for."""
        is_wrapper = (
            self.kind in ("neg", "subord")
            or self.predicate in lexicon.OPERATORS
            or self.predicate in lexicon.TENSE_VERBS
            or (self.embeds("ARG1") and (self.kind in ("x", "p") or self._is_adverb))
            or self.predicate in lexicon.CONNECTIVES
        )
        is_gerund = self.kind == "nominalization"
        return (
            self.arguments.get("ARG1") if is_gerund or (is_wrapper and not self.is_entity) else None
        )

    @property
    def _is_adverb(self) -> bool:
        """`probably`, and not the `probable` of "it is probable that"."""
        word = self.surface.lower()
        return self.kind == "a" and (word.endswith("ly") or word in lexicon.SENTENCE_ADVERBS)

    @property
    def head(self) -> "Item":
        item, seen = self, {self}
        while (inner := item.inner) and inner not in seen:
            item = inner
            seen.add(item)
        return item

    @property
    def tense(self) -> str:
        tense = self.properties.get("TENSE", "")
        return tense if tense in lexicon.TENSES else ""


class Sentence:
    def __init__(self, graph: Graph, text: str) -> None:
        if graph.top is None:
            raise UnfitError("no clause")
        self.text = text
        self.items = [Item(graph, number, text) for number in range(len(graph.nodes))]
        for edge in graph.edges:
            self._link(edge)
        self.top = self.items[graph.top]
        self.items.sort(key=lambda item: (item.start, item.end))
        self.words = [Word(m[0].lower(), *m.span()) for m in _WORD.finditer(text)]
        self.draft = Draft()
        self.referents: dict[Item, Concept] = {}
        self.times: dict[Item, Concept] = {}  # of the tensed predicates
        self.fronts: dict[Item, int] = {}  # where a predicate's finite auxiliary stands
        self.done: set[Item] = set()
        self._said = bytearray(len(text))

    def _link(self, edge: Edge) -> None:
        source, target = self.items[edge.source], self.items[edge.target]
        source.arguments[edge.role], source.posts[edge.role] = target, edge.post
        target.users.append((edge.role, source))

    def waiting(self, *kinds: str) -> Iterator[Item]:
        """The nodes of these kinds or predicates that nothing has dealt with, left to right."""
        for item in self.items:
            if (item.kind in kinds or item.predicate in kinds) and item not in self.done:
                yield item

    def say(self, spans: Spans) -> Spans:
        for start, end in spans:
            self._said[start:end] = b"\1" * (end - start)
        return spans

    def settle(self, item: Item) -> Spans:
        """The node is dealt with, and so are its words."""
        self.done.add(item)
        return self.say(item.spans)

    def introduce(self, item: Item, concept: str, rank: int = WORD) -> Concept:
        self.referents[item] = self.draft.concept(concept, item.start, rank, self.settle(item))
        return self.referents[item]

    def merge(self, item: Item, concept: Concept) -> None:
        self.referents[item] = concept
        self.done.add(item)

    def unite(self, concept: Concept, other: Concept) -> None:
        self.draft.absorb(concept, other)
        self.referents.update({i: concept for i, c in self.referents.items() if c is other})

    def referent(self, item: Item) -> Concept:
        if item.head not in self.referents:
            raise UnfitError("an argument has no counterpart")
        return self.referents[item.head]

    def free_words(self, start: int = 0, end: int | None = None) -> list[Word]:
        """Those that nothing accounts for yet."""
        end = len(self.text) if end is None else end
        return [w for w in self.words if start <= w.start < end and not self._said[w.start]]
