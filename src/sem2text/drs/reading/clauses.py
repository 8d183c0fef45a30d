"""The clause format of the Parallel Meaning Bank: releases 2.x, 3.0 and 4.0."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sem2text.drs.checks import MAX_NODES, TOO_LARGE, excerpt, refers_to_boxes
from sem2text.drs.reading.items import Piece
from sem2text.drs.reading.lines import Line, split_blocks
from sem2text.drs.reading.naming import name_labels, name_variables
from sem2text.drs.reading.nesting import FlatDRS, nest
from sem2text.drs.structure import CONCEPT, DRS, Condition, Referent, Spans, constant, is_constant
from sem2text.errors import InputError

KEEP_ORDER = "{keep order}"  # in the comment of a DRS clause
SENSE = re.compile(r'"[nvar]\.[0-9]+"')

_WORD = r'[^\s%"][^\s%]*+'
_TERM = rf'"(?:[^"\\]|\\.)*+"(?![^\s%])|"[^\s%]*"|{_WORD}'
_CLAUSE = re.compile(rf"({_WORD})\s++([^\s%]++)\s++({_TERM})(?:\s++({_TERM}))?\s*+(?:%(.*))?")
_SPAN = re.compile(r"\[([0-9]{1,9})\.\.\.([0-9]{1,9})\]")
_PLACE = re.compile(r"\{in (\S+)\}")
_LABEL = re.compile("[bB][0-9]+")


class _Clause(NamedTuple):
    line: Line
    label: str
    name: str
    terms: tuple[str, ...]
    comment: str

    def error(self, cause: str) -> InputError:
        shown = excerpt(" ".join(self.line.text.partition("%")[0].split()))
        return InputError(f"{cause} (line {self.line.number}: {shown})")


def split(lines: Iterable[Line]) -> Iterator[Piece]:
    return split_blocks(lines, parse)


def parse(lines: list[Line], warnings: list[str]) -> DRS:
    if not lines:
        raise InputError("it has a header and no clauses")
    if len(lines) > MAX_NODES:
        raise InputError(TOO_LARGE)
    clauses = [_read_clause(line) for line in lines]
    variables = _name_variables(clauses)
    labels = _name_labels(clauses, variables, warnings)
    segmented = {clause.label for clause in clauses if clause.name == "DRS"}
    flat = FlatDRS(list(labels.values()))
    referents: dict[tuple[str, str], Referent] = {}
    for clause in clauses:
        label = labels[clause.label]
        spans: Spans = tuple((int(a), int(b)) for a, b in _SPAN.findall(clause.comment))
        terms = tuple(variables.get(term) or labels.get(term, term) for term in clause.terms)
        boxes = tuple(labels[term] for term in clause.terms if term in labels)
        if clause.name == "REF":
            referents.setdefault((terms[0], label), Referent(terms[0], label, spans))
        elif len(terms) == 1 and not boxes:
            raise clause.error(f"{excerpt(clause.name)} needs a box or a second argument")
        elif clause.name == "PRESUPPOSITION" and len(terms) == 1:
            flat.presuppositions.append((label, boxes[0]))
        elif clause.name == "DRS" and len(terms) == 1:
            flat.segments.setdefault(label, []).append(boxes[0])
            if KEEP_ORDER in clause.comment:
                flat.ordered.add(label)
        else:
            held = () if _only_refers(clause, segmented) else boxes
            arguments = tuple(term for term in terms if term not in held)
            condition = Condition(label, clause.name, arguments, held, spans)
            flat.conditions.append((labels[_place(clause)], condition))
    flat.referents = list(referents.values())
    return nest(flat, warnings)


def _read_clause(line: Line) -> _Clause:
    match = _CLAUSE.fullmatch(line.text)
    if not match:
        raise _Clause(line, "", "", (), "").error(
            "malformed clause: expected a box, a name and one or two arguments"
        )
    label, name, first, second, comment = match.groups("")
    clause = _Clause(line, label, name, (first, second) if second else (first,), comment)
    if second and SENSE.fullmatch(first):
        return clause._replace(name=CONCEPT, terms=(second, constant(f"{name}.{first[1:-1]}")))
    if name == "REF" and (second or is_constant(first)):
        raise clause.error("REF declares one variable")
    return clause._replace(terms=tuple(map(_escaped, clause.terms)))


def _escaped(term: str) -> str:
    """The PMB escapes nothing in its constants, and our writer escapes as JSON does."""
    if not is_constant(term):
        return term
    try:
        return constant(json.loads(term))
    except ValueError:
        return constant(term[1:-1])


def _name_variables(clauses: list[_Clause]) -> dict[str, str]:
    concepts = defaultdict(list)
    for clause in clauses:
        if clause.name == CONCEPT:
            concepts[clause.terms[0]].append(clause.terms[-1][1:-1])
    return name_variables((c.terms[0] for c in clauses if c.name == "REF"), concepts)


def _name_labels(
    clauses: list[_Clause], variables: dict[str, str], warnings: list[str]
) -> dict[str, str]:
    labels = dict.fromkeys(label for c in clauses for label in (c.label, _place(c)))
    segmented = {clause.label for clause in clauses if clause.name == "DRS"}
    unknown = [
        (clause, term)
        for clause in clauses
        for term in clause.terms
        if not (is_constant(term) or term in variables or term in labels)
    ]
    for clause, term in unknown:
        if not _LABEL.fullmatch(term):
            raise clause.error(f"undeclared referent: no REF clause declares {excerpt(term)}")
        if not _only_refers(clause, segmented) and term not in labels:
            warnings.append(f"box {excerpt(term)} has no clauses, and is read as empty")
            labels[term] = None
    for clause, term in unknown:
        if term not in labels:
            raise clause.error(f"dangling label: there is no box {excerpt(term)}")
    for clause in clauses:
        if clause.name == "REF" and clause.terms[0] in labels:
            raise clause.error(f"{excerpt(clause.terms[0])} is both a referent and a box")
    return name_labels(labels)


def _place(clause: _Clause) -> str:
    """The box that a condition stands in, which a comment can set apart from its pointer."""
    found = _PLACE.search(clause.comment) if "{" in clause.comment else None
    return found[1] if found else clause.label


def _only_refers(clause: _Clause, segmented: set[str]) -> bool:
    """Whether the boxes among its arguments are held by something else."""
    return refers_to_boxes(clause.name, len(clause.terms), _place(clause) in segmented)
