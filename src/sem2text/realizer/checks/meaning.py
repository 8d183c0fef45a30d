"""What the checks need to know of a graph, worked out once for all of its candidates."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from sem2text.mrs.graph import Graph
from sem2text.realizer.checks.predications import FINITE_TENSES, MAX_DEPTH, Predication

_SIGNS = {"+": True, "-": False}


class Clause(NamedTuple):
    """What a graph states about a verb group. None leaves a matter open."""

    head: Predication
    tense: str | None = None
    perfect: bool | None = None
    progressive: bool | None = None
    passive: bool | None = None
    force: str | None = None  # SF
    governor: Predication | None = None  # what has it as an argument, operators aside
    earlier: Predication | None = None  # the conjunct whose auxiliaries it may share
    may_be_infinitive: bool = False  # its tense is from a word that may have a clause of its own

    @property
    def is_tensed(self) -> bool:
        return self.tense in FINITE_TENSES


class Meaning:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = nodes = [Predication(i, node) for i, node in enumerate(graph.nodes)]
        for source, target, role, post in graph.edges:
            if source != target:
                _link(nodes[source], nodes[target], role, post)
        for source, marked, relation in graph.icons or ():
            _mark(nodes[source], None if marked is None else nodes[marked], relation)
        self.predicates = {node.predicate for node in nodes}
        self.has_icons = graph.icons is not None
        self.clauses = {
            node: self._clause(node) for node in nodes if node.is_verb or _has_copula(node)
        }

    def has(self, *predicates: str) -> bool:
        return not self.predicates.isdisjoint(predicates)

    @cached_property
    def roots(self) -> dict[Predication, None]:
        """The main clauses, with the operators and conjunctions above them. The top is first."""
        found = [self.nodes[i] for i in (self.graph.top, self.graph.index) if i is not None]
        roots = dict.fromkeys(found)
        for node in found:
            roles = ["ARG1"] if node.is_operator or node.is_subordinator else []
            for role in ["ARG1", "ARG2"] if node.is_conjunction else roles:
                if (inner := node.arguments.get(role)) and inner not in roots:
                    roots[inner] = None
                    found.append(inner)
        return roots

    @cached_property
    def may_be_cleft(self) -> bool:
        """Whether `It was Kim who left` may say it, which the grammar marks only by a focus."""
        return not self.has_icons or any(node.is_focus and node.is_nominal for node in self.nodes)

    def phrases_around(self, node: Predication) -> Iterator[Predication]:
        """The node, and the heads of ever larger phrases that hold it."""
        position: int | None = node.position
        while position is not None:
            yield self.nodes[position]
            position = self._parents[position]

    def is_within(self, node: Predication, phrase: Predication) -> bool:
        return phrase in self.phrases_around(node)

    @cached_property
    def _parents(self) -> list[int | None]:
        """A spanning tree, in which arguments and modifiers hang below their heads if they can."""
        around: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for source, target, role, post in self.graph.edges:
            if role != "MOD" or self.nodes[target].is_nominal:
                around[source].append((2 if role == "MOD" else 1, target))
                around[target].append((1 if post == "EQ" or role == "RSTR" else 4, source))
        parents: dict[int, int | None] = {}
        for start in (self.graph.index, self.graph.top, *range(len(self.nodes))):
            frontier = [] if start is None else [(0, start, -1)]
            while frontier:
                cost, node, parent = heapq.heappop(frontier)
                if node not in parents:
                    parents[node] = None if parent < 0 else parent
                    for step, other in around[node]:
                        heapq.heappush(frontier, (cost + step, other, node))
        return [parents[node] for node in range(len(self.nodes))]

    def _clause(self, head: Predication) -> Clause:
        operators = list(head.operators())
        users = [link for node in (head, *operators) for link in node.users]
        carriers = [node for node in _carriers(head) if node.is_tensed or node.is_prefix]
        bearer = next((node for node in (head, *carriers) if node.is_tensed), head)
        stated = bearer.properties | head.properties
        tense = bearer.properties.get("TENSE")

        def aspect(name: str) -> bool | None:
            own = _SIGNS.get(stated.get(name, "-" if tense else ""))
            if own or not any(node.properties.get(name) == "+" for node in carriers):
                return own
            return None if name in head.properties else True

        # A command passes its force on to the clause that reports it.
        force, subject = stated.get("SF"), head.thing("ARG1")
        if force == "comm" and (tense == "past" or (subject and not _may_be_addressed(subject))):
            force = None
        governors = (
            user
            for role, user in users
            if role != "MOD" and user.posts[role] != "EQ" and user not in operators
        )
        return Clause(
            head,
            tense if tense in FINITE_TENSES or tense == "untensed" else None,
            aspect("PERF"),
            aspect("PROG"),
            self._is_passive(head),
            force,
            None if head.shares_label else max(governors, key=attrgetter("is_verb"), default=None),
            _earlier_conjunct(users),
            bearer is not head and bearer.predicate != "neg",
        )

    def _is_passive(self, head: Predication) -> bool | None:
        if not head.is_verb:
            return False
        if "topic" not in head.marks:
            return False if self.has_icons else None
        roles = {role for role, node in head.arguments.items() if node is head.marks["topic"]}
        return roles != {"ARG1"}


def _link(source: Predication, target: Predication, role: str, post: str) -> None:
    if role == "RSTR":
        target.quantifier, target.is_nominal = source, True
    else:
        source.arguments[role], source.posts[role] = target, post
        target.users.append((role, source))


def _mark(source: Predication, target: Predication | None, relation: str) -> None:
    source.marks[relation] = target
    if target and relation == "focus":
        target.is_focus = True
    elif target and source.is_prefix:
        # A prefix shares its verb's variable, and so may be given the verb's mark.
        verbs = [user for role, user in target.users if user.is_verb and role == "ARG2"]
        nearest = min(verbs, key=attrgetter("is_tensed"), default=source)
        source.arguments.get("ARG1", nearest).marks.setdefault(relation, target)


def _may_be_addressed(subject: Predication) -> bool:
    return subject.predicate == "pron" and subject.properties.get("PT") != "std"


def _has_copula(node: Predication) -> bool:
    """Whether it is no verb, and is surely said with a form of `be`."""
    if not node.can_follow_copula or node.is_operator or node.is_subordinator:
        return False
    if node.is_tensed:
        return True
    if node.posts.get("ARG1", "EQ") == "EQ" or node.shares_label:
        return False
    outer = [node, *node.operators()]
    return any(each.predicate == "neg" and each.is_tensed for each in outer) or any(
        user.takes_verb and role == "ARG1" for role, user in outer[-1].users
    )


def _carriers(head: Predication) -> Iterator[Predication]:
    """The words above a verb that the grammar may give its tense, such as `not` and `while`."""
    inner = head
    for _ in range(MAX_DEPTH):
        users = [user for role, user in inner.users if role == "ARG1"]
        yield from (user for user in users if user.is_prefix)
        outer = [user for user in users if user.is_operator or user.is_subordinator]
        if not outer:
            return
        inner = max(outer, key=attrgetter("is_tensed"))
        yield inner


def _earlier_conjunct(users: list[tuple[str, Predication]]) -> Predication | None:
    """The conjunct before the node that these are the users of."""
    earlier = None
    for _ in range(MAX_DEPTH):
        joined = [link for link in users if link[1].is_conjunction and link[0] != "MOD"]
        if not joined:
            break
        role, conjunction = joined[0]
        if role == "ARG2" and (earlier := conjunction.arguments.get("ARG1")):
            break
        users = conjunction.users
    for _ in range(MAX_DEPTH):
        earlier = earlier and earlier.innermost()
        if not (earlier and earlier.is_conjunction):
            break
        earlier = earlier.arguments.get("ARG2")
    return earlier
