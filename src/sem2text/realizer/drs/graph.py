"""A DRS as a graph: a vertex for each referent, box, name, number and preposition."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sem2text.drs.dialects import USUAL_NAMES
from sem2text.drs.mentions import MARKS
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    Spans,
    condition_id,
    constant_text,
    is_constant,
    is_label,
    is_variable,
    part_of_speech,
)

PARTICIPANTS = ("speaker", "hearer")
NOW = "now"
TOP = "TOP BOX"
TIME = "time.n.08"

_UNKNOWN = frozenset({"?", "unknown_ref"})
_DEICTIC = _UNKNOWN | {*PARTICIPANTS, NOW, "+", "-"}
_PERSON = "person.n.01"
_PARTS_OF_SPEECH = {"e": "v", "s": "a"}
_CONVERSES = {"TPR": "TSU", "TSU": "TPR", "EQU": "EQU"}


@dataclass(eq=False, slots=True)
class Vertex:
    id: str
    sort: Literal["referent", "box", "constant", "relation", "operator"]
    name: str  # a concept, an operator, a constant or a preposition
    box: "Vertex | None"  # the one that it stands in
    role: str = ""  # of a constant
    spans: Spans = ()
    is_presupposed: bool = False
    rank: int = 0  # in the stored order
    properties: list[str] = field(default_factory=list)  # such as `TPR now` and `EQU speaker`
    stands_for: str = ""  # the concept of the referent that this name, number or role replaces

    @property
    def is_referent(self) -> bool:
        return self.sort == "referent" or bool(self.stands_for)


class Edge(NamedTuple):
    source: Vertex
    target: Vertex
    label: str


class Graph(NamedTuple):
    vertices: list[Vertex]  # the top box first
    edges: list[Edge]


def is_deictic(role: str, text: str) -> bool:
    """Whether a constant has no words of its own. As a name, `now` does."""
    return text in (_UNKNOWN if role == "Name" else _DEICTIC)


def to_graph(drs: DRS) -> Graph:
    return _Builder(drs).build()


class _Builder:
    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.vertices: list[Vertex] = []
        self.edges: list[Edge] = []
        self.terms: dict[str, Vertex] = {}
        self.concepts: dict[str, list[Vertex]] = {}
        self.clock = 0

    def build(self) -> Graph:
        self.terms[self.drs.top] = self._add(Vertex(self.drs.top, "box", TOP, None))
        relations = []
        # Depth first, so that the clock follows the stored order through nested boxes.
        waiting: list[tuple[str, Condition | None]] = [(self.drs.top, None)]
        while waiting:
            label, condition = waiting.pop()
            self.clock += 1
            if condition is None:
                box = self.drs.boxes[label]
                self._open_segments(label)
                self.terms[label].rank = self.clock
                waiting += [(label, c) for c in reversed(box.conditions)]
                waiting += [(segment, None) for segment in reversed(box.segments)]
            elif condition.boxes:
                self._open_boxes(label, condition)
                waiting += [(inner, None) for inner in reversed(condition.boxes)]
            elif condition.name == CONCEPT:
                self._describe(label, condition)
            else:
                relations.append((self.clock, label, condition))
        self._choose_heads()
        for self.clock, label, condition in relations:
            self._relate(label, condition)
        return Graph(self.vertices, self.edges)

    def _add(self, vertex: Vertex) -> Vertex:
        vertex.rank = self.clock
        self.vertices.append(vertex)
        return vertex

    def _open_segments(self, label: str) -> None:
        """Hang each segment on the one before, as a CONTINUATION box is in later dialects."""
        box, before = self.drs.boxes[label], self.terms[label]
        for number, segment in enumerate(box.segments):
            vertex = Vertex(segment, "box", "CONTINUATION" if number else "SEGMENT", before)
            self.terms[segment] = before = self._add(vertex)
        relations = [c for c in box.conditions if c.arguments and c.arguments[-1] in box.segments]
        for c in sorted(relations, key=lambda c: (c.name != "CONTINUATION", c.name)):
            vertex = self.terms[c.arguments[-1]]
            vertex.id, vertex.name, vertex.spans = condition_id(c), c.name, c.spans

    def _open_boxes(self, label: str, c: Condition) -> None:
        outer, name = self.terms[label], USUAL_NAMES.get(c.name, c.name)
        for number, inner in enumerate(c.boxes):
            part = f"{name} {number + 1}" if len(c.boxes) > 1 else name
            spans = () if number else c.spans
            outer = self.terms[inner] = self._add(
                Vertex(condition_id(c), "box", part, outer, spans=spans)
            )
        for variable in c.variables:
            self.concepts.setdefault(variable, []).append(self.terms[c.boxes[0]])

    def _describe(self, label: str, c: Condition) -> None:
        term, concept = c.arguments[0], c.arguments[-1]
        name = constant_text(concept) if is_constant(concept) else ""
        vertex = Vertex(condition_id(c), "referent", name, self.terms[label], spans=c.spans)
        vertex.is_presupposed = c.pointer not in self.drs.boxes
        self.concepts.setdefault(term, []).append(self._add(vertex))

    def _choose_heads(self) -> None:
        """Where several conditions describe a referent, one of them takes its roles."""
        for term, described in self.concepts.items():
            head, *others = sorted(described, key=_head_rank)
            self.terms[term] = head
            self.edges += [Edge(head, other, "also") for other in others]

    def _relate(self, label: str, c: Condition) -> None:
        name, arguments, box = c.name, c.arguments, self.terms[label]
        if not arguments or (self.drs.boxes[label].segments and all(map(is_label, arguments))):
            return
        if len(arguments) == 2 and is_constant(arguments[0]) and name in _CONVERSES:
            name, arguments = _CONVERSES[name], arguments[::-1]
        holder = self._vertex(arguments[0], box, c, name)
        if name.islower() and name != "of":
            word = self._add(Vertex(condition_id(c), "relation", name, box, spans=c.spans))
            self.edges.append(Edge(holder, word, "relation"))
            holder, name = word, "object"
        for term in arguments[1:]:
            text = constant_text(term) if is_constant(term) else ""
            is_participant = text in PARTICIPANTS and name == "EQU"
            if (text == NOW and name != "Name") or is_participant or name in MARKS:
                holder.properties.append(f"{name} {text}")
            else:
                role = "Of" if name == "of" else name
                self.edges.append(Edge(holder, self._vertex(term, box, c, role), role))

    def _vertex(self, term: str, box: Vertex, c: Condition, role: str) -> Vertex:
        if is_constant(term):
            text = constant_text(term)
            # The words of `Agent e1 "speaker"` are those of the verb.
            spans = () if text in PARTICIPANTS and role != "Name" else c.spans
            return self._add(Vertex(condition_id(c), "constant", text, box, role, spans))
        if term not in self.terms:
            # It has no concept, and so no box that would not depend on the order of conditions.
            name = "" if is_variable(term) else "ELSEWHERE"
            self.terms[term] = self._add(Vertex(term, "referent", name, None))
        return self.terms[term]


def _head_rank(vertex: Vertex) -> tuple[bool, bool, str, str]:
    is_modifier = ".a." in vertex.name or ".r." in vertex.name
    return vertex.sort != "box", is_modifier, vertex.name, vertex.box.name if vertex.box else ""


def with_parts_of_speech(graph: Graph) -> Graph:
    """Give each of the GMB's bare lemmas the part of speech of its variable, and the sense 00."""
    for vertex in graph.vertices:
        if vertex.sort == "referent" and vertex.name and not part_of_speech(vertex.name):
            sort = vertex.id.removeprefix(f"{CONCEPT}(")[0]
            vertex.name += f".{_PARTS_OF_SPEECH.get(sort, 'n')}.00"
    return graph


