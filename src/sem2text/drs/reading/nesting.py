"""Rebuild the tree of boxes that a list of clauses leaves implicit."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sem2text.drs.checks import MAX_NODES, cycle, two_parents
from sem2text.drs.reading.ancestry import Ancestry
from sem2text.drs.reading.naming import unused_label
from sem2text.drs.reading.presuppositions import find_homes
from sem2text.drs.reading.segments import sort_segments
from sem2text.drs.structure import DRS, Box, Condition, Referent, is_label
from sem2text.errors import InputError

_ONE_BOX_OPERATORS_OF_PMB_2 = frozenset({"NOT", "POS", "NEC"})


@dataclass
class FlatDRS:
    """Everything is in file order, and each condition comes with the box that it is listed in."""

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
        top = unused_label(flat.labels)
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
    parents: dict[str, str] = {}
    for label, row in children.items():
        for child in row:
            if child in parents:
                raise two_parents(child, parents[child], label)
            parents[child] = label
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
