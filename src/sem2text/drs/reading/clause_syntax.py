"""One line of the clause format, in its plain spelling."""

import json
import re
from typing import NamedTuple

from sem2text.drs.checks import LABEL, excerpt
from sem2text.drs.reading.lines import Line
from sem2text.drs.reading.operators import COMPARISONS, WITH_BOXES
from sem2text.drs.structure import CONCEPT, constant, is_constant
from sem2text.errors import InputError

SENSE = re.compile(r'"[nvar]\.[0-9]+"')

_WORD = r'[^\s%"][^\s%]*+'
_TERM = rf'"(?:[^"\\]|\\.)*+"(?![^\s%])|"[^\s%]*"|[“„”][^"”“]*+["”“](?![^\s%])|{_WORD}'
_CLAUSE = re.compile(rf"({_WORD})\s++([^\s%]++)\s++({_TERM})(?:\s++({_TERM}))?\s*+(?:%(.*))?")
_CURLY = re.compile(r'[“„”](.*)["”“]')
_LIKE_A_SENSE = re.compile(r'"[A-Za-z]\.[0-9]+"')
_KEYWORDS = frozenset({"REF", "DRS", "PRESUPPOSITION"})
_NAMES_OF_THE_GMB = frozenset({"Equ", "Top", "top"})


class Clause(NamedTuple):
    line: Line
    label: str
    name: str
    terms: tuple[str, ...]
    comment: str

    def error(self, cause: str) -> InputError:
        shown = excerpt(" ".join(self.line.text.partition("%")[0].split()))
        return InputError(f"{cause} (line {self.line.number}: {shown})")


def read_clause(line: Line) -> Clause:
    match = _CLAUSE.fullmatch(line.text)
    if not match:
        raise Clause(line, "", "", (), "").error(
            "malformed clause: expected a box, a name and one or two arguments"
        )
    label, name, first, second, comment = match.groups("")
    terms = tuple(_plain_term(term) for term in (first, second) if term)
    clause = Clause(line, label.lower(), _plain_name(name, terms), terms, comment)
    if second and _LIKE_A_SENSE.fullmatch(terms[0]):
        sense = terms[0].lower()
        if not SENSE.fullmatch(sense):
            raise clause.error("the part of speech of a sense is n, v, a or r")
        return clause._replace(name=CONCEPT, terms=(terms[1], constant(f"{name}.{sense[1:-1]}")))
    if clause.name == "REF" and (second or is_constant(terms[0])):
        raise clause.error("REF declares one variable")
    return clause


def _plain_term(term: str) -> str:
    """The PMB escapes nothing in its constants, and our writer escapes as JSON does."""
    if quoted := _CURLY.fullmatch(term):
        term = f'"{quoted[1]}"'
    if not is_constant(term):
        return term.lower()
    try:
        return constant(json.loads(term))
    except ValueError:
        return constant(term[1:-1])


def _plain_name(name: str, terms: tuple[str, ...]) -> str:
    """The arguments tell an operator from a role of the same name, such as `Result`."""
    capitals = name.upper()
    if len(terms) == 1:
        return capitals if capitals in WITH_BOXES or capitals in _KEYWORDS else name
    if not LABEL.fullmatch(terms[1]):
        return capitals if capitals in COMPARISONS and name not in _NAMES_OF_THE_GMB else name
    if capitals == "PROPOSITION":
        return "Proposition"
    return capitals if capitals in WITH_BOXES else name
