"""Where a long DRS can be cut, and which of its segments stay together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    NOW,
    Box,
    Condition,
    is_constant,
    is_label,
    relates_variables,
)

CONTINUATION = "CONTINUATION"
FULL_STOP = "FULL_STOP"  # a continuation that is known to start a sentence
# A box that one of these holds is asserted, so it means the same in a piece of its own.
_CHAINING = frozenset({
    CONTINUATION, "BACKGROUND", "COMMENTARY", "CONJUNCTION", "CONTRAST", "ELABORATION",
    "EXPLANATION", "NARRATION", "PARALLEL", "RESULT",
})  # fmt: skip
_SCOPING = frozenset({
    "Proposition", "ALTERNATION", "ATTRIBUTION", "CONDITION", "CONSEQUENCE", "PRECONDITION",
    "SOURCE",
})  # fmt: skip
_MODALS = frozenset({"POS", "POSSIBILITY", "NEC", "NECESSITY"})  # their clauses may have no tense
_OPERATORS = _MODALS | {"NOT", "NEGATION"}

# An event's subject has the first of these roles that the event has.
ACTING_ROLES = ("Agent", "Causer", "Experiencer", "Pivot")
SUBJECT_ROLES = (*ACTING_ROLES, "AttributeOf", "Theme", "Patient")


class Link(NamedTuple):
    """From the segment before, or the one that holds it, to a segment."""

    earlier: str
    later: str
    has_content: bool  # by more than CONTINUATION
    frames: tuple[str, ...]  # the segmented boxes that a piece needs to have both


class Discourse:
    """A DRS's segments, and the links between neighbours.

    A segment is a box with all that cannot be cut from it, and goes by that box's label.
    """

    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.labels = [label for label, _ in drs.walk()]
        self.parents = {
            child: label for label in self.labels for child in drs.boxes[label].children
        }
        # Each box with another that it has scope over, or refers to.
        self.scope_links = [
            (label, term)
            for label in self.labels
            for c in drs.boxes[label].conditions
            if c.name in _SCOPING
            for term in filter(is_label, c.arguments)
        ]
        self._parts = self._find_parts()
        self._frames = {label for label in self._parts if self._is_frame(label)}
        self._frames -= {term for _, term in self.scope_links}
        self.boxes: dict[str, list[str]] = defaultdict(list)  # of each segment, in stored order
        self.segment_of: dict[str, str] = {}
        for label in self.labels:
            if label not in self._frames:
                is_own = label in self._parts
                self.segment_of[label] = label if is_own else self.segment_of[self.parents[label]]
                self.boxes[self.segment_of[label]].append(label)
        self.links = [link for label in self._parts for link in self._links_in(label)]
        self.openers = {c.arguments[-1] for c in drs.conditions() if c.name == FULL_STOP}

    def conditions(self, segment: str) -> list[Condition]:
        return [
            c
            for label in self.boxes[segment]
            for c in self.drs.boxes[label].conditions
            if not is_relation(c)
        ]

    def _find_parts(self) -> dict[str, tuple[str, ...]]:
        """For each box that can be cut from its parent, those that can be cut from it."""
        sealed = self._scopes()
        parts = {}
        waiting = [self.drs.top]
        while waiting:
            label = waiting.pop()
            box = self.drs.boxes[label]
            held = tuple(c.boxes[0] for c in box.conditions if _chains(c))
            parts[label] = () if label in sealed else box.segments + held
            waiting += parts[label]
        return parts

    def _scopes(self) -> set[str]:
        """The boxes that are referred to from outside. All that they hold is in that scope."""
        start = {label: k for k, label in enumerate(self.labels)}
        end = dict(start)
        for label in reversed(self.labels[1:]):
            end[self.parents[label]] = max(end[self.parents[label]], end[label])
        return {
            term for label, term in self.scope_links if not start[term] <= start[label] <= end[term]
        }

    def _is_frame(self, label: str) -> bool:
        """Whether it only lists and relates segments."""
        box = self.drs.boxes[label]
        return bool(box.segments and self._parts[label]) and all(map(is_relation, box.conditions))

    def _links_in(self, label: str) -> list[Link]:
        if not self._parts[label]:
            return []
        box = self.drs.boxes[label]
        links = [
            self._link_from(label, c.boxes[0], c.name != CONTINUATION, ())
            for c in box.conditions
            if _chains(c)
        ]
        if box.segments and label not in self._frames:
            links.append(self._link_from(label, box.segments[0], False, ()))
        place = {segment: k for k, segment in enumerate(box.segments)}
        reaches = [0] * len(box.segments)
        for c in box.conditions:
            ends = [place[term] for term in c.arguments if term in place]
            if len(ends) == 2 and c.name != CONTINUATION:
                reaches[min(ends)] = max(reaches[min(ends)], *ends)
        reach = 0
        for k, segment in enumerate(box.segments[1:]):
            reach = max(reach, reaches[k])
            last, frames = self._last_in(box.segments[k])
            links.append(self._link_from(last, segment, reach > k, (label, *frames)))
        return links

    def _link_from(
        self, earlier: str, box: str, has_content: bool, frames: tuple[str, ...]
    ) -> Link:
        entered = list(frames)
        while box in self._frames:
            entered.append(box)
            box = self._parts[box][0]
        return Link(earlier, box, has_content, tuple(entered))

    def _last_in(self, label: str) -> tuple[str, list[str]]:
        """Find the last segment. A box that holds several ends it: only storage ranks them."""
        frames = []
        while parts := self._parts[label]:
            if parts == self.drs.boxes[label].segments:
                frames.append(label)
            elif len(parts) > 1:
                break
            label = parts[-1]
        return label, frames


def with_sentences_released(drs: DRS) -> DRS:
    """Take out of a negation or modal the sentences that only follow it. Else give `drs` back.

    The PMB's long texts hang each sentence on the box before it, whatever that is. One that uses
    a referent which the operator binds stays in its scope, and so does all that is reported.
    """
    reported = {term for c in drs.conditions() if c.name in _SCOPING for term in c.arguments}
    # For each box that can release a sentence: the asserted box round it, and what is bound there.
    scopes: dict[str, tuple[str, set[str]]] = {drs.top: (drs.top, set())}
    arrivals: dict[str, list[str]] = defaultdict(list)
    for label, box in drs.walk():
        if label not in scopes or label in reported:
            continue
        host, bound = scopes[label]
        scopes |= {segment: (segment, set()) for segment in box.segments if host == label}
        for c in (c for c in box.conditions if _chains(c) or _is_operator(c)):
            [child] = c.boxes
            is_next = host != label and c.name == CONTINUATION and child not in reported
            if is_next and _stands_alone(drs, child, bound):
                arrivals[host].append(child)
                scopes[child] = child, set()
            elif host == label and _chains(c):
                scopes[child] = child, set()
            else:
                scopes[child] = host, bound | _unnamed(drs.boxes[child].conditions)
    released = {child for own in arrivals.values() for child in own}

    def kept(label: str, box: Box) -> list[Condition]:
        links = [Condition(label, CONTINUATION, (), (child,)) for child in arrivals[label]]
        return [c for c in box.conditions if released.isdisjoint(c.boxes)] + links

    return drs.with_conditions(kept) if released else drs


def _stands_alone(drs: DRS, label: str, bound: set[str]) -> bool:
    """Whether a box has a finite clause, if only under an operator, and nothing that is bound."""
    own = drs.boxes[label].conditions
    held = (drs.boxes[box].conditions for c in own if _is_operator(c) for box in c.boxes)
    clause = [*own, *chain.from_iterable(held)]
    return _is_finite(clause) and bound.isdisjoint(v for c in clause for v in c.variables)


def _is_finite(conditions: Sequence[Condition]) -> bool:
    return has_tense(conditions) or any(c.name in _MODALS for c in conditions)


def _unnamed(conditions: Sequence[Condition]) -> set[str]:
    described = {c.arguments[0] for c in conditions if c.name == CONCEPT}
    return described - {c.arguments[0] for c in conditions if c.name == "Name"}


def has_stops(drs: DRS) -> bool:
    """Whether it records where its sentences end."""
    return any(c.name == FULL_STOP for c in drs.boxes[drs.top].conditions)


def is_relation(condition: Condition) -> bool:
    """Whether it is a discourse relation, which is lost if a cut parts its ends."""
    if condition.boxes:
        return _chains(condition)
    return condition.name not in _SCOPING and all(map(is_label, condition.arguments))


def _is_operator(condition: Condition) -> bool:
    return condition.name in _OPERATORS and len(condition.boxes) == 1


def _chains(condition: Condition) -> bool:
    return condition.name in _CHAINING and len(condition.boxes) == 1 and not condition.arguments


class Group(NamedTuple):
    segments: list[str]
    frames: set[str]
    follows: int | None  # the group that comes just before, whatever the order of conditions


class DisjointSets:
    """Disjoint sets of names."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def find(self, name: str) -> str:
        while (parent := self._parents.get(name, name)) != name:
            self._parents[name] = self._parents.get(parent, parent)
            name = self._parents[name]
        return name

    def join(self, first: str, second: str) -> None:
        """Merge their sets, under the name of the first."""
        self._parents[self.find(second)] = self.find(first)


