import random
from collections.abc import Callable

import pytest

from sem2text.drs.structure import DRS, Box, Condition, Referent


def make_drs(**boxes: list[str] | Box) -> DRS:
    """The first box is the top. In a condition such as `NOT b2`, a label is a box that it holds."""

    def condition(label: str, text: str) -> Condition:
        name, *terms = text.split()
        held = tuple(term for term in terms if term in boxes)
        return Condition(label, name, tuple(term for term in terms if term not in held), held)

    built = {
        label: box if isinstance(box, Box) else Box(tuple(condition(label, text) for text in box))
        for label, box in boxes.items()
    }
    top = next(iter(built))
    variables = {v for box in built.values() for c in box.conditions for v in c.variables}
    return DRS(top, built, tuple(Referent(variable, top) for variable in sorted(variables)))


def make_random_drs(seed: int, most: int = 8) -> DRS:
    """Few words and few variables, so that conditions often overlap and often look alike."""
    rng = random.Random(seed)
    shapes = [
        'Pred {0} "owl.n.01"',
        'Pred {0} "hoot.v.02"',
        'Name {0} "olga"',
        'TPR "now" {0}',
        'NEQ "speaker" "now"',
        "Agent {0} {1}",
        "Theme {0} {1}",
    ]
    variables = ["x1", "x2", "x3", "x4", "e1", "e2"]
    boxes: dict[str, list[str]] = {}
    for number in range(1, rng.randint(2, 6)):
        if boxes:
            holder = rng.choice([f"NOT b{number}", f"PRP {rng.choice(variables)} b{number}"])
            parent = rng.choice(list(boxes.values()))
            parent.insert(rng.randint(0, len(parent)), holder)
        boxes[f"b{number}"] = [
            rng.choice(shapes).format(*rng.choices(variables, k=2))
            for _ in range(rng.randint(1, most))
        ]
    return make_drs(**boxes)


def find_scope(drs: DRS, condition: Condition) -> set[str]:
    inner = [c for held in condition.boxes for _, box in drs.walk(held) for c in box.conditions]
    return {term for c in (condition, *inner) for term in c.arguments}


@pytest.fixture(scope="session")
def drs_of() -> Callable[..., DRS]:
    return make_drs


@pytest.fixture(scope="session")
def random_drs() -> Callable[..., DRS]:
    return make_random_drs


@pytest.fixture(scope="session")
def whole_scope() -> Callable[[DRS, Condition], set[str]]:
    """The paper's V, by its definition."""
    return find_scope
