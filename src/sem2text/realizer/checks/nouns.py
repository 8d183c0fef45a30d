"""Checks of nouns and pronouns: number, determiners, possessives, person, gender and case."""

import re
from collections.abc import Iterator

from sem2text.lang.lexicon import PLURAL
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import VerbGroups

_NUMBER_OF = dict.fromkeys(word_set("a another this that each every"), "sg")
_NUMBER_OF |= {"these": "pl", "those": "pl"}
# Collectives, adjectives as in `the poor`, letters, and nouns that end in an `s` already.
_UNMARKED_PLURAL = re.compile(
    "police|personnel|staff|clergy|cattle|family|couple|elite|kind|sort|type|poor|rich|young|elderly"
    "|dead|homeless|swiss|french|dutch|.|.+ese|.+[lnrt]ish|.{3,}[^e]ed|.*[^sui]s"
)
# The grammar makes these plural where they lack an article, as in `was elected president`.
_OFFICES = word_set(
    "president chairman officer director secretary treasurer editor publisher executive head king"
)
_MEASURING = {("ARG2", "compound"), ("ARG2", "measure"), ("ARG1", "fraction")}
# Person, number and gender; then the subject, the object, the possessives and the reflexive.
_PRONOUN_TABLE = """
    1 sg - i me my mine myself, 1 pl - we us our ours ourselves, 2 sg - you you your yours yourself,
    2 pl - you you your yours yourselves, 3 sg m he him his his himself,
    3 sg f she her her hers herself, 3 sg n it it its its itself,
    3 pl - they them their theirs themselves
"""
_PRONOUNS = [row.split() for row in _PRONOUN_TABLE.split(",")]
_SUBJECT, _OBJECT, _POSSESSIVE, _ABSOLUTE, _REFLEXIVE = _CASES = range(3, 8)
_PRONOUN_WORDS = frozenset(row[case] for row in _PRONOUNS for case in _CASES)


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for node, place in sentence.places.items():
        if node.word_class == "n" and not node.is_unknown:
            yield from _number(sentence, node, place)
        elif node.predicate == "named" and node.quantifier in sentence.places:
            yield from _plural_name(sentence, node)
        elif node.predicate == "pron" and sentence.texts[place] in _PRONOUN_WORDS:
            yield from _pronoun(groups, node, sentence.texts[place])
        elif node.predicate == "poss":
            yield from _possessive(sentence, place)
        if node.quantifier and node.quantifier in sentence.places:
            yield from _quantifier(sentence, node, node.quantifier)
    if sentence.meaning.has("which_q"):
        yield from _question_words(sentence)


def _question_words(sentence: Sentence) -> Iterator[Fault]:
    asked = sum(node.predicate == "which_q" for node in sentence.meaning.nodes)
    if asked > sum(text.startswith(("wh", "how")) for text in sentence.texts):
        yield Fault("question", "a question word is not said")


def _number(sentence: Sentence, noun: Predication, place: int) -> Iterator[Fault]:
    number, word = noun.properties.get("NUM"), sentence.texts[place]
    lemma = noun.lemma.replace("+", " ")
    if number == "sg" and word not in (lemma, "lots") and sentence.inflections(noun, (PLURAL,)):
        yield Fault("number", f"{noun.predicate} is said as a plural")
    if number != "pl" or sentence.inflections(noun, (PLURAL,)):
        return
    if word == lemma and not _may_be_plural(sentence, noun, place):
        yield Fault("number", f"the plural of {noun.predicate} is not said")
    elif word in (f"{lemma}s", f"{lemma}es", f"{lemma[:-1]}ies"):
        # Latin nouns, and those with an unchanged plural, mostly have a regular one too.
        is_latin = lemma.endswith(("a", "um", "us", "ex", "ix"))
        if not is_latin and sentence.lexicon.spell(lemma, PLURAL) != lemma:
            yield Fault("inflection", f"{word!r} is not the plural of {noun.predicate}")


