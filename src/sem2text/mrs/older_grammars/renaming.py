"""The predicates and properties of ERG 1214 that ERG 2025 renamed, derived from their SEM-Is.

A SEM-I lists a grammar's predicates with their roles. `write_table` makes `renamed.tsv` from those
of the English Resource Grammar (MIT licence).
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sem2text.io import StrPath, atomic
from sem2text.mrs.predicates import Frame, parts_of, read_sem_i

TABLE = Path(__file__).with_name("renamed.tsv")

_HEADER = ("old", "new", "on_events")
_FUNCTION_WORDS = frozenset("px")
_IDIOM = "i"  # the sense of a word as part of one
# Senses that select no word of their own.
_PLAIN_SENSE = re.compile(r"\d*|cause|mental|state|mod|x|i")


class Renaming(NamedTuple):
    new: str = ""  # empty for a property that is gone
    on_events: str = ""  # a preposition's own sense for modifying an event


@cache
def renamings() -> dict[str, Renaming]:
    rows = [line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines()[1:]]
    return {old: Renaming(*new) for old, *new in rows}


def write_table(erg_1214: StrPath, erg_2025: StrPath, output: StrPath) -> None:
    """Derive the table from two folders, each with a SEM-I's files."""
    rows = [_HEADER, *((old, *new) for old, new in sorted(derive(erg_1214, erg_2025).items()))]
    with atomic(output) as draft:
        text = "".join("\t".join(filter(None, row)) + "\n" for row in rows)
        draft.write_text(text, encoding="utf-8", newline="\n")


def derive(erg_1214: StrPath, erg_2025: StrPath) -> dict[str, Renaming]:
    """A lost predicate without one clear successor is left out: a model copies it as a new word."""
    old, old_properties = read_sem_i(Path(erg_1214))
    new, new_properties = read_sem_i(Path(erg_2025))
    senses = defaultdict(list)
    for predicate in new:
        senses[parts_of(predicate).lemma].append(predicate)
    table = dict.fromkeys(old_properties - new_properties, Renaming())
    for predicate in old:
        lemma, part_of_speech, sense, _ = parts_of(predicate)
        if part_of_speech == "p" and not sense and f"{predicate}_state" in new:
            located = predicate if predicate in new else f"{predicate}_loc"
            table[predicate] = Renaming(located, f"{predicate}_state")
        elif predicate in new:
            continue
        elif not predicate.startswith("_"):
            if (degree := f"_{predicate.removeprefix('comp_')}_x_comp") in new:
                table[predicate] = Renaming(degree)
        elif successor := _successor(predicate, senses[lemma], old, new):
            table[predicate] = Renaming(successor)
    return table


def _successor(
    lost: str, senses: Iterable[str], old: dict[str, set[Frame]], new: dict[str, set[Frame]]
) -> str | None:
    """The one sense of the same word that fits best, and brings no other words with it."""
    _, part_of_speech, sense, _ = parts_of(lost)
    ranked = defaultdict(list)
    for candidate in senses:
        _, other_part, other_sense, _ = parts_of(candidate)
        shared = len(old[lost] & new[candidate]) / len(old[lost] | new[candidate])
        if other_part != part_of_speech:
            fits = shared > 0 and {part_of_speech, other_part} <= _FUNCTION_WORDS
        elif part_of_speech in ("v", "c"):
            gains_role = bool(_roles(new[candidate]) - _roles(old[lost]))
            fits = _says_the_same(sense, other_sense, gains_role=gains_role)
        else:
            fits = True
        if fits and other_sense != _IDIOM:
            keeps_words = bool(_selected(sense) & _selected(other_sense))
            rank = other_part == part_of_speech, keeps_words, candidate not in old, shared
            ranked[rank].append(candidate)
    best = ranked[max(ranked)] if ranked else []
    return best[0] if len(best) == 1 else None


def _says_the_same(sense: str, other: str, *, gains_role: bool) -> bool:
    """A verb's new sense may add the preposition of a new role, but no particle."""
    if _selected(sense):
        return _selected(sense) <= _selected(other)
    return gains_role or not _selected(other)


def _selected(sense: str) -> set[str]:
    words = sense.replace("upon", "on").split("-")
    return {word for word in words if not _PLAIN_SENSE.fullmatch(word)}


def _roles(frames: Iterable[Frame]) -> set[str]:
    return {role for frame in frames for role, _ in frame}
