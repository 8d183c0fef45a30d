"""What the checks need to know of a graph, worked out once for all of its candidates."""

import heapq
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from sem2text.lang.tokens import word_set
from sem2text.mrs.graph import Edge, Graph, Node

FINITE_TENSES = word_set("pres past fut tensed")

_NOMINALS = word_set("named named_n pron person thing generic_entity part_of nominalization")
_SILENT_PREDICATES = word_set("loc_nonsp unspec_a prednom_state much-many_a little-few_a ord card")
_ELLIPSES = word_set("ellipsis ellipsis_ref ellipsis_expl")
_FINITE_ONLY = word_set("ought used+to had+better")
_MAX_DEPTH = 8  # of a walk along arguments, which may run in a circle


class Name(NamedTuple):
    """A predicate's parts. An unknown word gets the class of its tag."""

    lemma: str = ""
    word_class: str = ""
    sense: str = ""
    tag: str = ""


@lru_cache(maxsize=16384)
def _name_of(predicate: str) -> Name:
    if not predicate.startswith("_"):
        return Name()
    if predicate.endswith("_u_unknown"):
        word, _, tag = predicate[1:].removesuffix("_u_unknown").rpartition("/")
        return Name(word, {"v": "v", "n": "n", "j": "a", "r": "a"}.get(tag[:1], ""), "", tag or "?")
    lemma, word_class, sense, *_ = [*predicate[1:].split("_", 2), "", ""]
    return Name(lemma, word_class, sense)


@lru_cache(maxsize=1024)
def pieces(text: str) -> tuple[str, ...]:
    """The words in a sense such as `up-with`, or in a lemma such as `going+to`."""
    return tuple(re.findall("[a-z]+", text))


class Predication:
    """A node with its links."""

    def __init__(self, position: int, node: Node) -> None:
        self.position = position
        self.node = node
        self.predicate = node.predicate
        self.lemma, self.word_class, self.sense, self.tag = _name_of(node.predicate)
        self.properties = dict(node.properties)
        self.arguments: dict[str, Predication] = {}
        self.posts: dict[str, str] = {}  # by role
        self.users: list[tuple[str, Predication]] = []  # whose argument it is, and in which role
        self.quantifier: Predication | None = None
        self.marks: dict[str, Predication | None] = {}  # its ICONS, by relation
        self.is_focus = False
        self.is_verb = self.word_class == "v"
        self.is_nominal = node.type == "x" or self.word_class == "n" or node.predicate in _NOMINALS
        self.is_conjunction = self.word_class == "c" or node.predicate == "implicit_conj"
        self.is_modal = self.is_verb and (self.sense == "modal" or self.lemma in _FINITE_ONLY)
        self.is_modal &= self.lemma != "be"
        self.is_prefix = self.lemma.endswith("-")

    @property
    def is_tensed(self) -> bool:
        return self.properties.get("TENSE") in FINITE_TENSES

    @property
    def is_operator(self) -> bool:
        """Whether it is `not` or can be an adverb that takes scope, such as `probably`."""
        if self.predicate == "neg":
            return True
        clause = self.arguments.get("ARG1")
        if self.word_class != "a" or clause is None or clause.is_nominal:
            return False
        if self.is_tensed and clause.properties.get("SF") == "ques" != self.properties.get("SF"):
            return False
        is_infinitive = not clause.is_tensed and clause.properties.get("SF") == "prop-or-ques"
        return self.posts["ARG1"] != "EQ" and not (self.is_tensed and is_infinitive)

    @property
    def is_subordinator(self) -> bool:
        clause = self.arguments.get("ARG1")
        is_word = self.word_class in ("x", "p") or self.predicate == "subord"
        return (
            is_word and clause is not None and not clause.is_nominal and self.posts["ARG1"] != "EQ"
        )

    @property
    def can_follow_copula(self) -> bool:
        is_word = self.word_class in ("a", "p") and not self.is_prefix
        return is_word or self.predicate in _SILENT_PREDICATES

    @property
    def takes_verb(self) -> bool:
        """Whether it is a modal, or acts as one, like `have to`."""
        return self.is_modal or self.sense.startswith("qmodal")

    @property
    def shares_label(self) -> bool:
        """Whether a link to its scope may be meant for another predicate there."""
        others = [
            user
            for role, user in self.users
            if role == "MOD" or user.is_verb and user.posts[role] == "EQ"
        ]
        is_conjunct = any(user.is_conjunction for _, user in self.users)
        return bool(others or "MOD" in self.arguments) and not is_conjunct

    def operators(self) -> Iterator["Predication"]:
        """The negations and adverbs that have it in their scope, the nearest first."""
        inner = self
        for _ in range(_MAX_DEPTH):
            for role, user in inner.users:
                if role == "ARG1" and user.is_operator and user.posts[role] != "EQ":
                    yield user
                    inner = user
                    break
            else:
                return

    def scope(self) -> Iterator["Predication"]:
        """Itself and, while that is an operator, what it has in its scope."""
        inner: Predication | None = self
        for _ in range(_MAX_DEPTH):
            if inner is None:
                return
            yield inner
            inner = inner.arguments.get("ARG1") if inner.is_operator else None

    def innermost(self) -> "Predication":
        return [*self.scope()][-1]


