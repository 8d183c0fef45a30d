"""What a DRS must satisfy before anything else sees it."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from sem2text.drs.structure import CONCEPT, DRS, SORTS, Condition, is_constant, is_label
from sem2text.errors import InputError
from sem2text.reading import excerpt

MAX_DEPTH = 500  # boxes inside boxes
MAX_NODES = 20_000  # of the DRS's tree
MAX_CONDITIONS = 500  # in one box
MAX_WORD = 1_000  # characters of a constant or a name

# The tree and the clause format give these a meaning of their own.
RESERVED_NAMES = frozenset({"Ref", "DRS", "SDRS", "REF", "PRESUPPOSITION"})
NOT_IN_NAMES = re.compile(r'[\s()"%]')
VARIABLE = re.compile(f"[{SORTS}][0-9]+")
LABEL = re.compile("b[0-9]+")

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PLAIN_CONSTANT = re.compile(r'"[\w.:~-]{1,100}"')
_HOLDING = frozenset({"IMP", "DIS", "DUP", "PRP"})

TOO_DEEP = f"its boxes are nested more than {MAX_DEPTH} levels deep"
TOO_LARGE = f"it is too large: its tree would have more than {MAX_NODES:,} nodes"


def check(drs: DRS) -> None:
    """Raise InputError with the first cause for which the DRS cannot be used."""
    conditions = drs.conditions()
    if not conditions:
        raise InputError("it has no conditions")
    if len(drs.boxes) + 3 * len(drs.referents) + sum(map(_nodes, conditions)) > MAX_NODES:
        raise InputError(TOO_LARGE)
    for label, box in drs.boxes.items():
        if len(box.conditions) > MAX_CONDITIONS:
            raise InputError(
                f"box {excerpt(label)} has {len(box.conditions):,} conditions, "
                f"and the limit is {MAX_CONDITIONS}"
            )
    pointers = [part.pointer for parts in (conditions, drs.referents) for part in parts]
    declared = dict.fromkeys(referent.variable for referent in drs.referents)
    _check_spelling(dict.fromkeys([drs.top, *drs.boxes, *pointers]), LABEL, "a box label like b1")
    _check_spelling(declared, VARIABLE, "a variable like x1")
    _check_nesting(drs)
    for condition in conditions:
        _check_name(condition)
        for term in condition.arguments:
            if term not in declared and term not in drs.boxes:
                _check_constant(term, condition.name)
    for box in drs.boxes.values():
        for condition in box.conditions:
            _check_box_arguments(condition, bool(box.segments))


def refers_to_boxes(name: str, arity: int, in_segmented_box: bool) -> bool:
    """Whether a condition's boxes are arguments that something else holds, and not its own."""
    return name == "Proposition" or (in_segmented_box and arity == 2 and name not in _HOLDING)


def find_parents(children: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Map each box to the one that holds it. Raises InputError if two do."""
    parents: dict[str, str] = {}
    for label, row in children.items():
        for child in row:
            if child in parents:
                box, first, second = map(excerpt, (child, parents[child], label))
                if first == second:
                    raise InputError(f"box {box} is held twice by {first}")
                raise InputError(f"box {box} has two parents, {first} and {second}")
            parents[child] = label
    return parents


def cycle(label: str, parents: dict[str, str]) -> InputError:
    """Name the cycle that following the parents of `label` ends in."""
    path: dict[str, int] = {}
    while label not in path:
        path[label] = len(path)
        label = parents[label]
    members = [*path, label][path[label] :]
    return InputError(f"the boxes form a cycle: {excerpt(' inside '.join(members))}")


def _nodes(condition: Condition) -> int:
    return 2 + len(condition.arguments) + (condition.name == CONCEPT)


def _check_spelling(terms: Iterable[str], pattern: re.Pattern[str], expected: str) -> None:
    for term in terms:
        if not pattern.fullmatch(term):
            raise InputError(f"'{excerpt(term)}' is not {expected}")


def _check_nesting(drs: DRS) -> None:
    if drs.top not in drs.boxes:
        raise InputError(f"dangling label: the top is {drs.top}, and there is no such box")
    parents = find_parents({label: box.children for label, box in drs.boxes.items()})
    for child, label in parents.items():
        if child not in drs.boxes:
            raise InputError(f"dangling label: {label} holds {excerpt(child)}, which is no box")
    for label in drs.boxes:
        if label != drs.top and label not in parents:
            raise InputError(f"box {label} is not inside the top box, {drs.top}")
    if drs.top in parents:
        raise cycle(drs.top, parents)
    depths: dict[str, int] = {}
    for label, _ in drs.walk():
        depths[label] = depths[parents[label]] + 1 if label in parents else 1
    if len(depths) < len(drs.boxes):
        raise cycle(next(label for label in drs.boxes if label not in depths), parents)
    if max(depths.values()) > MAX_DEPTH:
        raise InputError(TOO_DEEP)


def _check_name(condition: Condition) -> None:
    name, arguments = condition.name, condition.arguments
    if not (0 < len(name) <= MAX_WORD and _is_fit(name)):
        raise InputError(f"'{excerpt(name)}' cannot be the name of a condition")
    if not (arguments or condition.boxes) or "" in arguments:
        raise InputError(f"{excerpt(name)} lacks an argument")
    if name == CONCEPT and not (
        len(arguments) == 2 and VARIABLE.fullmatch(arguments[0]) and is_constant(arguments[1])
    ):
        raise InputError(f"a concept needs a variable and a lemma: {excerpt(' '.join(arguments))}")


@lru_cache(maxsize=1024)
def _is_fit(name: str) -> bool:
    return not (name in RESERVED_NAMES or NOT_IN_NAMES.search(name) or _CONTROL.search(name))


def _check_box_arguments(condition: Condition, in_segmented_box: bool) -> None:
    arity = len(condition.arguments) + len(condition.boxes)
    if refers_to_boxes(condition.name, arity, in_segmented_box):
        if condition.boxes:
            raise InputError(
                f"{excerpt(condition.name)} can refer to boxes here, and not hold them"
            )
    elif any(map(is_label, condition.arguments)):
        raise InputError(
            f"{excerpt(condition.name)} has a box as its argument, "
            "and is neither a Proposition nor a relation of a segmented box"
        )


def _check_constant(term: str, name: str) -> None:
    """Check a term that is neither a declared variable nor a box, and so must be a constant."""
    if _PLAIN_CONSTANT.fullmatch(term):
        return
    if not is_constant(term):
        user = f"{excerpt(name)} has the argument {excerpt(term)}"
        if is_label(term):
            raise InputError(f"dangling label: {user}, which is no box")
        raise InputError(f"undeclared referent: {user}, which no box declares")
    if len(term) > MAX_WORD + 2:
        raise InputError(f"the constant {excerpt(term)} is longer than {MAX_WORD:,} characters")
    try:
        text = json.loads(term)
        text.encode()
    except ValueError:
        raise InputError(f"the constant {excerpt(term)} is not a well-formed string") from None
    if not text.strip():
        raise InputError(f"{excerpt(name)} has a blank constant")
    if control := _CONTROL.search(text):
        raise InputError(
            f"the constant {excerpt(term)} has the control character U+{ord(control[0]):04X}"
        )
