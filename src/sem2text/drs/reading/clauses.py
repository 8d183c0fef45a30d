"""The clause format of the Parallel Meaning Bank: releases 2.x, 3.0 and 4.0."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sem2text.drs.checks import LABEL, MAX_NODES, TOO_LARGE, check, refers_to_boxes
from sem2text.drs.reading.building import (
    COMPARISONS,
    WITH_BOXES,
    FlatDRS,
    name_labels,
    name_variables,
    nest,
)
from sem2text.drs.reading.lines import DOUBLE_SPACED, Line, split_blocks, to_lines
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    Referent,
    Spans,
    constant,
    is_constant,
    part_of_speech,
)
from sem2text.errors import InputError
from sem2text.reading import Piece, excerpt

SIGN = re.compile(
    r'[^\s\[\]{}()<>]+\s+(?:REF\s+[^\s%]+|\S+\s+"[nvarNVAR]\.[0-9]+"\s+[^\s%]+)\s*(?:%|$)'
    r"|[bB][0-9]+\s+\S+\s+[xestpnbXESTPNB][0-9]+\b"
)
SENSE = re.compile(r'"[nvar]\.[0-9]+"')
KEEP_ORDER = "{keep order}"  # in the comment of a DRS clause

_WORD = r'[^\s%"][^\s%]*+'
_TERM = rf'"(?:[^"\\]|\\.)*+"(?![^\s%])|"[^\s%]*"|[“„”][^"”“]*+["”“](?![^\s%])|{_WORD}'
_CLAUSE = re.compile(rf"({_WORD})\s++([^\s%]++)\s++({_TERM})(?:\s++({_TERM}))?\s*+(?:%(.*))?")
_CURLY = re.compile(r'[“„”](.*)["”“]')
_LIKE_A_SENSE = re.compile(r'"[A-Za-z]\.[0-9]+"')
_KEYWORDS = frozenset({"REF", "DRS", "PRESUPPOSITION"})
_NAMES_OF_THE_GMB = frozenset({"Equ", "Top", "top"})
_SPAN = re.compile(r"\[([0-9]{1,9})\.\.\.([0-9]{1,9})\]")
_PLACE = re.compile(r"\{in (\S+)\}")


class _Clause(NamedTuple):
    line: Line
    label: str
    name: str
    terms: tuple[str, ...]
    comment: str

    def error(self, cause: str) -> InputError:
        shown = excerpt(" ".join(self.line.text.partition("%")[0].split()))
        return InputError(f"{cause} (line {self.line.number}: {shown})")


def _read_clause(line: Line) -> _Clause:
    match = _CLAUSE.fullmatch(line.text)
    if not match:
        raise _Clause(line, "", "", (), "").error(
            "malformed clause: expected a box, a name and one or two arguments"
        )
    label, name, first, second, comment = match.groups("")
    terms = tuple(_plain_term(term) for term in (first, second) if term)
    clause = _Clause(line, label.lower(), _plain_name(name, terms), terms, comment)
    if second and _LIKE_A_SENSE.fullmatch(terms[0]):
        sense = terms[0].lower()
        if not SENSE.fullmatch(sense):
            raise clause.error("the part of speech of a sense is n, v, a or r")
        return clause._replace(name=CONCEPT, terms=(terms[1], constant(f"{name}.{sense[1:-1]}")))
    if clause.name == "REF" and (second or is_constant(terms[0])):
        raise clause.error("REF declares one variable")
    return clause


def _plain_term(term: str) -> str:
    """Normalise a term. The PMB escapes nothing in constants, and our writer does as JSON."""
    if quoted := _CURLY.fullmatch(term):
        term = f'"{quoted[1]}"'
    if not is_constant(term):
        return term.lower()
    try:
        return constant(json.loads(term))
    except ValueError:
        return constant(term[1:-1])


def _plain_name(name: str, terms: tuple[str, ...]) -> str:
    """Put an operator in capitals. Its arguments tell it from a role such as `Result`."""
    capitals = name.upper()
    if len(terms) == 1:
        return capitals if capitals in WITH_BOXES or capitals in _KEYWORDS else name
    if not LABEL.fullmatch(terms[1]):
        return capitals if capitals in COMPARISONS and name not in _NAMES_OF_THE_GMB else name
    if capitals == "PROPOSITION":
        return "Proposition"
    return capitals if capitals in WITH_BOXES else name


def split(chunks: Iterable[str]) -> Iterator[Piece]:
    return split_blocks(to_lines(chunks), _parse_block)


def _parse_block(lines: list[Line], warnings: list[str]) -> DRS:
    if len(lines) != 1:
        return parse(lines, warnings)
    _read_clause(lines[0])  # a malformed one has a cause of its own
    try:
        drs = parse(lines, warnings)
        check(drs)
    except InputError as error:
        raise InputError(f"{error}; {DOUBLE_SPACED}") from None
    return drs


def parse(lines: list[Line], warnings: list[str]) -> DRS:
    if not lines:
        raise InputError("it has a header and no clauses")
    if len(lines) > MAX_NODES:
        raise InputError(TOO_LARGE)
    clauses = [_read_clause(line) for line in lines]
    variables = _name_variables(clauses)
    labels = _name_labels(clauses, variables, warnings)
    warnings += _case_warnings(clauses, labels)
    segmented = {clause.label for clause in clauses if clause.name == "DRS"}
    flat = FlatDRS(list(labels.values()))
    referents: dict[tuple[str, str], Referent] = {}
    for clause in clauses:
        label = labels[clause.label]
        spans: Spans = tuple((int(a), int(b)) for a, b in _SPAN.findall(clause.comment))
        terms = tuple(variables.get(term) or labels.get(term, term) for term in clause.terms)
        boxes = tuple(labels[term] for term in clause.terms if term in labels)
        if clause.name == "REF":
            if (terms[0], label) in referents:
                raise clause.error("the box declares this referent twice; is a blank line missing?")
            referents[terms[0], label] = Referent(terms[0], label, spans)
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


def _case_warnings(clauses: list[_Clause], labels: dict[str, str]) -> Iterator[str]:
    """Warn of names in an odd case, which is usual only in the GMB's trees, without senses."""
    has_senses = any(c.name == CONCEPT and part_of_speech(c.terms[-1][1:-1]) for c in clauses)
    for name, terms in {c.name: c.terms for c in clauses}.items():
        if terms[-1] not in labels:
            is_odd = name[0].islower() or (name.isalpha() and name.isupper() and len(name) > 3)
            if has_senses and is_odd:
                yield f"{excerpt(name)} is read as written, though roles are spelled like Agent"
        elif len(terms) == 1 and not name.isupper():
            yield f"{excerpt(name)} is no known operator, and is read as written"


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
        if not LABEL.fullmatch(term):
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
    return found[1].lower() if found else clause.label


def _only_refers(clause: _Clause, segmented: set[str]) -> bool:
    """Whether the boxes among its arguments are held by something else."""
    return refers_to_boxes(clause.name, len(clause.terms), _place(clause) in segmented)
