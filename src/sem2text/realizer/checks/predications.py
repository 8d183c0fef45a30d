"""A node of an ERG graph with its links, and what kind of word it is."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sem2text.lang.tokens import word_set
from sem2text.mrs.graph import Node
from sem2text.mrs.predicates import parts_of

FINITE_TENSES = word_set("pres past fut tensed")
MAX_DEPTH = 8  # of a walk along arguments, which may run in a circle

_NOMINALS = word_set("named named_n pron person thing generic_entity part_of nominalization")
_ABSTRACT_PREDICATES = word_set(
    "loc_nonsp unspec_a prednom_state much-many_a little-few_a ord card"
)
_FINITE_ONLY = word_set("ought used+to had+better")
_WH_QUANTIFIERS = word_set(
    "which_q _which_q free_relative_q free_relative_ever_q basic_free_relative_q"
)


@lru_cache(maxsize=1024)
def pieces(text: str) -> tuple[str, ...]:
    """The words in a sense such as `up-with`, or in a lemma such as `going+to`."""
    return tuple(re.findall("[a-z]+", text))


class Predication:
    def __init__(self, position: int, node: Node) -> None:
        self.position, self.node, self.predicate = position, node, node.predicate
        self.lemma, self.word_class, self.sense, self.is_unknown = parts_of(node.predicate)
        self.properties = dict(node.properties)
        self.arguments: dict[str, Predication] = {}
        self.posts: dict[str, str] = {}  # by role
        self.users: list[tuple[str, Predication]] = []  # whose argument it is, and in which role
        self.quantifier: Predication | None = None
        self.marks: dict[str, Predication | None] = {}  # its ICONS, by relation
        self.is_focus = False
        self.is_tensed = self.properties.get("TENSE") in FINITE_TENSES
        self.is_verb = self.word_class == "v"
        self.is_nominal = node.type == "x" or self.word_class == "n" or node.predicate in _NOMINALS
        self.is_conjunction = self.word_class == "c" or node.predicate == "implicit_conj"
        is_modal = self.sense == "modal" or self.lemma in _FINITE_ONLY
        self.is_modal = is_modal and self.is_verb and self.lemma != "be"
        self.is_prefix = self.lemma.endswith("-")

    def thing(self, role: str) -> "Predication | None":
        """The argument, if it is a noun phrase."""
        argument = self.arguments.get(role)
        return argument if argument and argument.is_nominal else None

    def clause(self, role: str) -> "Predication | None":
        """The argument, if it is a clause that this node has in its scope."""
        argument = self.arguments.get(role)
        return None if not argument or argument.is_nominal or self.posts[role] == "EQ" else argument

    def is_used_by(self, *predicates: str) -> bool:
        return any(user.predicate in predicates for _, user in self.users)

    @property
    def is_operator(self) -> bool:
        """Whether it is `not`, or can be an adverb that takes scope, such as `probably`."""
        if self.word_class != "a":
            return self.predicate == "neg"
        clause = self.clause("ARG1")
        if clause is None:
            return False
        # An adjective's clause has a force of its own: `easy to see`, `unclear whether`.
        force = clause.properties.get("SF")
        if force == "ques":
            return not self.is_tensed or self.properties.get("SF") == force
        if force == "prop-or-ques" and not clause.is_tensed:
            return not self.is_tensed and self.properties.get("SF") == force
        is_for_someone = "ARG2" in self.arguments or (force is None and "for" in self.sense)
        return clause.is_tensed or not is_for_someone

    @property
    def is_subordinator(self) -> bool:
        is_word = self.word_class in ("x", "p") or self.predicate == "subord"
        return is_word and self.clause("ARG1") is not None

    @property
    def is_conjunct(self) -> bool:
        return any(user.is_conjunction for _, user in self.users)

    @property
    def is_wh(self) -> bool:
        return self.quantifier is not None and self.quantifier.predicate in _WH_QUANTIFIERS

    @property
    def can_follow_copula(self) -> bool:
        is_word = self.word_class in ("a", "p") and not self.is_prefix
        return (is_word or self.predicate in _ABSTRACT_PREDICATES) and not self.is_nominal

    @property
    def takes_verb(self) -> bool:
        """Whether it is a modal, or acts as one, like `have to`."""
        return self.is_modal or self.sense.startswith("qmodal")

    @property
    def shares_label(self) -> bool:
        """Whether a link to its scope may be meant for another predicate there."""
        is_shared = "MOD" in self.arguments or any(
            role == "MOD" or (user.is_verb and user.posts[role] == "EQ")
            for role, user in self.users
        )
        return is_shared and not self.is_conjunct

    def operators(self) -> Iterator["Predication"]:
        """The negations and adverbs that have it in their scope, the nearest first."""
        inner = self
        for _ in range(MAX_DEPTH):
            for role, user in inner.users:
                if role == "ARG1" and user.posts[role] != "EQ" and user.is_operator:
                    yield user
                    inner = user
                    break
            else:
                return

    def scope(self) -> list["Predication"]:
        """Itself and, while that is an operator, what it has in its scope."""
        chain = [self]
        while len(chain) < MAX_DEPTH and "ARG1" in chain[-1].arguments and chain[-1].is_operator:
            chain.append(chain[-1].arguments["ARG1"])
        return chain

    def innermost(self) -> "Predication":
        return self.scope()[-1]

    def can_move(self, role: str) -> bool:
        """Whether an argument may stand elsewhere: it is fronted, asked for, or another's too."""
        argument = self.arguments[role]
        if self.posts[role] != "NEQ" or argument.is_focus or argument.is_wh:
            return True
        return any(
            user.posts[its_role] != "EQ" or its_role == "MOD" or user.predicate == "poss"
            for its_role, user in argument.users
            if user is not self
        )
