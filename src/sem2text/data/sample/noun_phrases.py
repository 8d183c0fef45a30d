"""Noun phrases. Each is planned before it is said, since a question's verb agrees with it first."""

import random
from dataclasses import dataclass

from sem2text.data.sample import lexicon
from sem2text.data.sample.lexicon import Agreement, Noun, Pronoun
from sem2text.data.sample.sentence import Sentence, Span

UNTENSED = "SF: prop TENSE: untensed MOOD: indicative PROG: - PERF: -"
_ATTRIBUTIVE = "SF: prop TENSE: untensed MOOD: indicative PROG: bool PERF: -"
_SINGULAR = "PERS: 3 NUM: sg IND: +"
_PLURAL = "PERS: 3 NUM: pl IND: +"


@dataclass(frozen=True)
class CommonPhrase:
    noun: Noun
    is_plural: bool
    determiner: str | Pronoun | None  # a pronoun is the possessor
    number: str | None
    adjective: str | None


NounPhrase = CommonPhrase | Pronoun | str  # a string is a name


def random_being(rng: random.Random) -> NounPhrase:
    draw = rng.random()
    if draw < 0.2:
        return rng.choice(lexicon.PRONOUNS)
    if draw < 0.45:
        syllables = (lexicon.NAME_OPENINGS, lexicon.NAME_MIDDLES, lexicon.NAME_ENDINGS)
        return "".join(rng.choice(choices) for choices in syllables)
    return random_common_phrase(rng, lexicon.BEINGS)


def random_common_phrase(rng: random.Random, nouns: list[Noun]) -> CommonPhrase:
    is_plural = rng.random() < 0.35
    determiners: list[str | Pronoun | None] = ["the", rng.choice(lexicon.PRONOUNS)]
    if is_plural:
        determiners += [*lexicon.PLURAL_DETERMINERS, None, None]
    else:
        determiners += lexicon.SINGULAR_DETERMINERS
    determiner = rng.choice(determiners)
    is_counted = is_plural and determiner != "some" and rng.random() < 0.4
    number = rng.choice(list(lexicon.NUMBERS)) if is_counted else None
    adjective = rng.choice(lexicon.ADJECTIVES) if rng.random() < 0.3 else None
    return CommonPhrase(rng.choice(nouns), is_plural, determiner, number, adjective)


def agreement(phrase: NounPhrase) -> Agreement:
    if isinstance(phrase, Pronoun):
        return phrase.agreement
    return "plural" if isinstance(phrase, CommonPhrase) and phrase.is_plural else "third singular"


def say_noun_phrase(sentence: Sentence, phrase: NounPhrase, *, is_subject: bool = False) -> str:
    """Say the phrase, add its predications, and return the variable that it introduces."""
    if isinstance(phrase, CommonPhrase):
        return _say_common_phrase(sentence, phrase)
    if isinstance(phrase, Pronoun):
        span = sentence.say(phrase.subject if is_subject else phrase.object)
        return _add_pronoun(sentence, phrase, span)
    span = sentence.say(phrase)
    instance, label = sentence.variable("x", _SINGULAR), sentence.variable("h")
    sentence.quantify("proper_q", span, instance, label)
    sentence.add("named", span, label, CARG=f'"{phrase}"', ARG0=instance)
    return instance


def _add_pronoun(sentence: Sentence, pronoun: Pronoun, span: Span) -> str:
    instance, label = sentence.variable("x", pronoun.properties), sentence.variable("h")
    sentence.add("pron", span, label, ARG0=instance)
    sentence.quantify("pronoun_q", span, instance, label)
    return instance


def _say_common_phrase(sentence: Sentence, phrase: CommonPhrase) -> str:
    instance = sentence.variable("x", _PLURAL if phrase.is_plural else _SINGULAR)
    label = sentence.variable("h")
    noun = phrase.noun.plural if phrase.is_plural else phrase.noun.singular
    if isinstance(phrase.determiner, Pronoun):
        span = sentence.say(phrase.determiner.possessive)
        sentence.quantify("def_explicit_q", span, instance, label)
        possessor = _add_pronoun(sentence, phrase.determiner, span)
        event = sentence.variable("e", UNTENSED)
        sentence.add("poss", span, label, ARG0=event, ARG1=instance, ARG2=possessor)
    elif phrase.determiner:
        predicate = (lexicon.SINGULAR_DETERMINERS | lexicon.PLURAL_DETERMINERS)[phrase.determiner]
        takes_an = phrase.determiner == "a" and (phrase.adjective or noun)[0] in "aeiou"
        span = sentence.say("an" if takes_an else phrase.determiner)
        sentence.quantify(predicate, span, instance, label)

    spans = []
    if phrase.number:
        spans.append(sentence.say(phrase.number))
        constant, event = f'"{lexicon.NUMBERS[phrase.number]}"', sentence.variable("e", UNTENSED)
        sentence.add("card", spans[-1], label, CARG=constant, ARG0=event, ARG1=instance)
    if phrase.adjective:
        spans.append(sentence.say(phrase.adjective))
        event = sentence.variable("e", _ATTRIBUTIVE)
        sentence.add(f"_{phrase.adjective}_a_1", spans[-1], label, ARG0=event, ARG1=instance)
    spans.append(sentence.say(noun))
    unexpressed = {"ARG1": sentence.variable("i")} if phrase.noun.sense == "of" else {}
    predicate = f"_{phrase.noun.singular}_n_{phrase.noun.sense}"
    sentence.add(predicate, spans[-1], label, ARG0=instance, **unexpressed)
    if phrase.determiner is None:
        sentence.quantify("udef_q", (spans[0][0], spans[-1][1]), instance, label)
    return instance
