"""A piece made whole: it declares its referents, and mentions those of other pieces."""

from collections import Counter, defaultdict

from sem2text.drs.documents.grouping import subjects_of
from sem2text.drs.documents.mentions import Mentions, describes
from sem2text.drs.structure import DRS, Condition, Referent
from sem2text.drs.terms import NOW, concept, relates_variables, unused_terms

_EQUATIONS = frozenset({"EQU", "ANA"})


class Carrier:
    def __init__(self, drs: DRS) -> None:
        self._mentions = Mentions(drs)
        self._referents: dict[str, dict[str, Referent]] = defaultdict(dict)
        for referent in drs.referents:
            self._referents[referent.variable][referent.pointer] = referent
        pointers = {c.pointer for box in drs.boxes.values() for c in box.conditions}
        pointers |= {referent.pointer for referent in drs.referents}
        self._presupposes = not pointers <= drs.boxes.keys()
        self.new_labels = unused_terms("b", pointers | drs.boxes.keys())

    def pronouns_after(self, piece: DRS) -> dict[str, str]:
        """The referents that a pronoun in the next piece can only stand for, with its concept."""
        conditions = _conditions(piece)
        mentioned = self._mentioned(conditions)
        anaphors = {
            c.arguments[0]
            for c in conditions
            if c.name == "ANA" and relates_variables(c) and c.arguments[1] in mentioned
        }
        pronouns = self._mentions.pronouns
        counts = Counter(pronouns.get(variable) for variable in mentioned - anaphors)
        return {v: pronouns[v] for v in mentioned if v in pronouns and counts[pronouns[v]] == 1}

    def borrowed(self, piece: DRS) -> set[str]:
        """The referents that it has to mention, and does not describe."""
        conditions = _conditions(piece)
        return self._mentioned(conditions) - _described(conditions)

    def without_idle_times(self, piece: DRS, borrowed: set[str]) -> DRS:
        """PMB 2 states a clause's tense in the segment before. It goes where it is used."""
        own = defaultdict(list)
        for c in _conditions(piece):
            for variable in c.variables:
                own[variable].append(c)
        idle = {
            c
            for time in own
            if time in borrowed and time in self._mentions.times
            if all(
                Condition("", c.name, c.arguments) in self._mentions.in_full(time)
                for c in own[time]
            )
            for c in own[time]
        }
        boxes = {
            label: box._replace(conditions=tuple(c for c in box.conditions if c not in idle))
            for label, box in piece.boxes.items()
        }
        return piece._replace(boxes=boxes)

    def complete(self, piece: DRS, pronouns: dict[str, str]) -> DRS:
        conditions = _conditions(piece)
        described, borrowed = _described(conditions), self.borrowed(piece)
        present = {(c.name, c.arguments) for c in conditions}
        homes = _homes(piece)
        labels = {c.pointer for c in conditions} | piece.boxes.keys()
        # For a model that reads the stored order, a subject goes first and anything else last.
        subjects = subjects_of(conditions)
        first: dict[str, list[Condition]] = defaultdict(list)
        last: dict[str, list[Condition]] = defaultdict(list)
        referents: dict[str, list[Referent]] = {}
        for variable, home in homes.items():
            if variable not in borrowed:
                continue
            mention = self._mentions.in_full(variable)
            if variable in pronouns:
                mention = [concept("", variable, pronouns[variable])]
            is_presupposed = self._presupposes and variable not in self._mentions.times
            pointer = next(self.new_labels) if is_presupposed else home
            for c in mention:
                if (c.name, c.arguments) not in present:
                    present.add((c.name, c.arguments))
                    (first if variable in subjects else last)[home].append(
                        c._replace(pointer=pointer)
                    )
                    referents |= {v: [Referent(v, pointer)] for v in c.variables}
        for variable, home in homes.items():
            if variable in described or variable not in referents:
                declared = self._referents[variable]
                own = [declared[pointer] for pointer in sorted(declared.keys() & labels)]
                referents[variable] = own or [Referent(variable, home)]
        boxes = {
            label: box._replace(conditions=(*first[label], *box.conditions, *last[label]))
            for label, box in piece.boxes.items()
        }
        return DRS(piece.top, boxes, tuple(r for own in referents.values() for r in own))

    def _mentioned(self, conditions: list[Condition]) -> set[str]:
        """Not the antecedent of a pronoun or a time that can be said without it."""
        whole = _described(conditions) - self._mentions.times
        whole.update(v for c in conditions if NOW in c.arguments for v in c.variables)
        return whole.union(
            *(
                c.variables
                for c in conditions
                if c.name not in _EQUATIONS or whole.isdisjoint(c.variables)
            )
        )


def _conditions(piece: DRS) -> list[Condition]:
    return [condition for box in piece.boxes.values() for condition in box.conditions]


def _described(conditions: list[Condition]) -> set[str]:
    return {c.variables[0] for c in conditions if describes(c)}


def _homes(piece: DRS) -> dict[str, str]:
    """For each variable, the first box that uses it, or the outermost plain box round that."""
    outermost: dict[str, str] = {}
    homes: dict[str, str] = {}
    for label, box in piece.walk():
        home = outermost.get(label, label)
        for child in box.children[0 if label in outermost else len(box.segments) :]:
            outermost[child] = home
        for condition in box.conditions:
            for variable in condition.variables:
                homes.setdefault(variable, home)
    return homes
