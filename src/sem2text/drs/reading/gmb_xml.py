"""Boxer's XML, as in the Groningen Meaning Bank's en.drs.xml."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from xml.etree.ElementTree import Element

from sem2text.drs.checks import MAX_NODES, TOO_LARGE, excerpt
from sem2text.drs.reading.gmb_conditions import (
    OPERATORS,
    attribute,
    concept_of,
    spell,
    variables_of,
)
from sem2text.drs.reading.gmb_grammar import check_places, fold_case
from sem2text.drs.reading.items import Piece, failing
from sem2text.drs.reading.naming import name_labels, name_variables, relation_name
from sem2text.drs.reading.xml_elements import find_elements
from sem2text.drs.structure import DRS, Box, Condition, Referent, Spans
from sem2text.errors import InputError

_BOXES = frozenset({"drs", "sdrs"})


def split(chunks: Iterable[bytes]) -> Iterator[Piece]:
    for line, element, error in find_elements(chunks, _BOXES | {"xdrs"}):
        if element is None:
            yield Piece(line, failing(error))
        else:
            tags = [tag for tag in element.iter("tag") if tag.get("type") == "tok"]
            tokens = tuple(word for tag in tags if (word := (tag.text or "").strip()))
            yield Piece(line, partial(_parse, element), tokens=tokens or None)


def _parse(item: Element, warnings: list[str]) -> DRS:
    check_places(item)
    fold_case(item)
    (top,) = [item] if item.tag in _BOXES else _boxes_in(item, 1)
    elements = [element for element in top.iter() if element.tag in _BOXES]
    if len(elements) > MAX_NODES:
        raise InputError(TOO_LARGE)
    document = _Document(item, elements, warnings)
    boxes = {document.labels[element]: document.box(element) for element in elements}
    return DRS(document.labels[top], boxes, document.referents(elements))


def _boxes_in(element: Element, expected: int) -> list[Element]:
    boxes = [child for child in element if child.tag in _BOXES]
    if len(boxes) != expected:
        raise InputError(
            f"a <{excerpt(element.tag)}> holds {len(boxes)} <drs> or <sdrs>, not {expected}"
        )
    return boxes


class _Document:
    """What the boxes of one item share: its names and its tokens."""

    def __init__(self, item: Element, boxes: list[Element], warnings: list[str]) -> None:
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
            concepts[attribute(pred, "arg")].append(concept_of(pred))
        self._variables = name_variables((attribute(e, "name") for e in item.iter("dr")), concepts)
        self._constituents = {
            attribute(constituent, "label"): self.labels[_boxes_in(constituent, 1)[0]]
            for box in boxes
            for constituent in _constituents(box)
        }
        self._tokens = _token_spans(item)

    def box(self, box: Element) -> Box:
        if box.tag == "drs":
            return Box(tuple(self._condition(cond, box) for cond in box.iterfind("conds/cond")))
        own = [(attribute(c, "label"), self.labels[_boxes_in(c, 1)[0]]) for c in _constituents(box)]
        segments = dict(own)
        relations = (self._relation(drel, box, segments) for drel in box.iterfind("relations/drel"))
        return Box(tuple(relations), tuple(label for _, label in own))

    def referents(self, boxes: list[Element]) -> tuple[Referent, ...]:
        """A referent is declared again wherever it is mentioned."""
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
        name, constants = spell(element)
        variables = variables_of(element)
        for variable in variables:
            if variable not in self._variables:
                raise InputError(f"undeclared referent: no <dr> declares {excerpt(variable)}")
        arguments = (*(self._variables[variable] for variable in variables), *constants)
        held = _boxes_in(element, OPERATORS[element.tag][1] if element.tag in OPERATORS else 0)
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
    """Those of this box, without the `sub` that wraps a subordinating pair."""
    waiting = box.findall("constituents")
    while waiting:
        element = waiting.pop()
        if element.tag == "constituent":
            yield element
        else:
            waiting += reversed(element)


def _token_spans(item: Element) -> dict[str, tuple[int, int]]:
    """By the token's id or, in a single sentence without ids, by its position."""
    spans = {}
    for position, token in enumerate(next(item.iter("taggedtokens"), ()), 1):
        tags = {tag.get("type"): (tag.text or "").strip() for tag in token.iter("tag")}
        start, end = tags.get("from", ""), tags.get("to", "")
        if all(text.isdecimal() and len(text) < 10 for text in (start, end)):
            spans[token.get("xml:id", str(position))] = int(start), int(end)
    return spans
