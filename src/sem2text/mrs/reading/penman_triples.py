"""PENMAN text to the triples that PyDelphin's DMRS and EDS codecs expect."""

import re
from collections import Counter

import penman

from sem2text.errors import InputError
from sem2text.mrs.penman_tree import UNLINKED

Triple = tuple[str, str, str]

_LINK = re.compile(
    r":(?:ARG\d*|RSTR|BV|BODY|MOD|[LR]-INDEX|[LR]-HNDL)(?P<post>-(?:EQ|NEQ|H|HEQ))?(?:-of)?",
    re.IGNORECASE,
)
_INVERSION = re.compile(r"(:[-\w]+)-OF(?=[\s(])")
_ESCAPE = re.compile(r'\\(["\\])')
_SPAN = re.compile(r'"<-?\d+:-?\d+>"')


def read_triples(text: str, format_name: str | None) -> tuple[str, list[Triple]]:
    """Return the format and the triples, with links in upper case and all else in lower."""
    graph = penman.decode(_INVERSION.sub(r"\1-of", text))
    nodes = Counter(instance.source for instance in graph.instances())
    triples, formats = [], set()
    for source, role, target in graph.triples:
        if target is None:
            lacking = "predicate" if role == ":instance" else f"value for {role}"
            raise InputError(f"node {source} has no {lacking}")
        if nodes[source] > 1:
            raise InputError(f"{nodes[source]} nodes have the id {source}")
        if link := _LINK.fullmatch(role):
            if role.upper() == ":ARG0":
                raise InputError("the item has an :ARG0 link, so it is AMR, not DMRS or EDS")
            if target not in nodes:
                raise InputError(
                    f"a link joins {source} to {target}, but there is no node {target}"
                )
            formats.add("dmrs-penman" if link["post"] else "eds-penman")
            triples.append((source, role.upper(), target))
        elif role.upper() == UNLINKED:
            continue
        elif role.lower() != ":lnk" or _SPAN.fullmatch(target):
            triples.append((source, role.lower(), _value(role.lower(), target)))
    if len(formats) > 1:
        raise InputError("some links end in -EQ, -NEQ, -H or -HEQ, as in DMRS, and some do not")
    if formats:
        return formats.pop(), triples
    has_sort = any(role == ":cvarsort" for _, role, _ in triples)
    return format_name or ("dmrs-penman" if has_sort else "eds-penman"), triples


def _value(role: str, target: str) -> str:
    """PyDelphin takes the quotes off constants and spans itself, and leaves the escapes in."""
    if not target.startswith('"'):
        return target
    unescaped = _ESCAPE.sub(r"\1", target)
    return unescaped if role in (":carg", ":lnk") else unescaped[1:-1]
