"""Undoes what Boxer does for "and": it repeats the shared noun or verb for each conjunct."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from sem2text.drs.draft import Draft
from sem2text.drs.early_gmb.terms import COMPOUND, TENSE, kind_of, speech_times
from sem2text.drs.structure import (
    ENTITY,
    gives_constant,
    relates_variables,
)


def merge_copies(draft: Draft) -> None:
    for find in (_noun_copies, _verb_copies, _dependent_copies):
        draft.drop_repeats()
        draft.rename({copy: min(group) for group in find(_Index(draft)) for copy in group})
    draft.drop_repeats()


class _Index:
    """For each variable, what is said of it alone, and its roles as head and as dependent."""

    def __init__(self, draft: Draft) -> None:
        self.words: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self.roles: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.heads: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.kinds: dict[str, set[str]] = defaultdict(set)
        now = speech_times(draft)
        for label, c in draft:
            if gives_constant(c):
                self.words[c.arguments[0]].add((label, c.pointer, c.name, c.arguments[1]))
                self.kinds[c.arguments[0]].add(kind_of(c) if c.arguments[1] != ENTITY else "")
            elif relates_variables(c) and len(now.intersection(c.arguments)) == 1:
                [time] = set(c.arguments) - now or c.arguments[:1]
                self.words[time].add((label, c.name, str(c.arguments[0] in now)))
            elif relates_variables(c):
                self.roles[c.arguments[0]].add((c.name, c.arguments[1]))
                self.heads[c.arguments[1]].add((c.name, c.arguments[0]))

    def description(self, variable: str) -> Hashable:
        modifiers = (v for role, v in self.roles[variable] if role == COMPOUND)
        return frozenset(self.words[variable]), frozenset(
            frozenset(self.words[v]) for v in modifiers
        )


def _alike(pairs: Iterable[tuple[Hashable, str]]) -> list[set[str]]:
    groups = defaultdict(set)
    for key, variable in pairs:
        groups[key].add(variable)
    return [group for group in groups.values() if len(group) > 1]


def _noun_copies(index: _Index) -> Iterator[set[str]]:
    """Nouns of one description that have like roles, and no word in different roles."""
    nouns = (
        (index.description(v), v)
        for v, kinds in index.kinds.items()
        if "n" in kinds and all(role != COMPOUND for role, _ in index.heads[v])
    )
    for group in _alike(nouns):
        links = {link for v in group for link in index.heads[v]}
        heads = {head for _, head in links}
        if len(heads) == len(links) and group.isdisjoint(heads):
            yield group


def _verb_copies(index: _Index) -> Iterator[set[str]]:
    """Events of one verb and tense, which differ in the filler of one role at most."""

    def roles(event: str) -> set[tuple[str, Hashable]]:
        return {
            (role, frozenset(index.words[v]) if role == TENSE else v)
            for role, v in index.roles[event]
        }

    for group in _alike((index.description(v), v) for v, own in index.kinds.items() if "v" in own):
        own = list(map(roles, group))
        different = {role for role, _ in set.union(*own) - set.intersection(*own)}
        if len(different) < 2 and TENSE not in different:
            yield group


def _dependent_copies(index: _Index) -> list[set[str]]:
    """The tenses and the first nouns of compounds that merging has given twice to one head."""
    return _alike(
        ((frozenset(heads), index.description(v)), v)
        for v, heads in list(index.heads.items())
        if index.words[v] and {role for role, _ in heads} in ({TENSE}, {COMPOUND})
    )
