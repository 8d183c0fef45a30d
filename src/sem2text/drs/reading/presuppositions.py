"""Find the box that takes in the conditions of each presupposed box."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sem2text.drs.reading.ancestry import Ancestry


def find_homes(
    ancestry: Ancestry, children: Mapping[str, Sequence[str]], users: Mapping[str, set[str]]
) -> dict[str, str]:
    """Map every label to a box of the tree. `users` has an entry for each presupposed box.

    A box is placed once all its users are. They go in waves, so that their order has no say.
    """
    homes: dict[str, str] = {}
    used_by = defaultdict(list)
    for presupposed, boxes in users.items():
        for box in boxes:
            used_by[box].append(presupposed)
    missing = {presupposed: len(boxes) for presupposed, boxes in users.items()}
    ready = {presupposed for presupposed, boxes in users.items() if not boxes}
    begun: set[str] = set()  # some of their users are placed

    wave = {ancestry.top: ancestry.top}
    while wave:
        waiting = list(wave.items())
        while waiting:
            label, home = waiting.pop()
            homes[label] = home
            for child in children.get(label, ()):
                ancestry.add(child, home)
                waiting.append((child, child))
            for presupposed in used_by[label]:
                if presupposed in missing:
                    missing[presupposed] -= 1
                    (begun if missing[presupposed] else ready).add(presupposed)
        # Boxes that use each other are never ready: they go by the users that are placed.
        wave = {
            presupposed: ancestry.home({homes[box] for box in users[presupposed] if box in homes})
            for presupposed in ready or begun or missing
        }
        for presupposed in wave:
            del missing[presupposed]
            begun.discard(presupposed)
        ready = set()
    return homes
