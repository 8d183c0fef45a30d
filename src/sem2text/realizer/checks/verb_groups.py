"""Finds each verb's auxiliaries, and reads the tense, aspect and voice that they say."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sem2text.lang.lexicon import GERUND, OF_VERBS, PARTICIPLE, PAST, THIRD
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Clause, Predication
from sem2text.realizer.checks.sentence import Sentence

BASE, PRESENT, FUTURE, MODAL, INFINITIVE = "base", "present", "future", "modal", "infinitive"
PREDICATE = "predicate"  # an adjective or preposition that still lacks its copula
TENSE_OF = {PRESENT: "pres", THIRD: "pres", PAST: "past", FUTURE: "fut", MODAL: "tensed"}

_PARADIGMS = {
    "be": {
        BASE: "be", PRESENT: "am 'm are 're ai", THIRD: "is 's ai", PAST: "was were",
        PARTICIPLE: "been", GERUND: "being",
    },
    "have": {
        BASE: "have 've", PRESENT: "have 've", THIRD: "has 's", PAST: "had 'd", GERUND: "having",
    },
    "do": {PRESENT: "do", THIRD: "does", PAST: "did"},
    "will": {FUTURE: "will wo 'll shall sha"},
    "to": {INFINITIVE: "to"},
}  # fmt: skip
AUXILIARIES: dict[str, list[tuple[str, str]]] = {}  # each word's lemmas and forms
for _lemma, _forms in _PARADIGMS.items():
    for _form, _words in _forms.items():
        for _word in _words.split():
            AUXILIARIES.setdefault(_word, []).append((_lemma, _form))

_ANY_FORM = (BASE, PRESENT, *OF_VERBS)
_FORMS_OF_CAN = {"can": PRESENT, "ca": PRESENT, "could": PAST}
_BY_ENDING = {"ing": (GERUND,), "ed": (PAST, PARTICIPLE)}
# The aligner gives these an auxiliary when their own word is missing or taken.
_BORROWERS = word_set("neg pron _if_x_then")
_FINITE_BE = word_set("am 'm is 's are 're was were")
_FEELINGS = word_set(
    "amaze annoy appeal bore confuse disappoint disturb dizzy embarrass encourage excite frighten "
    "interest irritate promise satisfy shock surprise tempt trouble drain frustrate"
)
_SKIPPED = word_set("not n't both either neither all each only")


class Reading(NamedTuple):
    """One way to understand a verb group, built from its verb outwards."""

    form: str  # of its first word
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    has_do: bool = False
    depth: int = 0  # how many auxiliaries it has

    def after(self, lemma: str, form: str, *, is_verb: bool) -> "Reading | None":
        """The reading with an auxiliary in front, if that one selects its form."""
        longer = self._replace(form=form, depth=self.depth + 1)
        if lemma == "be" and self.form == PREDICATE:
            return longer
        if lemma == "be" and self.form == PARTICIPLE and is_verb and not self.depth:
            return longer._replace(passive=True)
        if lemma == "be" and self.form == GERUND and not (self.perfect or self.progressive):
            return longer._replace(progressive=True)
        if lemma == "have" and self.form == PARTICIPLE and not self.perfect:
            return longer._replace(perfect=True)
        if lemma == "do" and self.form == BASE and not self.perfect:
            return longer._replace(has_do=True)
        return longer if lemma in ("will", "to") and self.form == BASE else None


@lru_cache(maxsize=4096)
def _extended(readings: tuple[Reading, ...], word: str, is_verb: bool) -> tuple[Reading, ...]:
    longer = (
        reading.after(lemma, form, is_verb=is_verb)
        for reading in readings
        for lemma, form in AUXILIARIES[word]
    )
    return tuple(filter(None, longer))


class Group:
    """A verb, or an adjective or preposition that is a predicate, with its auxiliaries."""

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
        return all(reading.form in TENSE_OF for reading in self.readings)

    @property
    def is_passive(self) -> bool | None:
        if self.clause.passive is not None:
            return self.clause.passive
        voices = {
            reading.passive or (reading.form == PARTICIPLE and not reading.depth)
            for reading in self.readings
        }
        return voices.pop() if len(voices) == 1 else None

    def after(self, word: str) -> tuple[Reading, ...]:
        """Its readings if it took this auxiliary too."""
        readings = _extended(self.readings, word, self.head.is_verb)
        clause = self.clause
        if clause.tense == "untensed" or (clause.governor and clause.governor.is_modal):
            return tuple(reading for reading in readings if reading.form not in TENSE_OF)
        return readings


class VerbGroups:
    """The groups of a sentence, each left with the readings that come closest to its clause."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.groups: dict[Predication, Group] = {}
        for head, clause in sentence.meaning.clauses.items():
            place = sentence.places.get(head) if head.is_verb else sentence.place_of(head)
            if place is not None and (forms := self._forms(head)):
                self.groups[head] = Group(clause, place, forms)
        self.ordered = sorted(self.groups.values(), key=lambda group: group.place)
        self.unclaimed = {
            place: text
            for place, (text, node) in enumerate(zip(sentence.texts, sentence.nodes, strict=True))
            if text in AUXILIARIES and (node is None or node.predicate in _BORROWERS)
        }
        for group in self.ordered:
            self._claim_adjacent(group, group.place)
        for place in sorted(self.unclaimed, reverse=True):
            if self.unclaimed.get(place, "to") != "to" and not self.may_be_possessive(place):
                self._claim_distant(place)
        for group in self.ordered:
            self._settle(group)

    def __iter__(self) -> Iterator[Group]:
        return iter(self.ordered)

    def get(self, head: Predication | None) -> Group | None:
        return head and self.groups.get(head)

    def subject(self, group: Group) -> Predication | None:
        """What the graph makes the subject, looking through verbs such as `can` and `seem`."""
        for _ in range(4):
            head, is_passive = group.head, group.is_passive
            if is_passive is None:
                return None
            if is_passive:
                objects = [head.arguments.get("ARG2"), head.arguments.get("ARG3")]
                only = objects[0] if objects[1] is None else None
                found = head.marks.get("topic", only)
            else:
                found = head.arguments.get("ARG1")
            if found is None or found.is_nominal:
                return found
            inner = self.get(found.innermost())
            if not head.is_verb or inner is None or inner.is_finite or inner.place < group.place:
                return None
            if not head.is_modal and ("it" in self.sentence.loose or "ARG2" in head.arguments):
                return None
            group = inner
        return None

    def _forms(self, head: Predication) -> tuple[str, ...]:
        if not head.is_verb:
            return (PREDICATE,)
        word = self.sentence.text_of(head)
        if not word[-1:].isalpha():
            return ()
        if head.is_modal:
            return (_FORMS_OF_CAN.get(word, MODAL) if head.lemma == "can" else MODAL,)
        if head.lemma == "got" or (head.takes_verb and word == "need"):
            return _ANY_FORM
        if head.lemma in ("be", "have") and word in AUXILIARIES:
            forms = [form for lemma, form in AUXILIARIES[word] if lemma == head.lemma]
            return (*forms, *[PARTICIPLE] * (word == "had"))
        lemma = head.lemma.replace("+", " ")
        if not head.tag and head.lemma != "going+to":
            forms = [BASE, PRESENT] if word == lemma else []
            if forms := [*forms, *self.sentence.inflections(lemma, word, OF_VERBS)]:
                return tuple(forms)
        return next((forms for end, forms in _BY_ENDING.items() if word.endswith(end)), _ANY_FORM)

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
        """Take the auxiliaries that only adverbs part from the verb."""
        texts, nodes = self.sentence.texts, self.sentence.nodes
        for place in range(end - 1, -1, -1):
            if place in self.unclaimed:
                is_spare = self.may_be_possessive(place) and self._is_complete(group)
                if is_spare or not self._claim(group, place):
                    return
            elif node := nodes[place]:
                if (
                    node.is_nominal
                    or node in self.groups
                    or node.is_conjunction
                    or _is_predicative(node)
                ):
                    return
            elif texts[place].isalpha() and texts[place] not in _SKIPPED:
                return

    def _claim_distant(self, place: int) -> None:
        """Place an auxiliary that a subject or a longer phrase parts from its verb."""
        word = self.unclaimed[place]
        takers = [group for group in self.ordered if self._can_take(group, word, place)]
        best = min(takers, key=lambda group: self._reluctance(group, word, place), default=None)
        if best is None or self._is_complete(best):
            best = self._new_predicate(word, place) or best
        if (
            best
            and self._is_complete(best)
            and all(mismatches(best.clause, r) for r in best.after(word))
        ):
            return
        if best and self._claim(best, place):
            self._claim_adjacent(best, place)

    def _can_take(self, group: Group, word: str, place: int) -> bool:
        # A participle or adjective can be fronted, as in `Also included are`.
        is_frontable = not group.auxiliaries and (
            word in _FINITE_BE or not group.head.is_verb and group.clause.tense is not None
        )
        return (place < group.first or is_frontable) and bool(group.after(word))

    def _is_complete(self, group: Group) -> bool:
        """Whether it needs no further auxiliary."""
        return any(not mismatches(group.clause, reading) for reading in group.readings) and (
            group.clause.force != "ques"
        )

    def _reluctance(self, group: Group, word: str, place: int) -> tuple[bool | int, ...]:
        clause = group.clause
        now = min(len(mismatches(clause, reading)) for reading in group.readings)
        then = min(len(mismatches(clause, reading)) for reading in group.after(word))
        is_shared = clause.earlier in self.groups and self.groups[clause.earlier].place > place
        return (
            is_shared,
            then > now,
            then == now and clause.force != "ques",
            group.place < place,
            group.head not in self.sentence.meaning.roots and then == now,
            abs(group.place - place),
        )

    def _new_predicate(self, word: str, place: int) -> Group | None:
        """An adjective or preposition that the graph allows a copula, but does not give one."""
        if not _extended((Reading(PREDICATE),), word, False):
            return None
        sentence = self.sentence
        found = []
        for node in sentence.meaning.nodes:
            if not node.can_follow_copula or node in self.groups or node.is_nominal:
                continue
            is_modifier = node.posts.get("ARG1") == "EQ" and "TENSE" in node.properties
            is_adverb = "ARG1" in node.arguments and not node.arguments["ARG1"].is_nominal
            is_untensed = node.properties.get("TENSE") == "untensed" and word in _FINITE_BE
            if is_untensed and not any(op.is_tensed for op in node.operators()):
                is_modifier |= not (is_adverb and "it" in sentence.loose) and not node.shares_label
            if not is_modifier and (at := sentence.place_of(node)) is not None:
                found.append((at < place, is_adverb, abs(at - place), at, node.position))
        if not found:
            return None
        *_, at, position = min(found)
        head = sentence.meaning.nodes[position]
        clause = Clause(head, None, None, None, False, None, None, None, False)
        self.groups[head] = group = Group(clause, at, [PREDICATE])
        self.ordered.append(group)
        return group

    def _settle(self, group: Group) -> None:
        """Let a later conjunct share auxiliaries, and drop the readings that fit worse."""
        options = [(group.readings, list[int]())]
        if earlier := self.get(group.clause.earlier):
            theirs = earlier.auxiliaries + earlier.shared
            if earlier.head.lemma == "be":
                theirs = [earlier.place, *theirs]
            for start in range(len(theirs)):
                readings = group.readings
                for word in map(self.sentence.text_at, theirs[start:]):
                    readings = (
                        _extended(readings, word, group.head.is_verb) if word in AUXILIARIES else ()
                    )
                options.append((readings, theirs[start:]))
        scored = [
            (len(mismatches(group.clause, reading)), option, reading)
            for option, (readings, _) in enumerate(options)
            for reading in readings
        ]
        best = min(scored)[:2]
        group.readings = tuple(each[2] for each in scored if each[:2] == best)
        group.shared = options[best[1]][1]


