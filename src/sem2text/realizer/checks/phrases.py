"""Checks of nouns, pronouns, adjectives and numbers, and of the order within a noun phrase."""

import re
from collections.abc import Iterator

from sem2text.lang.english import SCALES, TENS, UNITS, readings
from sem2text.lang.lexicon import ADVERB, COMPARATIVE, PLURAL, SUPERLATIVE
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.meaning import Predication
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import VerbGroups

_SINGULAR = word_set("a an another this that each every")
_PLURAL = word_set("these those")
_UNMARKED_PLURAL = re.compile(
    "police|personnel|staff|clergy|cattle|family|couple|kind|sort|poor|rich|elderly|homeless|."
    "|.+ese|.+[lnr]ish|.{3,}[^e]ed|.*[^sui]s"
)
# The grammar makes these plural where they lack an article, as in `was elected president`.
_OFFICES = word_set("president chairman officer director secretary editor executive")
_CAN_FOLLOW = re.compile(
    r".+(?:[ai]ble|ing|ed|wide)|.+\+.+|alive|alone|asleep|ahead|abroad|apart|due|else|enough|long"
    "|present|.+ly|proper|yet|however|respective|[^aeiouy]+"
)
_NUMBER_WORD = re.compile(rf"\b(?:\d|{'|'.join([*UNITS, *TENS, *SCALES])})|(?:st|nd|rd|th)$")
_DEGREES = {"more_comp": COMPARATIVE, "comp": COMPARATIVE, "superl": SUPERLATIVE}
_HAS_DEGREE = word_set("different similar same favorite less")  # in the grammar's analysis
_DEGREE_WORDS = {COMPARATIVE: "more", SUPERLATIVE: "most"}
# Person, number and gender; then the subject, the object, the possessives and the reflexive.
_PRONOUN_TABLE = """
    1 sg - i me my mine myself, 1 pl - we us our ours ourselves, 2 sg - you you your yours yourself,
    2 pl - you you your yours yourselves, 3 sg m he him his his himself,
    3 sg f she her her hers herself, 3 sg n it it its its itself,
    3 pl - they them their theirs themselves
"""
_PRONOUNS = [row.split() for row in _PRONOUN_TABLE.split(",")]
_SUBJECT, _OBJECT, _POSSESSIVE, _ABSOLUTE, _REFLEXIVE = range(3, 8)
_PRONOUN_WORDS = frozenset(word for row in _PRONOUNS for word in row[_SUBJECT:])


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for node, place in sentence.places.items():
        if node.word_class == "n":
            yield from _number(sentence, node, place)
        elif node.predicate == "pron":
            yield from _pronoun(sentence, groups, node, place)
        elif node.is_prefix:
            yield from _prefix(sentence, node, place)
        elif node.word_class == "a":
            yield from _degree(sentence, node, place)
            yield from _adjective(sentence, groups, node, place)
        elif node.predicate in ("card", "ord"):
            yield from _value(sentence, node, place)
        if node.quantifier in sentence.places:
            yield from _quantifier(sentence, node, place)


def _number(sentence: Sentence, noun: Predication, place: int) -> Iterator[Fault]:
    number, word = noun.properties.get("NUM"), sentence.texts[place]
    lemma = noun.lemma.replace("+", " ")
    if noun.tag or number is None:
        return
    if number == "sg":
        if word not in (lemma, "lots") and sentence.inflections(lemma, word, (PLURAL,)):
            yield Fault("number", f"{noun.predicate} is said as a plural")
    elif number == "pl" and word == lemma:
        if not _may_be_plural(sentence, noun):
            yield Fault("number", f"the plural of {noun.predicate} is not said")
    elif number == "pl" and word in (f"{lemma}s", f"{lemma}es", f"{lemma[:-1]}ies"):
        plurals = sentence.lexicon.spellings(lemma, PLURAL)
        if (
            word not in plurals
            and lemma not in plurals
            and not lemma.endswith(("a", "um", "us", "ex", "ix"))
        ):
            yield Fault("inflection", f"{word!r} is not the plural of {noun.predicate}")


