"""Reads the logic of a DRS's graph, so that each operator is one vertex, whatever the dialect.

The meaning banks spell `every`, `if` and `or` with several boxes, and PMB 5 with nothing but
negations. Every rewriting here keeps the truth conditions.
"""

from collections.abc import Iterable

from sem2text.drs.dialects import DATE_ROLES
from sem2text.drs.structure import DRS, Condition, part_of_speech, relates_variables
from sem2text.realizer.drs import operators as op
from sem2text.realizer.drs.graph import TIME, Edge, Graph, Vertex
from sem2text.realizer.drs.roles import is_noun, is_predicate, is_rigid, subject_edge

_UNEQUAL = "Other"  # a negated equation, which the GMB has only for `other` and superlatives
_EQUATIONS = ("EQU", "ANA")
_BOUNDS = {"LES": op.LESS, "MOR": op.MORE, "LEQ": op.AT_MOST, "APX": op.ABOUT}
_CONVERSE_BOUNDS = {"LES": op.MORE, "MOR": op.LESS, "LEQ": op.AT_LEAST, "APX": op.ABOUT}
_QUANTITY = "quantity.n.01"
_PLACEHOLDERS = ("", "entity.n.01", "person.n.01", "location.n.01", TIME)
_PRONOUNS = (*_PLACEHOLDERS, "male.n.02", "female.n.02")


def with_inequalities(drs: DRS) -> DRS:
    """The DRS with a plain condition for each box that only negates an equation."""

    def plain(c: Condition) -> list[Condition]:
        is_negation = c.name in ("NOT", "NEGATION") and c.boxes
        inner = drs.boxes[c.boxes[0]].conditions if is_negation else ()
        own = [each for each in inner if each.pointer in drs.boxes]
        if len(own) != 1 or own[0].name != "EQU" or not relates_variables(own[0]):
            return [c]
        presupposed = [each for each in inner if each is not own[0]]
        return [c._replace(name=_UNEQUAL, arguments=own[0].arguments, boxes=()), *presupposed]

    if len(drs.boxes) == 1:
        return drs
    return drs.with_conditions(lambda _, box: (new for c in box.conditions for new in plain(c)))


def with_operators(graph: Graph) -> Graph:
    """The graph with the operators of `operators` in place of their encodings."""
    draft = _Draft(graph)
    _read_others(draft)
    _read_bounds(draft)
    _join_dates(draft)
    if draft.boxes():
        _read_disjunctions(draft)
        _read_conditionals(draft)
        for box in draft.boxes(op.OR):
            if not _read_tag(draft, box):
                _join_disjuncts(draft, box)
        for box in draft.boxes(op.OR):
            _deny_each(draft, box)
        for box in draft.boxes(op.NOT):
            _bind_subject(draft, box)
        _read_modals(draft)
    return Graph(draft.vertices, draft.edges)


