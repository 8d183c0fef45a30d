"""Terms that code which rewrites a DRS has in common."""

from collections.abc import Container, Iterator
from itertools import count

from sem2text.drs.structure import CONCEPT, Condition, constant, is_constant, is_variable

NOW = constant("now")
TIME = constant("time.n.08")
ENTITY = constant("entity.n.01")


def unused_terms(sort: str, taken: Container[str]) -> Iterator[str]:
    """New variables of a sort, or with `b` new labels."""
    return (term for number in count(1) if (term := f"{sort}{number}") not in taken)


def concept(pointer: str, variable: str, term: str) -> Condition:
    return Condition(pointer, CONCEPT, (variable, term))


def relates_variables(condition: Condition) -> bool:
    """As `Agent(e1,x1)` does."""
    return len(condition.variables) == len(condition.arguments) == 2


def gives_constant(condition: Condition) -> bool:
    """As `Name(x1,"tom")` does."""
    terms = condition.arguments
    return len(terms) == 2 and is_variable(terms[0]) and is_constant(terms[1])
