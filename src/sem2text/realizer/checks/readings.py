"""The tense, aspect and voice that a verb says with its auxiliaries, and how they fit a clause."""

from functools import lru_cache
from typing import NamedTuple

from sem2text.lang.lexicon import GERUND, OF_VERBS, PARTICIPLE, PAST, THIRD
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Clause
from sem2text.realizer.checks.predications import Predication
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
_ANALYSES = [
    (word, lemma, form)
    for lemma, forms in _PARADIGMS.items()
    for form, words in forms.items()
    for word in words.split()
]
AUXILIARIES = frozenset(word for word, _, _ in _ANALYSES)

_ANY_FORM = (BASE, PRESENT, *OF_VERBS)
_BY_ENDING = {"ing": (GERUND,), "ed": (PAST, PARTICIPLE)}
_FORMS_OF_CAN = {"can": PRESENT, "ca": PRESENT, "could": PAST}
_MAY_LACK_TO = word_set("need dare ought going+to")
# The grammar takes the `surprising` of `is surprising` for a verb without an aspect.
FEELINGS = word_set(
    "alarm amaze amuse annoy appeal astonish bore captivate challenge charm confuse convince "
    "demand depress disappoint discourage disgust distress disturb dizzy drain embarrass encourage "
    "entertain excite exhaust fascinate forgive frighten frustrate inspire interest intimidate "
    "intrigue irritate liberate please promise puzzle reassure relax reward satisfy shock startle "
    "surprise tempt thrill tire trouble unsettle upset worry"
)


class Reading(NamedTuple):
    """One way to understand a verb group, built from its verb outwards."""

    form: str  # of its first word
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    has_do: bool = False
    length: int = 0  # how many auxiliaries it has

    @property
    def is_finite(self) -> bool:
        return self.form in TENSE_OF

    @property
    def is_bare_participle(self) -> bool:
        return self.form == PARTICIPLE and not self.length

    def after(self, lemma: str, form: str) -> "Reading | None":
        """The reading with an auxiliary in front, if that one selects its form."""
        longer = self._replace(form=form, length=self.length + 1)
        if lemma == "be" and self.form == PREDICATE:
            return longer
        if lemma == "be" and self.is_bare_participle:
            return longer._replace(passive=True)
        if lemma == "be" and self.form == GERUND and not (self.perfect or self.progressive):
            return longer._replace(progressive=True)
        if lemma == "have" and self.form == PARTICIPLE and not self.perfect:
            return longer._replace(perfect=True)
        if lemma == "do" and self.form == BASE and not self.perfect:
            return longer._replace(has_do=True)
        return longer if lemma in ("will", "to") and self.form == BASE else None


@lru_cache(maxsize=4096)
def extended(readings: tuple[Reading, ...], word: str) -> tuple[Reading, ...]:
    """What the readings become with this word before them. None is left if it does not fit."""
    longer = (
        reading.after(lemma, form)
        for reading in readings
        for spelling, lemma, form in _ANALYSES
        if spelling == word
    )
    return tuple(filter(None, longer))


def forms_of(sentence: Sentence, head: Predication) -> tuple[str, ...]:
    """The forms that the head's own word can be. A sign such as `:` has none."""
    if not head.is_verb:
        return (PREDICATE,)
    word = sentence.text_of(head)
    if not word[-1:].isalpha():
        return ()
    if head.is_modal:
        return (_FORMS_OF_CAN.get(word, MODAL) if head.lemma == "can" else MODAL,)
    if head.lemma == "got" or word == "thanks" or (head.takes_verb and word == "need"):
        return _ANY_FORM
    if head.lemma in ("be", "have") and word in AUXILIARIES:
        forms = [form for *key, form in _ANALYSES if key == [word, head.lemma]]
        return (*forms, *[PARTICIPLE] * (word == "had"))
    if not head.is_unknown and head.lemma != "going+to":
        forms = [BASE, PRESENT] if word == head.lemma.replace("+", " ") else []
        if forms := [*forms, *sentence.inflections(head, OF_VERBS)]:
            return tuple(forms)
    return next((found for end, found in _BY_ENDING.items() if word.endswith(end)), _ANY_FORM)


def mismatches(clause: Clause, reading: Reading) -> list[str]:
    """The names of the checks that a reading fails."""
    found = [] if _has_tense(clause, reading) else ["tense"]
    if clause.head.is_modal:  # its aspect is that of the verb after it
        return found
    if not _has_perfect(clause, reading):
        found.append("perfect")
    if not _has_progressive(clause, reading):
        found.append("progressive")
    is_passive = reading.passive or reading.is_bare_participle
    # `Bought a camera` is a perfect without its auxiliary.
    if clause.passive not in (None, is_passive) and not (clause.perfect and not reading.length):
        found.append("voice")
    return found


def _has_tense(clause: Clause, reading: Reading) -> bool:
    form, tense, governor = reading.form, clause.tense, clause.governor
    if governor and governor.takes_verb and not clause.is_tensed:
        if governor.sense == "modal" or governor.lemma == "had+better":
            return form == BASE
        return form == INFINITIVE or (form == BASE and governor.lemma in _MAY_LACK_TO)
    if tense == "untensed":
        return not reading.is_finite
    if clause.force == "comm":
        return form == BASE or (reading.has_do and form == PRESENT)
    if tense is None or clause.head.properties.get("MOOD") == "subjunctive":
        return True
    if tense == "tensed":
        return reading.is_finite or form == BASE or clause.head.takes_verb
    if form == MODAL:
        return tense != "fut"
    return TENSE_OF.get(form) == tense or (clause.may_be_infinitive and not reading.is_finite)


def _has_perfect(clause: Clause, reading: Reading) -> bool:
    is_bare = reading.form in (PARTICIPLE, GERUND, PREDICATE) and not reading.length
    return (
        clause.perfect in (None, reading.perfect) or is_bare or clause.head.lemma in ("let", "got")
    )


def _has_progressive(clause: Clause, reading: Reading) -> bool:
    head, is_gerund = clause.head, reading.form == GERUND
    if clause.progressive in (None, reading.progressive or is_gerund) or head.lemma == "going+to":
        return True
    if clause.progressive:  # a conjunct has the aspect of the other, as in `is out and running`
        return not head.is_verb and head.is_conjunct
    if is_gerund and (reading.length or not (clause.governor and clause.governor.is_verb)):
        return not clause.is_tensed
    return head.lemma in FEELINGS and "ARG2" not in head.arguments
