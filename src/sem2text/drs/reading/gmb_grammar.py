"""Where each element of the GMB's XML may stand, so that none is passed over in silence."""

from xml.etree.ElementTree import Element

from sem2text.drs.checks import excerpt
from sem2text.drs.reading.gmb_conditions import OPERATORS
from sem2text.errors import InputError

_PARENTS = {
    **dict.fromkeys(("pred", "rel", "named", "card", "timex", "eq", *OPERATORS), ("cond",)),
    **dict.fromkeys(("conds", "domain"), ("drs",)),
    **dict.fromkeys(("constituents", "relations"), ("sdrs",)),
    **dict.fromkeys(("constituent", "sub"), ("constituents", "sub")),
    "cond": ("conds",),
    "dr": ("domain",),
    "drel": ("relations",),
}
_LISTS = frozenset({"conds", "domain", "constituents", "sub", "relations"})
_CASELESS = frozenset({"label", "name", "arg", "arg1", "arg2", "argument", "type"})


def check_places(item: Element) -> None:
    for parent in item.iter():
        for child in parent:
            allowed = _PARENTS.get(child.tag)
            if allowed and parent.tag not in allowed:
                raise InputError(
                    f"a <{child.tag}> belongs in a <{allowed[0]}>, not in a <{excerpt(parent.tag)}>"
                )
            if not allowed and (parent.tag in _LISTS or child.tag.lower() in _PARENTS):
                raise InputError(f"a <{excerpt(parent.tag)}> cannot hold a <{excerpt(child.tag)}>")


def fold_case(item: Element) -> None:
    """Put labels, variables and parts of speech in lower case."""
    for element in item.iter():
        for key in _CASELESS.intersection(element.attrib):
            element.attrib[key] = element.attrib[key].lower()
