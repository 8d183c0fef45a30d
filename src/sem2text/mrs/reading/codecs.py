"""The formats that PyDelphin does not read: Prolog MRS, MRP, and the EDS of older exports."""

import re
from collections.abc import Iterator
from typing import Any

from delphin import eds, mrs, predicate
from delphin.lnk import Lnk

from sem2text.errors import InputError
from sem2text.reading import quoted

# PyDelphin escapes no quote in an atom, so one ends only before a comma or a bracket.
QUOTED_ATOM = r"'[^\n]{0,1000}?'(?=\s*+[,)])"

_ATOM = rf"\s*+({QUOTED_ATOM}|[^\s,()\[\]']++)\s*+"
_PSOA = re.compile(rf"psoa\s*+\({_ATOM},(?:{_ATOM},)?\s*+\[", re.IGNORECASE)
_PROLOG = re.compile(
    rf"[\s,.)\]]++|%.*+|(?P<list>[hi]cons)\s*+\(\s*+\["
    rf"|(?P<functor>[\w-]++)\s*+\({_ATOM},{_ATOM}(?:,\s*+\[|\))",
    re.IGNORECASE,
)

_NODE = r'([^\s:,\[\]{}|]++):([^\s,<(\[\]{}]++)(<[^>]{0,40}>)?(?:\("?([^\n]{0,200}?)"?\))?'
_OLD_SIGN = re.compile(r"[\[,]\s*+[\w-]++ ++\w++:\S|\w(?:<[^>]{0,40}>)?\([^\s\"]")
_OLD_TOP = re.compile(r"\{\s*+(?:([^\s:{}]*+):(?=[\s|(]))?\s*+(?:\((?:cyclic|fragmented| )++\))?")
_OLD_NODE = re.compile(rf"[\s|]*+{_NODE}(?:\{{([^}}]*+)\}})?\[([^\]]*+)\]")
_OLD_ARGUMENT = re.compile(rf"[\s,]*+([\w-]++)\s++(?:{_NODE}|([^\s:,]++))\s*+(?:,|$)")
_STRING = re.compile(r'\("(?:[^"\\\n]++|\\.)*+(?:"\))?')
_QUANTIFIER = re.compile(r".*_q(?:_[^_]+)?")
_TYPES = {"x": {"NUM", "PERS", "GEND", "IND", "PT"}, "e": {"TENSE", "SF", "MOOD", "PROG", "PERF"}}


def decode_prolog(text: str) -> mrs.MRS:
    """Read `psoa(h0,e2,[rel('_rain_v_1',h1,[attrval('ARG0',e2)])],hcons([qeq(h0,h1)]))`."""
    if not (head := _PSOA.match(text)):
        raise InputError(f"malformed Prolog at {quoted(text)}")
    relations: list[tuple[str, str, dict[str, str]]] = []
    lists: dict[str, list[tuple[str, str, str]]] = {"hcons": [], "icons": []}
    position, current = head.end(), None
    while position < len(text):
        if not (term := _PROLOG.match(text, position)):
            raise InputError(f"malformed Prolog at {quoted(text[position:])}")
        position = term.end()
        if term["list"]:
            current = lists[term["list"].lower()]
        elif functor := (term["functor"] or "").lower():
            first, second = _atom(term[3]), _atom(term[4])
            if current is not None:
                current.append((first.lower(), functor, second.lower()))
            elif functor == "rel":
                relations.append((first, second.lower(), {}))
            elif functor == "attrval" and relations:
                role = first.upper()
                relations[-1][2][role] = second if role == "CARG" else second.lower()
            else:
                raise InputError(f"malformed Prolog: expected rel or attrval at {quoted(term[0])}")
    top, index = (None if not v or v == "None" else _atom(v).lower() for v in head.groups())
    return mrs.MRS(
        top,
        index,
        [mrs.EP(*fields) for fields in relations],
        [mrs.HCons(*triple) for triple in lists["hcons"]],
        [mrs.ICons(*triple) for triple in lists["icons"]],
    )


