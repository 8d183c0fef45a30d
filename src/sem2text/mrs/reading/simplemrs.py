"""SimpleMRS in one pass, several times as fast as PyDelphin's codec and as lenient as ACE.

What these patterns do not match goes to that codec, which also words the errors.
"""

import re
from functools import lru_cache
from itertools import count

from delphin import mrs, predicate
from delphin.lnk import Lnk

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_NAME = r"[A-Za-z][-\w.]*+"
_VALUE = r'[^\s\[\]<>":#;/]++(?![:"])'
_LNK = r"<-?\d++[:#]-?\d++>"
_PROPERTIES = rf"\[\s*+(?:{_VALUE})?(?:\s*+{_NAME}:\s*+{_VALUE})*+\s*+\]"
_VARIABLE = rf"{_VALUE}(?:\s*+{_PROPERTIES})?"
_PREDICATE = rf'{_STRING}|[^\s\[\]<>"#;/][^\s\[\]<>"]*+(?<!:)'
_ROLES = rf"(?:\s*+{_NAME}:\s*+(?:{_STRING}|{_VARIABLE}))++"
_CONSTRAINTS = rf"(?:\s*+{_VARIABLE}\s++{_NAME}\s++{_VARIABLE})*+"

WHOLE = re.compile(
    rf"\[\s*+(?:{_LNK}\s*+)?(?:(?P<surface>{_STRING})\s*+)?"
    rf"(?:(?i:L?TOP):\s*+(?P<top>{_VALUE})(?:\s*+{_PROPERTIES})?\s*+)?"
    rf"(?:(?i:INDEX):\s*+(?P<index>{_VARIABLE})\s*+)?"
    rf"(?i:RELS):\s*+<(?P<rels>(?:\s*+\[\s*+(?:{_PREDICATE})\s*+(?:{_LNK}\s*+)?"
    rf"(?:{_STRING})?{_ROLES}\s*+\])*+)\s*+>\s*+"
    rf"(?:(?i:HCONS):\s*+<(?P<hcons>{_CONSTRAINTS})\s*+>\s*+)?"
    rf"(?:(?i:ICONS):\s*+<(?P<icons>{_CONSTRAINTS})\s*+>\s*+)?\]"
)
# These run only on what `WHOLE` has matched, and so can be loose.
_LOOSE_VARIABLE = r'([^\s\[\]"]++)\s*+(\[[^\]]*+\])?'
_TERM = re.compile(_LOOSE_VARIABLE)
_PART = re.compile(
    rf"\s*+(?:\[\s*+({_PREDICATE})\s*+(<[^>]*+>)?\s*+(?:{_STRING})?)?"
    rf"\s*+([^\s:]++):\s*+(?:({_STRING})|{_LOOSE_VARIABLE})(?:\s*+\])?"
)
_PROPERTY = re.compile(rf"({_NAME}):\s*+({_VALUE})")
_ESCAPE = re.compile(r"\\(.)")
_OPEN = "*top*"  # the type that says nothing, which ACE writes for what a grammar leaves unfilled
_UNUSED_NUMBER = 10**9
_HANDLE_ROLES = ("LBL", "RSTR", "BODY")


@lru_cache(maxsize=1)  # a string is tested, and then decoded
def plain(text: str) -> re.Match[str] | None:
    return WHOLE.fullmatch(text)


def decode(text: str) -> mrs.MRS | None:
    """The MRS, or None if the text is anything else than a plain one."""
    if not (whole := plain(text)):
        return None
    variables: dict[str, dict[str, str]] = {}
    unfilled = count(_UNUSED_NUMBER)

    def declared(name: str, properties: str) -> str:
        name = name.lower()
        own = variables.setdefault(name, {})
        if properties:
            own.update(_properties(properties))
        return name

    def terms(part: str) -> list[str]:
        return [declared(*term) for term in _TERM.findall(whole[part] or "") if term[0] != _OPEN]

    index = terms("index")
    predications: list[tuple[str, str, dict[str, str]]] = []
    args: dict[str, str] = {}
    for name, lnk, role, string, value, properties in _PART.findall(whole["rels"]):
        if name:
            predications.append((name, lnk, args := {}))
        role = role.upper()  # noqa: PLW2901
        if role == "CARG":
            if string:
                args[role] = _unquoted(string)
            elif value.lower() not in (_OPEN, "string"):
                return None
        elif string or (role == "LBL" and role in args):
            return None
        else:
            if value.lower() == _OPEN:
                value = f"{'h' if role in _HANDLE_ROLES else 'i'}{next(unfilled)}"  # noqa: PLW2901
            args[role] = value.lower() if role == "LBL" else declared(value, properties)
    if any("LBL" not in args for *_, args in predications):
        return None
    relations = [
        mrs.EP(_predicate(name), args.pop("LBL"), args, _lnk(lnk))
        for name, lnk, args in predications
    ]

    def constraints(part: str) -> list[tuple[str, str, str]]:
        found = _TERM.findall(whole[part] or "")
        triples = zip(found[::3], found[1::3], found[2::3], strict=True)
        return [
            (declared(*left), name.lower(), declared(*right)) for left, (name, _), right in triples
        ]

    top = (whole["top"] or _OPEN).lower()
    return mrs.MRS(
        None if top == _OPEN else top,
        index[0] if index else None,
        relations,
        [mrs.HCons(*triple) for triple in constraints("hcons")],
        [mrs.ICons(*triple) for triple in constraints("icons")],
        variables,
        surface=whole["surface"] and _unquoted(whole["surface"]),
    )


@lru_cache(maxsize=1024)
def _properties(text: str) -> dict[str, str]:
    pairs = _PROPERTY.findall(text)
    return {name.upper(): value.lower() for name, value in pairs if value.lower() != _OPEN}


@lru_cache(maxsize=8192)
def _predicate(text: str) -> str:
    return str(predicate.normalize(_unquoted(text) if text[0] == '"' else text.removeprefix("'")))


@lru_cache(maxsize=8192)
def _lnk(text: str) -> Lnk:
    return Lnk(text) if text else Lnk.default()


def _unquoted(string: str) -> str:
    return _ESCAPE.sub(r"\1", string[1:-1]) if "\\" in string else string[1:-1]
