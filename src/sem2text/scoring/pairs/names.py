"""Changing a name, to another of the corpus or to an invented one."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sem2text.drs.structure import DRS, Condition, constant, constant_text, is_constant
from sem2text.scoring.pairs import Pair, Side, concepts_of, conditions_of, replaced

NAME, UNSEEN_NAMES = "name", "unseen names"

_DRAWS = 10  # to find a name that the DRS lacks
_REGIONS = frozenset({"continent", "country", "island", "location", "state"})
_SHAPES = (
    *("{}", "{} {}", "{} {} {}", "{} van {}"),
    *("{}-{}", "O'{}", "{} d'{}", "Mc{}", "{}{}"),
    *("{}é", "{}ño {}ović", "Øy{lower}"),
)
_SYLLABLES = (
    ("Br", "Dr", "Gl", "Kv", "M", "Pl", "Sk", "T", "Thr", "V", "Z"),
    ("a", "e", "i", "o", "u"),
    ("lb", "mv", "nd", "rk", "sp", "zl"),
    ("a", "ek", "ia", "ith", "on", "us"),
)


class Slot(NamedTuple):
    name: str
    concept: str  # the lemma of what has the name


class Names(NamedTuple):
    """The names of a corpus."""

    by_concept: Mapping[str, Sequence[str]]
    is_cased: bool


def name_slots(drs: DRS) -> list[Slot]:
    """The names to change: not a region of origin, which may be said as an adjective (`German`)."""
    conditions, concepts = conditions_of(drs), concepts_of(drs)

    def is_origin(role: str, variable: str) -> bool:
        lemma, kind = concepts.get(variable, ("", ""))
        return (role, kind) == ("Location", "n") or (
            role == "Source" and (kind != "v" or lemma == "be")
        )

    origins = {
        c.arguments[1] for c in conditions if c.arguments and is_origin(c.name, c.arguments[0])
    }
    slots = {}
    for c in _naming(drs):
        name, concept = constant_text(c.arguments[1]), concepts.get(c.arguments[0], ("",))[0]
        if not (concept in _REGIONS and c.arguments[0] in origins):
            slots[name] = Slot(name, concept)
    return list(slots.values())


def names_of(drss: Iterable[DRS]) -> Names:
    slots = {slot for drs in drss for slot in name_slots(drs)}
    is_cased = 2 * sum(slot.name.islower() for slot in slots) <= len(slots)
    by_concept: dict[str, list[str]] = defaultdict(list)
    for name, concept in sorted(slots):
        if not (is_cased and name.islower()):
            by_concept[concept].append(name)
    return Names(by_concept, is_cased)


def name_pairs(drs: DRS, rng: random.Random, names: Names) -> Iterator[Pair]:
    """Change each name to one that the corpus has for the same concept, and to an invented one.

    Among cased names, one in lower case is left alone: it is not as written, like `us` for U.S.
    """
    present = [constant_text(c.arguments[1]) for c in _naming(drs)]
    for old, concept in name_slots(drs):
        if names.is_cased and old.islower():
            continue
        known = names.by_concept[concept]
        drawn = rng.sample(known, min(len(known), _DRAWS))
        others = [name for name in drawn if not any(_overlap(name, other) for other in present)]
        invented = invent_name(rng)
        invented = invented if names.is_cased else invented.lower().replace(" ", "~")
        before = Side(drs, old, partial(says_name, name=old))
        is_shared = any(other != old and _overlap(old, other) for other in present)
        for kind, new in [*((NAME, name) for name in others[:1]), (UNSEEN_NAMES, invented)]:
            yield Pair(kind, before, _renamed(drs, old, new, is_shared))


def invent_name(rng: random.Random) -> str:
    words = ["".join(map(rng.choice, _SYLLABLES)) for _ in range(3)]
    return rng.choice(_SHAPES).format(*words, lower=words[0].lower())


def says_name(text: str, name: str) -> bool:
    """Whether the text has the name, letter for letter. A lower-case one may have any capitals."""
    name = name.replace("~", " ")
    pattern = rf"(?<![\w-])(?<!\w'){re.escape(name)}(?!\w)"
    return any(
        not said.islower() if name.islower() else said in (name, name[0].upper() + name[1:])
        for said in re.findall(pattern, text, re.IGNORECASE)
    )


def _naming(drs: DRS) -> list[Condition]:
    names = (c for c in conditions_of(drs) if c.name == "Name")
    return [c for c in names if is_constant(c.arguments[-1]) and c.arguments[-1] != '"?"']


def _renamed(drs: DRS, old: str, new: str, is_shared: bool) -> Side:
    changes = {
        c: c._replace(arguments=(c.arguments[0], constant(new)))
        for c in _naming(drs)
        if c.arguments[1] == constant(old)
    }
    return Side(
        replaced(drs, changes),
        f"{new} for {old}",
        lambda text: says_name(text, new) and (is_shared or not says_name(text, old)),
    )


def _overlap(name: str, other: str) -> bool:
    return name.lower() in other.lower() or other.lower() in name.lower()
