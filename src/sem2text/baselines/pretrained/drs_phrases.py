"""A DRS as a row of phrases: one for what a box says of a referent, and one for each operator."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sem2text.baselines.pretrained.drs_words import (
    PERSON,
    PRONOUNS,
    TENSES,
    TIME,
    concept_word,
    constant_word,
    name_word,
)
from sem2text.drs.structure import CONCEPT, DRS, Condition, is_constant, is_variable

CLOSE = ")"
_DEICTIC = {("EQU", '"speaker"'): "I", ("EQU", '"hearer"'): "you", ("Sub", '"speaker"'): "we"}


@dataclass
class Phrase:
    words: list[str]
    variable: str = ""  # an operator has none
    mention: str = ""  # what other phrases call the referent; empty if this box does not name it
    links: list[tuple[str, str]] = field(default_factory=list)  # roles, and their other referents
    is_tense: bool = False


def phrases_of(drs: DRS) -> list[Phrase]:
    """In the order of the concepts. `CLOSE` ends a box, unless nothing follows."""
    phrases: list[Phrase] = []
    waiting: list[Phrase | str] = [drs.top]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Phrase):
            phrases.append(item)
        else:
            waiting += reversed(list(_contents(drs, item)))
    while phrases and phrases[-1] == Phrase([CLOSE]):
        phrases.pop()
    return phrases


def _contents(drs: DRS, label: str) -> Iterator[Phrase | str]:
    """A box's phrases, with the label of each inner box in its place."""
    box = drs.boxes[label]
    numbers = {segment: str(k) for k, segment in enumerate(box.segments, 1)}
    for segment, number in numbers.items():
        yield from (Phrase([f"{number}:"]), segment, Phrase([CLOSE]))
    about: dict[str, list[Condition]] = {}
    place: dict[str, int] = {}
    for i, condition in enumerate(box.conditions):
        if variable := _subject(condition):
            about.setdefault(variable, []).append(condition)
            if condition.name == CONCEPT:
                place.setdefault(variable, i)
    for i, condition in enumerate(box.conditions):
        if variable := _subject(condition):
            if place.setdefault(variable, i) == i:
                yield _phrase(variable, about[variable])
        else:
            yield _operator(condition, numbers)
            for inner in condition.boxes:
                yield from (inner, Phrase([CLOSE]))


def _subject(condition: Condition) -> str:
    first = condition.arguments[0] if condition.arguments and not condition.boxes else ""
    return first if first and is_variable(first) else ""


def _operator(condition: Condition, segments: dict[str, str]) -> Phrase:
    """Also for a relation whose first argument is a constant or a box."""
    phrase = Phrase([name_word(condition.name)])
    for term in condition.arguments:
        if is_constant(term):
            phrase.words.append(constant_word(term))
        elif term in segments:
            phrase.words.append(segments[term])
        elif is_variable(term):
            phrase.links.append(("EQU", term))
    return phrase


def _phrase(variable: str, conditions: list[Condition]) -> Phrase:
    facts = [(c.name, term) for c in conditions for term in c.arguments[1:]]
    concepts = [term for name, term in facts if name == CONCEPT and is_constant(term)]
    phrase = Phrase([concept_word(term) for term in concepts], variable)
    phrase.mention = " ".join(phrase.words)
    is_plain = True  # until a word replaces the concept
    for name, term in facts:
        if is_variable(term):
            phrase.links.append((name, term))
        elif name == CONCEPT or not is_constant(term):
            continue
        elif is_plain and concepts == [TIME] and term == '"now"' and name in TENSES:
            phrase.words[0] = phrase.mention = TENSES[name]
            phrase.is_tense, is_plain = True, False
        elif is_plain and concepts == [PERSON] and (name, term) in _DEICTIC:
            phrase.words[0] = phrase.mention = _DEICTIC[name, term]
            is_plain = False
        elif name == "Name" and term != '"?"':
            if is_plain and len(concepts) == 1 and concepts[0] in PRONOUNS:
                phrase.words[0], is_plain = constant_word(term), False
            else:
                phrase.words.append(constant_word(term))
        else:
            phrase.words += [name_word(name), constant_word(term)]
    return phrase
