"""A graph with its text, the DRS that grows on its nodes, and which words that accounts for."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from sem2text.data.reduction import lexicon
from sem2text.drs.structure import Spans
from sem2text.mrs.graph import Graph, Node
from sem2text.mrs.predicates import parts_of

WORD = re.compile(r"[^\W_]+?(?=n't\b)|n't\b|(?<=[\w.)])'(?:s|m|d|re|ve|ll)\b|[^\W_]+|[$%&]")
_EDGE_MARKS = " ,.?!-;:()'&"
_UNFIT_MARKS = re.compile(r"[^\w ,.?!'$%&:;()/-]|_|\.\.|[?!].")
# Transcripts have a comma wherever the speaker paused.
_PAUSE = re.compile(r"\b(?:a|the|my|on|at|to|from|of|between|until|I|we|am|is|have|can|could), ")


class UnfitError(Exception):
    """The sentence is not one to learn from. The message is the cause under which it is counted."""


@dataclass(eq=False)
class Box:
    name: str = ""
    spans: Spans = ()
    parent: "Box | None" = None


@dataclass(eq=False)
class Concept:
    name: str
    owner: "Item"  # whose box it stands in
    place: float  # in the stored order, which follows the text
    spans: Spans = ()
    roles: list[tuple[str, "Concept | Box | str", Spans]] = field(default_factory=list)

    def add(self, role: str, value: "Concept | Box | str", spans: Spans = ()) -> "Concept":
        self.roles.append((role, value, spans))
        return self


class Item:
    """A node. `kind` is its part of speech, or the whole predicate if that is abstract."""

    def __init__(self, node: Node, text: str, start: int, end: int, box: Box) -> None:
        self.predicate, self.constant, self.box = node.predicate, node.constant or "", box
        self.lemma, kind, self.sense, self.is_unknown = parts_of(node.predicate)
        self.kind = "n" if kind == "u" else kind or node.predicate
        self.properties, self.is_entity = dict(node.properties), node.type == "x"
        tense = "pres" if self.sense == "modal" else self.properties.get("TENSE", "")
        self.tense = lexicon.TENSES.get(tense, "")
        self.start = end - len(text[start:end].lstrip(_EDGE_MARKS))
        self.surface = text[start:end].strip(_EDGE_MARKS)
        self.word, self.end = self.surface.lower(), self.start + len(self.surface)
        self.spans: Spans = ((self.start, self.end),) if self.surface else ()
        self.arguments: dict[str, Item] = {}
        self.scopal: set[str] = set()  # the roles that take a clause
        self.users: list[Item] = []  # who has it as an argument
        self.children: list[Item] = []  # in a spanning tree from the top
        self.parent: Item | None = None
        self.quantifier = ""
        self.concept: Concept | None = None
        self.opens: Box | None = None

    def chain(self) -> list["Item"]:
        """The node and what it stands for, down through operators, conjunctions and gerunds."""
        chain = [self]
        for item in chain:
            is_adverb = item.concept and ".r." in item.concept.name and "ARG1" in item.scopal
            if is_adverb or not (item.concept or (item.kind == "p" and not item.scopal)):
                roles = ("ARG1", "ARG2") if item.joiner() in ("and", "or") else ("ARG1", "ARG")
                inner = (item.arguments.get(role) for role in (*roles, "RSTR"))
                chain += [other for other in inner if other and other not in chain]
        return chain

    def heads(self) -> list[Concept]:
        """The concepts at the ends of its chain."""
        found = [item.concept for item in self.chain() if item.concept]
        return [concept for concept in found if ".r." not in concept.name] or found[-1:]

    def conjunctions(self) -> list["Item"]:
        """The commas of a list such as `A, B and C`, from this one on, and what follows them."""
        found = [self]
        while (last := found[-1]).kind == "implicit_conj":
            if last.arguments.get("ARG2") not in last.children:
                break
            found.append(last.arguments["ARG2"])
        return found

    def joiner(self) -> str:
        last = self.conjunctions()[-1]
        return last.lemma if last.kind == "c" and {"ARG1", "ARG2"} <= {*last.arguments} else ""

    def continues_list(self) -> bool:
        return bool(self.parent and self in self.parent.conjunctions())

    def governors(self) -> list["Item"]:
        """The prepositions, verbs and links that have it as their object."""
        return [user for user in self.users if user.arguments.get("ARG2") is self]

    def phrase(self, without: "Item | None" = None) -> set["Item"]:
        """All that hangs on it in the tree."""
        items = [self]
        for item in items:
            items += [child for child in item.children if child is not without]
        return set(items)


class Sentence:
    def __init__(self, graph: Graph, text: str) -> None:
        self.text, self.boxes = _plain(graph, text), [Box()]
        gone = [k for k, mark in enumerate(text) if mark == '"']
        self.items = []
        for node in graph.nodes:
            start, end = (k - bisect_left(gone, k) for k in node.span or (0, 0))
            self.items.append(Item(node, self.text, start, end, self.boxes[0]))
        # Where a clause is meant, an edge goes to the first of its conjuncts.
        conjunctions = {
            edge.target: edge.source
            for edge in graph.edges
            if (edge.role, edge.post) == ("ARG1", "EQ") and self.items[edge.source].kind == "c"
        }
        for edge in sorted(graph.edges, key=lambda edge: edge.role):
            joined = conjunctions.get(edge.target) if edge.post in ("H", "HEQ") else None
            source, target = (
                self.items[edge.source],
                self.items[edge.target if joined is None else joined],
            )
            source.arguments[edge.role] = target
            target.users.append(source)
            if edge.role == "RSTR":
                target.quantifier = source.predicate
            elif edge.post in ("H", "HEQ"):
                source.scopal.add(edge.role)
        if graph.top is None or not any(item.tense for item in self.items):
            raise UnfitError("no clause")
        self._span_tree(self.items[conjunctions.get(graph.top, graph.top)])
        self.items.sort(key=lambda item: (item.start, item.end))
        self.concepts: list[Concept] = []
        self.said = bytearray(len(self.text))

    def _span_tree(self, top: Item) -> None:
        """Breadth first. A MOD link only says that two nodes share a scope, and so comes last."""
        reached, seen = [top], {top}
        for takes_mod in (False, True):
            for item in reached:
                links = [(item, other, other) for other in item.arguments.values()]
                for source, target, other in links + [(user, item, user) for user in item.users]:
                    is_mod = source.arguments.get("MOD") is target
                    if other not in seen and (takes_mod or not is_mod):
                        seen.add(other)
                        reached.append(other)
                        item.children.append(other)
                        other.parent = item
            if len(seen) == len(self.items):
                return
        raise UnfitError("a graph in pieces")

    def say(self, spans: Spans) -> Spans:
        for start, end in spans:
            self.said[start:end] = b"\1" * (end - start)
        return spans

    def add(self, name: str, owner: Item, spans: Spans = (), shift: float = 0) -> Concept:
        """A new concept, at its words or else at its owner's."""
        place = (spans[0][0] if spans else owner.start) + shift
        self.concepts.append(Concept(name, owner, place, self.say(spans)))
        return self.concepts[-1]

    def host(self, item: Item) -> Concept:
        """The concept that takes a modifier of the item."""
        above: Item | None = item
        while above:
            if found := [above.concept] if above.concept else above.heads():
                return found[-1]
            above = above.parent
        if not self.concepts:
            raise UnfitError("no clause")
        return min(self.concepts, key=lambda concept: abs(concept.place - item.start))


def _plain(graph: Graph, text: str) -> str:
    """The text without quotation marks, which no DRS records, and a transcript's as prose."""
    text = text.replace('"', "").rstrip()
    if text.endswith(","):
        is_question = any(("SF", "ques") in node.properties for node in graph.nodes)
        text = text[:-1] + ("?" if is_question else ".")
    if not text.endswith((".", "?", "!")) or not text[0].isalnum():
        raise UnfitError("not punctuated as a sentence")
    if _UNFIT_MARKS.search(text):
        raise UnfitError("formulas, markup or other marks")
    if _PAUSE.search(text):
        raise UnfitError("a comma inside a phrase")
    return text[0].upper()[0] + text[1:]
