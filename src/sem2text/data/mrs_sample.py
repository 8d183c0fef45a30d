"""A synthetic treebank from a small seeded grammar, so that the workflow runs offline.

The predicates are the ERG's. The MRS decides the wording, so a model can get every sentence right.
"""

import random
from pathlib import Path
from typing import NamedTuple

from delphin import tsdb

from sem2text.io import StrPath, atomic
from sem2text.lang.english import UNITS, Agreement, finite_form, inflect

Span = tuple[int, int]


class Noun(NamedTuple):
    lemma: str
    sense: str


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    agreement: Agreement
    properties: str


def _nouns(words: str, sense: str = "1") -> list[Noun]:
    return [Noun(word, sense) for word in words.split()]


BEINGS = [
    *_nouns("artist cat doctor dog engineer farmer neighbor"),
    *_nouns("pilot student teacher visitor", "of"),
    *_nouns("child woman"),
]
THINGS = [*_nouns("apple car key"), *_nouns("book letter picture box", "of")]
PLACES = [*_nouns("garden kitchen park station"), *_nouns("house village", "of"), *_nouns("city")]

INTRANSITIVE_VERBS = ["arrive", "dance", "laugh", "smile", "wait", "work", "sing", "sleep"]
VERBS_ON_BEINGS = ["admire", "chase", "follow", "help", "visit", "see"]
VERBS_ON_THINGS = ["buy", "carry", "find", "hide", "sell", "take"]

ADJECTIVES = ["large", "new", "old", "quiet", "red", "small", "tall"]
ADVERBS = {"loudly": "_loud_a_1", "quickly": "_quick_a_1", "slowly": "_slow_a_1"}
PREPOSITIONS = {"behind": "_behind_p_state", "in": "_in_p_state", "near": "_near_p_state"}
SINGULAR_DETERMINERS = {"the": "_the_q", "a": "_a_q", "every": "_every_q", "this": "_this_q_dem"}
PLURAL_DETERMINERS = {"the": "_the_q", "some": "_some_q", "these": "_these_q_dem"}
NUMBERS = {UNITS[number]: str(number) for number in range(2, 6)} | {"12": "12", "40": "40"}

PRONOUNS = [
    Pronoun("I", "me", "my", "first singular", "PERS: 1 NUM: sg IND: + PT: std"),
    Pronoun("we", "us", "our", "plural", "PERS: 1 NUM: pl IND: + PT: std"),
    Pronoun("you", "you", "your", "plural", "PERS: 2 IND: + PT: std"),
    Pronoun("he", "him", "his", "third singular", "PERS: 3 NUM: sg GEND: m IND: + PT: std"),
    Pronoun("she", "her", "her", "third singular", "PERS: 3 NUM: sg GEND: f IND: + PT: std"),
    Pronoun("they", "them", "their", "plural", "PERS: 3 NUM: pl IND: + PT: std"),
]

# Names are made of syllables, so that dev and test hold some that training never saw.
NAME_OPENINGS = ["Al", "Bel", "Cor", "Dar", "El", "Fen", "Hal", "Jor", "Kel", "Mar", "Nor", "Tam"]
NAME_MIDDLES = ["", "a", "d", "i", "v"]
NAME_ENDINGS = ["an", "ek", "en", "ia", "in", "o", "ra", "y"]

UNTENSED = "SF: prop TENSE: untensed MOOD: indicative PROG: - PERF: -"
_ATTRIBUTIVE = "SF: prop TENSE: untensed MOOD: indicative PROG: bool PERF: -"
_SINGULAR = "PERS: 3 NUM: sg IND: +"
_PLURAL = "PERS: 3 NUM: pl IND: +"

PROFILE_SIZES = {"sample-train": 1200, "sample-dev": 100, "sample-test": 100}

_KEY = (":key",)
_SCHEMA = {
    "item": [tsdb.Field("i-id", ":integer", _KEY), tsdb.Field("i-input", ":string")],
    "parse": [tsdb.Field("parse-id", ":integer", _KEY), tsdb.Field("i-id", ":integer", _KEY)],
    "result": [
        tsdb.Field("parse-id", ":integer", _KEY),
        tsdb.Field("result-id", ":integer"),
        tsdb.Field("mrs", ":string"),
    ],
}


