"""PyDelphin's MRS, DMRS and EDS objects to graphs."""

import warnings
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any
from unicodedata import normalize

from delphin import dmrs, eds, mrs, predicate, variable

from sem2text.canonical import canonical_order
from sem2text.errors import InputError
from sem2text.mrs.graph import Edge, Graph, Icon, Node, Properties

# Roles that are not arguments, or that underspecified scope always leaves open.
_STRUCTURAL_ROLES = frozenset({"ARG0", "CARG", "BODY", "RSTR"})
_NO_ARGUMENTS = ("ARG0", "CARG")
_NON_SCOPAL_TYPES = "xeipu"
NO_HEAD = "a scope has no head: its predications take each other as arguments"

_type = lru_cache(maxsize=4096)(variable.type)


def to_graph(representation: mrs.MRS | dmrs.DMRS | eds.EDS) -> Graph:
    if isinstance(representation, mrs.MRS):
        return _Ordered(representation).graph()
    if isinstance(representation, dmrs.DMRS):
        return _from_dmrs(representation)
    return _from_eds(representation)


def to_graph_and_eds(representation: mrs.MRS) -> tuple[Graph, Graph]:
    """Also give the graph that a user's EDS of the MRS would read as, with the same node ids."""
    ordered = _Ordered(representation)
    graph = ordered.graph()
    with warnings.catch_warnings(action="ignore"):
        as_eds = _from_eds(eds.from_mrs(ordered.rebuilt(), unique_ids=False))
    nodes = zip(as_eds.nodes, graph.nodes, strict=True)
    return graph, as_eds._replace(nodes=tuple(own._replace(id=node.id) for own, node in nodes))


class _Ordered:
    """An MRS with its predications in canonical order.

    Position, which follows word order as stored, breaks ties between a scope's heads.
    """

    def __init__(self, semantics: mrs.MRS) -> None:
        self.semantics = semantics
        self.properties = {
            name: _normalized(own) if own else () for name, own in semantics.variables.items()
        }
        relations = semantics.rels
        labels = [
            ("", _predicate(ep), _constant(ep) or "", self.properties.get(ep.args.get("ARG0"), ()))
            for ep in relations
        ]
        vertex = {name: i for i, name in enumerate(semantics.variables, len(labels))}
        marks = {semantics.top: "top", semantics.index: "index"}
        labels += [(_type(name), marks.get(name, ""), "", ()) for name in vertex]
        edges = [(i, vertex[ep.label], "LBL") for i, ep in enumerate(relations)]
        edges += [
            (i, vertex[value], role)
            for i, ep in enumerate(relations)
            for role, value in ep.args.items()
            if role != "CARG"
        ]
        edges += [
            (vertex[left], vertex[right], relation)
            for left, relation, right in [*semantics.hcons, *semantics.icons]
        ]
        order = canonical_order(labels, edges, len(relations))
        self.relations = [relations[i] for i in order]
        self.lower = {high: low for high, _, low in semantics.hcons}
        self.scopes: dict[str, list[int]] = {}
        self.owner: dict[str, int] = {}  # of each intrinsic variable
        self.first_owner: dict[str, int] = {}  # which differs if predications share one
        for i, ep in enumerate(self.relations):
            self.scopes.setdefault(ep.label, []).append(i)
            if "RSTR" not in ep.args and "ARG0" in ep.args:
                self.owner[ep.args["ARG0"]] = i
                self.first_owner.setdefault(ep.args["ARG0"], i)

    def graph(self) -> Graph:
        """Its DMRS as `delphin.dmrs.from_mrs` gives it, with unexpressed arguments and ICONS."""
        semantics, relations, owner = self.semantics, self.relations, self.owner
        heads = {
            label: self._heads(members) if len(members) > 1 else members
            for label, members in self.scopes.items()
        }
        edges = [Edge(other, row[0], "MOD", "EQ") for row in heads.values() for other in row[1:]]
        nodes = []
        for i, ep in enumerate(relations):
            unexpressed = []
            for role, value in ep.args.items():
                if role in _NO_ARGUMENTS:
                    continue
                if value in owner:
                    is_shared = relations[self.first_owner[value]].label == ep.label
                    edges.append(Edge(i, owner[value], role, "EQ" if is_shared else "NEQ"))
                elif row := heads.get(self.lower.get(value, value)):
                    edges.append(Edge(i, row[0], role, "H" if value in self.lower else "HEQ"))
                elif role not in _STRUCTURAL_ROLES:
                    unexpressed.append(f"{role}:{_type(value)}")
            nodes.append(self._node(ep, tuple(sorted(unexpressed))))
        tops = heads.get(self.lower.get(semantics.top, semantics.top))
        if tops == []:
            raise InputError(NO_HEAD)
        icons = {
            Icon(owner[left], owner.get(right), relation.lower())
            for left, relation, right in semantics.icons
            if left in owner
        }
        return Graph(
            "mrs",
            tuple(nodes),
            tuple(sorted(edges)),
            tops[0] if tops else None,
            owner.get(semantics.index),
            tuple(sorted(icons, key=repr)),
        )

    def rebuilt(self) -> mrs.MRS:
        """The MRS for PyDelphin's EDS, which needs an ARG0 that Jacy's conjunctions lack."""
        semantics = self.semantics
        unused = (name for n in count() if (name := f"u{n}") not in semantics.variables)
        relations = [
            mrs.EP(ep.predicate, ep.label, {"ARG0": ep.iv or next(unused), **ep.args}, ep.lnk)
            for ep in self.relations
        ]
        constraints = semantics.hcons, semantics.icons
        return mrs.MRS(semantics.top, semantics.index, relations, *constraints, self.properties)

    def _node(self, ep: mrs.EP, unexpressed: tuple[str, ...]) -> Node:
        name = None if "RSTR" in ep.args else ep.args.get("ARG0", "u0")
        kind = _type(name).lower() if name else ""
        properties = self.properties[name] if name and "ARG0" in ep.args else ()
        return Node(ep.id, _predicate(ep), kind, properties, _constant(ep), unexpressed, _span(ep))

    def _heads(self, members: list[int]) -> list[int]:
        """Those of a scope that take none of its others as an argument, nor any below those."""
        below = {i: labels for i in members if (labels := self._labels_below(i))}
        heads = []
        for i in members:
            ep = self.relations[i]
            for role, value in ep.args.items():
                target = None if role in _NO_ARGUMENTS else self.first_owner.get(value)
                if target is None or _type(value) not in _NON_SCOPAL_TYPES:
                    continue
                label = self.relations[target].label
                if label == ep.label and target != i:
                    break
                if any(label in labels for other, labels in below.items() if other != i):
                    break
            else:
                heads.append(i)
        return sorted(heads, key=self._rank) if len(heads) > 1 else heads

    def _labels_below(self, position: int) -> set[str]:
        found: set[str] = set()
        waiting = [position]
        while waiting:
            for role, value in self.relations[waiting.pop()].args.items():
                label = value if value in self.scopes else self.lower.get(value)
                if label in self.scopes and label not in found and role not in _NO_ARGUMENTS:
                    found.add(label)
                    waiting += self.scopes[label]
        return found

    def _rank(self, position: int) -> int:
        """Quantifiers and instances first, then tensed events, other events, and the rest."""
        ep = self.relations[position]
        if "RSTR" in ep.args or ep.type == "x":
            return 0
        if ep.type != "e":
            return 3
        return 2 if dict(self.properties[ep.iv]).get("TENSE", "") in ("", "untensed") else 1


