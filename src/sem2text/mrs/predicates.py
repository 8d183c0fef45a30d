"""The parts of a predicate's name, and the roles that a grammar's SEM-I gives each predicate."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sem2text.io import read_lines

SEM_I_FILES = ("erg.smi", "abstract.smi", "surface.smi")
# These count what they modify.
QUANTITIES = frozenset(
    {"card", "plus", "times", "much-many_a", "little-few_a"}
    | {"_several_a_1", "_a+few_a_1", "_a+couple_a_1"}
)

_UNKNOWN = "_u_unknown"
_CLASS_OF_TAG = {"v": "v", "n": "n", "j": "a", "r": "a"}
_SYNOPSIS = re.compile(r"\s+(\S+) : (ARG0 .*|\[ ARG0 .*)\.")
_ARGUMENT = re.compile(r"\b(ARG[1-4]?) ([a-z])\b")
_VARIABLE = re.compile(r"\s+[ex] < [^:]+ : (.*)\.")

Frame = frozenset[tuple[str, bool]]  # each role, and whether it takes a clause


class Parts(NamedTuple):
    lemma: str = ""
    part_of_speech: str = ""
    sense: str = ""
    is_unknown: bool = False  # the grammar lacks the word, and so did not stem it


@lru_cache(maxsize=16384)
def parts_of(predicate: str) -> Parts:
    """An abstract predicate has no parts. An unknown word's part of speech comes from its tag."""
    if not predicate.startswith("_"):
        return Parts()
    if predicate.endswith(_UNKNOWN):
        word, _, tag = predicate[1:].removesuffix(_UNKNOWN).rpartition("/")
        return Parts(word, _CLASS_OF_TAG.get(tag[:1], "u"), is_unknown=True)
    lemma, part_of_speech, sense, *_ = [*predicate[1:].split("_", 2), "", ""]
    return Parts(lemma, part_of_speech, sense)


def read_sem_i(folder: Path) -> tuple[dict[str, set[Frame]], set[str]]:
    """Each predicate's frames, and the names of the properties."""
    frames: defaultdict[str, set[Frame]] = defaultdict(set)
    properties: set[str] = set()
    for name in SEM_I_FILES:
        for line in read_lines(folder / name):
            if synopsis := _SYNOPSIS.fullmatch(line):
                roles = _ARGUMENT.findall(synopsis[2])
                frames[synopsis[1]].add(frozenset((role, kind == "h") for role, kind in roles))
            elif variable := _VARIABLE.fullmatch(line):
                properties.update(entry.split()[0] for entry in variable[1].split(","))
    return dict(frames), properties