class Clause(NamedTuple):
    """What a graph states about a verb group. None leaves a matter open."""

    head: Predication
    tense: str | None
    perfect: bool | None
    progressive: bool | None
    passive: bool | None
    force: str | None  # SF
    governor: Predication | None  # what has it as an argument, operators aside
    earlier: Predication | None  # the conjunct whose auxiliaries it may share
    may_be_infinitive: bool  # its tense is borrowed from what may be an adjective after all


class Meaning:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.nodes = nodes = [Predication(i, node) for i, node in enumerate(graph.nodes)]
        self.edges: list[Edge] = []
        for edge in graph.edges:
            if edge.source != edge.target:
                self._link(edge)
        for source, target, relation in graph.icons or ():
            self._mark(nodes[source], None if target is None else nodes[target], relation)
        self.predicates = {node.predicate for node in nodes}
        self.has_ellipsis = not _ELLIPSES.isdisjoint(self.predicates)
        self.knows_voice = graph.icons is not None
        self.clauses = {
            node: self._clause(node) for node in nodes if node.is_verb or self._is_predicate(node)
        }

    def _link(self, edge: Edge) -> None:
        source, target = self.nodes[edge.source], self.nodes[edge.target]
        self.edges.append(edge)
        if edge.role == "RSTR":
            target.quantifier, target.is_nominal = source, True
        else:
            source.arguments[edge.role], source.posts[edge.role] = target, edge.post
            target.users.append((edge.role, source))

    def _mark(self, source: Predication, target: Predication | None, relation: str) -> None:
        source.marks[relation] = target
        if target and relation == "focus":
            target.is_focus = True
        elif target and source.is_prefix:
            # A prefix shares its verb's variable, and so may be given the verb's mark.
            verbs = [user for role, user in target.users if user.is_verb and role == "ARG2"]
            host = source.arguments.get("ARG1") or min(verbs, key=_is_tensed, default=source)
            host.marks.setdefault(relation, target)

    def _is_predicate(self, node: Predication) -> bool:
        """Whether it is no verb, and surely has a copula."""
        if (
            not node.can_follow_copula
            or node.is_nominal
            or node.is_operator
            or node.is_subordinator
        ):
            return False
        if node.is_tensed:
            return True
        if "ARG1" not in node.arguments or node.posts["ARG1"] == "EQ" or node.shares_label:
            return False
        outer = [node, *node.operators()]
        return any(op.predicate == "neg" and op.is_tensed for op in outer) or any(
            user.takes_verb and role == "ARG1" for role, user in outer[-1].users
        )

    def _clause(self, head: Predication) -> Clause:
        operators = list(head.operators())
        users = [(role, user) for node in (head, *operators) for role, user in node.users]
        above = [node for node in _carriers(head) if node.is_tensed]
        bearer = head if head.is_tensed or not above else above[0]
        stated = bearer.properties | head.properties
        tense = bearer.properties.get("TENSE")

        def aspect(name: str) -> bool | None:
            own = {"+": True, "-": False}.get(stated.get(name, "-" if tense else ""))
            if own or not any(node.properties.get(name) == "+" for node in above):
                return own
            return None if name in head.properties else True

        governors = (
            user
            for role, user in users
            if role != "MOD" and user.posts[role] != "EQ" and user not in operators
        )
        # A command passes its force on to the clauses above it.
        force, subject = stated.get("SF"), head.arguments.get("ARG1")
        if force == "comm" and (
            tense == "past" or subject and subject.properties.get("PT") == "std"
        ):
            force = None
        return Clause(
            head,
            tense if tense in FINITE_TENSES or tense == "untensed" else None,
            aspect("PERF"),
            aspect("PROG"),
            self._is_passive(head),
            force,
            None if head.shares_label else max(governors, key=_is_verb, default=None),
            _earlier_conjunct(users),
            bearer is not head and bearer.predicate != "neg",
        )

    def _is_passive(self, head: Predication) -> bool | None:
        if not head.is_verb:
            return False
        if "topic" not in head.marks:
            return False if self.knows_voice else None
        topic = head.marks["topic"]
        return (
            topic is None
            or topic is not head.arguments.get("ARG1")
            or (sum(topic is argument for argument in head.arguments.values()) > 1)
        )

    @cached_property
    def roots(self) -> list[Predication]:
        """The main clauses, with the operators and conjunctions above them."""
        found = [
            self.nodes[i]
            for i in dict.fromkeys((self.graph.top, self.graph.index))
            if i is not None
        ]
        seen = set(found)
        for node in found:
            inner = []
            if node.is_conjunction:
                inner = [node.arguments.get("ARG1"), node.arguments.get("ARG2")]
            elif node.is_operator or node.word_class == "x" or node.predicate == "subord":
                inner = [node.arguments.get("ARG1")]
            for each in inner:
                if each and each not in seen:
                    seen.add(each)
                    found.append(each)
        return found

    @cached_property
    def parents(self) -> list[int | None]:
        """A spanning tree from the top, whose subtrees are roughly the phrases."""
        around: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for source, target, role, post in self.edges:
            if role != "MOD" or self.nodes[target].is_nominal:
                around[source].append((2 if role == "MOD" else 1, target))
                around[target].append((1 if post == "EQ" or role == "RSTR" else 4, source))
        parents: list[int | None] = [None] * len(self.nodes)
        reached: set[int] = set()
        for start in (self.graph.index, self.graph.top, *range(len(self.nodes))):
            frontier = [] if start is None else [(0, start, -1)]
            while frontier:
                cost, node, parent = heapq.heappop(frontier)
                if node not in reached:
                    reached.add(node)
                    parents[node] = None if parent < 0 else parent
                    for step, other in around[node]:
                        heapq.heappush(frontier, (cost + step, other, node))
        return parents

    def is_within(self, node: Predication, phrase: Predication) -> bool:
        position: int | None = node.position
        while position is not None and position != phrase.position:
            position = self.parents[position]
        return position is not None


def _carriers(head: Predication) -> Iterator[Predication]:
    """The words above a verb that the grammar may give its tense, such as `not` and `while`."""
    inner = head
    for _ in range(_MAX_DEPTH):
        users = [user for role, user in inner.users if role == "ARG1"]
        yield from (user for user in users if user.is_prefix)
        outer = [user for user in users if user.is_operator or user.is_subordinator]
        if not outer:
            return
        inner = max(outer, key=_is_tensed)
        yield inner


def _is_tensed(node: Predication) -> bool:
    return node.is_tensed


def _is_verb(node: Predication) -> bool:
    return node.is_verb


def _earlier_conjunct(users: list[tuple[str, Predication]]) -> Predication | None:
    """The first conjunct of the coordination in which these links make something a later one."""
    first = None
    for _ in range(_MAX_DEPTH):
        joined = [(r, user) for r, user in users if user.is_conjunction and r in ("ARG1", "ARG2")]
        if not joined:
            break
        role, conjunction = joined[0]
        if role == "ARG2" and (first := conjunction.arguments.get("ARG1")):
            break
        users = conjunction.users
    for _ in range(_MAX_DEPTH):
        first = first and first.innermost()
        if first and first.is_conjunction:
            first = first.arguments.get("ARG2")
    return first
