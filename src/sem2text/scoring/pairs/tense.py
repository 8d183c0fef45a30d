"""Changing the tense."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sem2text.drs.structure import DRS, NOW, Condition
from sem2text.scoring.pairs import MODALS, Pair, Side, concepts_of, conditions_of, replaced
from sem2text.scoring.pairs.names import name_slots
from sem2text.scoring.pairs.verb_groups import FUTURE, PAST, PRESENT, forms_of, tenses_of

TENSE = "tense"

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
    """All clauses of the first one's tense get another. Without TSU, the future is `TPR now t`.

    There is no pair with a modal, which shows no tense, or with a time such as `ago`.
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
    """`I put` is past and present, and `I will leave when it stops` is future throughout."""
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
    """A person becomes `he`, so that `Tom go` is no present, and `Will` no future."""
    people = (slot.name for slot in name_slots(drs) if slot.concept in ("male", "female"))
    rewordings = {
        rf"(?<!and )\b{re.escape(name[0].upper())}(?i:{re.escape(name[1:])})(?![\w'])": "he"
        for name in (stored.replace("~", " ") for stored in people)
    }
    if any('"speaker"' in c.arguments for c in conditions_of(drs)):
        rewordings[r"^Let(?:'s| us)\b"] = "We will"  # the PMB writes a proposal as future
    return rewordings


def _has_tenses(clauses: Sequence[_Clause], rewordings: Mapping[str, str], text: str) -> bool:
    """Each clause has a verb group in its tense, and `be` is in no tense that none has."""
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
