"""Rules of English that test whether some words say what an ERG graph states."""

from sem2text.realizer.checks.checker import Checker
from sem2text.realizer.checks.sentence import Fault, Word

__all__ = ["Checker", "Fault", "Word"]
