"""A growing tree of boxes, and the box where something that several boxes use belongs."""

from collections.abc import Collection, Mapping, Sequence

from sem2text.drs.checks import MAX_DEPTH, TOO_DEEP
from sem2text.errors import InputError


class Ancestry:
    def __init__(self, top: str, segments: Mapping[str, Sequence[str]]) -> None:
        self.top = top
        self._segments = segments
        self._positions = {label: k for row in segments.values() for k, label in enumerate(row)}
        self._paths: dict[str, tuple[str, ...]] = {top: (top,)}  # from the top down to the box

    def add(self, label: str, parent: str) -> None:
        self._paths[label] = (*self._paths[parent], label)
        if len(self._paths[label]) > MAX_DEPTH:
            raise InputError(TOO_DEEP)

    def home(self, users: Collection[str]) -> str:
        """The users' lowest common ancestor or, if that is segmented, its first segment with one.

        Neither the order of conditions nor any name has a say, since both reveal word order.
        """
        paths = [self._paths[user] for user in users] or [(self.top,)]
        # What the two extremes of a sorted list have in common, all of it has.
        pairs = zip(min(paths), max(paths), strict=False)
        depth = sum(left == right for left, right in pairs)
        label = paths[0][depth - 1]
        while segments := self._segments.get(label):
            paths = [path for path in paths if len(path) > depth and path[depth] in self._positions]
            label = segments[min((self._positions[path[depth]] for path in paths), default=0)]
            paths = [path for path in paths if path[depth] == label]
            depth += 1
        return label