def _may_be_plural(sentence: Sentence, noun: Predication) -> bool:
    """Whether its bare lemma can stand for a plural."""
    lemma = noun.lemma.replace("+", " ")
    if _UNMARKED_PLURAL.fullmatch(lemma) or sentence.inflections(lemma, lemma, (PLURAL,)):
        return True
    if lemma in _OFFICES and noun.quantifier not in sentence.places:
        return True
    # As in `a ten-year loan` and `half a point lower`.
    users = {(role, user.predicate) for role, user in noun.users}
    return not users.isdisjoint(
        {("ARG1", "_colon_v_id"), ("ARG2", "compound"), ("ARG2", "measure"), ("ARG1", "fraction")}
    )


def _quantifier(sentence: Sentence, noun: Predication, place: int) -> Iterator[Fault]:
    assert noun.quantifier
    at = sentence.places[noun.quantifier]
    word, number = noun.quantifier.lemma, noun.properties.get("NUM")
    if at > place:
        yield Fault("order", f"{word!r} does not stand before its noun, {noun.predicate}")
    elif (word in _SINGULAR and number == "pl") or (word in _PLURAL and number == "sg"):
        if not any(
            user.predicate in ("card", "little-few_a", "times", "plus") for _, user in noun.users
        ):
            yield Fault("number", f"{word!r} does not agree with {noun.predicate}")


def _pronoun(
    sentence: Sentence, groups: VerbGroups, node: Predication, place: int
) -> Iterator[Fault]:
    word, stated = sentence.texts[place], node.properties
    if word not in _PRONOUN_WORDS:
        return
    rows = [
        row
        for row in _PRONOUNS
        if stated.get("PERS", row[0]) == row[0]
        and stated.get("NUM", row[1]) == row[1]
        and (row[2] == "-" or row[2] in stated.get("GEND", row[2]).split("-"))
    ]
    cases = {case for row in rows for case in range(_SUBJECT, len(row)) if row[case] == word}
    if not cases:
        if stated.get("GEND") != "m-or-f":
            yield Fault("pronoun", f"{word!r} has the wrong person, number or gender")
    elif cases.isdisjoint(_cases(groups, node)):
        yield Fault("pronoun", f"{word!r} has the wrong case")


def _cases(groups: VerbGroups, pronoun: Predication) -> tuple[int, ...]:
    if pronoun.properties.get("PT") == "refl":
        return (_REFLEXIVE,)
    users = [(role, user) for role, user in pronoun.users if user.posts[role] != "EQ"]
    if any(user.predicate == "poss" and role == "ARG2" for role, user in users):
        return (_POSSESSIVE, _ABSOLUTE)
    reflexive = () if "PT" in pronoun.properties else (_REFLEXIVE,)
    near = [group for _, user in users if (group := groups.get(user))]
    if any(g.is_finite and g.clause.tense and groups.subject(g) is pronoun for g in near):
        return (_SUBJECT, *reflexive)
    if len(users) == 1 and users[0][0] != "ARG1" and users[0][1].lemma != "be":
        user = users[0][1]
        if user.word_class == "p" or (near and near[0].is_passive is False):
            return (_OBJECT, *reflexive)
    return (_SUBJECT, _OBJECT, _POSSESSIVE, *reflexive)


def _prefix(sentence: Sentence, prefix: Predication, place: int) -> Iterator[Fault]:
    host = sentence.places.get(prefix.arguments.get("ARG1", prefix), place)
    if (
        host != place
        and (host < place or any(sentence.nodes[place + 1 : host]))
        and prefix.arguments["ARG1"].word_class != "n"
    ):
        yield Fault("order", f"{prefix.predicate} does not stand before its own word")


