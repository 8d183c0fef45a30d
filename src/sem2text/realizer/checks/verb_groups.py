"""Finds the auxiliaries of each verb, and of each adjective or preposition with a copula."""

from collections.abc import Iterable, Iterator

from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Clause
from sem2text.realizer.checks.predications import MAX_DEPTH, Predication
from sem2text.realizer.checks.readings import (
    AUXILIARIES,
    PREDICATE,
    Reading,
    extended,
    forms_of,
    mismatches,
)
from sem2text.realizer.checks.sentence import Sentence

# The aligner gives these an auxiliary where they have no word of their own.
_BORROWERS = word_set("neg pron _if_x_then")
_FINITE_BE = word_set("am 'm is 's are 're was were")
_AMONG_AUXILIARIES = word_set("not n't both either neither all each only")
_MAX_DISTANCE = 60  # in words, from an auxiliary to its verb


class Group:
    """A head with its auxiliaries."""

    def __init__(self, clause: Clause, place: int, forms: Iterable[str]) -> None:
        self.clause, self.head, self.place = clause, clause.head, place
        self.auxiliaries: list[int] = []  # their places, the outermost last
        self.shared: list[int] = []  # those that it takes over from an earlier conjunct
        self.readings = tuple(map(Reading, forms))

    @property
    def first(self) -> int:
        """The place of the word that bears the tense."""
        return (self.shared or self.auxiliaries or [self.place])[-1]

    @property
    def is_finite(self) -> bool:
        return all(reading.is_finite for reading in self.readings)

    @property
    def is_passive(self) -> bool | None:
        """As the graph has it or, failing that, the words."""
        if self.clause.passive is not None:
            return self.clause.passive
        voices = {reading.passive or reading.is_bare_participle for reading in self.readings}
        return voices.pop() if len(voices) == 1 else None

    def after(self, word: str) -> tuple[Reading, ...]:
        """Its readings if it took this auxiliary too."""
        readings, governor = extended(self.readings, word), self.clause.governor
        if self.clause.tense == "untensed" or (governor and governor.is_modal):
            return tuple(reading for reading in readings if not reading.is_finite)
        return readings

    def misfit(self, readings: tuple[Reading, ...] = ()) -> int:
        """How many checks the best of its readings, or of these, fails."""
        return min(len(mismatches(self.clause, each)) for each in readings or self.readings)

    def is_complete(self) -> bool:
        return self.clause.force != "ques" and not self.misfit()