def merge_names(graph: Graph) -> Graph:
    """Make one vertex of a referent and its name, number or role, as in `Bo` and `my aunt`.

    That vertex takes over the referent's links, and keeps its concept in `stands_for`.
    """
    outgoing: defaultdict[Vertex, list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        outgoing[edge.source].append(edge)
    holders = Counter(edge.target for edge in graph.edges if edge.label == "Role")
    merged = {
        vertex: value.target
        for vertex in graph.vertices
        if vertex.sort == "referent" and (value := _value(vertex, outgoing[vertex]))
    }
    for vertex in graph.vertices:
        roles = [edge.target for edge in outgoing[vertex] if edge.label == "Role"]
        if vertex.name == _PERSON and vertex not in merged and len(roles) == 1:
            [role] = roles
            is_plain = role.sort == "referent" and role.name != _PERSON and role not in merged
            if is_plain and holders[role] == 1 and not vertex.properties:
                merged[vertex] = role
    for referent, successor in merged.items():
        successor.stands_for, successor.box = referent.name or "referent", referent.box
        successor.is_presupposed |= referent.is_presupposed
        successor.properties += referent.properties
        if successor.role == "EQU":
            successor.role = "Quantity"
    edges = [
        Edge(merged.get(source, source), merged.get(target, target), label)
        for source, target, label in graph.edges
        if merged.get(source) is not target
    ]
    return Graph([vertex for vertex in graph.vertices if vertex not in merged], edges)


def _value(vertex: Vertex, edges: list[Edge]) -> Edge | None:
    label = "EQU" if vertex.name == "quantity.n.01" else "Name"
    values = [
        edge
        for edge in edges
        if edge.label == label
        and edge.target.sort == "constant"
        and not is_deictic(label, edge.target.name)
    ]
    return min(values, key=lambda edge: edge.target.name, default=None)