def _degree(sentence: Sentence, node: Predication, place: int) -> Iterator[Fault]:
    word, lemma = sentence.texts[place], node.lemma.replace("+", " ")
    if node.tag or " " in lemma:
        return
    wanted = {
        _DEGREES[user.predicate]
        for role, user in node.users
        if user.predicate in _DEGREES and role == "ARG1"
    }
    if word == lemma and (not wanted or lemma in _HAS_DEGREE):
        return
    said = sentence.inflections(lemma, word, (COMPARATIVE, SUPERLATIVE))
    for degree in wanted:
        marker = _DEGREE_WORDS[degree]
        is_apart = any(text.endswith(marker) for text in sentence.texts[max(place - 2, 0) : place])
        if said and sentence.text_at(place - 1) == marker:
            yield Fault("degree", f"the {degree} of {node.predicate} is said twice")
        elif (
            not is_apart
            and degree not in said
            and not word.endswith(("er", "st")[degree == SUPERLATIVE])
            and marker not in word
        ):
            yield Fault("degree", f"the {degree} of {node.predicate} is not said")
    if said and not wanted:
        yield Fault("degree", f"{node.predicate} is said as a {said[0]}")


def _adjective(
    sentence: Sentence, groups: VerbGroups, node: Predication, place: int
) -> Iterator[Fault]:
    word, lemma, host = sentence.texts[place], node.lemma, node.arguments.get("ARG1")
    if node.tag or host is None:
        return
    is_adverb = (
        word != lemma and word.endswith("ly") and bool(sentence.inflections(lemma, word, (ADVERB,)))
    )
    is_predicate = groups.get(node) and (
        host.is_nominal or "it" in sentence.loose and sentence.text_at(place + 1) == "that"
    )
    if is_adverb and (is_predicate or host.word_class == "n" and lemma != "respective"):
        yield Fault("adverb", f"{node.predicate} is said as an adverb")
    elif (
        word == lemma
        and host.is_verb
        and node.posts["ARG1"] == "EQ"
        and not groups.get(node)
        and _is_only_adjective(lemma)
    ):
        yield Fault("adverb", f"{node.predicate} is not said as an adverb")
    is_modifier = node.posts["ARG1"] == "EQ" or (
        not node.posts["ARG1"] and node not in sentence.meaning.roots
    )
    is_lone = is_modifier and not node.users and len(node.arguments) == 1
    if (
        is_lone
        and host.word_class == "n"
        and not groups.get(node)
        and not _CAN_FOLLOW.fullmatch(lemma)
    ):
        if sentence.places.get(host, place) < place:
            yield Fault("order", f"{node.predicate} follows its noun")
        elif sentence.places.get(host.quantifier or node) == place + 1 and word == lemma:
            yield Fault("order", f"{node.predicate} stands before the determiner")


def _is_only_adjective(lemma: str) -> bool:
    return len(lemma) > 5 and lemma.endswith(("ous", "ful", "ive", "ic", "al", "ent", "ant", "ble"))


def _value(sentence: Sentence, node: Predication, place: int) -> Iterator[Fault]:
    word, constant = sentence.texts[place].replace("-", " "), node.node.constant or ""
    known = {name: text.lower().replace("-", " ") for name, text in readings(constant).items()}
    if not known or not _NUMBER_WORD.search(word) or word.startswith("half"):
        return
    is_ordinal = word in (known.get("ordinal"), known.get("ordinal digits"))
    if node.predicate == "ord":
        is_right = is_ordinal
    elif word.removesuffix("s") in ("ten", *SCALES) and word.endswith("s"):
        whole = node.arguments.get("ARG1")
        is_right = (
            whole is not None
            and whole.predicate == "generic_entity"
            and word[:-1] == known["words"].removeprefix("one ")
        )
    else:
        is_right = not is_ordinal and (
            word in known.values()
            or f"one {word}" in known.values()
            or re.sub(r"\D", "", word) == constant
        )
    if not is_right:
        yield Fault("value", f"{word!r} is not the number {constant}")