class Sentence:
    """A sentence and its MRS, built together from left to right."""

    def __init__(self) -> None:
        self.text = ""
        self._variables = 0
        self._unwritten_properties: dict[str, str] = {}
        self._predications: list[str] = []
        self._qeqs: list[str] = []
        self._icons: list[str] = []
        self._header = ""

    def say(self, word: str) -> Span:
        self.text += f" {word}" if self.text else word[0].upper() + word[1:]
        return len(self.text) - len(word), len(self.text)

    def variable(self, sort: str, properties: str = "") -> str:
        name = f"{sort}{self._variables}"
        self._variables += 1
        if properties:
            self._unwritten_properties[name] = f" [ {sort} {properties} ]"
        return name

    def begin(self, properties: str) -> tuple[str, str]:
        """Return the label that the top handle is qeq to, and the main event."""
        label = self.variable("h")
        top = self.outscope(label)
        event = self.variable("e", properties)
        self._header = f"LTOP: {top} INDEX: {self._mention(event)}"
        return label, event

    def add(self, predicate: str, span: Span, label: str, **arguments: str) -> None:
        roles = " ".join(f"{role}: {self._mention(value)}" for role, value in arguments.items())
        self._predications.append(f"[ {predicate}<{span[0]}:{span[1]}> LBL: {label} {roles} ]")

    def outscope(self, label: str) -> str:
        """Return a new handle that is qeq to the label."""
        hole = self.variable("h")
        self._qeqs.append(f"{hole} qeq {label}")
        return hole

    def quantify(self, predicate: str, span: Span, instance: str, restriction: str) -> None:
        label, hole = self.variable("h"), self.outscope(restriction)
        self.add(predicate, span, label, ARG0=instance, RSTR=hole, BODY=self.variable("h"))

    def mark_passive(self, event: str, subject: str) -> None:
        self._icons.append(f"{event} topic {subject}")

    def to_simplemrs(self) -> str:
        relations = ["RELS: <", *self._predications, ">"]
        constraints = ["HCONS: <", *self._qeqs, ">", "ICONS: <", *self._icons, ">"]
        return " ".join(["[", self._header, *relations, *constraints, "]"])

    def _mention(self, value: str) -> str:
        """SimpleMRS gives a variable's properties where it first occurs."""
        return value + self._unwritten_properties.pop(value, "")


class CommonPhrase(NamedTuple):
    """A phrase with a noun. It is planned before it is said: a question's verb agrees first."""

    noun: Noun
    is_plural: bool
    determiner: str | Pronoun | None  # a pronoun is the possessor
    number: str | None
    adjective: str | None


NounPhrase = CommonPhrase | Pronoun | str  # a string is a name


def random_being(rng: random.Random) -> NounPhrase:
    draw = rng.random()
    if draw < 0.2:
        return rng.choice(PRONOUNS)
    if draw < 0.45:
        syllables = (NAME_OPENINGS, NAME_MIDDLES, NAME_ENDINGS)
        return "".join(rng.choice(choices) for choices in syllables)
    return random_common_phrase(rng, BEINGS)


def random_common_phrase(rng: random.Random, nouns: list[Noun]) -> CommonPhrase:
    is_plural = rng.random() < 0.35
    determiners: list[str | Pronoun | None] = ["the", rng.choice(PRONOUNS)]
    if is_plural:
        determiners += [*PLURAL_DETERMINERS, None, None]
    else:
        determiners += SINGULAR_DETERMINERS
    determiner = rng.choice(determiners)
    is_counted = is_plural and determiner != "some" and rng.random() < 0.4
    number = rng.choice(list(NUMBERS)) if is_counted else None
    adjective = rng.choice(ADJECTIVES) if rng.random() < 0.3 else None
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
    noun = inflect(phrase.noun.lemma, "s") if phrase.is_plural else phrase.noun.lemma
    if isinstance(phrase.determiner, Pronoun):
        span = sentence.say(phrase.determiner.possessive)
        sentence.quantify("def_explicit_q", span, instance, label)
        possessor = _add_pronoun(sentence, phrase.determiner, span)
        event = sentence.variable("e", UNTENSED)
        sentence.add("poss", span, label, ARG0=event, ARG1=instance, ARG2=possessor)
    elif phrase.determiner:
        predicate = (SINGULAR_DETERMINERS | PLURAL_DETERMINERS)[phrase.determiner]
        takes_an = phrase.determiner == "a" and (phrase.adjective or noun)[0] in "aeiou"
        span = sentence.say("an" if takes_an else phrase.determiner)
        sentence.quantify(predicate, span, instance, label)

    spans = []
    if phrase.number:
        spans.append(sentence.say(phrase.number))
        constant, event = f'"{NUMBERS[phrase.number]}"', sentence.variable("e", UNTENSED)
        sentence.add("card", spans[-1], label, CARG=constant, ARG0=event, ARG1=instance)
    if phrase.adjective:
        spans.append(sentence.say(phrase.adjective))
        event = sentence.variable("e", _ATTRIBUTIVE)
        sentence.add(f"_{phrase.adjective}_a_1", spans[-1], label, ARG0=event, ARG1=instance)
    spans.append(sentence.say(noun))
    unexpressed = {"ARG1": sentence.variable("i")} if phrase.noun.sense == "of" else {}
    predicate = f"_{phrase.noun.lemma}_n_{phrase.noun.sense}"
    sentence.add(predicate, spans[-1], label, ARG0=instance, **unexpressed)
    if phrase.determiner is None:
        sentence.quantify("udef_q", (spans[0][0], spans[-1][1]), instance, label)
    return instance


