"""How a DRS is shown as nested boxes, each with its referents on top and its conditions below."""

from collections import defaultdict
from typing import NamedTuple

from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    Condition,
    condition_id,
    constant_text,
    is_constant,
)

# A box that lies deeper is drawn below the others. Browsers flatten very deep markup, and the
# drawing would be too wide long before that.
_MAX_LEVELS = 10

_SIGNS = {
    "NOT": "¬", "NEGATION": "¬", "POS": "◇", "POSSIBILITY": "◇", "NEC": "□", "NECESSITY": "□",
    "IMP": "⇒", "DIS": "∨",
}  # fmt: skip


class _Shown(NamedTuple):
    id: str
    sign: str
    name: str
    is_concept: bool
    arguments: str
    constants: list[str]


class Boxes:
    """A DRS, with what drawings.html needs to know of it."""

    def __init__(self, drs: DRS) -> None:
        self.drs = drs
        self.referents = _referents_by_box(drs)
        levels = {drs.top: 0}
        for label, box in drs.walk():
            levels |= dict.fromkeys(box.children, levels[label] + 1)
        self.outermost = dict.fromkeys(b for b, _ in drs.walk() if levels[b] % _MAX_LEVELS == 0)

    @staticmethod
    def describe(condition: Condition) -> _Shown:
        name, arguments = condition.name, condition.arguments
        if is_concept := name == CONCEPT:
            name, arguments = constant_text(arguments[1]), arguments[:1]
        sign = _SIGNS.get(name, "") if condition.boxes else ""
        constants = [constant_text(term) for term in arguments if is_constant(term)]
        written = ", ".join(arguments)
        return _Shown(condition_id(condition), sign, name, is_concept, written, constants)


def presupposes(drs: DRS) -> bool:
    conditions = (condition for box in drs.boxes.values() for condition in box.conditions)
    pointers = {c.pointer for c in conditions} | {r.pointer for r in drs.referents}
    return not pointers <= drs.boxes.keys()


def _referents_by_box(drs: DRS) -> dict[str, list[tuple[str, str]]]:
    """Variables and their pointers. A presupposed one stands where it is described, or used."""
    homes: dict[tuple[str, str] | str, str] = {}
    for label, box in drs.walk():
        for condition in box.conditions:
            for variable in condition.variables:
                homes.setdefault((variable, condition.pointer), label)
                homes.setdefault(variable, label)
    referents = defaultdict(list)
    for variable, pointer in dict.fromkeys((r.variable, r.pointer) for r in drs.referents):
        home = homes.get((variable, pointer)) or homes.get(variable, drs.top)
        referents[pointer if pointer in drs.boxes else home].append((variable, pointer))
    return referents
