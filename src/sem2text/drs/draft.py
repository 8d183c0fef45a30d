"""A DRS while it is rewritten into another dialect."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    SORTS,
    Box,
    Condition,
    Referent,
    condition_id,
    unused_terms,
)

# From a box's label and one of its conditions to the conditions that take its place.
_Rule = Callable[[str, Condition], Iterable[Condition]]


class Draft:
    """A DRS while it is rewritten. Each condition remembers the one that it stands for."""

    def __init__(self, drs: DRS) -> None:
        self._top = drs.top
        self.rows = {
            label: [(c, condition_id(c)) for c in box.conditions]
            for label, box in drs.boxes.items()
        }
        self.segments = {label: box.segments for label, box in drs.boxes.items()}
        self._referents = list(drs.referents)
        taken = {referent.variable for referent in drs.referents}
        self._unused = {sort: unused_terms(sort, taken) for sort in SORTS}

    def __iter__(self) -> Iterator[tuple[str, Condition]]:
        return ((label, c) for label, rows in self.rows.items() for c, _ in rows)

    def is_presupposed(self, condition: Condition) -> bool:
        return condition.pointer not in self.rows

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

    def rewrite(self, rule: _Rule) -> None:
        """Apply the rule to each condition. A concept that several of a box imply is added once."""
        for label, rows in self.rows.items():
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
        if not names:
            return
        self.rewrite(
            lambda _, c: [c._replace(arguments=tuple(names.get(a, a) for a in c.arguments))]
        )
        self._referents = [
            r._replace(variable=names.get(r.variable, r.variable)) for r in self._referents
        ]

    def repoint(self, pointers: Mapping[str, str]) -> None:
        self.rewrite(lambda _, c: [c._replace(pointer=pointers.get(c.pointer, c.pointer))])
        self._referents = [
            r._replace(pointer=pointers.get(r.pointer, r.pointer)) for r in self._referents
        ]

    def inline(self, labels: Container[str]) -> None:
        """Put the contents of these boxes in the place of what holds or lists them."""
        homes: dict[str, str] = {}
        for label, box in self.drs().walk():
            home, rows, self.rows[label] = homes.get(label, label), self.rows[label], []
            homes |= {segment: home for segment in box.segments if segment in labels}
            self.segments[label] = ()
            self.segments[home] += tuple(s for s in box.segments if s not in labels)
            for c, origin in rows:
                if len(c.boxes) == 1 and c.boxes[0] in labels:
                    homes[c.boxes[0]] = home
                else:
                    self.rows[home].append((c, origin))
        for label in homes:
            del self.rows[label], self.segments[label]
        self.rename(homes)
        self.repoint(homes)

    def drop_repeats(self) -> None:
        """Keep one of the conditions of a box that differ only in their spans."""
        for rows in self.rows.values():
            kept: dict[Condition, tuple[Condition, str]] = {}
            for row in rows:
                key = row[0]._replace(spans=())
                if key not in kept or not kept[key][0].spans:
                    kept[key] = row
            rows[:] = kept.values()

    def drs(self) -> DRS:
        boxes = {
            label: Box(tuple(c for c, _ in rows), self.segments[label])
            for label, rows in self.rows.items()
        }
        return DRS(self._top, boxes, tuple(self._referents))

    def finish(self) -> tuple[DRS, dict[str, str]]:
        used = {variable for _, condition in self for variable in condition.variables}
        spans: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        for variable, pointer, own in self._referents:
            if variable in used:
                spans[variable, pointer] += own
        referents = tuple(Referent(*key, tuple(row)) for key, row in spans.items())
        origins = {condition_id(c): origin for rows in self.rows.values() for c, origin in rows}
        return self.drs()._replace(referents=referents), origins


def heads_of(pairs: Iterable[tuple[str, ...]]) -> dict[str, tuple[str, int]]:
    """Map each dependent in pairs of head and dependent to its topmost head and their distance.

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
