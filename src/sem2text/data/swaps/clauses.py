"""The verb of a sentence that has only one, and the form in which it stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sem2text.data.swaps.pairs import PREPOSITIONS, Change, Edit, Pair, Slot, lemma_of
from sem2text.drs.structure import Condition
from sem2text.lang.english import Agreement, finite_form, third_person
from sem2text.lang.tokens import Word, word_set

PAST, PRESENT, FUTURE = "TPR", "EQU", "TSU"
_BE = word_set("am is are was were 'm 're 's be been being")
_DO = frozenset(("do", "does", "did"))
_WILL = frozenset(("will", "wo", "'ll"))
_HAVE = word_set("have has had 've 'd")
# They have no bearing on the time, as "yesterday", "already" and "never" have.
_NEUTRAL = PREPOSITIONS - {"since", "until"} | word_set(
    "a an the this that these those some any no every each all i you he she it we they me him "
    "her us them my your his its our their not n't and who what which where how why there "
    "someone something somebody everyone everything everybody nobody nothing anyone anything "
    "anybody many much lot"
)

_FIRST: Agreement = "first singular"
_THIRD: Agreement = "third singular"
_PLURAL: Agreement = "plural"
_PRONOUNS = {"i": _FIRST} | dict.fromkeys(("he", "she", "it"), _THIRD)
_PRONOUNS |= dict.fromkeys(("you", "we", "they"), _PLURAL)
_AGREEING = dict.fromkeys(("is", "'s", "does"), _THIRD) | dict.fromkeys(("am", "'m"), _FIRST)
_AGREEING |= dict.fromkeys(("are", "'re", "were", "do"), _PLURAL)
_TENSE_OF = dict.fromkeys(("was", "were", "did"), PAST) | dict.fromkeys(_WILL, FUTURE)
_LEADS = {"present": 1, "third": 1, "ing": -1}
_TEMPORAL_ROLES = frozenset(("Duration", "Start", "Finish", "Frequency"))


class Verb(NamedTuple):
    condition: Condition
    lemma: str  # without any particle
    word: Word
    form: str  # past, present (without -s), third, base, participle or ing


class Clause(NamedTuple):
    tense: Condition  # such as TPR(t1, "now")
    verb: Verb | None  # None if the predicate is `be` or an adjective
    auxiliaries: list[Word]
    is_neutral: bool  # it has no word that the DRS leaves out and that may bear on the time


def find_clause(pair: Pair) -> Clause | None:
    tenses = [c for c in pair.conditions if c.arguments[1:] == ('"now"',)]
    verbs = [c for c in pair.conditions if pair.part_of_speech(c) == "v"]
    operators = {c.name for c in pair.conditions if c.boxes}
    if len(tenses) != 1 or tenses[0].name not in (PAST, PRESENT, FUTURE):
        return None
    if len(verbs) > 1 or operators - {"NEGATION", "NOT"}:
        return None
    words = [word for word in pair.uncopied_words() if not _is_possessive(pair, word)]
    verb = None
    if verbs and lemma_of(pair.concepts[verbs[0].arguments[0]]) != "be":
        if not (verb := _verb(pair, verbs[0], words, tenses[0].name)):
            return None
        words = [word for word in words if word != verb.word]
    elif verbs and verbs[0] in pair.copies:  # the "be" of "will be" is a copy
        words = [word for word in pair.words if word in words or word.text in _BE - {"'s"}]
    auxiliaries = [word for word in words if word.text in _BE | _DO | _WILL | _HAVE]
    is_neutral = all(word.text in _NEUTRAL for word in words if word not in auxiliaries)
    return Clause(tenses[0], verb, auxiliaries, is_neutral)


def _is_possessive(pair: Pair, word: Word) -> bool:
    """Whether it is `'s` after a noun. If that is `is`, the clause has no verb to change."""
    pronouns = ("he", "she", "it", "that", "there")
    return word.text == "'s" and pair.before(word.start)[0].text not in pronouns


def _verb(pair: Pair, condition: Condition, uncopied: list[Word], tense: str) -> Verb | None:
    lemma = lemma_of(pair.concepts[condition.arguments[0]]).replace("~", "_").partition("_")[0]
    if condition in pair.copies:
        found = [word for word in pair.words if word.start == pair.copies[condition][0]]
    else:  # an irregular form is the one word that nothing else explains
        others = (
            _NEUTRAL | _BE | _DO | _WILL | (_HAVE - {"has", "had"} if lemma == "have" else _HAVE)
        )
        found = [word for word in uncopied if word.text not in others]
        initial = {"go": "gw", "eat": "ea"}.get(lemma, lemma[:1])
        found = found if all(word.text[0] in initial for word in found) else []
    if len(found) != 1 or "-" in found[0].text:
        return None
    earlier = {word.text for word in uncopied if word.start < found[0].start}
    if any(_is_possessive(pair, word) for word in pair.before(found[0].start)[:1]):
        return None
    form = _form(lemma, found[0].text, earlier, tense)
    return Verb(condition, lemma, found[0], form) if form else None


def _form(lemma: str, word: str, earlier: set[str], tense: str) -> str:
    if earlier & _BE and word.endswith("ing") and word != lemma:
        return "ing"
    if earlier & (_BE | _HAVE):
        return "participle" if word != lemma or tense != FUTURE else ""
    if earlier & (_DO | _WILL):
        return "base" if word == lemma else ""
    if tense == PAST:
        return "past" if word != third_person(lemma) and not word.endswith("ing") else ""
    forms = {lemma: "present", third_person(lemma): "third"}
    return forms.get(word, "") if tense == PRESENT else ""


def verb_slots(pair: Pair, clause: Clause) -> Iterator[Slot]:
    """The verb as a slot, for any verb with the same roles, in order, and prepositions."""
    verb = clause.verb
    if verb is None or not clause.is_neutral:
        return
    variable = verb.condition.arguments[0]
    if verb.lemma != lemma_of(pair.concepts[variable]) or verb.lemma in ("have", "do", "bear"):
        return
    position = {name: k for k, name in enumerate(pair.concepts)}
    roles = [role for role in pair.roles[variable] if role.name != "Time"]
    roles.sort(key=lambda role: position.get(role.arguments[1], -1))
    frame = tuple((r.name, position.get(r.arguments[1], -1) < position[variable]) for r in roles)
    prepositions = tuple(
        (word.text, word.start == verb.word.end + 1)
        for word in pair.uncopied_words()
        if word.text in PREPOSITIONS
    )
    is_passive = verb.form == "participle" and any(word.text in _BE for word in clause.auxiliaries)
    last = roles[-1:]
    contexts = frozenset((r.name, pair.concepts.get(r.arguments[1], "")) for r in last)
    kind = "verb", frame, prepositions, verb.form, is_passive
    yield Slot(kind, verb.condition, verb.word.start, verb.word.text, contexts)


class Tenses:
    """Puts a clause in another tense, with the verb forms and tenses that training items attest.

    Where the agreement or a form is not certain, it makes no change.
    """

    def __init__(self, clauses: Iterable[tuple[Pair, Clause]]) -> None:
        pasts: dict[str, Counter[str]] = defaultdict(Counter)
        self._simple_lead: Counter[str] = Counter()  # of the simple present over the progressive
        self._tenses: set[tuple[str, str]] = set()
        for pair, clause in clauses:
            self._tenses.add((pair.profile, clause.tense.name))
            if clause.verb and clause.verb.form == "past":
                pasts[clause.verb.lemma][clause.verb.word.text] += 1
            elif clause.verb and clause.tense.name == PRESENT:
                self._simple_lead[clause.verb.lemma] += _LEADS.get(clause.verb.form, 0)
        self._pasts = {lemma: forms.most_common(1)[0][0] for lemma, forms in pasts.items()}

    def changes(self, pair: Pair, clause: Clause) -> list[Change]:
        time = clause.tense.arguments[0]
        names = Counter(condition.name for condition in pair.conditions)
        is_free = len(pair.roles[time]) == len(pair.uses[time]) == names["Time"] == 1
        is_birth = clause.verb is not None and clause.verb.lemma == "bear"  # "was born" is fixed
        if not (is_free and clause.is_neutral) or is_birth or names.keys() & _TEMPORAL_ROLES:
            return []
        return [
            Change(clause.tense, clause.tense._replace(name=tense), edits)
            for tense in (PAST, PRESENT, FUTURE)
            if tense != clause.tense.name and (pair.profile, tense) in self._tenses
            if (edits := self._edits(pair, clause, tense))
        ]

    def _edits(self, pair: Pair, clause: Clause, tense: str) -> tuple[Edit, ...]:
        verb, words = clause.verb, clause.auxiliaries
        if not words:
            return self._simple(pair, verb, verb.word, tense) if verb else ()
        first, rest = words[0], [word.text for word in words[1:]]
        is_order = first.start == 0 and not pair.text.endswith("?")
        if is_order or _TENSE_OF.get(first.text, PRESENT) != clause.tense.name:
            return ()
        if verb and verb.form == "ing" and tense != PRESENT:
            return ()  # a DRS has no aspect, and in these tenses the progressive is the rare choice
        if (first.text in _BE and not rest) or (first.text in _WILL and rest == ["be"]):
            return _with_be(pair, words, tense)
        if rest or verb is None or verb.form != "base" or first.text not in _DO | _WILL:
            return ()
        if first.end + 1 < verb.word.start:  # "not" or the subject stands between them
            return _auxiliary(pair, first, "do", tense)
        return self._simple(pair, verb, first, tense) if first.text in _WILL else ()

    def _simple(self, pair: Pair, verb: Verb, first: Word, tense: str) -> tuple[Edit, ...]:
        """The edits from one of "walked", "walks" and "will walk" to another."""
        if first.start == 0:
            return ()
        if tense == FUTURE:
            return Edit(first.start, first.start, "will "), Edit(*verb.word[1:], verb.lemma)
        word = self._pasts.get(verb.lemma, "")
        if tense == PRESENT:
            person = _person(pair, first)
            # Of an event, the PMB's present is nearly always the progressive.
            if person is None or self._simple_lead[verb.lemma] <= 0:
                return ()
            word = finite_form(verb.lemma, person, is_past=False)
        without_will = Edit(first.start, verb.word.start, " " * (first.text == "'ll"))
        return (without_will, Edit(*verb.word[1:], word)) if word else ()


def _with_be(pair: Pair, words: list[Word], tense: str) -> tuple[Edit, ...]:
    first = words[0]
    negation = re.match("(?:n't| not)?", pair.text[first.end :])
    end = first.end + (negation.end() if negation else 0)
    edits = _auxiliary(pair, first, "be", tense)
    if tense == FUTURE:
        return () if pair.text.endswith("?") else (*edits, Edit(end, end, " be"))
    if len(words) == 1 or not edits:
        return edits
    return (*edits, Edit(end, words[1].end, "")) if words[1].start == end + 1 else ()


def _auxiliary(pair: Pair, word: Word, lemma: str, tense: str) -> tuple[Edit, ...]:
    is_contracted = pair.text.startswith("n't", word.end)
    person = _person(pair, word)
    if tense == FUTURE:
        new = "wo" if is_contracted else "will"
    elif person or (lemma, tense) == ("do", PAST):
        new = finite_form(lemma, person or _PLURAL, is_past=tense == PAST)
    else:
        return ()
    if new == "am" and is_contracted:
        return ()
    return (Edit(word.start, word.end, " " * word.text.startswith("'") + new),)


def _person(pair: Pair, verb: Word) -> Agreement | None:
    """The subject's person, from the verb's form, or from a lone pronoun or personal name."""
    if verb.text in _AGREEING:
        return _AGREEING[verb.text]
    if verb.text == "was":
        return _FIRST if re.search(r"\bI was|[Ww]as(?:n't)? I\b", pair.text) else _THIRD
    subject = pair.text[: verb.start].rstrip()
    for condition, span in pair.copies.items():
        concept = pair.concepts.get(condition.arguments[0])
        is_person = condition.name == "Name" and concept in ("male.n.02", "female.n.02")
        if is_person and span == (0, len(subject)):
            return _THIRD
    return _PRONOUNS.get(subject.lower())
