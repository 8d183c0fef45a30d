"""The elements inside a GMB `cond`, spelled as Liu et al. spell them."""

from xml.etree.ElementTree import Element

from sem2text.drs.checks import excerpt
from sem2text.drs.reading.naming import relation_name
from sem2text.drs.structure import CONCEPT, constant
from sem2text.errors import InputError

# Each element that holds boxes, with its name and their number.
OPERATORS = {
    "not": ("NOT", 1),
    "pos": ("POS", 1),
    "nec": ("NEC", 1),
    "prop": ("PRP", 1),
    "or": ("DIS", 2),
    "imp": ("IMP", 2),
    "duplex": ("DUP", 2),
    "whq": ("DUP", 2),
}
_VARIABLE_ATTRIBUTES = {
    "pred": ("arg",),
    "named": ("arg",),
    "card": ("arg",),
    "timex": ("arg",),
    "rel": ("arg1", "arg2"),
    "eq": ("arg1", "arg2"),
    "prop": ("argument",),
}


def attribute(element: Element, name: str) -> str:
    value = element.get(name, "").strip()
    if not value:
        raise InputError(f"a <{excerpt(element.tag)}> lacks its attribute '{name}'")
    return value


def variables_of(element: Element) -> list[str]:
    return [attribute(element, name) for name in _VARIABLE_ATTRIBUTES.get(element.tag, ())]


def concept_of(pred: Element) -> str:
    sense = attribute(pred, "sense").zfill(2)
    return f"{attribute(pred, 'symbol')}.{attribute(pred, 'type')}.{sense}"


def spell(element: Element) -> tuple[str, tuple[str, ...]]:
    """A condition's name, and the constant that follows its variables if it has one."""
    match element.tag:
        case "pred":
            return CONCEPT, (constant(concept_of(element)),)
        case "rel":
            # The authors keep the lower case where the text has the word, which gives it away.
            symbol = attribute(element, "symbol")
            return relation_name(symbol[0].upper() + symbol[1:]), ()
        case "named":
            kind = f"{attribute(element, 'class')}_{attribute(element, 'type')}".upper()
            return relation_name(f"Named_{kind}"), (constant(attribute(element, "symbol")),)
        case "card":
            return "Card", (constant(attribute(element, "value")),)
        case "timex":
            return _spell_time(element)
        case "eq":
            return "Equ", ()
        case tag if tag in OPERATORS:
            return OPERATORS[tag][0], ()
    raise InputError(f"<{excerpt(element.tag)}> is not a condition of the GMB")


def _spell_time(timex: Element) -> tuple[str, tuple[str, ...]]:
    value = next((child for child in timex if child.tag != "indexlist"), None)
    if value is None:
        raise InputError("a <timex> lacks its <date>")
    text = (value.text or "").strip()
    date = text if value.tag == "date" else ""
    fields = {"y": date[1:5], "m": date[5:7], "d": date[7:9]}
    known = "".join(letter if digits.strip("X") else "x" for letter, digits in fields.items())
    return f"T{known}", (constant(text or value.tag),)