class Clause(NamedTuple):
    verb: str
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
        adverb, predicate = rng.choice(list(ADVERBS.items()))
        modifier = sentence.variable("e", UNTENSED)
        sentence.add(predicate, sentence.say(adverb), label, ARG0=modifier, ARG1=event)
    if rng.random() < 0.3:
        preposition, predicate = rng.choice(list(PREPOSITIONS.items()))
        span, modifier = sentence.say(preposition), sentence.variable("e", UNTENSED)
        place = say_noun_phrase(sentence, random_common_phrase(rng, PLACES))
        sentence.add(predicate, span, label, ARG0=modifier, ARG1=event, ARG2=place)
    sentence.text += "?" if clause.is_question else "."
    return sentence


def _random_clause(rng: random.Random) -> Clause:
    verbs, patient = rng.choice(
        [
            (INTRANSITIVE_VERBS, None),
            (VERBS_ON_BEINGS, random_being(rng)),
            (VERBS_ON_THINGS, random_common_phrase(rng, THINGS)),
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
    properties = (
        f"SF: {'ques' if clause.is_question else 'prop'} TENSE: {clause.tense} MOOD: indicative"
        f" PROG: {'+' if clause.is_progressive else '-'} PERF: {'+' if clause.is_perfect else '-'}"
    )
    label, event = sentence.begin(properties)
    verbs = _verb_group(clause)
    if clause.is_question:
        sentence.say(verbs.pop(0))
    subject = say_noun_phrase(sentence, clause.subject, is_subject=True)
    if clause.is_negated:
        sentence.say(verbs.pop(0))
        top_label, label = label, sentence.variable("h")
        negation, scope = sentence.variable("e", properties), sentence.outscope(label)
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
    sentence.add(f"_{clause.verb}_v_1", span, label, ARG0=event, **roles)
    return label, event


def _verb_group(clause: Clause) -> list[str]:
    """The auxiliaries and the verb, as in `will have been seen`."""
    verb, participle = clause.verb, inflect(clause.verb, "en")
    if clause.is_perfect:
        words = ["have", "been", participle] if clause.is_passive else ["have", participle]
    elif clause.is_passive or clause.is_progressive:
        words = ["be", participle if clause.is_passive else inflect(verb, "ing")]
    elif (clause.is_negated or clause.is_question) and clause.tense != "fut":
        words = ["do", verb]
    else:
        words = [verb]
    if clause.tense == "fut":
        return ["will", *words]
    finite = finite_form(words[0], agreement(clause.subject), is_past=clause.tense == "past")
    return [finite, *words[1:]]


def sample_items(count: int, seed: int) -> list[tuple[str, str]]:
    """Sentences with their SimpleMRS. A larger count extends the same list."""
    rng = random.Random(seed)
    sentences = (random_sentence(rng) for _ in range(count))
    return [(sentence.text, sentence.to_simplemrs()) for sentence in sentences]


def write_sample(folder: StrPath) -> None:
    """Write the three [incr tsdb()] profiles of `PROFILE_SIZES` into the folder."""
    for seed, (name, size) in enumerate(PROFILE_SIZES.items()):
        items = list(enumerate(sample_items(size, seed), start=1))
        tables = {
            "item": [(number, text) for number, (text, _) in items],
            "parse": [(number, number) for number, _ in items],
            "result": [(number, 0, mrs) for number, (_, mrs) in items],
        }
        with atomic(Path(folder, name)) as profile:
            tsdb.initialize_database(profile, _SCHEMA)
            for table, rows in tables.items():
                tsdb.write(profile, table, rows)
