"""How a piece of a DRS mentions a referent that another piece describes."""

from collections import Counter, defaultdict

from sem2text.drs.discourse import (
    subjects_of,
)
from sem2text.drs.structure import (
    CONCEPT,
    DRS,
    ENTITY,
    NOW,
    TIME,
    Condition,
    Referent,
    concept,
    constant,
    constant_text,
    relates_variables,
    split_sense,
    unused_terms,
)

TITLE = "Title"
PLURAL, NEUTER = "Plural", "Neuter"  # GMB 1.0.0 says that a referent is "they" or "it"
MARKS = (PLURAL, NEUTER, "Perfect", "Pluperfect", "Progressive")  # they have no word of their own
MALE, FEMALE = constant("male.n.02"), constant("female.n.02")
_PARTICIPANTS = frozenset({constant("speaker"), constant("hearer")})
_GENDERS = {
    **dict.fromkeys(("male", "man", "boy"), MALE),
    **dict.fromkeys(("female", "woman", "girl"), FEMALE),
}
_PEOPLE = frozenset({"person", "people", "child", "baby", "kid"})
_PRONOUNS = frozenset({"male", "female", "person", "entity", "thing"})
# Nothing says which nouns are people, but what has one of these roles may well be.
_ROLES_OF_PEOPLE = frozenset(
    {"Agent", "Co-Agent", "Experiencer", "Recipient", "Beneficiary", "Owner", "User", "Creator"}
)

_EQUATIONS = frozenset({"EQU", "ANA"})


class _Mentions:
    """How a piece can mention a referent that another describes, in conditions without pointer."""

    def __init__(self, drs: DRS) -> None:
        self._about: dict[str, set[Condition]] = defaultdict(set)
        self._not_it: set[str] = set()
        for box in drs.boxes.values():
            for c in box.conditions:
                is_about = _describes(c) or _is_deictic(c) or c.name in ("Role", PLURAL, NEUTER)
                if c.variables and is_about:
                    self._about[c.variables[0]].add(Condition("", c.name, c.arguments))
                if c.name in _ROLES_OF_PEOPLE:
                    self._not_it.update(c.arguments[1:])
                elif c.name in ("Quantity", "Sub", "Role"):
                    self._not_it.update(c.arguments[:1])
        self._heads = {variable: self._head(variable) for variable in self._about}
        self._full = {variable: self._in_full(variable) for variable in self._about}
        self.times = {v for v, own in self._about.items() if concept("", v, TIME) in own}
        self.pronouns = {v: term for v in self._about if (term := self._pronoun(v))}

    def marks(self, variable: str) -> list[Condition]:
        return sorted(c for c in self._about.get(variable, ()) if c.name in MARKS)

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
        if marks := self.marks(variable):
            return marks[0].name
        return None if lemmas & _PEOPLE or variable in self._not_it else ENTITY


def _describes(condition: Condition) -> bool:
    """Whether it makes a piece mention its first argument."""
    return condition.name in (CONCEPT, "Name", "PRP") and bool(condition.variables)


def _is_deictic(condition: Condition) -> bool:
    """Whether it is a tense, or makes a referent "I", "you" or "we"."""
    if condition.name in ("EQU", "Sub") and not _PARTICIPANTS.isdisjoint(condition.arguments):
        return True
    return NOW in condition.arguments and not _describes(condition)


def _without_short_forms(names: list[Condition]) -> list[Condition]:
    """Drop the name "byron" beside "ada~byron"."""
    last_words = {c.arguments[-1].rpartition("~")[2] for c in names if "~" in c.arguments[-1]}
    return [c for c in names if c.arguments[-1][1:] not in last_words]


def _lemma(condition: Condition) -> str:
    return split_sense(constant_text(condition.arguments[1]))[0].lower()


