"""Checks of the verb group: tense, aspect, voice, agreement, auxiliaries, negation, questions."""

from collections.abc import Iterator

from sem2text.lang.lexicon import OF_VERBS, THIRD
from sem2text.lang.tokens import word_set
from sem2text.realizer.checks.predications import Predication
from sem2text.realizer.checks.readings import PRESENT, mismatches
from sem2text.realizer.checks.sentence import NOT, Fault, Sentence, loosely
from sem2text.realizer.checks.verb_groups import Group, VerbGroups

_TENSES = {"pres": "present", "past": "past", "fut": "future"}
_TAKES_NT = word_set(
    "do does did is are was were ai has have had will wo shall sha can ca could would should "
    "must might need dare ought"
)
_WITHOUT_PAST = word_set("must may shall")
# A verb may agree with what these count.
_QUANTITIES = word_set(
    "majority minority percent percentage number team group collection couple lot total variety "
    "series set range rest kind quarter dollar plenty fraction combination half handful"
)
# These stand for a verb phrase that is left out, or for the `be` of `is to go`.
_WITH_LONE_AUXILIARY = ("ellipsis", "ellipsis_ref", "ellipsis_expl", "id", "eventuality")


def faults(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    for group in groups:
        yield from _marking(group)
        yield from _verb_forms(sentence, group)
        yield from _agreement(sentence, groups, group)
    if sentence.meaning.has("neg"):
        for node in sentence.meaning.nodes:
            if node.predicate == "neg":
                yield from _negation(sentence, groups, node)
    if groups.unclaimed:
        yield from _stray_auxiliaries(sentence, groups)
    yield from _question(sentence, groups)


def _marking(group: Group) -> Iterator[Fault]:
    clause, name = group.clause, group.head.predicate
    for check in mismatches(clause, group.readings[0]):
        if check != "tense":
            what = "passive" if check == "voice" else check
            if getattr(clause, what):
                yield Fault(check, f"the {what} of {name} is not said")
            else:
                yield Fault(check, f"{name} is said as a {what}, which the graph does not state")
        elif clause.force == "comm":
            yield Fault("imperative", f"{name} is not said as a command")
        elif clause.tense in _TENSES:
            yield Fault(check, f"the {_TENSES[clause.tense]} tense of {name} is not said")
        else:
            yield Fault(check, f"{name} has the wrong form or auxiliary")


def _verb_forms(sentence: Sentence, group: Group) -> Iterator[Fault]:
    head, word = group.head, sentence.text_of(group.head)
    if head.is_modal and head.lemma in _WITHOUT_PAST and head.properties.get("TENSE") == "past":
        yield Fault("tense", f"{head.predicate} has no past tense")
    is_open = not head.is_verb or head.is_unknown or head.takes_verb or head.lemma == "be"
    has_ending = word != head.lemma and word.startswith(head.lemma) and word.isalpha()
    if has_ending and not is_open and not sentence.inflections(head, OF_VERBS):
        if loosely(word) != loosely(head.lemma):
            yield Fault("inflection", f"{word!r} is no form of {head.predicate}")
    elif group.clause.tense and group.clause.force != "comm":
        is_be = head.lemma == "be" or group.readings[0].length > 1
        is_command = any(node.properties.get("PT") == "zero" for node in head.arguments.values())
        if is_be and not is_command and all(reading.has_do for reading in group.readings):
            yield Fault("auxiliary", f"'do' cannot support {head.predicate}")


def _agreement(sentence: Sentence, groups: VerbGroups, group: Group) -> Iterator[Fault]:
    head, word = group.head, sentence.text_at(group.first)
    is_subjunctive = head.properties.get("MOOD") == "subjunctive"
    if head.is_modal or not group.is_finite or group.clause.force == "comm" or is_subjunctive:
        return
    subject = groups.subject(group)
    if subject:
        person, number = _person_and_number(sentence, subject)
        if head.sense == "there" and (subject.arguments or word == "'s"):
            return
    elif head.sense != "there" and not group.is_passive and groups.expletive(group) is not None:
        person, number = "3", "sg"
    else:
        return
    if number not in ("sg", "pl"):
        return
    if word in ("was", "were"):
        agrees = (word == "was") == (number == "sg")
    elif word in ("am", "'m"):
        agrees = (person, number) == ("1", "sg")
    elif word in ("are", "'re"):
        agrees = number == "pl"
    else:
        wrong = PRESENT if (person, number) == ("3", "sg") else THIRD
        agrees = any(reading.form != wrong for reading in group.readings)
    if not agrees:
        name = subject.predicate if subject else "'it'"
        yield Fault("agreement", f"{word!r} does not agree with {name}")


def _person_and_number(sentence: Sentence, subject: Predication) -> tuple[str, str | None]:
    person, number = subject.properties.get("PERS", "3"), subject.properties.get("NUM")
    if subject.predicate != "pron":
        return person, None if subject.lemma in _QUANTITIES else number
    word = sentence.text_of(subject)
    if word in ("you", "we", "they"):
        return person, "pl"
    return ("1" if word == "i" else "3"), "sg" if word in ("i", "he", "she", "it") else None


def _negation(sentence: Sentence, groups: VerbGroups, negation: Predication) -> Iterator[Fault]:
    scope = negation.scope()
    group = next(filter(None, map(groups.get, scope)), None)
    name = (group.head if group else scope[-1]).predicate
    place, word = sentence.places.get(negation), sentence.text_of(negation)
    if place is None:
        if not any(text.endswith(NOT) or text.startswith("non") for text in sentence.texts):
            yield Fault("negation", f"the negation of {name} is not said")
        return
    if word == "n't" and sentence.text_at(place - 1) not in _TAKES_NT:
        yield Fault("negation", f"{sentence.text_at(place - 1)!r} has no contracted negation")
    # Where several words share a scope, the link does not tell which of them is negated.
    is_vague = scope[-1].is_conjunct or scope[-1].shares_label
    if group is None or is_vague or any(node.posts["ARG1"] == "NEQ" for node in scope[:-1]):
        return
    if word == "non" and group.head.is_verb and (group.is_finite or group.clause.governor):
        yield Fault("negation", f"'non' cannot negate {name}")
    if word not in NOT:
        return
    modal = group.clause.governor
    if group.head.is_modal and group.head.lemma == "must":
        yield Fault("scope", f"'must not' puts the negation under {name}")
    elif group.head.is_modal and sentence.text_at(place - 1) == "can":
        if word == "not" and sentence.words[place].space:
            yield Fault("scope", f"'can not' puts the negation under {name}")
    elif group.head.lemma in ("need", "dare") and group.first == group.place < place:
        if sentence.text_at(place + 1) == "to" or sentence.text_of(group.head).endswith("s"):
            yield Fault("scope", f"without 'do', the negation is said under {name}")
    elif modal and modal.is_modal and modal in sentence.places:
        is_joined = word == "n't" or not sentence.words[place].space
        if is_joined and modal.lemma in ("can", "could"):
            yield Fault("scope", f"the negation is said as if it were over {modal.predicate}")
        elif not sentence.places[modal] < place < group.place:
            yield Fault("negation", f"'not' does not stand before {name}")
    elif not _follows_auxiliary(groups, group, place):
        yield Fault("negation", f"'not' does not follow the first auxiliary of {name}")


def _follows_auxiliary(groups: VerbGroups, group: Group, place: int) -> bool:
    head = group.head
    if not group.is_finite:
        return place < group.place or head.lemma in ("be", "let") or group.clause.tense is None
    if group.first > group.place:
        return True
    if group.first < group.place:
        later = [at for at in group.auxiliaries if at != group.first]
        return group.first < place < min([group.place, *later])
    if not head.is_modal:
        return head.lemma in ("be", "have", "need", "dare", "let") and group.place < place
    verb = groups.complement(head, "ARG1")
    return group.place < place and (verb is None or place < verb.place)


def _stray_auxiliaries(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    meaning = sentence.meaning
    strays = [
        text
        for place, text in groups.unclaimed.items()
        if text != "to" and not sentence.is_aside(place) and not groups.may_be_possessive(place)
        if not (sentence.has_between(["it"], place - 2, place + 2) and meaning.may_be_cleft)
    ]
    if not strays or meaning.has(*_WITH_LONE_AUXILIARY):
        return
    # A head that was not found may be the one that they belong to.
    if all(groups.get(head) or head.lemma == "colon" for head in meaning.clauses):
        for text in strays:
            yield Fault("auxiliary", f"the auxiliary {text!r} belongs to no verb")


def _question(sentence: Sentence, groups: VerbGroups) -> Iterator[Fault]:
    meaning, main = sentence.meaning, groups.main()
    forces = {root.properties.get("SF") for root in meaning.roots}
    if "ques" in forces:
        is_marked = "?" in sentence.loose or meaning.has("which_q", "_which_q")
        # Before an ellipsis, the subject's side of the auxiliary cannot be told.
        is_known = bool(main) and not meaning.has(*_WITH_LONE_AUXILIARY)
        if is_known and not is_marked and not any(map(groups.is_inverted, main)):
            yield Fault("question", "the question is said as a statement")
    elif "prop-or-ques" not in forces and any(group.clause.tense for group in main):
        is_asked = sentence.texts[-1] == "?" and not meaning.has("id")  # a tag question
        if is_asked or any(_opens_question(groups, group) for group in main):
            yield Fault("question", "the statement is said as a question")


def _opens_question(groups: VerbGroups, group: Group) -> bool:
    is_auxiliary = bool(group.auxiliaries) or group.head.is_modal or group.head.lemma == "be"
    is_first = group.first == 0 and group.is_finite and group.clause.force != "comm"
    return is_first and is_auxiliary and groups.is_inverted(group)
