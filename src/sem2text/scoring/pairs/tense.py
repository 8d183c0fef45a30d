"""Changing the tense, and finding the tense of a text's verb groups, such as `has not eaten`."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sem2text.drs.structure import DRS, NOW, Condition
from sem2text.scoring.pairs import MODALS, Pair, Side, concepts_of, conditions_of, replaced
from sem2text.scoring.pairs.names import name_slots
from sem2text.scoring.pairs.spelling import BASE, GERUND, PARTICIPLE, PAST, THIRD, forms_of

TENSE = "tense"  # the kind of pair
PRESENT, FUTURE = "present", "future"  # with PAST, the tenses

_SPELT_OUT = {
    r"\bwon't": "will not",
    r"\bshan't|\bshall\b": "will",
    r"\bcan't|\bcannot\b": "can not",
    r"\bain't": "is not",
    r"n't\b": " not",
    r"'ll\b": " will",
    r"'m\b|'re\b": " are",
    r"'ve\b": " have",
    r"'d\b": " had",
    r"(?<=[a-z])-(?=[a-z])": "",
    r", (?:is|are|was|were|do|does|did|has|have|will)(?: not)? \w+\?": ".",  # a tag question
}
_MODAL = re.compile("can|could|may|might|must|should|would")  # none of them shows a tense
_SELECTS = {"be": {GERUND, PARTICIPLE}, "have": {PARTICIPLE}, "do": {BASE}}
_LOOSELY_SELECTS = {"get": {PARTICIPLE}, "go": {GERUND}}  # got fired, went fishing
_AFTER_AUXILIARY = frozenset({"be", "been", "had", "going_to"})
_DETERMINER = re.compile("an?|the|my|your|his|its|our|their")
_BETWEEN = re.compile(
    r"not|never|just|already|still|also|always|ever|all|both|often|even|now|once|only|\w+ly"
)
_NEW_CLAUSE = re.compile(r"[.;:!?]|who|which|whose|because|when|while|if|but|until|since")
_NO_POSSESSIVE = re.compile(r"he|she|it|t?here|that|wh\w+|how|\w+(?:thing|body|one)")
_AFTER_VERB = re.compile(r"an?|the|been|going_to|my|your|his|her|our|in|at|on|very|so|too|no")

_Reading = tuple[int, str, frozenset[str]]  # a word's place, its verb and its possible forms

# By the comparison, and the place of `now` in it.
_TENSES = {("TPR", 1): PAST, ("EQU", 1): PRESENT, ("TSU", 1): FUTURE, ("TPR", 0): FUTURE}
_COMPARISONS = {PAST: "TPR", PRESENT: "EQU", FUTURE: "TSU"}


class _Clause(NamedTuple):
    tense: str
    verbs: frozenset[str]  # one of them heads its finite verb group
    predicate: str


def tense_of(condition: Condition) -> str | None:
    if NOW not in condition.arguments or not condition.variables:
        return None
    return _TENSES.get((condition.name, condition.arguments.index(NOW)))


def tense_pairs(drs: DRS, rng: random.Random, *, has_tsu: bool) -> Iterator[Pair]:
    """Change the tense of the first clause, and of all others that have the same.

    Without TSU, the future is `TPR now t`. There is no pair with a modal, which shows no tense, or
    with a time such as `ago`.
    """
    if any(
        c.name in MODALS or (NOW in c.arguments and not tense_of(c)) for c in conditions_of(drs)
    ):
        return
    tensed = _clauses(drs)
    clauses = {clause for members in tensed.values() for clause in members}
    old = next(map(tense_of, tensed), None)
    if old and (choices := [tense for tense in _COMPARISONS if _shows(clauses, old, tense)]):
        new = rng.choice(choices)
        changes = {c: _in_tense(c, new, has_tsu) for c in tensed if tense_of(c) == old}
        yield Pair(TENSE, _side(drs), _side(replaced(drs, changes)))


def _shows(clauses: Collection[_Clause], old: str, new: str) -> bool:
    """Whether a text shows the change. It does not in `I put`, or in `when it stops`."""
    if new == FUTURE:
        return old != FUTURE and len(clauses) == 1
    verbs = (verb for clause in clauses for verb in clause.verbs)
    return old == FUTURE or (new != old and not any(PAST in forms_of(v)[v] for v in verbs))


def _in_tense(condition: Condition, tense: str, has_tsu: bool) -> Condition:
    time = condition.variables[0]
    if tense == FUTURE and not has_tsu:
        return condition._replace(name="TPR", arguments=(NOW, time))
    return condition._replace(name=_COMPARISONS[tense], arguments=(time, NOW))


def _clauses(drs: DRS) -> dict[Condition, list[_Clause]]:
    """What each tense is the tense of. That of a noun is left out: it is said as `former`."""
    conditions, concepts = conditions_of(drs), concepts_of(drs)
    lasting = {c.arguments[0] for c in conditions if c.name == "Duration"}
    timed: dict[str, list[str]] = defaultdict(list)
    equal: dict[str, list[str]] = defaultdict(list)
    for c in conditions:
        if c.name == "Time" and c.arguments[0] in concepts:
            timed[c.arguments[1]].append(c.arguments[0])
        elif c.name == "EQU":
            equal[c.arguments[0]].append(c.arguments[1])
            equal[c.arguments[1]].append(c.arguments[0])

    def clause(tense: str, head: str) -> _Clause:
        lemma, kind = concepts.get(head, ("", ""))
        word = lemma.split("_")[0].replace("-", "")
        verbs = {word if kind == "v" else "be"}
        verbs |= {"take"} if head in lasting else set()  # it took an hour to eat
        return _Clause(tense, frozenset(verbs), word)

    clauses = {}
    for c in conditions:
        if tense := tense_of(c):
            time = c.variables[0]
            heads = timed[time] or [head for other in equal[time] for head in timed[other]]
            said = [head for head in heads if concepts[head][1] != "n"] if heads else [time]
            clauses[c] = [clause(tense, head) for head in said]
    return {c: members for c, members in clauses.items() if members}


def _side(drs: DRS) -> Side:
    clauses = [clause for members in _clauses(drs).values() for clause in members]
    wanted = dict.fromkeys(f"{c.tense} of {'/'.join(sorted(c.verbs))}" for c in clauses)
    return Side(drs, ", ".join(wanted), partial(_has_tenses, clauses, _rewordings(drs)))


def _rewordings(drs: DRS) -> dict[str, str]:
    """Patterns that make a person `he`, so that `Tom go` is no present, and `Will` no future."""
    people = (slot.name for slot in name_slots(drs) if slot.concept in ("male", "female"))
    rewordings = {
        rf"(?<!and )\b{re.escape(name[0].upper())}(?i:{re.escape(name[1:])})(?![\w'])": "he"
        for name in (stored.replace("~", " ") for stored in people)
    }
    if any('"speaker"' in c.arguments for c in conditions_of(drs)):
        rewordings[r"^Let(?:'s| us)\b"] = "We will"  # the PMB writes a proposal as future
    return rewordings


def _has_tenses(clauses: Sequence[_Clause], rewordings: Mapping[str, str], text: str) -> bool:
    """Whether each clause has a verb group in its tense, and `be` is in no other tense."""
    for pattern, replacement in rewordings.items():
        text = re.sub(pattern, replacement, text)
    wanted = {clause.tense for clause in clauses}
    for tense, verbs, predicate in clauses:
        groups = [group for verb in verbs for group in tenses_of(text, verb, [predicate])]
        if not any(tense in group for group in groups):
            return False
        if verbs == {"be"} and not all(wanted & group for group in groups):
            return False
    return True


def tenses_of(text: str, verb: str, predicates: Collection[str] = ()) -> list[set[str]]:
    """For each well-formed finite group that the verb heads, the tenses that it can have.

    The perfect is past, as in the PMB. `predicates` are words that no possessive stands before.
    """
    text = re.sub(
        rf"\b(?:going|about|gonna)(?: to)? (?=(?:{re.escape(verb)}|be|get)\b)", "going_to ", text
    )
    if verb == "have":
        text = re.sub(r"(has|have|'ve|'s)(n't| not)? got\b", r"\1\2", text)
    words = _words(text, {*predicates, *forms_of(verb)})
    groups = (
        _tenses(words, (place, verb, forms))
        for place in range(len(words))
        if (forms := _forms(words[place], verb)) and _can_head(words, place)
    )
    return [tenses for tenses in groups if tenses]


def _words(text: str, predicates: Collection[str]) -> list[str]:
    text = re.sub(r"\b(Mrs?|Ms|Dr|St|[A-Za-z])\.(?=\s*\w)", r"\1", text)
    for pattern, replacement in _SPELT_OUT.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    words = re.findall(r"\d[\d.,:]*\d|'s\b|\w+|[^\w\s]", text.lower())
    return [
        "of" if word == "'s" and _is_possessive(words, place, predicates) else word
        for place, word in enumerate(words)
    ]


def _is_possessive(words: list[str], place: int, predicates: Collection[str]) -> bool:
    following = "".join(words[place + 1 : place + 2])
    return not (
        _NO_POSSESSIVE.fullmatch(words[place - 1])
        or following in predicates
        or _AFTER_VERB.fullmatch(following)
        or _BETWEEN.fullmatch(following)
    )


def _can_head(words: list[str], place: int) -> bool:
    """Whether the word is neither a noun (`a wrap`) nor an auxiliary (`has had`)."""
    following = (word for word in words[place + 1 :] if not _BETWEEN.fullmatch(word))
    is_auxiliary = _is_auxiliary(words[place]) and next(following, "") in _AFTER_AUXILIARY
    return not (is_auxiliary or (place and _DETERMINER.fullmatch(words[place - 1])))


def _forms(word: str, verb: str) -> frozenset[str]:
    if word == "'s" and verb in ("be", "have"):
        return frozenset({THIRD})
    return forms_of(verb).get(word, frozenset())


def _tenses(words: list[str], head: _Reading) -> set[str]:
    """Follow the auxiliaries leftwards, from the head to the finite one."""
    tenses: set[str] = set()
    waiting = [(head, "")]
    while waiting:
        (place, verb, forms), marked = waiting.pop()
        found = _auxiliary(words, place, forms)
        if found is None:
            own = _finite(words, place, forms)
            tenses |= {marked} if marked and PRESENT in own else own
        elif words[found] == "will":
            tenses |= {FUTURE} if BASE in forms else set()
        elif words[found] == "going_to":
            waiting += [((found, "go", frozenset({GERUND})), FUTURE)] if BASE in forms else []
        elif words[found - 1 : found + 1] == ["used", "to"]:
            tenses |= {PAST} if BASE in forms else set()
        else:
            waiting += [
                ((found, auxiliary, theirs), PAST if auxiliary == "have" else marked)
                for auxiliary, selected in (_SELECTS | _LOOSELY_SELECTS).items()
                if (theirs := _forms(words[found], auxiliary)) and forms & selected
                if (auxiliary, verb) not in (("do", "be"), ("be", "be")) or words[place] == "being"
            ]
    return tenses


def _auxiliary(words: list[str], place: int, forms: frozenset[str]) -> int | None:
    """The place of the verb's auxiliary. Only adverbs may come between, unless it must have one."""
    is_question = "?" in words[place:] and "." not in words[place : words.index("?", place)]
    is_joined = words[place - 1] in ("and", "or") and THIRD not in forms
    may_be_far = is_question or is_joined or not forms & {BASE, THIRD, PAST}
    is_near = True
    for before in reversed(range(place)):
        word = words[before]
        is_loose = any(_forms(word, v) and forms & s for v, s in _LOOSELY_SELECTS.items())
        if is_near and (word == "to" or is_loose):
            return before
        if _is_auxiliary(word):
            governs = is_near or word == "will" or forms & {BASE, GERUND, PARTICIPLE}
            return before if governs else None
        is_near = is_near and bool(_BETWEEN.fullmatch(word))
        is_conjunction = word == "that" and before > 2  # not the subject of `did that hurt?`
        if _NEW_CLAUSE.fullmatch(word) or is_conjunction or not (is_near or may_be_far):
            break
    return None


def _is_auxiliary(word: str) -> bool:
    is_modal = word in ("will", "going_to") or _MODAL.fullmatch(word)
    return bool(is_modal or any(_forms(word, verb) for verb in _SELECTS))


def _finite(words: list[str], place: int, forms: frozenset[str]) -> set[str]:
    subject = words[place - 1] if place else ""
    is_plain_present = BASE in forms and words[place] != "be" and subject not in ("he", "she", "it")
    return ({PAST} & forms) | ({PRESENT} if THIRD in forms or is_plain_present else set())