class Completer:
    """Makes a piece whole: it declares its referents, and mentions those of other pieces."""

    def __init__(self, drs: DRS) -> None:
        self._mentions = _Mentions(drs)
        self._referents: dict[str, dict[str, Referent]] = defaultdict(dict)
        for referent in drs.referents:
            self._referents[referent.variable][referent.pointer] = referent
        pointers = drs.pointers()
        self._presupposes = not pointers <= drs.boxes.keys()
        self.new_labels = unused_terms("b", pointers | drs.boxes.keys())

    def pronouns_after(self, piece: DRS) -> dict[str, str]:
        """The referents that a pronoun in the next piece can only stand for, with its kind."""
        conditions = piece.conditions()
        mentioned = self._mentioned(conditions)
        anaphors = {
            c.arguments[0]
            for c in conditions
            if c.name == "ANA" and relates_variables(c) and c.arguments[1] in mentioned
        }
        pronouns = self._mentions.pronouns
        counts = Counter(pronouns.get(variable) for variable in mentioned - anaphors)
        return {v: pronouns[v] for v in mentioned if v in pronouns and counts[pronouns[v]] == 1}

    def external(self, piece: DRS) -> set[str]:
        """The referents that it has to mention, and does not describe."""
        conditions = piece.conditions()
        return self._mentioned(conditions) - _described(conditions)

    def without_unused_times(self, piece: DRS, external: set[str]) -> DRS:
        """Drop a tense that only another piece uses: PMB 2 states it in the segment before."""
        own = defaultdict(list)
        for c in piece.conditions():
            for variable in c.variables:
                own[variable].append(c)
        unused = {
            c
            for time in own
            if time in external and time in self._mentions.times
            if all(
                Condition("", c.name, c.arguments) in self._mentions.in_full(time)
                for c in own[time]
            )
            for c in own[time]
        }
        return piece.with_conditions(lambda _, box: (c for c in box.conditions if c not in unused))

    def complete(self, piece: DRS, pronouns: dict[str, str]) -> DRS:
        conditions = piece.conditions()
        described, external = _described(conditions), self.external(piece)
        present = {(c.name, c.arguments) for c in conditions}
        homes = _homes(piece)
        labels = {c.pointer for c in conditions} | piece.boxes.keys()
        # For a model that reads the stored order, a subject goes first and anything else last.
        subjects = subjects_of(conditions)
        first: dict[str, list[Condition]] = defaultdict(list)
        last: dict[str, list[Condition]] = defaultdict(list)
        referents: dict[str, list[Referent]] = {}
        for variable, home in homes.items():
            if variable not in external:
                continue
            mention = self._mentions.in_full(variable)
            if variable in pronouns:
                term = pronouns[variable]
                mention = [concept("", variable, ENTITY if term in MARKS else term)]
            mention = [*mention, *self._mentions.marks(variable)]
            is_presupposed = self._presupposes and variable not in self._mentions.times
            pointer = next(self.new_labels) if is_presupposed else home
            for c in mention:
                if (c.name, c.arguments) not in present:
                    present.add((c.name, c.arguments))
                    (first if variable in subjects else last)[home].append(
                        c._replace(pointer=pointer)
                    )
                    referents |= {v: [Referent(v, pointer)] for v in c.variables}
        for variable, home in homes.items():
            if variable in described or variable not in referents:
                declared = self._referents[variable]
                own = [declared[pointer] for pointer in sorted(declared.keys() & labels)]
                referents[variable] = own or [Referent(variable, home)]
        piece = piece.with_conditions(
            lambda label, box: (*first[label], *box.conditions, *last[label])
        )
        return piece._replace(referents=tuple(r for own in referents.values() for r in own))

    def _mentioned(self, conditions: list[Condition]) -> set[str]:
        """The variables used, less the antecedent of a pronoun or time that can do without it."""
        whole = _described(conditions) - self._mentions.times
        whole.update(v for c in conditions if NOW in c.arguments for v in c.variables)
        return whole.union(
            *(
                c.variables
                for c in conditions
                if c.name not in _EQUATIONS or whole.isdisjoint(c.variables)
            )
        )


def _described(conditions: list[Condition]) -> set[str]:
    return {c.variables[0] for c in conditions if _describes(c)}


def _homes(piece: DRS) -> dict[str, str]:
    """For each variable, the first box that uses it, or the outermost plain box round that."""
    outermost: dict[str, str] = {}
    homes: dict[str, str] = {}
    for label, box in piece.walk():
        home = outermost.get(label, label)
        for child in box.children[0 if label in outermost else len(box.segments) :]:
            outermost[child] = home
        for condition in box.conditions:
            for variable in condition.variables:
                homes.setdefault(variable, home)
    return homes
