"""What a representation must satisfy before it is converted to a graph."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from delphin import dmrs, eds, mrs

from sem2text.errors import InputError

MAX_NODES = 1000
# PyDelphin lists every scopal path. A chain of MAX_NODES operators has half this many.
MAX_SCOPE_PATHS = MAX_NODES**2

# These would break the one line that an item's text is printed on, or cannot be printed at all.
_UNPRINTABLE = re.compile(r"[\x00-\x08\n-\x1f\x85\u2028\u2029\ud800-\udfff]")

Link = tuple[Hashable, Hashable]


def check(representation: mrs.MRS | dmrs.DMRS | eds.EDS) -> tuple[str, ...]:
    """Raise InputError with the cause if there is nothing sound to say; else return warnings."""
    nodes = representation.predications
    if not nodes:
        raise InputError("the graph is empty")
    if len(nodes) > MAX_NODES:
        raise InputError(f"the graph has {len(nodes):,} nodes, and the limit is {MAX_NODES:,}")
    for node in nodes:
        _check_words(node)
    if representation.top is None:
        raise InputError("the graph has no top")
    if isinstance(representation, mrs.MRS):
        _check_scope(representation)
        links = _mrs_links(representation)
    else:
        links = _dependency_links(representation)
    reached = _reachable(representation.top, links)
    apart = [node for node in nodes if node.id not in reached]
    if len(apart) == len(nodes):
        raise InputError(f"the graph has no top: {representation.top} leads to no node")
    if apart:
        raise InputError(f"the graph is disconnected: nothing links {_names(apart)} to the top")
    return ()


def _check_words(node: Any) -> None:
    if not isinstance(node.predicate, str) or not node.predicate.strip():
        raise InputError(f"node {node.id} has no predicate")
    if not isinstance(node.carg, str | None):
        raise InputError(f"the constant of node {node.id} is not a string")
    if found := _UNPRINTABLE.search(f"{node.id}{node.predicate}{node.carg}"):
        raise InputError(f"node {node.id!a} holds the unprintable character {found[0]!a}")


def _check_scope(semantics: mrs.MRS) -> None:
    lower = {constraint.hi: constraint.lo for constraint in semantics.hcons}
    sizes = Counter(ep.label for ep in semantics.rels)
    below: dict[str, list[str]] = {label: [] for label in sizes}
    for ep in semantics.rels:
        targets = (value if value in sizes else lower.get(value) for value in _arguments(ep))
        below[ep.label] += [target for target in targets if target in sizes]
    paths: dict[str, int] = {}
    try:
        for label in TopologicalSorter(below).static_order():
            paths[label] = sum(sizes[target] + paths[target] for target in below[label])
    except CycleError as error:
        raise InputError(f"the scope is circular: {error.args[1][0]} outscopes itself") from None
    if sum(paths.values()) > MAX_SCOPE_PATHS:
        raise InputError("the scope is no tree: too many arguments share the same labels")


def _arguments(ep: mrs.EP) -> list[str]:
    return [value for role, value in ep.args.items() if role != "CARG"]


def _mrs_links(semantics: mrs.MRS) -> list[Link]:
    links: list[Link] = [
        (ep.id, value) for ep in semantics.rels for value in (ep.label, *_arguments(ep))
    ]
    return links + [(left, right) for left, _, right in (*semantics.hcons, *semantics.icons)]


def _dependency_links(semantics: dmrs.DMRS | eds.EDS) -> list[Link]:
    counts = Counter(node.id for node in semantics.nodes)
    ((commonest, count),) = counts.most_common(1)
    if count > 1:
        raise InputError(f"{count} nodes have the id {commonest}")
    links: list[Link]
    if isinstance(semantics, dmrs.DMRS):
        links = [(link.start, link.end) for link in semantics.links]
    else:
        links = [(node.id, target) for node in semantics.nodes for target in node.edges.values()]
    for source, target in links:
        for end in (source, target):
            if end not in counts:
                raise InputError(f"a link joins {source} to {target}, but there is no node {end}")
    return links


def _reachable(start: Hashable, links: Iterable[Link]) -> set[Hashable]:
    neighbours = defaultdict(set)
    for one, other in links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    reached, frontier = {start}, [start]
    while frontier:
        new = neighbours[frontier.pop()] - reached
        reached |= new
        frontier += new
    return reached


def _names(nodes: list[Any]) -> str:
    shown = ", ".join(f"{node.predicate} ({node.id})" for node in nodes[:3])
    return shown if len(nodes) <= 3 else f"{shown} and {len(nodes) - 3} more"