class _Draft:
    def __init__(self, graph: Graph) -> None:
        self.vertices, self.edges = list(graph.vertices), list(graph.edges)

    def boxes(self, *names: str) -> list[Vertex]:
        """Those of these names, or all but the top. Outer ones come before inner ones."""
        found = (v for v in self.vertices if v.sort == "box" and v.box)
        return [box for box in found if not names or box.name in names]

    def members(self, box: Vertex) -> list[Vertex]:
        return [v for v in self.vertices if v.box is box]

    def held(self, box: Vertex, name: str) -> list[Vertex]:
        return [v for v in self.members(box) if v.sort == "box" and v.name == name]

    def scope(self, box: Vertex) -> set[Vertex]:
        found, inner = set(), self.members(box)
        while inner:
            found.update(inner)
            boxes = {v for v in inner if v.sort == "box"}
            inner = [v for v in self.vertices if v.box in boxes]
        return found

    def content(self, box: Vertex) -> list[Vertex]:
        """Its own referents, less those that mean the same in any box, as names do."""
        return [v for v in self.members(box) if v.is_referent and not is_rigid(v, self.links(v))]

    def links(self, vertex: Vertex) -> list[Edge]:
        return [edge for edge in self.edges if vertex in edge[:2]]

    def connected(self, vertex: Vertex) -> set[Vertex]:
        found, waiting = {vertex}, [vertex]
        while waiting:
            new = {end for edge in self.links(waiting.pop()) for end in edge[:2]} - found
            found |= new
            waiting += new
        return found

    def add_box(self, name: str, like: Vertex, members: Iterable[Vertex]) -> Vertex:
        """A new box beside `like`, with its id."""
        box = Vertex(like.id, "box", name, like.box, spans=like.spans, rank=like.rank)
        self.vertices.insert(self.vertices.index(like), box)
        for member in members:
            member.box = box
        return box

    def attach(self, name: str, head: Vertex, like: Vertex) -> Vertex:
        """A new operator that modifies the head."""
        vertex = Vertex(like.id, "operator", name, head.box, rank=head.rank - 1)
        self.vertices.append(vertex)
        self.edges.append(Edge(head, vertex, name))
        return vertex

    def remove(self, vertices: Iterable[Vertex]) -> None:
        gone = set(vertices)
        self.vertices = [v for v in self.vertices if v not in gone]
        self.edges = [edge for edge in self.edges if gone.isdisjoint(edge[:2])]

    def merge(self, old: Vertex, new: Vertex) -> None:
        """Give `new` the links and members of `old`, which goes."""
        for member in self.members(old):
            member.box = new
        moved = (
            Edge(new if a is old else a, new if b is old else b, label)
            for a, b, label in self.edges
            if {a, b} != {old, new}
        )
        self.edges = list(dict.fromkeys(moved))
        self.vertices.remove(old)

    def dissolve(self, box: Vertex) -> None:
        assert box.box
        self.merge(box, box.box)


def _read_others(draft: _Draft) -> None:
    """`another dog` is a dog that differs from one of which nothing else is said."""
    for edge in [e for e in draft.edges if e.label in ("NEQ", _UNEQUAL)]:
        if edge not in draft.edges or edge.source is edge.target:
            continue
        box = edge.source.box or edge.target.box
        if edge.label == _UNEQUAL and _read_superlative(draft, edge):
            continue
        dummy, head = sorted(edge[:2], key=lambda v: (len(draft.links(v)), bool(v.name)))
        own = [e for e in draft.links(dummy) if e != edge]
        values = [e.target for e in own if e.target.sort == "constant" and not e.target.stands_for]
        is_copy = dummy.name in (head.name, *_PLACEHOLDERS) and not dummy.properties
        if is_copy and len(values) == len(own):
            draft.remove([dummy, *values])
        elif edge.label == _UNEQUAL:
            head, dummy = edge[:2]
            draft.edges.remove(edge)
            described = draft.connected(dummy)
            if head not in described and not _predicates(draft, described):
                draft.remove(described)
        else:
            continue
        head.box = head.box or box
        draft.attach(op.OTHER, head, dummy)


def _read_superlative(draft: _Draft, unequal: Edge) -> bool:
    """Boxer has `the tallest` as "taller than every other one", of which only the word is said."""
    for rival in unequal[:2]:
        for edge in draft.links(rival):
            then = edge.source.box
            if edge.source.sort == "relation" and then and then.name == "IMP 2" and then.box:
                values = [e.target for e in draft.links(rival) if e.target.sort == "constant"]
                draft.remove([rival, *values, *draft.content(then.box)])
                draft.dissolve(then)
                draft.dissolve(then.box)
                return True
    return False


def _read_bounds(draft: _Draft) -> None:
    """A quantity that is only compared with a number becomes that number, with a bound."""
    for edge in [e for e in draft.edges if e.label in _BOUNDS]:
        for quantity, number, names in ((*edge[:2], _BOUNDS), (*edge[1::-1], _CONVERSE_BOUNDS)):
            is_number = number.sort == "constant" and any(map(str.isdigit, number.name))
            if quantity.name == _QUANTITY and is_number and edge in draft.edges:
                number.role, number.stands_for, number.box = "Quantity", _QUANTITY, quantity.box
                draft.merge(quantity, number)
                draft.attach(names[edge.label], number, quantity)


