"""Boxer's XML, as in the Groningen Meaning Bank's en.drs.xml."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from unicodedata import normalize
from xml.etree.ElementTree import Element, SubElement

from sem2text.drs.checks import MAX_NODES, TOO_LARGE
from sem2text.drs.reading import pmb_xml
from sem2text.drs.reading.building import name_labels, name_variables, relation_name
from sem2text.drs.reading.presupposed import dissolve_presuppositions
from sem2text.drs.reading.xml_elements import BOXES, attribute, boxes_in, find_elements
from sem2text.drs.structure import CONCEPT, DRS, Box, Condition, Referent, Spans, constant
from sem2text.errors import InputError
from sem2text.reading import Piece, excerpt

SIGN = re.compile(r"(?=<).*?<(?:!DOCTYPE\s+)?(?:xdrs-output|xdrs|s?drs)(?:[\s>/]|$)")

# Each element that holds boxes, with its name and their number.
_OPERATORS = {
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

# Where each element may stand.
_PARENTS = {
    **dict.fromkeys(("pred", "rel", "named", "card", "timex", "eq", *_OPERATORS), ("cond",)),
    **dict.fromkeys(("conds", "domain"), ("drs",)),
    **dict.fromkeys(("constituents", "relations"), ("sdrs",)),
    **dict.fromkeys(("constituent", "sub"), ("constituents", "sub")),
    "cond": ("conds",),
    "dr": ("domain",),
    "drel": ("relations",),
}
_LISTS = frozenset({"conds", "domain", "constituents", "sub", "relations"})
_CASELESS = frozenset({"label", "name", "arg", "arg1", "arg2", "argument", "type"})

_LISTS_OF_RELEASE_1 = {"dom": "domain", "con": "conds"}

Offsets = Mapping[str, tuple[int, int]]  # by token id


def _variables_of(element: Element) -> list[str]:
    return [attribute(element, name) for name in _VARIABLE_ATTRIBUTES.get(element.tag, ())]


def _concept_of(pred: Element) -> str:
    sense = attribute(pred, "sense").zfill(2)
    return f"{attribute(pred, 'symbol')}.{attribute(pred, 'type')}.{sense}"


def _spell(element: Element) -> tuple[str, tuple[str, ...]]:
    """A condition's name as Liu et al. spell it, and any constant that follows its variables."""
    match element.tag:
        case "pred":
            return CONCEPT, (constant(_concept_of(element)),)
        case "rel":
            # The authors keep the lower case where the text has the word, which gives it away.
            symbol = attribute(element, "symbol")
            return relation_name(symbol[0].upper() + symbol[1:]), ()
        case "named":
            parts = ("class", "type") if "class" in element.attrib else ("type",)
            kind = "_".join(attribute(element, part) for part in parts).upper()
            return relation_name(f"Named_{kind}"), (constant(attribute(element, "symbol")),)
        case "card":
            return "Card", (constant(attribute(element, "value")),)
        case "timex":
            return _spell_time(element)
        case "eq":
            return "Equ", ()
        case tag if tag in _OPERATORS:
            return _OPERATORS[tag][0], ()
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


def _check_places(item: Element) -> None:
    """Refuse an element that stands where it would be passed over in silence."""
    for parent in item.iter():
        for child in parent:
            allowed = _PARENTS.get(child.tag)
            if allowed and parent.tag not in allowed:
                raise InputError(
                    f"a <{child.tag}> belongs in a <{allowed[0]}>, not in a <{excerpt(parent.tag)}>"
                )
            if not allowed and (parent.tag in _LISTS or child.tag.lower() in _PARENTS):
                raise InputError(f"a <{excerpt(parent.tag)}> cannot hold a <{excerpt(child.tag)}>")


def _fold_case(item: Element) -> None:
    """Put labels, variables and parts of speech in lower case."""
    for element in item.iter():
        for key in _CASELESS.intersection(element.attrib):
            element.attrib[key] = element.attrib[key].lower()


def _modernize(item: Element) -> None:
    """Give the boxes of GMB 1.0.0 the elements of later releases."""
    for element in reversed(list(item.iter())):  # inner ones first
        if element.tag == "con":
            conds = [Element("cond") for _ in element]
            for cond, condition in zip(conds, element, strict=True):
                cond.append(condition)
            element[:] = conds
        elif element.tag == "merge":
            _merge(element)
        element.tag = _LISTS_OF_RELEASE_1.get(element.tag, element.tag)


def _merge(merge: Element) -> None:
    """Make it one box: a plain one if both its boxes are, and else one with them as segments."""
    boxes = boxes_in(merge, 2)
    if all(box.tag == "drs" for box in boxes):
        merge.tag, merge[:] = "drs", [part for box in boxes for part in box]
        return
    constituents = Element("constituents")
    for box in boxes:
        SubElement(constituents, "constituent", label=f"merged {id(box)}").append(box)
    merge.tag, merge[:] = "sdrs", [constituents]


def split(chunks: Iterable[str], offsets: Offsets | None = None) -> Iterator[Piece]:
    for line, element, error in find_elements(chunks, BOXES | {"xdrs"}):
        if element is None:
            yield Piece(line, error=error)
        else:
            tags = [tag for tag in element.iter("tag") if tag.get("type") == "tok"]
            tags = tags or element.findall("words/word")
            tokens = tuple(filter(None, (normalize("NFC", tag.text or "").strip() for tag in tags)))
            parser = partial(_parse, element, offsets or {})
            if pmb_xml.is_of_pmb(element):
                parser = partial(pmb_xml.parse, element, line)
            yield Piece(line, parser, tokens=tokens or None)


