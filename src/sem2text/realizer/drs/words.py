"""What a vertex of a DRS says: its stem, its class, and the features of its word."""

import re
from functools import lru_cache
from typing import NamedTuple

from sem2text.drs.structure import split_sense
from sem2text.lang.english import readings
from sem2text.realizer.drs.graph import PARTICIPANTS, is_deictic
from sem2text.realizer.source import LEXICAL, shape_of, stem_features

# Classes of node, as model folders store them. A mute one is never said. A bearer has a name or
# a role, which is usually said in its place. A light one is said by a function word.
MUTE, BEARER, LIGHT, NAME, COUNTRY = "mute", "bearer", "light", "name", "name of country"

NEGATION = "NOT"  # the predicate of a box that is negated, and no half of a universal

# Concepts that stand for pronouns and other function words more often than for their lemma.
_LIGHT_CONCEPTS = frozenset(
    {
        *("person.n.01", "male.n.02", "female.n.02", "entity.n.01", "location.n.01", "time.n.08"),
        *("quantity.n.01", "measure.n.02", "manner.n.01", "event.v.01", "proposition.n.01"),
    }
)
_PARTS_OF_DATES = frozenset({"YearOfCentury", "MonthOfYear", "DayOfMonth", "Decade", "ClockTime"})
_ENDINGS = [
    ("y", re.compile("[^aeiou]y$")),
    ("sibilant", re.compile("([sxz]|[cs]h)$")),
    ("ee", re.compile("[eoiy]e$")),
    ("e", re.compile("e$")),
    ("vowel", re.compile("[aiou]$")),
    ("d", re.compile("[ln]d$")),
    ("short", re.compile("^([^aeiou]*|s?qu)[aeiou][bdgklmnprt]$")),
    ("closed", re.compile("[^aeiou][aeiou][bdglmnprt]$")),
]
_NUMERAL = re.compile(r"[-+]?[\d.,:/]*\d[Xx]?")


class Word(NamedTuple):
    predicate: str
    stem: str
    word_class: str
    features: tuple[str, ...]
    verbatim: bool = False


def function_word(predicate: str, word_class: str) -> Word:
    return Word(predicate, "", word_class, ("predicate:" + predicate, "class:" + word_class))


@lru_cache(maxsize=16384)
def concept_words(concept: str, *, splits_verbs: bool) -> tuple[Word, ...]:
    """A concept's words. A verb such as `give_up` has several, since others may come between."""
    if not concept:
        return (function_word("referent", LIGHT),)
    if concept in _LIGHT_CONCEPTS:
        return (function_word(concept, LIGHT),)
    lemma, sense = (*split_sense(concept), "")[:2]
    stem, part_of_speech = _spaced(lemma), sense[:1] or "untagged"
    head, *rest = stem.split(" ") if splits_verbs and part_of_speech == "v" else [stem]
    features = (
        f"{LEXICAL}concept:{concept}",
        f"{LEXICAL}lemma:{lemma}.{part_of_speech}",
        "class:" + part_of_speech,
        "sense:" + sense,
        *stem_features(head),
    )
    return Word(concept, head, part_of_speech, features), *(
        Word(concept, piece, "particle", ("class:particle", *stem_features(piece)))
        for piece in rest
    )


@lru_cache(maxsize=16384)
def constant_word(role: str, text: str, *, of_country: bool) -> Word:
    if is_deictic(role, text):
        is_person = text in PARTICIPANTS
        return function_word(text, LIGHT) if is_person else function_word(f"{role} {text}", "sign")
    stem = _spaced(text, "~")
    features = ("constant:" + role, "shape:" + shape_of(stem), *stem_features(stem))
    if _NUMERAL.fullmatch(stem) and not (role == "Name" and stem.startswith("0")):  # as in 007
        word_class = role if role in _PARTS_OF_DATES else "number"
        in_words = readings(stem).get("words", "")
        length = f"spelled:{min(len(re.findall('[a-z]+', in_words)), 4)}"
        return Word(role, stem, word_class, (*features, "class:" + word_class, length))
    word_class = role if role in ("Unit", "DayOfWeek") else COUNTRY if of_country else NAME
    return Word(role, stem, word_class, (*features, "class:" + word_class), role != "Unit")


def relation_word(name: str) -> Word:
    stem = _spaced(name)
    return Word(name, stem, "relation", ("class:relation", *stem_features(stem)))


@lru_cache(maxsize=16384)
def paradigm(word_class: str, stem: str) -> str:
    """How a stem takes its endings: `try`, `bake`, `stop` and `fix` do so in four ways."""
    if word_class not in ("n", "v", "a"):
        return ""
    return next((f":{name}" for name, ending in _ENDINGS if ending.search(stem.lower())), "")


def _spaced(text: str, gaps: str = "_~") -> str:
    return " ".join(re.sub(f"[{gaps}]", " ", text).split()) or text.strip()