def _join_dates(draft: _Draft) -> None:
    """PMB 5 has a time for each part of a date, where the others have one for all."""
    dated = {e.source for e in draft.edges if e.label in DATE_ROLES}
    while edge := next((e for e in draft.edges if _joins_two(e, dated)), None):
        edge.source.properties += edge.target.properties
        draft.merge(edge.target, edge.source)


def _joins_two(edge: Edge, among: set[Vertex]) -> bool:
    return edge.label == "EQU" and len({*edge[:2]} & among) == 2


def _read_disjunctions(draft: _Draft) -> None:
    for box in draft.boxes():
        if box.name == op.NOT and len(parts := draft.held(box, op.NOT)) > 1:
            if all(v.name == TIME for v in draft.content(box)):
                box.name = op.OR
                _rename(parts, op.DISJUNCT)
            else:  # no P is neither Q nor R
                scope = draft.add_box(op.NOT, parts[0], ())
                _disjoin(draft, parts).box = scope
        elif box.name == "DIS 1":
            _disjoin(draft, [box, *draft.held(box, "DIS 2")])
        elif box.name == "ALTERNATION" and box.box:
            parts = draft.held(box.box, box.name)
            for part in parts:  # PMB 4's SBN hangs each on the one before
                parts += draft.held(part, box.name)
            if len(parts) == 1:
                others = [v for v in draft.members(box.box) if v is not box]
                parts.append(draft.add_box(op.DISJUNCT, box, others))
            _disjoin(draft, parts)
    # Two negations of one verb are `neither ... nor`.
    for outer in dict.fromkeys(box.box for box in draft.boxes(op.NOT) if box.box):
        parts = draft.held(outer, op.NOT)
        if len(parts) > 1 and _contrast(draft, parts):
            negation = draft.add_box(op.NOT, parts[0], ())
            _disjoin(draft, parts).box = negation


def _rename(boxes: Iterable[Vertex], name: str) -> None:
    for box in boxes:
        box.name = name


def _disjoin(draft: _Draft, parts: list[Vertex]) -> Vertex:
    _rename(parts, op.DISJUNCT)
    return draft.add_box(op.OR, parts[0], parts)


def _read_conditionals(draft: _Draft) -> None:
    universals = []
    for box in draft.boxes():
        if box not in draft.vertices or not box.box:
            continue
        inner = {op.NOT: op.NOT, "IMP 1": "IMP 2", "CONDITION": "CONSEQUENCE"}.get(box.name, "")
        if (thens := draft.held(box, inner)) and not _is_negated_twice(draft, box, thens[0]):
            scope = [v for v in draft.members(thens[0]) if v.name != TIME]
            if bound := _bound_noun(draft, box, thens[0]):
                phrase = [bound, *(v for v in draft.members(box) if v is not thens[0])]
                universals.append((_quantify(draft, box, thens[0], bound), phrase, scope))
            else:
                box.name, thens[0].name = op.IF, op.THEN
        elif box.name == "CONSEQUENCE" and box.box.name in (op.NOT, op.POS, op.NEC):
            box.name, box.box = op.THEN, draft.add_box(op.IF, box.box, [box.box])
        elif box.name == "CONSEQUENCE":
            box.name = op.THEN
            draft.add_box(op.IF, box, draft.members(box.box))
        elif box.name == "PRECONDITION":
            others = [v for v in draft.members(box.box) if v is not box]
            box.name, draft.add_box(op.THEN, box, others).box = op.IF, box
    for every, phrase, scope in universals:
        # `Every dog doesn't bark` would have two readings.
        if [v.name for v in scope] == [op.NOT] and scope[0] in draft.vertices:
            draft.remove([every])
            for member in phrase:
                member.box = scope[0]
            _bind(draft, scope[0], phrase[0])


