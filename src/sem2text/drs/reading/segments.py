"""The order of a segmented box's segments, in a format that does not state it."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence


def sort_segments(segments: Sequence[str], pairs: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The first of each pair goes before the second. The given order decides what is left open."""
    position = {label: k for k, label in enumerate(segments)}
    followers = defaultdict(list)
    earlier: Counter[int] = Counter()
    for first, second in pairs:
        if first in position and second in position and first != second:
            followers[position[first]].append(position[second])
            earlier[position[second]] += 1
    # On a cycle no segment is free, and the first one that is left goes next.
    queue = sorted((earlier[k] > 0, k) for k in range(len(segments)))
    done: dict[int, str] = {}
    while queue:
        _, k = heapq.heappop(queue)
        if k not in done:
            done[k] = segments[k]
            for follower in followers[k]:
                earlier[follower] -= 1
                if not earlier[follower]:
                    heapq.heappush(queue, (False, follower))
    return tuple(done.values())
