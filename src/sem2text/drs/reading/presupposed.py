"""Dissolves the box in which GMB 1.0.0 gathers the presuppositions of a whole document."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from sem2text.drs.reading.building import Ancestry, find_homes
from sem2text.drs.structure import DRS, Box, Condition, unused_terms

_RELATION = "PRESUPPOSITION_"  # as `relation_name` spells it
_COMPOUND = "Nn"  # has its head second


class _FirstUse(Ancestry):
    def home(self, users: Collection[str]) -> str:
        """The lowest box that holds all users in the first segment that has one."""
        while True:
            label = super().home(users)
            inside = [user for user in users if label in self._paths[user]]
            if len(inside) in (0, len(users)):
                return label
            users = inside


def dissolve_presuppositions(drs: DRS) -> DRS:
    """Move each referent of that box, with its conditions, to the box that first uses it.

    Each gets a pointer that no box has, as in GMB 2.2.0. Any other DRS comes back as it is.
    """
    top = drs.boxes[drs.top]
    if [(c.name, c.arguments) for c in top.conditions] != [(_RELATION, top.segments)]:
        return drs
    gathered, text = top.segments
    boxes = {label: box for label, box in drs.boxes.items() if label not in (drs.top, gathered)}
    is_referred_to = any(
        term in (drs.top, gathered)
        for box in boxes.values()
        for c in box.conditions
        for term in c.arguments
    )
    if drs.boxes[gathered].segments or is_referred_to:
        return drs

    labels = unused_terms("b", drs.pointers() | drs.boxes.keys())
    pointers = {r.variable: next(labels) for r in drs.referents if r.pointer == gathered}
    moved: dict[str, list[Condition]] = {pointer: [] for pointer in pointers.values()}
    for c in drs.boxes[gathered].conditions:
        pointer = pointers.get(_subject(c, drs, pointers)) or next(labels)
        moved.setdefault(pointer, []).append(c._replace(pointer=pointer))

    holders = boxes | {pointer: Box(tuple(own)) for pointer, own in moved.items()}
    owners = {label: pointer for pointer in moved for label, _ in DRS(pointer, holders, ()).walk()}
    users = _with_modifiers(_users(holders, owners, pointers), owners)
    ancestry = _FirstUse(text, {label: box.segments for label, box in boxes.items()})
    homes = find_homes(ancestry, {label: box.children for label, box in holders.items()}, users)
    arrivals: dict[str, dict[str, list[Condition]]] = defaultdict(dict)
    for pointer, own in moved.items():
        arrivals[homes[pointer]][pointer] = own
    referents = tuple(
        r._replace(pointer=pointers[r.variable]) if r.pointer == gathered else r
        for r in drs.referents
    )
    return DRS(text, boxes, referents).with_conditions(
        lambda label, box: _interleaved(box.conditions, arrivals[label], pointers)
    )


def _subject(condition: Condition, drs: DRS, presupposed: Collection[str]) -> str:
    """The presupposed referent that a condition describes, with all that it holds."""
    held = (c for top in condition.boxes for _, box in drs.walk(top) for c in box.conditions)
    votes: Counter[str] = Counter()
    for c in (condition, *held):
        variables = c.variables[::-1] if c.name == _COMPOUND else c.variables
        votes.update([v for v in variables if v in presupposed][:1])
    most = max(votes.values(), default=0)
    winners = [variable for variable, count in votes.items() if count == most]
    return winners[0] if len(winners) == 1 else ""  # only the stored order could break a tie


def _users(
    holders: dict[str, Box], owners: dict[str, str], pointers: dict[str, str]
) -> dict[str, set[str]]:
    """For each presupposition, the boxes and other presuppositions that mention its referent."""
    users: dict[str, set[str]] = {pointer: set() for pointer in owners.values()}
    for label, box in holders.items():
        for c in box.conditions:
            for pointer in filter(None, map(pointers.get, c.variables)):
                if owners.get(label) != pointer:
                    users[pointer].add(label)
    return users


def _with_modifiers(users: dict[str, set[str]], owners: dict[str, str]) -> dict[str, set[str]]:
    """What the text never uses goes with what it modifies, as "falling" in "the falling price"."""
    mentioned: dict[str, set[str]] = defaultdict(set)  # by each presupposition, and by the text
    for pointer, own in users.items():
        for user in own:
            mentioned[owners.get(user, "")].add(pointer)
    used, waiting = {""}, [""]
    while waiting:
        found = mentioned[waiting.pop()] - used
        used |= found
        waiting += found
    return {
        pointer: {user for user in own if owners.get(user, "") in used}
        if pointer in used
        else own or mentioned[pointer] & used
        for pointer, own in users.items()
    }


def _interleaved(
    conditions: Iterable[Condition], arrivals: dict[str, list[Condition]], pointers: dict[str, str]
) -> Iterator[Condition]:
    """Store each presupposition before the first condition that uses it, or else at the end."""
    waiting = [*conditions][::-1]
    while waiting or arrivals:
        if not waiting:
            waiting += reversed(arrivals.popitem()[1])
        elif used := [p for p in map(pointers.get, waiting[-1].variables) if p and p in arrivals]:
            waiting += reversed(arrivals.pop(used[0]))
        else:
            yield waiting.pop()
