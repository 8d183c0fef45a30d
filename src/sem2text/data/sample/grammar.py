"""Clauses. The MRS decides the wording, so a model can learn to get every sentence right."""

import random
from dataclasses import dataclass

from sem2text.data.sample import lexicon
from sem2text.data.sample.lexicon import Verb
from sem2text.data.sample.noun_phrases import (
    UNTENSED,
    NounPhrase,
    agreement,
    random_being,
    random_common_phrase,
    say_noun_phrase,
)
from sem2text.data.sample.sentence import Sentence


@dataclass(frozen=True)
class Clause:
    verb: Verb
    subject: NounPhrase
    complement: NounPhrase | None  # the object, or a passive's agent
    tense: str
    is_passive: bool
    is_progressive: bool
    is_perfect: bool
    is_negated: bool
    is_question: bool


def random_sentence(rng: random.Random) -> Sentence:
    clause = _random_clause(rng)
    sentence = Sentence()
    label, event = say_clause(sentence, clause)
    if not clause.complement and rng.random() < 0.25:
        adverb, predicate = rng.choice(list(lexicon.ADVERBS.items()))
        modifier = sentence.variable("e", UNTENSED)
        sentence.add(predicate, sentence.say(adverb), label, ARG0=modifier, ARG1=event)
    if rng.random() < 0.3:
        preposition, predicate = rng.choice(list(lexicon.PREPOSITIONS.items()))
        span, modifier = sentence.say(preposition), sentence.variable("e", UNTENSED)
        place = say_noun_phrase(sentence, random_common_phrase(rng, lexicon.PLACES))
        sentence.add(predicate, span, label, ARG0=modifier, ARG1=event, ARG2=place)
    sentence.text += "?" if clause.is_question else "."
    return sentence


def _random_clause(rng: random.Random) -> Clause:
    verbs, patient = rng.choice(
        [
            (lexicon.INTRANSITIVE_VERBS, None),
            (lexicon.VERBS_ON_BEINGS, random_being(rng)),
            (lexicon.VERBS_ON_THINGS, random_common_phrase(rng, lexicon.THINGS)),
        ]
    )
    subject, complement, is_passive = random_being(rng), patient, False
    if patient and rng.random() < 0.25:
        subject, complement, is_passive = patient, rng.choice([subject, None]), True
    aspect = rng.choices(["simple", "progressive", "perfect"], [7, 1.5, 1.5])[0]
    mood = rng.choices(["statement", "negation", "question"], [7, 1.5, 1.5])[0]
    return Clause(
        rng.choice(verbs),
        subject,
        complement,
        tense=rng.choices(["past", "pres", "fut"], [3, 2, 1])[0],
        is_passive=is_passive,
        is_progressive=aspect == "progressive" and not is_passive,
        is_perfect=aspect == "perfect",
        is_negated=mood == "negation",
        is_question=mood == "question",
    )


def say_clause(sentence: Sentence, clause: Clause) -> tuple[str, str]:
    """Say the clause, and return its verb's label and event for modifiers to attach to."""
    label, event = sentence.begin(
        f"SF: {'ques' if clause.is_question else 'prop'} TENSE: {clause.tense} MOOD: indicative"
        f" PROG: {'+' if clause.is_progressive else '-'} PERF: {'+' if clause.is_perfect else '-'}"
    )
    verbs = _verb_group(clause)
    if clause.is_question:
        sentence.say(verbs.pop(0))
    subject = say_noun_phrase(sentence, clause.subject, is_subject=True)
    if clause.is_negated:
        sentence.say(verbs.pop(0))
        top_label, label = label, sentence.variable("h")
        negation, scope = sentence.variable("e", UNTENSED), sentence.outscope(label)
        sentence.add("neg", sentence.say("not"), top_label, ARG0=negation, ARG1=scope)
    *_, span = [sentence.say(verb) for verb in verbs]

    arguments = [subject]
    if clause.complement:
        if clause.is_passive:
            sentence.say("by")
        arguments.append(say_noun_phrase(sentence, clause.complement))
    elif clause.is_passive:
        arguments.append(sentence.variable("i"))
    if clause.is_passive:
        arguments.reverse()
        sentence.mark_passive(event, subject)
    roles = {f"ARG{number}": value for number, value in enumerate(arguments, start=1)}
    sentence.add(f"_{clause.verb.base}_v_1", span, label, ARG0=event, **roles)
    return label, event


def _verb_group(clause: Clause) -> list[str]:
    """The auxiliaries and the verb, as in `will have been seen`."""
    verb, person = clause.verb, agreement(clause.subject)
    if clause.is_perfect:
        words = (
            ["have", "been", verb.participle] if clause.is_passive else ["have", verb.participle]
        )
    elif clause.is_passive or clause.is_progressive:
        words = ["be", verb.participle if clause.is_passive else verb.gerund]
    elif clause.tense == "fut":
        words = [verb.base]
    elif clause.is_negated or clause.is_question:
        words = ["do", verb.base]
    elif clause.tense == "past":
        return [verb.past]
    else:
        return [verb.third_singular if person == "third singular" else verb.base]
    if clause.tense == "fut":
        return ["will", *words]
    return [lexicon.AUXILIARIES[words[0], clause.tense][person], *words[1:]]
