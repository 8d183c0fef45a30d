"""Where a DRS can be cut: its segments, and the links between neighbours."""

from collections import defaultdict
from typing import NamedTuple

from sem2text.drs.structure import DRS, Condition, is_label

CONTINUATION = "CONTINUATION"
# A box that one of these holds is asserted, so it means the same in a piece of its own.
_CHAINING = frozenset({
    CONTINUATION, "BACKGROUND", "COMMENTARY", "CONJUNCTION", "CONTRAST", "ELABORATION",
    "EXPLANATION", "NARRATION", "PARALLEL", "RESULT",
})  # fmt: skip
_SCOPING = frozenset({
    "Proposition", "ALTERNATION", "ATTRIBUTION", "CONDITION", "CONSEQUENCE", "PRECONDITION",
    "SOURCE",
})  # fmt: skip


class Link(NamedTuple):
    """From the segment before, or the one that holds it, to a segment."""

    earlier: str
    later: str
    has_content: bool  # by more than CONTINUATION
    frames: tuple[str, ...]  # the segmented boxes that a piece needs to have both


class Discourse:
    """A segment is a box with all that cannot be cut from it, and goes by that box's label."""

    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.labels = [label for label, _ in drs.walk()]
        self.parents = {
            child: label for label in self.labels for child in drs.boxes[label].children
        }
        # Each box with another that it has scope over, or refers to.
        self.bonds = [
            (label, term)
            for label in self.labels
            for c in drs.boxes[label].conditions
            if c.name in _SCOPING
            for term in filter(is_label, c.arguments)
        ]
        self._parts = self._find_parts()
        self._frames = {label for label in self._parts if self._is_frame(label)}
        self._frames -= {term for _, term in self.bonds}
        self.boxes: dict[str, list[str]] = defaultdict(list)  # of each segment, in stored order
        self.segment_of: dict[str, str] = {}
        for label in self.labels:
            if label not in self._frames:
                is_own = label in self._parts
                self.segment_of[label] = label if is_own else self.segment_of[self.parents[label]]
                self.boxes[self.segment_of[label]].append(label)
        self.links = [link for label in self._parts for link in self._links_in(label)]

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
        return {term for label, term in self.bonds if not start[term] <= start[label] <= end[term]}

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
        """The search ends at a box that holds several, as only their stored order ranks them."""
        frames = []
        while parts := self._parts[label]:
            if parts == self.drs.boxes[label].segments:
                frames.append(label)
            elif len(parts) > 1:
                break
            label = parts[-1]
        return label, frames


def is_relation(condition: Condition) -> bool:
    """Whether it is a discourse relation, which is lost if a cut parts its ends."""
    if condition.boxes:
        return _chains(condition)
    return condition.name not in _SCOPING and all(map(is_label, condition.arguments))


def _chains(condition: Condition) -> bool:
    return condition.name in _CHAINING and len(condition.boxes) == 1 and not condition.arguments
