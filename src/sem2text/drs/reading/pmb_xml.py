"""The Parallel Meaning Bank's en.drs.xml, read as the clauses that the bank lists beside it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from sem2text.drs.checks import MAX_NODES, TOO_LARGE
from sem2text.drs.reading import clauses
from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.xml_elements import BOXES, attribute, boxes_in
from sem2text.drs.structure import DRS, constant, split_sense
from sem2text.errors import InputError
from sem2text.reading import excerpt

# Each element that holds boxes, with the operator for each. One leads from the box before.
_OPERATORS = {
    "not": ("NEGATION",),
    "pos": ("POSSIBILITY",),
    "nec": ("NECESSITY",),
    "imp": ("CONDITION", "CONSEQUENCE"),
}
_FLAT_OPERATORS = {"or": ("DIS", 2), "duplex": ("DUP", 2), "prop": ("PRP", 1)}


def is_of_pmb(item: Element) -> bool:
    """The GMB gives a concept's sense by itself, and has no comparisons."""
    return any(e.tag == "comp" or "synset" in e.attrib for e in item.iter())


def parse(item: Element, line: int, warnings: list[str]) -> DRS:
    if sum(e.tag in (*BOXES, "cond", "dr") for e in item.iter()) > MAX_NODES:
        raise InputError(TOO_LARGE)
    texts = dict.fromkeys(_Writer(item).clauses())
    return clauses.parse([Line(line, text) for text in texts], warnings)


class _Writer:
    def __init__(self, item: Element) -> None:
        self._item = item
        self._labels: dict[Element, str] = {}
        # Inner boxes first. A segmented box goes by its first segment, which the others follow.
        for box in reversed(list(item.iter())):
            if box.tag == "drs":
                self._labels[box] = attribute(box, "label").lower()
            elif box.tag == "sdrs":
                self._labels[box] = self._labels[boxes_in(_segments(box)[0], 1)[0]]
        self._terms = {attribute(dr, "name").lower() for dr in item.iter("dr")}
        self._terms |= set(self._labels.values())
        self._segments = {
            attribute(c, "label").lower(): self._labels[boxes_in(c, 1)[0]]
            for c in item.iter("constituent")
        }

    def clauses(self) -> Iterator[str]:
        real, declared, presupposed = set(self._labels.values()), set(), set()
        for box in self._item.iter("drs"):
            label = self._labels[box]
            for element in [*box.iterfind("domain/dr"), *box.iterfind("conds/cond")]:
                pointer = element.get("label", label).lower()
                if pointer not in real and pointer not in presupposed:
                    presupposed.add(pointer)
                    yield f"{pointer} PRESUPPOSITION {label}"
                if element.tag == "cond":
                    yield from self._condition(pointer, element)
                elif (referent := (pointer, attribute(element, "name"))) not in declared:
                    declared.add(referent)
                    yield f"{pointer} REF {referent[1]}{_span(element)}"
        for drel in self._item.iter("drel"):
            ends = (attribute(drel, end).lower() for end in ("arg1", "arg2"))
            first, second = (self._segments.get(end, end) for end in ends)
            yield f"{first} {attribute(drel, 'sym').upper()} {second}{_span(drel)}"

    def _condition(self, pointer: str, cond: Element) -> Iterator[str]:
        if len(cond) != 1:
            raise InputError(f"a <cond> holds {len(cond)} elements, not 1")
        element = cond[0]
        if names := _OPERATORS.get(element.tag):
            for name, box in zip(names, boxes_in(element, len(names)), strict=True):
                yield f"{pointer} {name} {self._labels[box]}{_span(element)}"
                pointer = self._labels[box]
        else:
            yield f"{pointer} {self._name_and_terms(element)}{_span(element)}"

    def _name_and_terms(self, element: Element) -> str:
        match element.tag:
            case "pred":
                lemma, *sense = split_sense(attribute(element, "synset"))
                if not sense:
                    raise InputError(f"the synset {excerpt(lemma)} is not like cat.n.01")
                return f'{lemma.replace(" ", "_")} "{sense[0]}" {attribute(element, "arg")}'
            case "named":
                return f"Name {attribute(element, 'arg')} {constant(attribute(element, 'symbol'))}"
            case "rel" | "comp" | "eq":
                name = "EQU" if element.tag == "eq" else attribute(element, "symbol")
                values = (attribute(element, end) for end in ("arg1", "arg2"))
                terms = (v if v.lower() in self._terms else constant(v) for v in values)
                return " ".join([name, *terms])
            case tag if tag in _FLAT_OPERATORS:
                name, count = _FLAT_OPERATORS[tag]
                variables = [attribute(element, "argument")] if tag == "prop" else []
                return " ".join(
                    [name, *variables, *map(self._labels.__getitem__, boxes_in(element, count))]
                )
        raise InputError(f"<{excerpt(element.tag)}> is not a condition of the PMB")


def _segments(sdrs: Element) -> list[Element]:
    found = sdrs.findall("constituents/constituent") or sdrs.findall("constituents/sub/constituent")
    if not found:
        raise InputError("a <sdrs> has no <constituent>")
    return found


def _span(element: Element) -> str:
    start, end = element.get("from", ""), element.get("to", "")
    return f" % [{start}...{end}]" if start.isdecimal() and end.isdecimal() and start != end else ""
