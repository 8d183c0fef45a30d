"""Which segments stay together, so that a piece is about a sentence."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sem2text.drs.documents.discourse import Discourse
from sem2text.drs.structure import CONCEPT, Condition, is_constant
from sem2text.drs.terms import NOW, relates_variables

# An event's subject has the first of these roles that the event has.
_SUBJECT_ROLES = ("Agent", "Causer", "Experiencer", "Pivot", "AttributeOf", "Theme", "Patient")


class Group(NamedTuple):
    segments: list[str]
    frames: set[str]
    follows: int | None  # the group that comes just before, whatever the order of conditions


class Sets:
    """Disjoint sets of names."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def find(self, name: str) -> str:
        while (parent := self._parents.get(name, name)) != name:
            self._parents[name] = self._parents.get(parent, parent)
            name = self._parents[name]
        return name

    def join(self, first: str, second: str) -> None:
        """The first one's set keeps its name."""
        self._parents[self.find(second)] = self.find(first)


def group_segments(discourse: Discourse, max_conditions: int) -> list[Group]:
    conditions = {segment: discourse.conditions(segment) for segment in discourse.boxes}
    sets = Sets()
    # A segment counts one more, for the relation that holds it.
    sizes = {segment: len(own) + 1 for segment, own in conditions.items()}
    tensed = {segment: has_tense(own) for segment, own in conditions.items()}

    def join(first: str, second: str, limit: float) -> None:
        first, second = sets.find(first), sets.find(second)
        if first != second and sizes[first] + sizes[second] - 1 <= limit:
            sets.join(first, second)
            sizes[first] += sizes[second]
            tensed[first] |= tensed[second]

    for label, term in discourse.bonds:
        join(discourse.segment_of[label], discourse.segment_of[term], float("inf"))
    ranks = _ranks(discourse, conditions)
    links = sorted(discourse.links, key=lambda link: ranks[link.later])
    subjects = {segment: subjects_of(own) for segment, own in conditions.items()}
    for link in links:
        if link.has_content:
            join(link.earlier, link.later, max_conditions)
    for earlier, later, *_ in links:
        shared = subjects[earlier] & subjects[later]
        # A subject that is described again is mentioned again, and starts a sentence.
        shared -= {c.arguments[0] for c in conditions[later] if c.name == CONCEPT}
        if shared or not (tensed[sets.find(earlier)] and tensed[sets.find(later)]):
            join(earlier, later, max_conditions)
    return _groups(discourse, sets, ranks)


def has_tense(conditions: Iterable[Condition]) -> bool:
    return any(NOW in condition.arguments for condition in conditions)


def _ranks(discourse: Discourse, conditions: dict[str, list[Condition]]) -> dict[str, int]:
    """An order that owes nothing to the stored one: by steps from the start, then by content."""
    earlier = {link.later: link.earlier for link in discourse.links}
    steps: dict[str, int] = {}
    for segment in discourse.boxes:
        steps[segment] = steps[earlier[segment]] + 1 if segment in earlier else 0

    def key(segment: str) -> tuple[int, list[tuple[str, ...]]]:
        said = ((c.name, *filter(is_constant, c.arguments)) for c in conditions[segment])
        return steps[segment], sorted(said)

    return {segment: rank for rank, segment in enumerate(sorted(steps, key=key))}


def subjects_of(conditions: list[Condition]) -> set[str]:
    roles = defaultdict(list)
    for c in conditions:
        if c.name in _SUBJECT_ROLES and relates_variables(c):
            roles[c.arguments[0]].append((_SUBJECT_ROLES.index(c.name), c.arguments[1]))
    timed = {c.arguments[0] for c in conditions if c.name == "Time" and c.arguments}
    first = {event: min(roles[event])[0] for event in timed & roles.keys()}
    return {filler for event in first for rank, filler in roles[event] if rank == first[event]}


def _groups(discourse: Discourse, sets: Sets, ranks: dict[str, int]) -> list[Group]:
    members = defaultdict(list)
    for segment in discourse.boxes:
        members[sets.find(segment)].append(segment)
    frames: dict[str, set[str]] = defaultdict(set)
    before, after = defaultdict(set), defaultdict(set)
    for link in discourse.links:
        earlier, later = sets.find(link.earlier), sets.find(link.later)
        if earlier == later:
            frames[later].update(link.frames)
        else:
            before[later].add(earlier)
            after[earlier].add(later)
    numbers = {name: number for number, name in enumerate(members)}

    def follows(name: str) -> int | None:
        earlier = min(before[name], default="")
        return numbers[earlier] if len(before[name]) == len(after[earlier]) == 1 else None

    return [
        Group(sorted(segments, key=ranks.__getitem__), frames[name], follows(name))
        for name, segments in members.items()
    ]
