"""A DRS while it is rewritten. Each condition remembers the one that it stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from sem2text.drs.structure import CONCEPT, DRS, SORTS, Condition, Referent, condition_id
from sem2text.drs.terms import unused_terms

# From a box's label and one of its conditions to the conditions that take its place.
Rule = Callable[[str, Condition], Iterable[Condition]]


class Draft:
    def __init__(self, drs: DRS) -> None:
        self._drs = drs
        self._boxes = {
            label: [(c, condition_id(c)) for c in box.conditions]
            for label, box in drs.boxes.items()
        }
        self._referents = list(drs.referents)
        taken = {referent.variable for referent in drs.referents}
        self._unused = {sort: unused_terms(sort, taken) for sort in SORTS}

    def __iter__(self) -> Iterator[tuple[str, Condition]]:
        return ((label, c) for label, rows in self._boxes.items() for c, _ in rows)

    def is_presupposed(self, condition: Condition) -> bool:
        return condition.pointer not in self._boxes

    def concepts(self) -> defaultdict[str, set[str]]:
        found = defaultdict(set)
        for _, condition in self:
            if condition.name == CONCEPT:
                found[condition.arguments[0]].add(condition.arguments[1])
        return found

    def new_variable(self, sort: str) -> str:
        return next(self._unused[sort])

    def declare(self, variable: str, pointer: str) -> None:
        self._referents.append(Referent(variable, pointer))

    def rewrite(self, rule: Rule) -> None:
        """A concept that several conditions of a box imply is added once."""
        for label, rows in self._boxes.items():
            stated = {c.arguments for c, _ in rows if c.name == CONCEPT}
            rewritten, implied = [], set()
            for old, origin in rows:
                for new in rule(label, old):
                    if new.name == CONCEPT != old.name:
                        if new in implied or new.arguments in stated:
                            continue
                        implied.add(new)
                    rewritten.append((new, origin))
            rows[:] = rewritten

    def rename(self, names: Mapping[str, str]) -> None:
        self.rewrite(
            lambda _, c: [c._replace(arguments=tuple(names.get(a, a) for a in c.arguments))]
        )
        self._referents = [
            r._replace(variable=names.get(r.variable, r.variable)) for r in self._referents
        ]

    def finish(self) -> tuple[DRS, dict[str, str]]:
        boxes = {
            label: self._drs.boxes[label]._replace(conditions=tuple(c for c, _ in rows))
            for label, rows in self._boxes.items()
        }
        used = {variable for _, condition in self for variable in condition.variables}
        spans: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        for variable, pointer, own in self._referents:
            if variable in used:
                spans[variable, pointer] += own
        referents = tuple(Referent(*key, tuple(row)) for key, row in spans.items())
        origins = {condition_id(c): origin for rows in self._boxes.values() for c, origin in rows}
        return DRS(self._drs.top, boxes, referents), origins


def heads_of(pairs: Iterable[tuple[str, ...]]) -> dict[str, tuple[str, int]]:
    """From pairs of head and dependent: each dependent's topmost head, and how far off that is.

    A variable with two heads, or on a cycle, has none.
    """
    heads = defaultdict(set)
    for head, dependent in pairs:
        heads[dependent].add(head)
    dependents = defaultdict(list)
    for dependent, own in heads.items():
        if len(own) == 1:
            dependents[min(own)].append(dependent)
    waiting = [(head, head, 1) for head in dependents if len(heads[head]) != 1]
    found = {}
    while waiting:
        variable, top, distance = waiting.pop()
        for dependent in dependents[variable]:
            found[dependent] = top, distance
            waiting.append((dependent, top, distance + 1))
    return found