class VerbGroups:
    """The groups of a sentence, each left with the readings that come closest to its clause."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._groups: dict[Predication, Group] = {}
        for head, clause in sentence.meaning.clauses.items():
            place = sentence.places.get(head) if head.is_verb else sentence.place_of(head)
            if place is not None and (forms := forms_of(sentence, head)):
                self._groups[head] = Group(clause, place, forms)
        self._ordered = sorted(self._groups.values(), key=lambda group: group.place)
        self.unclaimed = {  # the auxiliaries, and each `to`, that belong to no group
            place: text
            for place, (text, node) in enumerate(zip(sentence.texts, sentence.nodes, strict=True))
            if text in AUXILIARIES and (node is None or node.predicate in _BORROWERS)
        }
        for group in self._ordered:
            self._claim_adjacent(group, group.place)
        for place in sorted(self.unclaimed, reverse=True):
            if self.unclaimed.get(place, "to") != "to" and not self.may_be_possessive(place):
                self._claim_distant(place)
        for group in self._ordered:
            self._settle(group)

    def __iter__(self) -> Iterator[Group]:
        return iter(self._ordered)

    def get(self, head: Predication | None) -> Group | None:
        return self._groups.get(head) if head else None

    def complement(self, head: Predication, role: str) -> Group | None:
        clause = head.clause(role)
        return self.get(clause and clause.innermost())

    def main(self) -> list[Group]:
        return [self._groups[root] for root in self.sentence.meaning.roots if root in self._groups]

    def subject(self, group: Group) -> Predication | None:
        """What the graph makes the subject, looking through verbs such as `can` and `seem`."""
        for _ in range(MAX_DEPTH):
            head, is_passive = group.head, group.is_passive
            if is_passive:
                only = None if "ARG3" in head.arguments else head.thing("ARG2")
                found = head.marks.get("topic", only)
                return found if found and found.is_nominal else None
            if is_passive is None or head.thing("ARG1"):
                return None if is_passive is None else head.thing("ARG1")
            inner = self.complement(head, "ARG1")
            if not head.is_verb or inner is None or inner.is_finite or inner.place < group.place:
                return None
            if not head.is_modal and ("it" in self.sentence.loose or "ARG2" in head.arguments):
                return None
            group = inner
        return None

    def expletive(self, group: Group) -> int | None:
        """The place of an `it` or `there` that stands next to the group's first word."""
        word = "there" if group.head.predicate == "_be_v_there" else "it"
        if word == "it" and (self.subject(group) or group.head.thing("ARG1")):
            return None
        places = self.sentence.loose.get(word, ())
        return next((place for place in places if -1 <= place - group.first <= 2), None)

    def is_inverted(self, group: Group) -> bool:
        """Whether the subject follows the word that bears the tense."""
        head, place = group.head, self.expletive(group)
        if place is None and head.sense != "there":
            place = self.sentence.place_of(self.subject(group))
        elif not (group.auxiliaries or head.is_modal or head.lemma == "be"):
            return False
        return place is not None and group.first < place

    def may_be_possessive(self, place: int) -> bool:
        """Whether it is an `'s` that can be part of a name, or of `children's books`."""
        owner = self.sentence.nodes[place - 1]
        is_noun = owner is not None and (owner.word_class == "n" or owner.predicate == "named")
        return self.sentence.texts[place] == "'s" and is_noun

    def _claim(self, group: Group, place: int) -> bool:
        readings = group.after(self.unclaimed[place])
        if readings:
            group.readings = readings
            group.auxiliaries.append(place)
            del self.unclaimed[place]
        return bool(readings)

    def _claim_adjacent(self, group: Group, end: int) -> None:
        """Take the auxiliaries that only adverbs part from the rest of the group."""
        texts, nodes = self.sentence.texts, self.sentence.nodes
        for place in range(end - 1, -1, -1):
            if place in self.unclaimed:
                is_spare = self.may_be_possessive(place) and group.is_complete()
                if is_spare or not self._claim(group, place):
                    return
            elif node := nodes[place]:
                if node in self._groups or not _can_be_adverb(node):
                    return
            elif texts[place].isalpha() and texts[place] not in _AMONG_AUXILIARIES:
                return

    def _claim_distant(self, place: int) -> None:
        """Place an auxiliary that a subject or a longer phrase parts from its verb."""
        word = self.unclaimed[place]
        takers = [group for group in self._ordered if _can_take(group, word, place)]
        best = min(takers, key=lambda group: self._reluctance(group, word, place), default=None)
        if best is None or best.is_complete():
            best = self._new_predicate(word, place) or best
        if best and not (best.is_complete() and best.misfit(best.after(word))):
            self._claim(best, place)
            self._claim_adjacent(best, place)

    def _reluctance(self, group: Group, word: str, place: int) -> tuple[int, ...]:
        gain = group.misfit() - group.misfit(group.after(word))
        earlier = self.get(group.clause.earlier)
        return (
            earlier is not None and earlier.place > place,
            gain < 0,
            not gain and group.clause.force != "ques",
            group.place < place,
            not gain and group.head not in self.sentence.meaning.roots,
            abs(group.place - place),
        )

    def _new_predicate(self, word: str, place: int) -> Group | None:
        """A group for an adjective or preposition that the graph does not deny a copula."""
        if not extended((Reading(PREDICATE),), word):
            return None
        sentence = self.sentence
        found = [
            (at < place, node.clause("ARG1") is not None, abs(at - place), at, node.position)
            for node in sentence.meaning.nodes
            if node.can_follow_copula and node not in self._groups and self._allows(node, word)
            if (at := sentence.place_of(node)) is not None
        ]
        if not found:
            return None
        *_, at, position = min(found)
        head = sentence.meaning.nodes[position]
        self._groups[head] = group = Group(Clause(head, passive=False), at, [PREDICATE])
        self._ordered.append(group)
        return group

    def _allows(self, node: Predication, copula: str) -> bool:
        sentence, tense = self.sentence, node.properties.get("TENSE")
        if tense and node.posts.get("ARG1") == "EQ":
            return False
        is_extraposed = node.clause("ARG1") is not None and "it" in sentence.loose
        if node.is_operator and sentence.text_of(node) != node.lemma and not is_extraposed:
            return False
        if tense != "untensed" or copula not in _FINITE_BE or is_extraposed:
            return True
        return node.shares_label or any(outer.is_tensed for outer in node.operators())

    def _settle(self, group: Group) -> None:
        """Let a later conjunct share auxiliaries, and drop the readings that fit worse."""
        earlier = self.get(group.clause.earlier)
        if earlier and group.misfit():
            theirs = [earlier.place] * (earlier.head.lemma == "be")
            theirs += earlier.auxiliaries + earlier.shared
            own = group.readings
            for start in range(len(theirs)):
                readings = own
                for place in theirs[start:]:
                    readings = extended(readings, self.sentence.texts[place])
                if readings and group.misfit(readings) < group.misfit():
                    group.readings, group.shared = readings, theirs[start:]
        if len(group.readings) > 1:
            counts = [len(mismatches(group.clause, reading)) for reading in group.readings]
            pairs = zip(group.readings, counts, strict=True)
            group.readings = tuple(reading for reading, count in pairs if count == min(counts))
        # Without a tense, `chased` could be a participle; in a main clause with no `by` it is not.
        is_main = group.clause.tense is None and group.head in self.sentence.meaning.roots
        if is_main and "by" not in self.sentence.loose and group.head.thing("ARG1"):
            group.readings = tuple(r for r in group.readings if r.is_finite) or group.readings


def _can_take(group: Group, word: str, place: int) -> bool:
    # A participle or adjective can be fronted, as in `Also included are`.
    is_predicate = not group.head.is_verb and group.clause.tense is not None
    is_frontable = not group.auxiliaries and (word in _FINITE_BE or is_predicate)
    is_near = abs(group.place - place) <= _MAX_DISTANCE
    return is_near and (place < group.first or is_frontable) and bool(group.after(word))


def _can_be_adverb(node: Predication) -> bool:
    if node.word_class == "a" and not node.is_prefix and node.thing("ARG1"):
        return node.posts["ARG1"] == "EQ"
    return not node.is_nominal and not node.is_conjunction
