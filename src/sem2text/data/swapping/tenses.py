"""A clause in another tense. Where the agreement or a form is not certain, it is refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from sem2text.data.swapping.clauses import (
    BE,
    DO,
    FUTURE,
    PAST,
    PRESENT,
    WILL,
    Clause,
    Verb,
    third_person,
)
from sem2text.data.swapping.pairs import Change, Edit, Pair
from sem2text.data.words import Word

# Who the subject is: I, one other, or anyone else.
_FIRST, _THIRD, _OTHER = range(3)
_PERSONS = {"i": _FIRST} | dict.fromkeys(("he", "she", "it"), _THIRD)
_PERSONS |= dict.fromkeys(("you", "we", "they"), _OTHER)
_AGREEING = dict.fromkeys(("is", "'s", "does"), _THIRD) | dict.fromkeys(("am", "'m"), _FIRST)
_AGREEING |= dict.fromkeys(("are", "'re", "were", "do"), _OTHER)
_BE_FORMS = {PRESENT: ("am", "is", "are"), PAST: ("was", "was", "were")}
_DO_FORMS = {PRESENT: ("do", "does", "do"), PAST: ("did",) * 3}
_TENSE_OF = dict.fromkeys(("was", "were", "did"), PAST) | dict.fromkeys(WILL, FUTURE)
_LEADS = {"present": 1, "third": 1, "ing": -1}
_TEMPORAL_ROLES = frozenset(("Duration", "Start", "Finish", "Frequency"))


class Tenses:
    """What the training items attest: verb forms, and the tenses that each file writes."""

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
        if (first.text in BE and not rest) or (first.text in WILL and rest == ["be"]):
            return _with_be(pair, words, tense)
        if rest or verb is None or verb.form != "base" or first.text not in DO | WILL:
            return ()
        if first.end + 1 < verb.word.start:  # "not" or the subject stands between them
            return _auxiliary(pair, first, _DO_FORMS, tense)
        return self._simple(pair, verb, first, tense) if first.text in WILL else ()

    def _simple(self, pair: Pair, verb: Verb, first: Word, tense: str) -> tuple[Edit, ...]:
        """From one of "walked", "walks" and "will walk" to another."""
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
            word = third_person(verb.lemma) if person == _THIRD else verb.lemma
        without_will = Edit(first.start, verb.word.start, " " * (first.text == "'ll"))
        return (without_will, Edit(*verb.word[1:], word)) if word else ()


def _with_be(pair: Pair, words: list[Word], tense: str) -> tuple[Edit, ...]:
    first = words[0]
    negation = re.match("(?:n't| not)?", pair.text[first.end :])
    end = first.end + (negation.end() if negation else 0)
    edits = _auxiliary(pair, first, _BE_FORMS, tense)
    if tense == FUTURE:
        return () if pair.text.endswith("?") else (*edits, Edit(end, end, " be"))
    if len(words) == 1 or not edits:
        return edits
    return (*edits, Edit(end, words[1].end, "")) if words[1].start == end + 1 else ()


def _auxiliary(
    pair: Pair, word: Word, forms: Mapping[str, tuple[str, ...]], tense: str
) -> tuple[Edit, ...]:
    is_contracted = pair.text.startswith("n't", word.end)
    person = _person(pair, word)
    if tense == FUTURE:
        new = "wo" if is_contracted else "will"
    elif len({*forms[tense]}) == 1 or person is not None:
        new = forms[tense][person or 0]
    else:
        return ()
    if new == "am" and is_contracted:
        return ()
    return (Edit(word.start, word.end, " " * word.text.startswith("'") + new),)


def _person(pair: Pair, verb: Word) -> int | None:
    """From the verb's form, or from a subject that is a pronoun or a person's name alone."""
    if verb.text in _AGREEING:
        return _AGREEING[verb.text]
    if verb.text == "was":
        return _FIRST if re.search(r"\bI was|[Ww]as(?:n't)? I\b", pair.text) else _THIRD
    subject = pair.text[: verb.start].rstrip()
    for condition, span in pair.copies.items():
        bearer = pair.concepts.get(condition.arguments[0])
        is_person = condition.name == "Name" and bearer in ("male.n.02", "female.n.02")
        if is_person and span == (0, len(subject)):
            return _THIRD
    return _PERSONS.get(subject.lower())
