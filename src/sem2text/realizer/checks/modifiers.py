"""Checks of adjectives, adverbs, prefixes and numbers."""

import re
from collections.abc import Iterator

from sem2text.lang.english import SCALES, TENS, UNITS, readings
from sem2text.lang.lexicon import ADVERB, COMPARATIVE, SUPERLATIVE
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication
from sem2text.realizer.checks.sentence import Fault, Sentence
from sem2text.realizer.checks.verb_groups import VerbGroups

_DEGREES = {"more_comp": COMPARATIVE, "comp": COMPARATIVE, "superl": SUPERLATIVE}
_MARKS = {COMPARATIVE: ("more", "er"), SUPERLATIVE: ("most", "st")}
# The grammar takes these for comparatives or superlatives as they stand.
_HAS_DEGREE = word_set("different similar same favorite last least less")
_NEVER_NEGATED = word_set("probably presumably certainly surely")
_ARTICLES = word_set("a an the")
_CAN_FOLLOW_NOUN = re.compile(
    r".+(?:[ai]ble|ing|ed|wide|ly)|.+\+.+|[^aeiouy]+|alive|alone|asleep|ahead|abroad|apart|due"
    "|elect|else|enough|long|overnight|present|proper|ready|too|yet|however|respective"
)
_NEVER_ADVERB = re.compile(".{4,}(?:ous|ful|ive|ic|al|ent|ant|ble)")
_NUMBER_WORD = re.compile(rf"\d|\b(?:{'|'.join([*UNITS, *TENS, *SCALES])})s?\b|(?:st|nd|rd|th)$")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for node, place in sentence.places.items():
        if node.is_prefix:
            yield from _prefix(sentence, node, place)
        elif node.predicate in ("card", "ord"):
            yield from _value(node, sentence.texts[place].replace("-", " "))
        elif node.word_class == "a" and not node.is_unknown and "+" not in node.lemma:
            yield from _degree(sentence, node, place)
            if host := node.arguments.get("ARG1"):
                yield from _adverb(sentence, groups, node, host)
                if host.word_class == "n" and not groups.get(node):
                    yield from _attributive(sentence, node, host)


def _prefix(sentence: Sentence, prefix: Predication, place: int) -> Iterator[Fault]:
    host = prefix.arguments.get("ARG1")
    # A prefix of a noun's modifier may point at the noun.
    has_host = host is not None and host in sentence.places and not host.is_nominal
    if has_host and sentence.node_after(place) is not host:
        yield Fault("order", f"{prefix.predicate} does not stand before its own word")


def _degree(sentence: Sentence, node: Predication, place: int) -> Iterator[Fault]:
    word, name = sentence.texts[place], node.predicate
    users = (user.predicate for role, user in node.users if role == "ARG1")
    wanted = [_DEGREES[predicate] for predicate in users if predicate in _DEGREES]
    if word == node.lemma and (not wanted or word in _HAS_DEGREE):
        return
    said = sentence.inflections(node, (COMPARATIVE, SUPERLATIVE))
    if said and not wanted:
        yield Fault("degree", f"{name} is said as a {said[0]}")
    for degree in wanted:
        marker, ending = _MARKS[degree]
        is_marked = any(marker in text for text in sentence.texts[max(place - 2, 0) : place + 1])
        is_inflected = degree in said or (word != node.lemma and word.endswith(ending))
        if said and sentence.text_at(place - 1) == marker:
            yield Fault("degree", f"the {degree} of {name} is said twice")
        elif not is_marked and not is_inflected:
            yield Fault("degree", f"the {degree} of {name} is not said")


def _adverb(
    sentence: Sentence, groups: VerbGroups, node: Predication, host: Predication
) -> Iterator[Fault]:
    word, has_copula = sentence.text_of(node), groups.get(node) is not None
    if word == node.lemma:
        modifies_verb = host.is_verb and node.posts["ARG1"] == "EQ" and not has_copula
        if modifies_verb and _NEVER_ADVERB.fullmatch(word):
            yield Fault("adverb", f"{node.predicate} is not said as an adverb")
    elif word.endswith("ly") and word != "respectively" and sentence.inflections(node, (ADVERB,)):
        has_subject = host.is_nominal or sentence.text_at(sentence.places[node] + 1) == "that"
        if host.word_class == "n" or (has_copula and has_subject):
            yield Fault("adverb", f"{node.predicate} is said as an adverb")
        elif word in _NEVER_NEGATED and any(user.predicate == "neg" for _, user in node.users):
            yield Fault("adverb", f"{word!r} cannot stand under a negation")


def _attributive(sentence: Sentence, node: Predication, noun: Predication) -> Iterator[Fault]:
    """An adjective with no words of its own stands between the determiner and its noun."""
    post, place = node.posts["ARG1"], sentence.places[node]
    is_modifier = post == "EQ" or (not post and node not in sentence.meaning.roots)
    is_lone = is_modifier and not node.users and len(node.arguments) == 1
    if not is_lone or _CAN_FOLLOW_NOUN.fullmatch(node.lemma):
        return
    if sentence.places.get(noun, place) < place:
        yield Fault("order", f"{node.predicate} follows its noun")
    elif sentence.text_at(place + 1) in _ARTICLES and sentence.nodes[place + 1] is noun.quantifier:
        yield Fault("order", f"{node.predicate} stands before the determiner")


def _value(number: Predication, word: str) -> Iterator[Fault]:
    constant = number.node.constant or ""
    known = {name: text.lower().replace("-", " ") for name, text in readings(constant).items()}
    if not known or not _NUMBER_WORD.search(word) or word.startswith("half"):
        return
    is_ordinal = (
        word in (known["ordinal"], known["ordinal digits"]) if "ordinal" in known else False
    )
    if number.predicate == "ord":
        is_right = is_ordinal or (word in TENS and word == known.get("words"))  # `twenty eighth`
    elif word.endswith("s") and word[:-1] in ("ten", *SCALES):
        whole = number.arguments.get("ARG1")
        is_vague = whole is not None and whole.predicate == "generic_entity"
        is_right = is_vague and known.get("words") in (word[:-1], f"one {word[:-1]}")
    else:
        is_read = not {word, f"one {word}"}.isdisjoint(known.values())
        is_right = not is_ordinal and (is_read or re.sub(r"\D", "", word) == constant)
    if not is_right:
        yield Fault("value", f"{word!r} is not the number {constant}")