def _atom(text: str) -> str:
    return re.sub(r"['\\]'", "'", text[1:-1]) if text.startswith("'") else text


def from_mrp(fields: dict[str, Any]) -> eds.EDS:
    """An EDS from an object of the shared tasks on Meaning Representation Parsing."""
    if (framework := str(fields.get("framework", "eds"))).lower() != "eds":
        raise InputError(f"the item is MRP of the framework {quoted(framework)}; only EDS is read")
    nodes = [_mrp_node(node) for node in fields.get("nodes") or ()]
    by_id = {node.id: node for node in nodes}
    for edge in fields.get("edges") or ():
        source, target = edge["source"], edge["target"]
        if source not in by_id:
            raise InputError(f"a link joins {source} to {target}, but there is no node {source}")
        by_id[source].edges[edge["label"].upper()] = target
    top, *_ = fields.get("tops") or [None]
    return eds.EDS(top, nodes, surface=fields.get("input"), identifier=fields.get("id"))


def _mrp_node(fields: dict[str, Any]) -> eds.Node:
    names = (name.upper() for name in fields.get("properties", ()))
    properties = dict(zip(names, fields.get("values", ()), strict=True))
    constant = properties.pop("CARG", None)
    # MRP has no types, and a model expects them wherever there are properties.
    kind = next((kind for kind, own in _TYPES.items() if own & properties.keys()), None)
    lnk = next((Lnk.charspan(a["from"], a["to"]) for a in fields.get("anchors", ())), None)
    return eds.Node(fields["id"], fields["label"], kind, {}, properties, constant, lnk)


def is_old_eds(text: str) -> bool:
    """Whether an argument has its predicate, as in `ARG1 x5:_goat_n_1`, or a constant no quotes."""
    return bool(_OLD_SIGN.search(_STRING.sub("", text)))


def decode_old_eds(text: str) -> eds.EDS:
    """Such an EDS lists no node that is only an argument, and a quantifier has its noun's id."""
    head = _OLD_TOP.match(text)
    assert head is not None  # every item starts with a brace
    nodes: dict[str, eds.Node] = {}
    mentioned = []
    position = head.end()
    while found := _OLD_NODE.match(text, position):
        position = found.end()
        node = _old_node(*found.groups()[:5])
        for role, *parts, bare in _old_arguments(found[6]):
            node.edges[role.upper()] = bare or parts[0]
            mentioned += [] if bare else [_old_node(*parts)]
        if _QUANTIFIER.fullmatch(node.predicate) and "BV" not in node.edges:
            node.edges["BV"] = node.edges.pop("ARG0", node.id)
            node.id = f"q{node.id}" if node.edges["BV"] == node.id else node.id
        if nodes.setdefault(node.id, node) is not node:
            raise InputError(f"2 nodes have the id {node.id}")
    if text[position:].strip() != "}":
        raise InputError(f"malformed item: expected a node at {quoted(text[position:])}")
    for node in mentioned:
        nodes.setdefault(node.id, node)
    return eds.EDS(head[1] or None, list(nodes.values()))


def _old_arguments(text: str) -> Iterator[tuple[str, ...]]:
    position, end = 0, len(text.rstrip())
    while position < end:
        if not (found := _OLD_ARGUMENT.match(text, position)):
            raise InputError(
                f"malformed item: expected a role and a node at {quoted(text[position:])}"
            )
        position = found.end()
        yield found.groups("")


def _old_node(
    name: str, label: str, lnk: str, constant: str, inside: str | None = None
) -> eds.Node:
    words = (inside or "").replace(",", " ").split()
    kind = words.pop(0) if len(words) % 2 else None
    properties = dict(zip(words[::2], words[1::2], strict=True))
    label = predicate.normalize(label)
    return eds.Node(name, label, kind, {}, properties, constant or None, Lnk(lnk) if lnk else None)