def _plural_name(sentence: Sentence, name: Predication) -> Iterator[Fault]:
    word = sentence.text_of(name)
    is_bare = word == (name.node.constant or "").lower() and not _UNMARKED_PLURAL.fullmatch(word)
    if is_bare and name.properties.get("NUM") == "pl" and not word.endswith("s"):
        yield Fault("number", f"the plural of {name.node.constant} is not said")


def _may_be_plural(sentence: Sentence, noun: Predication, place: int) -> bool:
    """Whether its bare lemma can stand for a plural, as in `a ten-year loan`."""
    if _UNMARKED_PLURAL.fullmatch(noun.lemma) or sentence.is_hyphenated(place):
        return True
    if noun.lemma in _OFFICES and noun.quantifier not in sentence.places:
        return True
    return any(
        (role, user.predicate) in _MEASURING
        or user.lemma == "colon"
        or (user.node.constant or "").startswith("0.")
        for role, user in noun.users
    )


def _quantifier(sentence: Sentence, noun: Predication, quantifier: Predication) -> Iterator[Fault]:
    word, number = sentence.text_of(quantifier), noun.properties.get("NUM")
    if sentence.places[quantifier] > sentence.places[noun]:
        yield Fault("order", f"{word!r} does not stand before its noun, {noun.predicate}")
    if number not in ("sg", "pl") or noun.is_used_by("card", "little-few_a", "times", "plus"):
        return
    if any(_NUMBER_OF.get(text, number) != number for text in (word, quantifier.lemma)):
        yield Fault("number", f"{word!r} does not agree with {noun.predicate}")


def _possessive(sentence: Sentence, place: int) -> Iterator[Fault]:
    before, word, after = (sentence.text_at(place + step) for step in (-1, 0, 1))
    if word == "'" and after != "s" and before[-1:].isalpha() and before[-1] not in "sxz":
        yield Fault("possessive", f"the possessive of {before!r} lacks its 's'")


def _pronoun(groups: VerbGroups, pronoun: Predication, word: str) -> Iterator[Fault]:
    stated = pronoun.properties
    cases = {
        case
        for row in _PRONOUNS
        if word in row
        and stated.get("PERS", row[0]) == row[0]
        and stated.get("NUM", row[1]) == row[1]
        and row[2] in ("-", *stated.get("GEND", row[2]).split("-"))
        for case in _CASES
        if row[case] == word
    }
    if not cases and stated.get("GEND") != "m-or-f":  # which a singular `they` has
        yield Fault("pronoun", f"{word!r} has the wrong person, number or gender")
    elif cases and cases.isdisjoint(_cases(groups, pronoun)):
        yield Fault("pronoun", f"{word!r} has the wrong case")


def _cases(groups: VerbGroups, pronoun: Predication) -> tuple[int, ...]:
    if pronoun.properties.get("PT") == "refl":
        return (_REFLEXIVE,)
    users = [(role, user) for role, user in pronoun.users if user.posts[role] != "EQ"]
    if len(users) == 1 and (phrase := users[0][1]).is_conjunction:
        near = [group for _, user in phrase.users if (group := groups.get(user))]
        if any(g.is_finite and groups.subject(g) is phrase for g in near):
            return (_SUBJECT, _REFLEXIVE)
    if any(user.predicate == "poss" and role == "ARG2" for role, user in users):
        return (_POSSESSIVE, _ABSOLUTE)
    reflexive = () if "PT" in pronoun.properties else (_REFLEXIVE,)
    near = [group for _, user in users if (group := groups.get(user))]
    if any(g.is_finite and g.clause.tense and groups.subject(g) is pronoun for g in near):
        return (_SUBJECT, *reflexive)
    if len(users) == 1 and users[0][0] != "ARG1":
        user = users[0][1]
        if user.word_class == "p" or (near and near[0].is_passive is False and user.lemma != "be"):
            return (_OBJECT, *reflexive)
    return (_SUBJECT, _OBJECT, _POSSESSIVE, *reflexive)
