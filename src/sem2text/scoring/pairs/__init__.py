"""Minimal pairs: edits of PMB DRSs and ERG MRSs, and automatic judges of the English said for them.

The judges read only the text and the graph. They share no code with any generator.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sem2text.drs.structure import CONCEPT, DRS, Condition, constant_text, split_sense
from sem2text.mrs.graph import Graph

MODALS = frozenset({"POS", "NEC", "POSSIBILITY", "NECESSITY"})


class Side(NamedTuple):
    graph: DRS | Graph
    wanted: str  # what `accepts` looks for, in words
    accepts: Callable[[str], bool]


class Pair(NamedTuple):
    kind: str
    before: Side
    after: Side
    is_rewritten: bool = False  # if so, the example's own text does not say `before`


def conditions_of(drs: DRS) -> list[Condition]:
    return [condition for _, box in drs.walk() for condition in box.conditions]


def concepts_of(drs: DRS) -> dict[str, tuple[str, str]]:
    """Each variable's lemma and part of speech."""
    return {
        c.arguments[0]: (lemma, "".join(sense)[:1])
        for c in conditions_of(drs)
        if c.name == CONCEPT
        for lemma, *sense in [split_sense(constant_text(c.arguments[1]))]
    }


def replaced(drs: DRS, changes: Mapping[Condition, Condition]) -> DRS:
    return drs.map_conditions(lambda condition: changes.get(condition, condition))