def _is_negated_twice(draft: _Draft, outer: Vertex, inner: Vertex) -> bool:
    """Whether the outer negation restricts nothing, as the first of `not every` does."""
    content = draft.content(outer)
    if outer.name != op.NOT or any(v.name != TIME for v in content):
        return False
    is_universal = draft.held(inner, op.NOT) and any(map(is_noun, draft.content(inner)))
    others = [v for v in draft.members(outer) if v.sort == "box" and v is not inner]
    return bool(is_universal) or not (content or others)


def _bound_noun(draft: _Draft, box: Vertex, then: Vertex) -> Vertex | None:
    """The noun that a conditional quantifies over. One between two clauses has none."""
    scope, content = draft.scope(then), draft.content(box)
    has_clause = any(is_predicate(v, draft.links(v)) for v in draft.scope(box) - scope)
    nouns = [v for v in content if is_noun(v) or v.name == TIME]
    used = [
        noun
        for noun in nouns
        if any(e.label not in _EQUATIONS and not scope.isdisjoint(e[:2]) for e in draft.links(noun))
    ]
    things = [noun for noun in used if noun.name != TIME]
    if has_clause and len(things) != 1:
        return None
    return min(things or used or nouns, key=lambda v: (v.name == TIME, v.name), default=None)


def _quantify(draft: _Draft, box: Vertex, then: Vertex, bound: Vertex) -> Vertex:
    """Put a determiner on the noun, in place of the two boxes."""
    for member in draft.members(box):
        if is_predicate(member, draft.links(member)):
            member.properties.append("restriction")
    draft.dissolve(then)
    draft.dissolve(box)
    return draft.attach(op.EVERY, bound, box)


def _bind(draft: _Draft, negation: Vertex, noun: Vertex) -> None:
    negation.name = op.NEVER if noun.name == TIME else op.NO
    draft.edges.append(Edge(noun, negation, negation.name))


def _bind_subject(draft: _Draft, negation: Vertex) -> None:
    """A negation that holds its verb's subject is that subject's `no`."""
    own = [v for v in draft.content(negation) if is_noun(v)]
    inner = [b for b in draft.members(negation) if b.name in (op.POS, op.NEC, op.OR)]
    clauses = {*draft.members(negation), *(v for box in inner for v in draft.scope(box))}
    edges = (subject_edge(v, draft.links(v)) for v in clauses if is_predicate(v, draft.links(v)))
    subjects = {edge.target if edge else None for edge in edges}
    noun = subjects.pop() if len(subjects) == 1 else None
    if noun and noun in own and all(e.label != op.EVERY for e in draft.links(noun)):
        _bind(draft, negation, noun)


def _predicates(draft: _Draft, vertices: Iterable[Vertex]) -> list[Vertex]:
    return [v for v in vertices if is_predicate(v, draft.links(v))]


def _read_tag(draft: _Draft, box: Vertex) -> bool:
    """`P or not P` is a tag question. Its tag is the half that has only pronouns."""
    parts = draft.held(box, op.DISJUNCT)
    scopes = [draft.scope(part) for part in parts]
    signs = [sum(v.name in op.NEGATIONS for v in scope) % 2 for scope in scopes]
    names = [{v.name for v in _predicates(draft, scope)} for scope in scopes]
    if sorted(signs) != [0, 1] or not names[0] & names[1]:
        return False
    nouns = [{v.name for v in scope if v.is_referent} - {*_PRONOUNS} for scope in scopes]
    said = max((0, 1), key=lambda k: (len(nouns[k]), -signs[k]))
    if not nouns[1 - said] <= nouns[said]:
        return False
    draft.remove([parts[1 - said], *scopes[1 - said]])
    draft.dissolve(parts[said])
    box.name = op.TAG
    return True