def group_segments(discourse: Discourse, max_conditions: int) -> list[Group]:
    """Group the segments that stay together, so that each group is about a sentence."""
    conditions = {segment: discourse.conditions(segment) for segment in discourse.boxes}
    sets = DisjointSets()
    # A segment counts one more, for the relation that holds it.
    sizes = {segment: len(own) + 1 for segment, own in conditions.items()}
    tensed = {segment: _is_finite(own) for segment, own in conditions.items()}

    def join(first: str, second: str, limit: float) -> None:
        first, second = sets.find(first), sets.find(second)
        if first != second and sizes[first] + sizes[second] - 1 <= limit:
            sets.join(first, second)
            sizes[first] += sizes[second]
            tensed[first] |= tensed[second]

    for label, term in discourse.scope_links:
        join(discourse.segment_of[label], discourse.segment_of[term], float("inf"))
    ranks = _ranks(discourse, conditions)
    links = sorted(discourse.links, key=lambda link: ranks[link.later])
    links = [link for link in links if link.later not in discourse.openers]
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
    """Rank the segments by steps from the start, then by content, and not by stored order."""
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
        if c.name in SUBJECT_ROLES and relates_variables(c):
            roles[c.arguments[0]].append((SUBJECT_ROLES.index(c.name), c.arguments[1]))
    timed = {c.arguments[0] for c in conditions if c.name == "Time" and c.arguments}
    first = {event: min(roles[event])[0] for event in timed & roles.keys()}
    return {filler for event in first for rank, filler in roles[event] if rank == first[event]}


def _groups(discourse: Discourse, sets: DisjointSets, ranks: dict[str, int]) -> list[Group]:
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
