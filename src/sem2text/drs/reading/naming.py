"""A file's names, made into the terms and condition names of the structure."""

from collections.abc import Iterable, Mapping
from itertools import count

from sem2text.drs.checks import LABEL, NOT_IN_NAMES, RESERVED_NAMES, VARIABLE
from sem2text.drs.structure import CONCEPT, split_sense

_SORT_BY_PART_OF_SPEECH = {"v": "e", "a": "s", "r": "s"}

# The operators that the meaning banks are known to use, which are read in any letter case.
# Each of these holds one box. In PMB 2, the discourse relations among them relate two segments.
ONE_BOX = frozenset({
    "NOT", "POS", "NEC", "NEGATION", "POSSIBILITY", "NECESSITY", "ALTERNATION", "ATTRIBUTION",
    "BACKGROUND", "COMMENTARY", "CONDITION", "CONJUNCTION", "CONSEQUENCE", "CONTINUATION",
    "CONTRAST", "ELABORATION", "EXPLANATION", "NARRATION", "PARALLEL", "PRECONDITION", "RESULT",
    "SOURCE",
})  # fmt: skip
WITH_BOXES = ONE_BOX | {"IMP", "DIS", "DUP", "PRP"}
COMPARISONS = frozenset({
    "EQU", "NEQ", "APX", "LES", "LEQ", "MOR", "TOP", "BOT", "ESU", "EPR", "ANA", "TPR", "TSU",
    "TAB", "TIN", "TCT", "SZP", "SZN", "SXP", "SXN", "STI", "STO", "SY1", "SY2", "SXY",
})  # fmt: skip


def name_variables(names: Iterable[str], concepts: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Map each name to a variable. One that does not show its sort takes it from its concepts."""
    sorts = {
        name: name[0].lower()
        if VARIABLE.fullmatch(name.lower())
        else min(map(sort_of_concept, concepts.get(name, ())), default="x")
        for name in names
    }
    return _name(sorts, {name for name in sorts if VARIABLE.fullmatch(name)})


def name_labels(names: Iterable[str]) -> dict[str, str]:
    sorts = dict.fromkeys(names, "b")
    return _name(sorts, {name for name in sorts if LABEL.fullmatch(name)})


def unused_label(labels: Iterable[str]) -> str:
    taken = set(labels)
    return next(label for number in count() if (label := f"b{number}") not in taken)


def sort_of_concept(concept: str) -> str:
    if concept == "time.n.08":
        return "t"
    _, *sense = split_sense(concept)
    return _SORT_BY_PART_OF_SPEECH.get(sense[0][0], "x") if sense else "x"


def relation_name(word: str) -> str:
    """Make a word fit to name a condition: in the GMB, any word can be a relation."""
    name = NOT_IN_NAMES.sub("_", word)
    return f"{name}_" if name in RESERVED_NAMES or name == CONCEPT else name


def _name(sorts: Mapping[str, str], kept: set[str]) -> dict[str, str]:
    numbers = {sort: count(1) for sort in set(sorts.values())}
    taken = set(kept)
    terms = {}
    for name, sort in sorts.items():
        term = name.lower()
        if name not in kept:
            while term in taken or term[:1] != sort or not _is_number(term[1:]):
                term = f"{sort}{next(numbers[sort])}"
            taken.add(term)
        terms[name] = term
    return terms


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()