def _join_disjuncts(draft: _Draft, box: Vertex) -> None:
    """Where the disjuncts differ in one noun, `or` joins those nouns and takes their role."""
    parts = draft.held(box, op.DISJUNCT)
    scope = draft.scope(box)
    equations = [
        [(a, b) for e in draft.edges if e.label == "EQU" for a, b in (e[:2], e[1::-1])
         if a.box is part and b not in scope and b.sort == "referent" and a.name != TIME]
        for part in parts
    ]  # fmt: skip
    shared = set.intersection(*({b for _, b in own} for own in equations))
    if len(shared) == 1 and not _predicates(draft, scope):
        [whole] = shared
        nouns = [a for own in equations for a, b in own if b is whole]
        draft.edges = [e for e in draft.edges if e.label != "EQU" or whole not in e[:2]]
        if whole.name in (*_PRONOUNS, *(v.stands_for or v.name for v in nouns)):
            box.box = whole.box
            draft.merge(whole, box)
        else:
            draft.edges.append(Edge(whole, box, "EQU"))
    elif edges := _contrast(draft, parts):
        nouns = [edge.target for edge in edges]
        draft.edges = [e for e in draft.edges if e not in edges]
        draft.edges.append(Edge(edges[0].source, box, edges[0].label))
        for verb, *_ in edges[1:]:
            copies = [e.target for e in draft.links(verb) if e.target.box is verb.box]
            draft.remove([verb, *copies])
    else:
        return
    for part in parts:
        draft.dissolve(part)
    for member in draft.members(box):
        member.box = box.box
    box.sort, box.stands_for = "operator", "entity.n.01"
    draft.edges += [Edge(box, noun, "Sub") for noun in nouns]


def _deny_each(draft: _Draft, box: Vertex) -> None:
    """`Neither ... nor` needs one subject. Any other denied clauses are denied one by one."""
    negation, parts = box.box, draft.held(box, op.DISJUNCT)
    if not negation or negation.name != op.NOT:
        return
    boxes = [v for v in draft.members(negation) if v.sort == "box"]
    if boxes != [box] or any(v.name != TIME for v in draft.content(negation)):
        return
    heads = [v for part in parts for v in _predicates(draft, draft.members(part))]
    edges = [subject_edge(v, draft.links(v)) for v in heads]
    shapes = {edge and (edge.target, part_of_speech(edge.source.name)) for edge in edges}
    is_plain = not any(v.sort == "box" for part in parts for v in draft.members(part))
    if len(shapes) > 1 and is_plain:
        _rename(parts, op.NOT)
        draft.dissolve(box)
        draft.dissolve(negation)


def _contrast(draft: _Draft, parts: list[Vertex]) -> list[Edge]:
    """If the boxes have the same verb, with all fillers alike but for one role: those roles."""
    verbs = [_predicates(draft, draft.scope(part)) for part in parts]
    if any(len(own) != 1 or own[0].box is not part for own, part in zip(verbs, parts, strict=True)):
        return []

    def key(edge: Edge) -> tuple[object, ...]:
        filler = edge.target
        if filler.box is not edge.source.box or len(draft.links(filler)) > 1:
            return edge.label, filler
        return edge.label, filler.name, *sorted(filler.properties)

    roles = [{key(e): e for e in draft.links(verb)} for [verb] in verbs]
    common = set.intersection(*map(set, roles))
    own = [[edge for name, edge in each.items() if name not in common] for each in roles]
    kinds = {(edge.source.name, edge.label) for edges in own for edge in edges}
    if len(kinds) != 1 or any(len(edges) != 1 or not is_noun(edges[0].target) for edges in own):
        return []
    return [edge for [edge] in own]


def _read_modals(draft: _Draft) -> None:
    for box in draft.boxes(op.POS, op.NEC):
        members = draft.members(box)
        if box.box and box.box.name in op.NEGATIONS:
            if box.name == op.POS and _is_excess(draft, box.box):
                box.box.name = op.TOO
                draft.dissolve(box)
            elif not _predicates(draft, draft.members(box.box)):
                box.name = f"{op.NOT} {box.name}"
        elif any(v.name in op.NEGATIONS for v in members) and not _predicates(draft, members):
            box.name = f"{box.name} {op.NOT}"


def _is_excess(draft: _Draft, negation: Vertex) -> bool:
    """Whether it only holds a modal, and stands beside an adjective that is a whole clause."""
    if negation.name != op.NOT or not negation.box or len(draft.members(negation)) > 1:
        return False
    beside = _predicates(draft, draft.members(negation.box))
    return [part_of_speech(v.name) for v in beside] == ["a"]
