"""A graph with its text, and a record of which nodes and words the DRS accounts for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from sem2text.data.reduction import lexicon
from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.sbn import parse
from sem2text.drs.structure import DRS, Spans
from sem2text.lang.tokens import Word
from sem2text.mrs.graph import Graph, Node

Place = tuple[int, int, int]  # a character, a `Rank`, and a number to settle ties

_WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|(?<=\w)'(?:s|m|d|re|ve|ll)\b|[^\W_]+|\S")
_PREDICATE = re.compile(r"_(.+?)_([a-z])(?:_(.*))?")
_UNKNOWN = re.compile(r"_([a-z]+?)(?:/(nn|jj)|(?<![ehsu])s/(nns))_u_unknown")
_EDGE_MARKS = " ,.?!-"

_OPENING = re.compile(
    r'"?(?:(?:okay|ok|well|yeah|yes|no|oh|alright|all right|hi|hello|hey|sure|great|good|right'
    r"|fine|anyway|now|however|also|still|yet|thus|indeed|moreover|meanwhile|actually|let us see"
    r"|let's see|you know|I mean)[,.!] |(?:and|but|so|please),? )*",
    re.IGNORECASE,
)
_REPORTING = "(?:said|says|added|adds)"
# A comma at the very end is a transcript's way to end a sentence.
_CLOSING = re.compile(
    rf'(?:,"? (?:[^ ,"]+ ){{1,4}}{_REPORTING}\.|," {_REPORTING} [^"]*|,|(?<=[.?!])"|)$'
)
_UNFIT_MARKS = re.compile(r"[^\w ,.?!'$%&:-]|_|--| - |\.\.|: |(?<!\w)'|[?!].")
# Transcripts have a comma wherever the speaker paused.
_PAUSE = re.compile(
    r"\b(?:a|the|this|those|my|and|or|but|on|in|at|to|from|for|of|between|until|about|I|we"
    r"|am|is|are|be|have|got|can|could|will|would), |, (?:of|to|on|in|at|from|until|is|are) "
)
_JOINERS = ("implicit_conj", "discourse")
_ASKING = re.compile(
    r"(?:\w+ )?(?:wh|how)|.*, (?:wh|how)|(?:.*, )?"
    r"(?:am|is|are|was|were|do|does|did|have|has|had|can|could|will|wo|would|shall|should|may|must)"
    r"(?:n?'t)? ",
    re.IGNORECASE,
)


class Rank(IntEnum):
    """The order of the things that stand at one character."""

    CLAUSE, HEARER, RESTRICTOR, OPERATOR, BEFORE, WORD, AFTER = range(7)


class Constant(NamedTuple):
    text: str
    spans: Spans = ()


@dataclass(eq=False)
class Operator:
    name: str
    place: Place
    spans: Spans = ()


@dataclass(eq=False)
class Concept:
    name: str
    place: Place
    spans: Spans = ()
    roles: list[tuple[str, "Concept | Constant | Operator"]] = field(default_factory=list)

    def add(self, role: str, value: "Concept | Constant | Operator") -> "Concept":
        self.roles.append((role, value))
        return self


class Draft:
    """A DRS in the making: concepts and box operators, each at a place in the text.

    It is written out as SBN and read by the SBN reader, so that it has the shape of a PMB item.
    """

    def __init__(self) -> None:
        self.steps: list[Concept | Operator] = []

    def concept(self, name: str, start: int, rank: Rank = Rank.WORD, spans: Spans = ()) -> Concept:
        concept = Concept(name, (start, rank, len(self.steps)), spans)
        self.steps.append(concept)
        return concept

    def operator(self, name: str, place: Place, spans: Spans = ()) -> Operator:
        operator = Operator(name, place, spans)
        self.steps.append(operator)
        return operator

    def absorb(self, concept: Concept, other: Concept) -> None:
        """Make one referent of two."""
        concept.roles[:0] = other.roles
        self.steps.remove(other)
        for step in self.steps:
            if isinstance(step, Concept):
                step.roles = [(role, concept if v is other else v) for role, v in step.roles]

    def to_drs(self) -> DRS:
        return parse([Line(1, text) for text in self._lines()], [])

    def _lines(self) -> list[str]:
        """SBN, with a line for each condition: the reader gives a line's spans to all of it."""
        steps = sorted(self.steps, key=lambda step: step.place)
        number = {step: k for k, step in enumerate(s for s in steps if isinstance(s, Concept))}
        number_of_box = {s: k for k, s in enumerate(s for s in steps if isinstance(s, Operator))}
        lines, box = [], -1
        for step in steps:
            if isinstance(step, Operator):
                box += 1
                lines.append(f"{step.name} <1{_comment(step.spans)}")
                continue
            lines.append(step.name + _comment(step.spans))
            for role, value in sorted(step.roles, key=lambda pair: _place(pair[1])):
                if isinstance(value, Constant):
                    lines.append(f'{role} "{value.text}"{_comment(value.spans)}')
                elif isinstance(value, Operator):
                    lines.append(f"{role} >{number_of_box[value] - box}")
                else:
                    lines.append(f"{role} {number[value] - number[step]:+}")
        return lines


def _place(value: Concept | Constant | Operator) -> Place:
    return value.place if isinstance(value, Concept) else (-1, 0, 0)


def _comment(spans: Spans) -> str:
    return " % " + " ".join(f"[{start}-{end}]" for start, end in spans) if spans else ""