def _normalized(properties: Mapping[str, str]) -> Properties:
    return _normalized_pairs(tuple(properties.items()))


@lru_cache(maxsize=1024)
def _normalized_pairs(pairs: Properties) -> Properties:
    return tuple(sorted((name.upper(), str(value).lower()) for name, value in pairs))


def _predicate(source: Any) -> str:
    return _normalized_predicate(source.predicate)


@lru_cache(maxsize=8192)
def _normalized_predicate(name: str) -> str:
    # macOS and some editors store a letter and its accent apart.
    return normalize("NFC", predicate.normalize(name))


def _constant(source: Any) -> str | None:
    constant = source.carg
    return None if constant is None else normalize("NFC", constant)


def _span(source: Any) -> tuple[int, int] | None:
    if source.lnk.type != source.lnk.CHARSPAN:
        return None
    start, end = source.lnk.data
    return (start, end) if 0 <= start <= end else None


def _node(source: Any) -> Node:
    return Node(
        str(source.id),
        _predicate(source),
        (source.type or "").lower(),
        _normalized(source.properties),
        _constant(source),
        (),
        _span(source),
    )


def _from_dmrs(semantics: dmrs.DMRS) -> Graph:
    position: dict[Any, int] = {node.id: i for i, node in enumerate(semantics.nodes)}
    return Graph(
        "dmrs",
        tuple(_node(node) for node in semantics.nodes),
        tuple(
            Edge(
                position[link.start],
                position[link.end],
                (link.role or "").upper(),
                (link.post or "").upper(),
            )
            for link in semantics.links
        ),
        position.get(semantics.top),
        position.get(semantics.index),
    )


def _from_eds(semantics: eds.EDS) -> Graph:
    position: dict[Any, int] = {node.id: i for i, node in enumerate(semantics.nodes)}
    return Graph(
        "eds",
        tuple(_node(node) for node in semantics.nodes),
        tuple(
            Edge(i, position[target], "RSTR" if role.upper() == "BV" else role.upper())
            for i, node in enumerate(semantics.nodes)
            for role, target in node.edges.items()
        ),
        position.get(semantics.top),
    )
