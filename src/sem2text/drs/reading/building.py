"""Building a DRS from a file's parts: terms from its names, and a tree from its list of boxes."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from sem2text.drs.checks import (
    LABEL,
    MAX_DEPTH,
    MAX_NODES,
    NOT_IN_NAMES,
    RESERVED_NAMES,
    TOO_DEEP,
    VARIABLE,
    cycle,
    find_parents,
)
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Box,
    Condition,
    Referent,
    is_label,
    part_of_speech,
    unused_terms,
)
from sem2text.errors import InputError

# The operators that the meaning banks are known to use, which are read in any letter case.
# Each of these holds one box. In PMB 2, the discourse relations among them relate two segments.
ONE_BOX = frozenset({
    "NOT", "POS", "NEC", "NEGATION", "POSSIBILITY", "NECESSITY", "ALTERNATION", "ATTRIBUTION",
    "BACKGROUND", "COMMENTARY", "CONDITION", "CONJUNCTION", "CONSEQUENCE", "CONTINUATION",
    "CONTRAST", "ELABORATION", "EXPLANATION", "NARRATION", "PARALLEL", "PRECONDITION", "RESULT",
    "SOURCE",
})  # fmt: skip
WITH_BOXES = ONE_BOX | {"IMP", "DIS", "DUP", "PRP"}
COMPARISONS = frozenset({
    "EQU", "NEQ", "APX", "LES", "LEQ", "MOR", "TOP", "BOT", "ESU", "EPR", "ANA", "TPR", "TSU",
    "TAB", "TIN", "TCT", "SZP", "SZN", "SXP", "SXN", "STI", "STO", "SY1", "SY2", "SXY",
})  # fmt: skip

_ONE_BOX_OPERATORS_OF_PMB_2 = frozenset({"NOT", "POS", "NEC"})
_SORT_BY_PART_OF_SPEECH = {"v": "e", "a": "s", "r": "s"}


def name_variables(names: Iterable[str], concepts: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Map each name to a variable. One that does not show its sort takes it from its concepts."""
    sorts = {
        name: name[0].lower()
        if VARIABLE.fullmatch(name.lower())
        else min(map(sort_of_concept, concepts.get(name, ())), default="x")
        for name in names
    }
    return _name(sorts, {name for name in sorts if VARIABLE.fullmatch(name)})


def name_labels(names: Iterable[str]) -> dict[str, str]:
    sorts = dict.fromkeys(names, "b")
    return _name(sorts, {name for name in sorts if LABEL.fullmatch(name)})


def sort_of_concept(concept: str) -> str:
    if concept == "time.n.08":
        return "t"
    return _SORT_BY_PART_OF_SPEECH.get(part_of_speech(concept), "x")


def relation_name(word: str) -> str:
    """Make a word fit to name a condition: in the GMB, any word can be a relation."""
    name = NOT_IN_NAMES.sub("_", word)
    return f"{name}_" if name in RESERVED_NAMES or name == CONCEPT else name


def _name(sorts: Mapping[str, str], kept: set[str]) -> dict[str, str]:
    numbers = {sort: count(1) for sort in set(sorts.values())}
    taken = set(kept)
    terms = {}
    for name, sort in sorts.items():
        term = name.lower()
        if name not in kept:
            while term in taken or not re.fullmatch(f"{sort}[0-9]+", term):
                term = f"{sort}{next(numbers[sort])}"
            taken.add(term)
        terms[name] = term
    return terms


class Ancestry:
    """A growing tree of boxes, which finds where something that several boxes use belongs."""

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


def find_homes(
    ancestry: Ancestry, children: Mapping[str, Sequence[str]], users: Mapping[str, set[str]]
) -> dict[str, str]:
    """Map every label to a box of the tree. `users` has an entry for each presupposed box.

    A box is placed once all its users are. They go in rounds, so that their order has no effect.
    """
    homes: dict[str, str] = {}
    used_by = defaultdict(list)
    for presupposed, boxes in users.items():
        for box in boxes:
            used_by[box].append(presupposed)
    missing = {presupposed: len(boxes) for presupposed, boxes in users.items()}
    ready = {presupposed for presupposed, boxes in users.items() if not boxes}
    begun: set[str] = set()  # some of their users are placed

    placing = {ancestry.top: ancestry.top}
    while placing:
        waiting = list(placing.items())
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
        placing = {
            presupposed: ancestry.home({homes[box] for box in users[presupposed] if box in homes})
            for presupposed in ready or begun or missing
        }
        for presupposed in placing:
            del missing[presupposed]
            begun.discard(presupposed)
        ready = set()
    return homes


