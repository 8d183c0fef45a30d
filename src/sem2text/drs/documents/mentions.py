"""How a piece can mention a referent that another piece describes."""

from collections import defaultdict

from sem2text.drs.structure import CONCEPT, DRS, Condition, constant, constant_text, split_sense
from sem2text.drs.terms import ENTITY, NOW, TIME, concept, relates_variables

_MALE, _FEMALE = constant("male.n.02"), constant("female.n.02")
_PARTICIPANTS = frozenset({constant("speaker"), constant("hearer")})
_GENDERS = {
    **dict.fromkeys(("male", "man", "boy"), _MALE),
    **dict.fromkeys(("female", "woman", "girl"), _FEMALE),
}
_PEOPLE = frozenset({"person", "people", "child", "baby", "kid"})
_PRONOUNS = frozenset({"male", "female", "person", "entity", "thing"})
# Nothing says which nouns are people, but what has one of these roles may well be.
_ROLES_OF_PEOPLE = frozenset(
    {"Agent", "Co-Agent", "Experiencer", "Recipient", "Beneficiary", "Owner", "User", "Creator"}
)


class Mentions:
    """The conditions that it gives have no pointer yet."""

    def __init__(self, drs: DRS) -> None:
        self._about: dict[str, set[Condition]] = defaultdict(set)
        self._not_it: set[str] = set()
        for box in drs.boxes.values():
            for c in box.conditions:
                if c.variables and (describes(c) or _is_deictic(c) or c.name == "Role"):
                    self._about[c.variables[0]].add(Condition("", c.name, c.arguments))
                if c.name in _ROLES_OF_PEOPLE:
                    self._not_it.update(c.arguments[1:])
                elif c.name in ("Quantity", "Sub", "Role"):
                    self._not_it.update(c.arguments[:1])
        self._heads = {variable: self._head(variable) for variable in self._about}
        self._full = {variable: self._in_full(variable) for variable in self._about}
        self.times = {v for v, own in self._about.items() if concept("", v, TIME) in own}
        self.pronouns = {v: term for v in self._about if (term := self._pronoun(v))}

    def in_full(self, variable: str) -> list[Condition]:
        return self._full.get(variable, [])

    def _in_full(self, variable: str) -> list[Condition]:
        about = sorted(self._about[variable])
        if deictic := [c for c in about if _is_deictic(c)]:
            return self._heads[variable] + deictic
        if variable[0] in "esp":  # its own concept would say the clause again
            return [concept("", variable, ENTITY)]
        if names := [c for c in about if c.name == "Name"]:
            return self._heads[variable] + _without_short_forms(names)
        roles = [c for c in about if c.name == "Role" and relates_variables(c)]
        nouns = [(self._heads[v], c) for c in roles if self._heads.get(v := c.arguments[1])]
        noun, role = min(nouns, key=lambda pair: pair[0][0].arguments[1], default=([], None))
        return self._heads[variable] + ([role, *noun] if role else [])

    def _head(self, variable: str) -> list[Condition]:
        concepts = [c for c in self._about[variable] if c.name == CONCEPT]
        return sorted(
            concepts, key=lambda c: (_lemma(c) in _PRONOUNS, _lemma(c) not in _GENDERS, c)
        )[:1]

    def _pronoun(self, variable: str) -> str | None:
        about = self._about[variable]
        if variable[0] != "x" or variable in self.times or any(map(_is_deictic, about)):
            return None
        lemmas = {_lemma(c) for c in about if c.name == CONCEPT}
        if genders := {_GENDERS[lemma] for lemma in lemmas & _GENDERS.keys()}:
            return genders.pop() if len(genders) == 1 else None
        return None if lemmas & _PEOPLE or variable in self._not_it else ENTITY


def describes(condition: Condition) -> bool:
    """Whether it makes a piece mention its first argument."""
    return condition.name in (CONCEPT, "Name", "PRP") and bool(condition.variables)


def _is_deictic(condition: Condition) -> bool:
    """A tense, or what makes a referent "I", "you" or "we"."""
    if condition.name in ("EQU", "Sub") and not _PARTICIPANTS.isdisjoint(condition.arguments):
        return True
    return NOW in condition.arguments and not describes(condition)


def _without_short_forms(names: list[Condition]) -> list[Condition]:
    """Of "ada~byron" and "byron", the first."""
    last_words = {c.arguments[-1].rpartition("~")[2] for c in names if "~" in c.arguments[-1]}
    return [c for c in names if c.arguments[-1][1:] not in last_words]


def _lemma(condition: Condition) -> str:
    return split_sense(constant_text(condition.arguments[1]))[0].lower()