class UnfitError(Exception):
    """The sentence has no faithful DRS. The message is the cause under which it is counted."""


class Item:
    """A node. `kind` is its part of speech, or the whole predicate if that is abstract."""

    def __init__(self, node: Node, text: str) -> None:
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
        """Whether it is like `probably`, and not the `probable` of "it is probable that"."""
        word = self.surface.lower()
        return self.kind == "a" and (word.endswith("ly") or word in lexicon.SENTENCE_ADVERBS)

    @property
    def chain(self) -> list["Item"]:
        """The node, what it stands for, and so on down to its head."""
        chain = [self]
        while (inner := chain[-1].inner) and inner not in chain:
            chain.append(inner)
        return chain

    @property
    def head(self) -> "Item":
        return self.chain[-1]

    @property
    def tense(self) -> str:
        tense = self.properties.get("TENSE", "")
        return tense if tense in lexicon.TENSES else ""


class Sentence:
    def __init__(self, graph: Graph, text: str) -> None:
        if graph.top is None:
            raise UnfitError("no clause")
        self.text = text
        self.items = [Item(node, text) for node in graph.nodes]
        for edge in graph.edges:
            source, target = self.items[edge.source], self.items[edge.target]
            source.arguments[edge.role], source.posts[edge.role] = target, edge.post
            target.users.append((edge.role, source))
        self.top = self.items[graph.top]
        self.items.sort(key=lambda item: (item.start, item.end))
        self.words = [Word(m[0].lower(), *m.span()) for m in _WORD.finditer(text)]
        self.draft = Draft()
        self.referents: dict[Item, Concept] = {}
        self.times: dict[Item, Concept] = {}  # of the tensed predicates
        self.fronts: dict[Item, int] = {}  # where a predicate's finite auxiliary stands
        self.done: set[Item] = set()
        self._said = bytearray(len(text))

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
        """Mark the node and its words as accounted for."""
        self.done.add(item)
        return self.say(item.spans)

    def introduce(self, item: Item, concept: str, rank: Rank = Rank.WORD) -> Concept:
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
        """The words that nothing accounts for yet."""
        end = len(self.text) if end is None else end
        return [w for w in self.words if start <= w.start < end and not self._said[w.start]]


def trim(graph: Graph, text: str) -> tuple[Graph, str]:
    """Cut off what surrounds the clause: quotes, opening interjections and "she said"."""
    start = max(match.end() for match in [_OPENING.match(text)] if match)
    end = next(_CLOSING.finditer(text, start)).start()
    rest = text[start:end]
    if text.startswith(",", end):
        rest += "?" if _ASKING.match(rest) and _is_question(graph) else "."
    if _UNFIT_MARKS.search(rest):
        raise UnfitError("quotes, brackets or other marks")
    if not rest.endswith((".", "?", "!")) or not (rest[0].isalpha() and rest[0].isascii()):
        raise UnfitError("not punctuated as a sentence")
    if _PAUSE.search(rest):
        raise UnfitError("a comma inside a phrase")
    if rest.endswith("?") and not _ASKING.match(rest):
        raise UnfitError("a question in the form of a statement")
    if (start, end) != (0, len(text)):
        graph = _part_of(graph, start, end)
    return graph, rest[0].upper() + rest[1:]


def _is_question(graph: Graph) -> bool:
    return any(("SF", "ques") in node.properties for node in graph.nodes)


def _part_of(graph: Graph, start: int, end: int) -> Graph:
    spans = [node.span or (start, end) for node in graph.nodes]
    gone = {k for k, span in enumerate(spans) if span[0] > end or (start and span[1] <= start)}
    if any(graph.nodes[k].predicate.endswith(("_deg", "_comp")) for k in gone):
        raise UnfitError("a word with no counterpart")  # as in "So many came."
    with_arguments = {edge.source for edge in graph.edges if edge.target not in gone}
    gone |= {
        k
        for k, node in enumerate(graph.nodes)
        if node.predicate == "unknown" and k not in with_arguments
    }
    gone |= {
        edge.source
        for edge in graph.edges
        if edge.target in gone
        and (edge.role == "RSTR" or graph.nodes[edge.source].predicate in _JOINERS)
    }
    if any(e.target in gone and e.source not in gone and e.role != "MOD" for e in graph.edges):
        raise UnfitError("an argument is missing")
    kept = {k: new for new, k in enumerate(k for k in range(len(graph.nodes)) if k not in gone)}
    edges = tuple(
        edge._replace(source=kept[edge.source], target=kept[edge.target])
        for edge in graph.edges
        if edge.source in kept and edge.target in kept
    )
    nodes = tuple(_shifted(graph.nodes[k], start, end) for k in kept)
    return Graph(graph.formalism, nodes, edges, kept.get(_first_kept(graph, gone)))


def _first_kept(graph: Graph, gone: set[int]) -> int:
    """The top, or the nearest event below it that is left."""
    reached = [] if graph.top is None else [graph.top]
    for k in reached:
        if k not in gone and graph.nodes[k].type != "x":
            return k
        reached += [e.target for e in graph.edges if e.source == k and e.target not in reached]
    return -1


def _shifted(node: Node, start: int, end: int) -> Node:
    first, last = (min(max(k, start), end) - start for k in node.span or (0, 0))
    return node._replace(span=(first, last))