def _parse(item: Element, offsets: Offsets, warnings: list[str]) -> DRS:
    _modernize(item)
    _check_places(item)
    _fold_case(item)
    (top,) = [item] if item.tag in BOXES else boxes_in(item, 1)
    elements = [element for element in top.iter() if element.tag in BOXES]
    if len(elements) > MAX_NODES:
        raise InputError(TOO_LARGE)
    document = _Document(item, elements, offsets, warnings)
    boxes = {document.labels[element]: document.box(element) for element in elements}
    drs = DRS(document.labels[top], boxes, document.referents(elements))
    return dissolve_presuppositions(drs)


class _Document:
    """What the boxes of one item share: its names and its tokens."""

    def __init__(
        self, item: Element, boxes: list[Element], offsets: Offsets, warnings: list[str]
    ) -> None:
        keys: dict[str, Element] = {}
        for number, box in enumerate(boxes):
            label = box.get("label", "")
            if label in keys:
                warnings.append(f"two boxes are labelled {excerpt(label)}; the later is renamed")
            keys[label if label and label not in keys else f"box {number}"] = box
        pointers = [e.get("label", "") for tag in ("dr", "cond") for e in item.iter(tag)]
        self._pointers = name_labels([*keys, *filter(None, pointers)])
        self.labels = {box: self._pointers[key] for key, box in keys.items()}
        concepts = defaultdict(list)
        for pred in item.iter("pred"):
            concepts[attribute(pred, "arg")].append(_concept_of(pred))
        self._variables = name_variables((attribute(e, "name") for e in item.iter("dr")), concepts)
        self._constituents = {
            attribute(constituent, "label"): self.labels[boxes_in(constituent, 1)[0]]
            for box in boxes
            for constituent in _constituents(box)
        }
        self._tokens = _token_spans(item) or offsets

    def box(self, box: Element) -> Box:
        if box.tag == "drs":
            return Box(tuple(self._condition(cond, box) for cond in box.iterfind("conds/cond")))
        own = [(attribute(c, "label"), self.labels[boxes_in(c, 1)[0]]) for c in _constituents(box)]
        segments = dict(own)
        relations = (self._relation(drel, box, segments) for drel in box.iterfind("relations/drel"))
        return Box(tuple(relations), tuple(label for _, label in own))

    def referents(self, boxes: list[Element]) -> tuple[Referent, ...]:
        """Collect the referents, which the XML declares again wherever they are mentioned."""
        spans: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
        for box in boxes:
            for dr in box.iterfind("domain/dr"):
                variable = self._variables[attribute(dr, "name")]
                spans[variable, self._pointer(dr, box)] += self._spans(dr)
        return tuple(Referent(*key, tuple(dict.fromkeys(row))) for key, row in spans.items())

    def _condition(self, cond: Element, box: Element) -> Condition:
        if len(cond) != 1:
            raise InputError(f"a <cond> holds {len(cond)} elements, not 1")
        element = cond[0]
        name, constants = _spell(element)
        variables = _variables_of(element)
        for variable in variables:
            if variable not in self._variables:
                raise InputError(f"undeclared referent: no <dr> declares {excerpt(variable)}")
        arguments = (*(self._variables[variable] for variable in variables), *constants)
        held = boxes_in(element, _OPERATORS[element.tag][1] if element.tag in _OPERATORS else 0)
        boxes = tuple(self.labels[child] for child in held)
        return Condition(self._pointer(cond, box), name, arguments, boxes, self._spans(element))

    def _relation(self, drel: Element, box: Element, segments: dict[str, str]) -> Condition:
        labels = []
        for key in (attribute(drel, "arg1"), attribute(drel, "arg2")):
            if key not in self._constituents:
                raise InputError(f"dangling label: there is no <constituent> {excerpt(key)}")
            labels.append(segments.get(key) or self._constituents[key])
        name = relation_name(attribute(drel, "sym").upper())
        return Condition(self.labels[box], name, tuple(labels), (), self._spans(drel))

    def _pointer(self, element: Element, box: Element) -> str:
        label = element.get("label")
        return self._pointers[label] if label and label != box.get("label") else self.labels[box]

    def _spans(self, element: Element) -> Spans:
        found = (
            self._tokens.get((index.text or "").strip()) or self._tokens.get(index.get("pos", ""))
            for indexlist in element.findall("indexlist")
            for index in indexlist
        )
        return tuple(filter(None, found))


def _constituents(box: Element) -> Iterator[Element]:
    """Yield those of this box, without the `sub` that wraps a subordinating pair."""
    waiting = box.findall("constituents")
    while waiting:
        element = waiting.pop()
        if element.tag == "constituent":
            yield element
        else:
            waiting += reversed(element)


def _token_spans(item: Element) -> dict[str, tuple[int, int]]:
    """Map each token's id or, in a single sentence without ids, its position to its span."""
    spans = {}
    for position, token in enumerate(next(item.iter("taggedtokens"), ()), 1):
        tags = {tag.get("type"): (tag.text or "").strip() for tag in token.iter("tag")}
        start, end = tags.get("from", ""), tags.get("to", "")
        if all(text.isdecimal() and len(text) < 10 for text in (start, end)):
            spans[token.get("xml:id", str(position))] = int(start), int(end)
    return spans
