"""New pairs, made by swapping names, numbers, nouns, verbs and tense in a DRS and its text."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from sem2text.data.swaps.clauses import Tenses, find_clause, verb_slots
from sem2text.data.swaps.pairs import Change, Edit, Pair, Slot, find_slots
from sem2text.drs.structure import CONCEPT
from sem2text.lang.english import learn_articles, takes_an
from sem2text.lang.tokens import tokenize
from sem2text.parquet import Row

_MAX_WORDS = 30  # of a text to swap in or from
_SLOT_CHANCE, _TENSE_CHANCE = 0.5, 0.2
_TRIES_PER_PAIR = 10
_TRIES_PER_SLOT = 30
_ENGLISH = frozenset(("the", "is", "was", "you", "he", "she", "my", "to", "of", "this"))


class _Template(NamedTuple):
    pair: Pair
    slots: list[Slot]
    tenses: list[Change]


def swapped_rows(
    rows: Iterable[Row], wanted: int, seed: int, is_new: Callable[[Row], bool]
) -> list[Row]:
    """As many examples as wanted that pass `is_new`, or fewer if the rows do not yield them."""
    if not wanted:
        return []
    pairs = [Pair(row) for row in rows if len(row["text"].split()) <= _MAX_WORDS]
    templates = _templates([pair for pair in pairs if pair.words])
    fillers = _Fillers(templates)
    rng = random.Random(seed)
    made: list[Row] = []
    for _ in range(_TRIES_PER_PAIR * wanted if templates else 0):
        template = rng.choice(templates)
        if changes := _draw_changes(template, fillers, rng):
            drs, text = template.pair.changed(changes)
            row = {"profile": template.pair.profile, "text": text, "drs": drs.to_json()}
            if is_new(row):
                made.append(row | {"id": len(made) + 1, "tokens": tokenize(text), "error": None})
                if len(made) == wanted:
                    break
    return made


def _templates(pairs: Sequence[Pair]) -> list[_Template]:
    """The pairs with something to swap. Outside English, that is only names and numbers."""
    english = sum(any(word.text in _ENGLISH for word in pair.words) for pair in pairs)
    is_english = 3 * english > len(pairs)
    clauses = {pair: c for pair in pairs if is_english and (c := find_clause(pair))}
    tenses = Tenses(clauses.items())
    templates = []
    for pair in pairs:
        slots = [s for s in find_slots(pair) if is_english or s.condition.name != CONCEPT]
        changes = []
        if clause := clauses.get(pair):
            slots += verb_slots(pair, clause)
            changes = tenses.changes(pair, clause)
        if slots or changes:
            templates.append(_Template(pair, slots, changes))
    return templates


class _Fillers:
    """What stands in each kind of slot. Rare fillers are drawn as often as frequent ones."""

    def __init__(self, templates: Sequence[_Template]) -> None:
        found: dict[Hashable, dict[tuple[str, str], Slot]] = defaultdict(dict)
        self._contexts: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for template in templates:
            for slot in template.slots:
                self._contexts[slot.value] |= slot.contexts
                if slot.start or slot.condition.name != CONCEPT:  # or else its case is unknown
                    found[slot.kind].setdefault((slot.value, slot.word), slot)
        self._by_kind = {kind: list(slots.values()) for kind, slots in found.items()}
        self._articles = learn_articles(template.pair.text for template in templates)

    def draw(self, pair: Pair, slot: Slot, taken: str, rng: random.Random) -> Change | None:
        """Draw a replacement. For a concept, it must have filled the same role of the same word."""
        others = self._by_kind.get(slot.kind, [])
        for other in rng.sample(others, min(len(others), _TRIES_PER_SLOT)):
            is_alike = slot.condition.name != CONCEPT or slot.contexts & self._contexts[other.value]
            if is_alike and other.value != slot.value and other.word.lower() not in taken:
                new = slot.condition._replace(arguments=(slot.condition.arguments[0], other.value))
                return Change(slot.condition, new, self._edits(pair, slot, other.word))
        return None

    def _edits(self, pair: Pair, slot: Slot, word: str) -> tuple[Edit, ...]:
        articles = [
            Edit(before.start, before.end, "an" if takes_an(self._articles, word) else "a")
            for before in pair.before(slot.start)[:1]
            if before.text in ("a", "an")
        ]
        return (*articles, Edit(slot.start, slot.end, word))


def _draw_changes(template: _Template, fillers: _Fillers, rng: random.Random) -> list[Change]:
    changes = []
    if template.tenses and rng.random() < _TENSE_CHANCE:
        changes.append(rng.choice(template.tenses))
    for slot in template.slots:
        edits = [edit for change in changes for edit in change.edits]
        is_free = not any(edit.start < slot.end and slot.start < edit.end for edit in edits)
        if is_free and rng.random() < _SLOT_CHANCE:
            taken = " ".join([template.pair.text, *(edit.text for edit in edits)]).lower()
            changes += filter(None, [fillers.draw(template.pair, slot, taken, rng)])
    return changes