def sort_segments(segments: Sequence[str], pairs: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """Sort them so that the first of each pair goes first. The given order decides the rest."""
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


@dataclass
class FlatDRS:
    """A DRS's parts in file order, each condition with the box that it is listed in."""

    labels: list[str]
    referents: list[Referent] = field(default_factory=list)
    conditions: list[tuple[str, Condition]] = field(default_factory=list)
    segments: dict[str, list[str]] = field(default_factory=dict)
    presuppositions: list[tuple[str, str]] = field(default_factory=list)  # a box, and its user
    ordered: set[str] = field(default_factory=set)  # boxes whose segments stay as listed


def is_since_pmb_3(condition: Condition) -> bool:
    """Whether it belongs to a dialect that marks every presupposed box."""
    is_operator = len(condition.boxes) == 1 and not condition.arguments
    return is_operator and condition.name not in _ONE_BOX_OPERATORS_OF_PMB_2


def nest(flat: FlatDRS, warnings: list[str]) -> DRS:
    children = defaultdict(list, {label: list(row) for label, row in flat.segments.items()})
    for label, condition in flat.conditions:
        children[label] += condition.boxes
    roots = _find_roots(flat.labels, children)
    users = _find_users(flat, roots)
    mains = _find_main_boxes(flat, roots, users, warnings)
    segments = _sorted_segments(flat)
    top = mains[0]
    if len(mains) > 1:
        warnings.append(f"it has {len(mains)} main boxes, which are read as segments of one")
        top = next(unused_terms("b", set(flat.labels), start=0))
        uses = [(main, roots[user]) for main in mains for user in users[main]]
        segments[top] = sort_segments(mains, uses)
        children[top] = mains
    for main in mains:
        del users[main]
    homes = find_homes(Ancestry(top, segments), children, users)
    conditions: dict[str, list[Condition]] = {
        label: [] for label in (top, *flat.labels) if homes[label] == label
    }
    for label, condition in flat.conditions:
        conditions[homes[label]].append(condition)
    boxes = {label: Box(tuple(row), segments.get(label, ())) for label, row in conditions.items()}
    return DRS(top, boxes, tuple(flat.referents))


def _find_roots(labels: list[str], children: dict[str, list[str]]) -> dict[str, str]:
    """Map each box to the one without a parent that it is in."""
    parents = find_parents(children)
    roots = {label: label for label in labels if label not in parents}
    waiting = list(roots)
    while waiting:
        label = waiting.pop()
        for child in children.get(label, ()):
            roots[child] = roots[label]
            waiting.append(child)
    if len(roots) < len(labels):
        raise cycle(next(label for label in labels if label not in roots), parents)
    return roots


def _find_users(flat: FlatDRS, roots: dict[str, str]) -> dict[str, set[str]]:
    """For each root, the boxes outside it that presuppose it or mention a referent of it."""
    users: dict[str, set[str]] = {label: set() for label in flat.labels if roots[label] == label}
    mentions = defaultdict(set)
    for label, condition in flat.conditions:
        for variable in condition.variables:
            mentions[variable].add(label)
    if sum(len(mentions[referent.variable]) for referent in flat.referents) > 10 * MAX_NODES:
        raise InputError("it declares the same referents in too many boxes")
    for referent in flat.referents:
        users[roots[referent.pointer]] |= mentions[referent.variable]
    for label, user in flat.presuppositions:
        if label in users:
            users[label].add(user)
    return {root: {box for box in boxes if roots[box] != root} for root, boxes in users.items()}


def _find_main_boxes(
    flat: FlatDRS, roots: dict[str, str], users: dict[str, set[str]], warnings: list[str]
) -> list[str]:
    if flat.presuppositions or any(is_since_pmb_3(c) for _, c in flat.conditions):
        presupposed = set()
        for label, user in flat.presuppositions:
            if roots[label] != label:
                warnings.append(f"{label} is both embedded and presupposed; it stays embedded")
            elif roots[user] == label:
                warnings.append(f"{label} is presupposed by {user} inside it, which is ignored")
            else:
                presupposed.add(label)
    else:
        presupposed = {root for root, boxes in users.items() if boxes}
    # Only a box of the tree can have segments, or be an argument.
    presupposed -= {term for _, c in flat.conditions for term in c.arguments if is_label(term)}
    mains = [root for root in users if root not in presupposed or root in flat.segments]
    if mains:
        return mains
    warnings.append("every box is presupposed by another; the largest is read as the main one")
    sizes = Counter(roots[label] for label, _ in flat.conditions)
    largest = max(sizes[root] for root in users)
    return [root for root in users if sizes[root] == largest]


def _sorted_segments(flat: FlatDRS) -> dict[str, tuple[str, ...]]:
    pairs = defaultdict(list)
    for label, condition in flat.conditions:
        if len(condition.arguments) == 2 and label not in flat.ordered:
            pairs[label].append(condition.arguments)
    return {label: sort_segments(row, pairs[label]) for label, row in flat.segments.items()}
