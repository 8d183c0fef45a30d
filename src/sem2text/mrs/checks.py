"""What a representation must satisfy before it is converted to a graph."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from delphin import dmrs, eds, mrs

from sem2text.errors import InputError

MAX_NODES = 1000
# PyDelphin lists every scopal path. A chain of MAX_NODES operators has half this many.
MAX_SCOPE_PATHS = MAX_NODES**2
# The ERG itself leaves parts of some fragments and long sentences unlinked, so there it is only
# worth a warning. In a sentence with fewer nodes than this, it is a mistake.
LONG_SENTENCE_NODES = 12

# These would break the one line that an item's text is printed on, or cannot be printed at all.
_UNPRINTABLE = re.compile(r"[\x00-\x08\n-\x1f\x85\u2028\u2029\ud800-\udfff]")

Link = tuple[Hashable, ...]  # it joins all of these


def check(representation: mrs.MRS | dmrs.DMRS | eds.EDS, loose: bool = False) -> tuple[str, ...]:
    """Raise InputError with the cause if there is nothing sound to say; else return warnings.

    With `loose`, a missing top and disconnected parts are never more than a warning.
    """
    nodes = representation.predications
    if not nodes:
        raise InputError("the graph is empty")
    if len(nodes) > MAX_NODES:
        raise InputError(f"the graph has {len(nodes):,} nodes, and the limit is {MAX_NODES:,}")
    _check_words(nodes)
    if isinstance(representation, mrs.MRS):
        arguments = [[v for role, v in ep.args.items() if role != "CARG"] for ep in nodes]
        _check_case(representation)
        _check_scope(representation, arguments)
        links = _mrs_links(representation, arguments)
    else:
        links = _dependency_links(representation)
    warnings = []
    for problem, is_fault in _connection_problems(representation, links):
        if is_fault and not loose:
            raise InputError(problem)
        warnings.append(problem)
    return tuple(warnings)


def _connection_problems(
    semantics: mrs.MRS | dmrs.DMRS | eds.EDS, links: list[Link]
) -> Iterator[tuple[str, bool]]:
    """Yield each problem, and whether it is worse than the ERG's own graphs can be."""
    nodes, top = semantics.predications, semantics.top
    is_usual = len(nodes) >= LONG_SENTENCE_NODES or any(n.predicate == "unknown" for n in nodes)
    apart = _unreached(nodes, top, links)
    if len(apart) == len(nodes):  # the index can stand in for the top, as in ACE
        apart = _unreached(nodes, getattr(semantics, "index", None), links)
    if len(apart) == len(nodes):
        yield "the graph has no top" + ("" if top is None else f": {top} leads to no node"), True
    elif apart:
        problem = f"the graph is disconnected: nothing links {_names(apart)} to the rest"
        # EDS has no link for a shared label, so any share of any graph can come loose.
        is_mostly_whole = is_usual and 2 * len(apart) < len(nodes)
        yield problem, not (is_mostly_whole or isinstance(semantics, eds.EDS))


def _check_words(nodes: list[Any]) -> None:
    for node in nodes:
        name, constant = node.predicate, node.carg
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"node {node.id} has no predicate")
        if constant is not None and not isinstance(constant, str):
            raise InputError(f"the constant of node {node.id} is not a string")
        words = f"{node.id}{name}{constant}"
        if not words.isprintable() and (found := _UNPRINTABLE.search(words)):
            raise InputError(f"node {node.id!a} holds the unprintable character {found[0]!a}")


def _check_case(semantics: mrs.MRS) -> None:
    """Refuse `arg0` or `X3`, which JSON, unlike the other codecs, would misread unnoticed."""
    roles = set().union(*[ep.args for ep in semantics.rels])
    wrong = sorted(role for role in roles if role != role.upper())
    wrong += [name for name in semantics.variables if name != name.lower()]
    if wrong:
        raise InputError(f"{wrong[0]}: write roles in upper case and variables in lower case")


def _check_scope(semantics: mrs.MRS, arguments: list[list[str]]) -> None:
    sizes = Counter([ep.label for ep in semantics.rels])
    leads_to = {high: low for high, _, low in semantics.hcons if low in sizes}
    leads_to |= {label: label for label in sizes}
    below: defaultdict[str, list[str]] = defaultdict(list)
    for ep, values in zip(semantics.rels, arguments, strict=True):
        for value in values:
            if value in leads_to:
                below[ep.label].append(leads_to[value])
    # The ERG gives `unasked` a negation over its own label. One such loop in a scope is let pass.
    looped = {label for label in below if below[label].count(label) == 1 and sizes[label] > 1}
    for label in looped:
        below[label].remove(label)
    # Most scopes are a quantifier over a noun, and need no sorting.
    inner = {target for targets in below.values() for target in targets if target in below}
    paths: dict[str, int] = {}
    try:
        sorter = TopologicalSorter({label: below[label] for label in below if label in inner})
        for label in [*(sorter.static_order() if inner else ()), *below.keys() - inner]:
            paths[label] = sum([sizes[t] + paths.get(t, 0) for t in below.get(label, ())])
            if label in looped:  # PyDelphin then lists the scope's paths up to three times
                paths[label] = 3 * (paths[label] + sizes[label])
    except CycleError as error:
        raise InputError(f"the scope is circular: {error.args[1][0]} outscopes itself") from None
    if sum(paths.values()) > MAX_SCOPE_PATHS:
        raise InputError("the scope is no tree: too many arguments share the same labels")


def _mrs_links(semantics: mrs.MRS, arguments: list[list[str]]) -> list[Link]:
    links: list[Link] = [
        (ep.id, ep.label, *values) for ep, values in zip(semantics.rels, arguments, strict=True)
    ]
    return links + [(left, right) for left, _, right in (*semantics.hcons, *semantics.icons)]


def _dependency_links(semantics: dmrs.DMRS | eds.EDS) -> list[Link]:
    counts = Counter(node.id for node in semantics.nodes)
    ((commonest, count),) = counts.most_common(1)
    if count > 1:
        raise InputError(f"{count} nodes have the id {commonest}")
    links: list[Link]
    if isinstance(semantics, dmrs.DMRS):
        if 0 in counts:
            raise InputError("a node has the id 0, which DMRS keeps for the top; number from 1")
        links = [(link.start, link.end) for link in semantics.links]
    else:
        links = [(node.id, target) for node in semantics.nodes for target in node.edges.values()]
    for source, target in links:
        for end in (source, target):
            if end not in counts:
                raise InputError(f"a link joins {source} to {target}, but there is no node {end}")
    return links


def _unreached(nodes: list[Any], start: Hashable, links: list[Link]) -> list[Any]:
    around: defaultdict[Hashable, list[Link]] = defaultdict(list)
    for link in links:
        for end in link:
            around[end].append(link)
    reached, frontier = {start}, {start}
    while frontier:
        frontier = set().union(*[link for end in frontier for link in around[end]]) - reached
        reached |= frontier
    return [node for node in nodes if node.id not in reached]


def _names(nodes: list[Any]) -> str:
    shown = ", ".join(f"{node.predicate} ({node.id})" for node in nodes[:3])
    return shown if len(nodes) <= 3 else f"{shown} and {len(nodes) - 3} more"