def _is_predicative(node: Predication) -> bool:
    subject = node.arguments.get("ARG1")
    return (
        node.word_class == "a"
        and subject is not None
        and subject.is_nominal
        and node.posts["ARG1"] != "EQ"
        and not node.is_prefix
    )


def mismatches(clause: Clause, reading: Reading) -> list[str]:
    """The names of the checks that a reading fails."""
    head, form = clause.head, reading.form
    found = [] if _has_tense(clause, reading) else ["tense"]
    if head.is_modal:
        return found
    is_finite = form in TENSE_OF
    is_bare = not is_finite and not reading.depth
    if clause.perfect not in (None, reading.perfect) and not (
        is_bare and form != BASE or head.lemma in ("let", "got")
    ):
        found.append("perfect")
    is_progressive = reading.progressive or form == GERUND
    # The grammar takes the `surprising` of `is surprising` for a verb without an aspect.
    is_open = head.lemma == "going+to" or (form == GERUND and reading.perfect)
    is_open |= not head.is_verb and any(user.is_conjunction for _, user in head.users)
    is_open |= head.lemma in _FEELINGS and "ARG2" not in head.arguments
    if clause.progressive not in (None, is_progressive) and not is_open:
        found.append("progressive")
    if clause.passive not in (None, reading.passive or (is_bare and form == PARTICIPLE)):
        found.append("voice")
    return found


def _has_tense(clause: Clause, reading: Reading) -> bool:
    form, tense, governor = reading.form, clause.tense, clause.governor
    if governor and governor.takes_verb and tense in (None, "untensed"):
        if governor.sense == "modal" or governor.lemma == "had+better":
            return form == BASE
        return form == INFINITIVE or (
            form == BASE and governor.lemma in ("need", "dare", "ought", "going+to")
        )
    if clause.force == "comm" and tense != "untensed":
        return form == BASE or (reading.has_do and form == PRESENT)
    if tense == "untensed":
        return form not in TENSE_OF
    if tense is None or clause.head.properties.get("MOOD") == "subjunctive":
        return True
    if tense == "tensed":
        return form in TENSE_OF or form == BASE
    if form == MODAL:
        return tense != "fut"
    return TENSE_OF.get(form) == tense or (clause.may_be_infinitive and form not in TENSE_OF)
